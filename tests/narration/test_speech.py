"""These use the real default voice, which the first run downloads."""

import json
import shutil
import socket
import sys
import wave

import numpy as np
import pytest

from patrec.core.errors import InputError, PatrecError
from patrec.narration import speak, voices
from patrec.narration.timing import BREATH


def samples(path):
    with wave.open(str(path)) as file:
        return np.frombuffer(file.readframes(-1), np.int16), file.getframerate()


def sounds(timeline):
    return [cue.step.sound for cue in timeline.cues]


def test_each_step_lasts_as_long_as_its_speech(saying):
    spoken, silent, unsigned = speak(saying("Here wᵀy = −2.5.", "", "Here wᵀy = 2.5.")).cues
    sound, rate = samples(spoken.step.sound)
    assert 2 < len(sound) / rate < 6
    assert sound.std() > 1000
    assert 0 <= spoken.end - len(sound) / rate - BREATH < 0.07
    assert len(sound) - len(samples(unsigned.step.sound)[0]) > rate / 5, "the minus sign takes time to say"
    assert silent.step.sound is None


def test_a_downloaded_voice_needs_no_network_and_speaks_each_sentence_once(saying, monkeypatch):
    [first] = sounds(speak(saying("Once.")))
    heard = first.read_bytes()
    monkeypatch.setattr(socket, "socket", lambda *_, **__: pytest.fail("the network was used"))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("the network was used"))
    new, again = sounds(speak(saying("Something new.", "Once.")))
    assert again == first != new
    assert again.read_bytes() == heard


def test_a_damaged_entry_is_spoken_again_in_the_same_time(saying):
    [sound] = sounds(speak(saying("Damaged.")))
    size = sound.stat().st_size
    sound.write_bytes(sound.read_bytes()[: size // 2])
    speak(saying("Damaged."))
    assert sound.stat().st_size == size


def test_a_voice_in_a_file_has_its_own_cache_entries(saying, tmp_path):
    model, settings = voices.find(voices.DEFAULT)
    shutil.copy(model, tmp_path / "慢 voice.onnx")
    slow = settings.read_text("utf-8").replace('"length_scale": 1', '"length_scale": 2')
    (tmp_path / "慢 voice.onnx.json").write_text(slow, "utf-8")
    timeline = saying("A slower voice takes longer.")
    assert speak(timeline, str(tmp_path / "慢 voice.onnx")).seconds > speak(timeline).seconds + 0.5


@pytest.mark.parametrize("voice", [None, voices.DEFAULT])
def test_an_english_voice_is_refused_for_chinese(saying, voice):
    with pytest.raises(InputError, match="Chinese Piper voice"):
        speak(saying("样本。", lang="zh"), voice)


@pytest.mark.parametrize(
    ("voice", "message"),
    [("bob", "neither the name"), ("none.onnx", "no file none.onnx"), ("bad.onnx", "not a Piper voice")],
)
def test_a_bad_voice_is_named(saying, tmp_path, monkeypatch, voice, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.onnx").write_text("no model")
    shutil.copy(voices.find(voices.DEFAULT)[1], "bad.onnx.json")
    with pytest.raises(InputError, match=message):
        speak(saying("One."), voice)


def test_a_failed_download_names_the_voice(saying, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(PatrecError, match="en_US-nobody-low could not be downloaded"):
        speak(saying("One."), "en_US-nobody-low")


def test_without_the_extra_the_install_command_is_named(saying, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper_tts", None)
    with pytest.raises(PatrecError, match=r'-m pip install "piper-tts[<>]'):
        speak(saying("One."))


@pytest.mark.parametrize(("kind", "given"), [("pinyin", "归入泽德一."), ("espeak", "归入Z 一.")])
def test_a_chinese_voices_settings_decide_whether_letters_are_spelled(
    saying, tmp_path, monkeypatch, kind, given
):
    """The English model stands in for a Chinese one, so only the text that reaches it counts."""
    model, settings = voices.find(voices.DEFAULT)
    (tmp_path / "zh.onnx").symlink_to(model)
    chinese = json.loads(settings.read_bytes()) | {"phoneme_type": kind, "espeak": {"voice": "cmn"}}
    (tmp_path / "zh.onnx.json").write_text(json.dumps(chinese))
    texts = []
    monkeypatch.setattr("piper_tts.PiperVoice.phonemize", lambda _, text: texts.append(text) or [["a"]])
    speak(saying("归入Z₁。", lang="zh"), str(tmp_path / "zh.onnx"))
    assert texts == [given]
