import random
import re

import pytest

from patrec.locales import Words
from patrec.locales.numbers import number
from patrec.locales.text import prose
from patrec.narration.wording import spoken


def say(sentence, lang="en"):
    return spoken(prose(sentence), Words(lang))


@pytest.mark.parametrize(
    ("shown", "english", "chinese"),
    [
        ("x₁₅, ω₁", "x 15, omega 1", "x 15,欧米伽1"),
        ("wᵀy = −2.5", "w transpose y equals minus 2.5", "w转置y等于负2.5"),
        ("‖x₂ − Z₁‖ ≤ T", "the distance from x 2 to Z 1 is at most T", "x 2到Z 1的距离小于等于T"),
        ("θ·‖Z₁ − Z₂‖", "theta times the distance from Z 1 to Z 2", "西塔乘以Z 1到Z 2的距离"),
        ("‖x − Zⱼ‖²", "the squared distance from x to Z j", "x到Z j的距离的平方"),
        ("‖(1, −1) − Z₁‖", "the distance from (1 comma minus 1) to Z 1", "(1，负1)到Z 1的距离"),
        ("‖w‖", "the length of w", "w的模"),
        ("√8 ≈ 2.83", "the square root of 8 roughly equals 2.83", "根号8约等于2.83"),
        ("1.5×10⁻⁹", "1.5 times 10 to the power minus 9", "1.5乘以10的负9次方"),
        ("1e-9", "1 times 10 to the power minus 9", "1乘以10的负9次方"),
        ("100,000", "100000", "100000"),
        ("−‖w‖ − d(x)", "minus the length of w minus d of x", "负w的模减d x"),
        ("(100,200)", "(100 comma 200)", "(100，200)"),
        ("23/3", "23 divided by 3", "23除以3"),
        ("d₁(x) = −x₂ − 1", "d 1 of x equals minus x 2 minus 1", "d 1 x等于负x 2减1"),
        ("w ← w + c·y", "w becomes w plus c times y", "w更新为w加c乘以y"),
        ("-3, +1, x - y", "minus 3, plus 1, x minus y", "负3,正1, x减y"),
        ("J = 3 > 0", "J equals 3, which is greater than 0", "J等于3，大于0"),
        ("c = 1. J = 5", "c equals 1. J equals 5", "c等于1. J等于5"),
        ("12.5%", "12.5 per cent", "百分之12.5"),
    ],
)
def test_mathematics_is_put_into_words(shown, english, chinese):
    assert (say(shown), say(shown, "zh")) == (english, chinese)


@pytest.mark.parametrize("sentence", ["k-means and/or max-min, in 3-D.", "Iris-setosa - a sample(s) list."])
def test_words_are_left_alone(sentence):
    assert say(sentence) == sentence


def test_brackets_are_not_passed_on_as_phonemes():
    assert say("class [[a]]") == "class a"


def test_punctuation_alone_is_silence():
    assert say("") == say(" — ") == ""


def test_numbers_keep_their_digits_and_signs_beside_any_operator():
    chance = random.Random(0)
    for _ in range(300):
        a, b = (number(chance.uniform(-500, 500), chance.randrange(4)) for _ in range(2))
        shown = a + chance.choice(["·", " · ", "/", " + ", " = ", " < ", ", ", " × "]) + b
        assert re.findall(r"−?[\d.]+", say(shown).replace("minus ", "−")) == [a, b]
        assert re.findall(r"−?[\d.]+", say(shown, "zh").replace("负", "−")) == [a, b]
