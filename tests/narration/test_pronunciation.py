"""These read the phonemes that Piper would be given."""

import pytest
from piper_tts.phonemize_espeak import EspeakPhonemizer

from patrec.narration.pronunciation import pronounced


def phonemes(said, lang="en"):
    """Those of each sentence."""
    voice = {"en": "en", "zh": "cmn"}[lang]
    return ["".join(sounds) for sounds in EspeakPhonemizer().phonemize(voice, pronounced(said, lang))]


@pytest.mark.parametrize(
    ("said", "sentences"),
    [("Out of reach. x 2 is new.", 2), ("J equals 10.1. x 2 is new.", 2), ("Pick one, e.g. the first.", 1)],
)
def test_a_sentence_that_starts_with_a_symbol_gets_its_pause(said, sentences):
    assert len(phonemes(said)) == sentences


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        ("Can it separate them?", "sˈɛpəɹˌeɪt"),
        ("Two separate groups.", "sˈɛpɹət"),
        ("omega 1", "ˈəʊmˈeɪɡə"),
        ("XOR", "ˈɛksɔː"),
        ("a transpose y", "ˈeɪ tɹ"),
        ("Append a 1.", " ɐ "),
    ],
)
def test_words_with_two_readings_get_the_right_one(said, heard):
    assert heard in phonemes(said)[0]


@pytest.mark.parametrize(
    ("said", "spelled"),
    [
        ("从1051降到0.05", "从一千零五十一降到零点零五"),
        ("100000个样本", "十万个样本"),
        ("第2轮得到2类", "第二轮得到两类"),
        ("12个样本归入Z 2类和欧米伽2类", "十二个样本归入Z 二类和欧米伽二类"),
    ],
)
def test_chinese_numbers_are_spelled_out(said, spelled):
    assert pronounced(said, "zh") == spelled


def test_chinese_clauses_get_their_pauses_and_a_row_its_reading():
    first, second = phonemes("每一行，都对。好吗？", "zh")
    assert "χˈɑɜŋ, " in first
    assert second.endswith("?")


@pytest.mark.parametrize(
    ("said", "spelled"),
    [
        ("x 3归入Z 1", "艾克斯三归入泽德一"),
        ("Z 2类的J等于2", "泽德二类的杰等于二"),
        ("w 1 2，λ，Δ，ϵ，ｋ", "达布溜一 二, 兰姆达, 德尔塔, 艾普西隆, 开"),
    ],
)
def test_a_pinyin_voice_gets_letters_as_characters(said, spelled):
    assert pronounced(said, "zh", pinyin=True) == spelled
