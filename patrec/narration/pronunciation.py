"""What a synthetic voice must be told, and a person reading the script need not be.

Each rule mends a fault in the phonemes that Piper gets from eSpeak.
"""

import re
from collections.abc import Callable

from unicode_rbnf import RbnfEngine

_CHINESE_NUMBERS = RbnfEngine.for_language("zh")
_STOPS = dict(zip("，、：；。？！", ",,:;.?!", strict=True))

_RULES: dict[str, dict[str, str | Callable[[re.Match[str]], str]]] = {
    "en": {
        r"\b[aA](?= (?:equals|is|transpose|times|divided)\b)": "eigh",  # the letter, not the article
        r"\bseparate(?= (?:them|the|these|those)\b)": "sepperate",  # the verb, not the adjective
        r"\bXOR\b": "ex-or",
        r"\bomega\b": "oh-mayga",  # with its first vowel unstressed, it sounds like "a major"
        # There is no pause at a full stop unless a capital follows, which suits only "e.g." and "i.e."
        r"(?<!\.[a-z])\. [a-z]": lambda match: match[0].upper(),
    },
    "zh": {
        r"(?<![\d.第 伽])2(?=[个类次轮组])": "两",  # a count, not an index as in Z 2 or 欧米伽2
        # Digits would be grouped in thousands, and 1051 would lose its zero.
        r"\d+(?:\.\d+)?": lambda match: _CHINESE_NUMBERS.format_number(match[0]).text.replace("〇", "零"),
        "(?<=[每这那]一)行": "航",  # a row is háng, not xíng
        f"[{''.join(_STOPS)}]": lambda match: f"{_STOPS[match[0]]} ",  # only these give a pause
    },
}


def pronounced(said: str, lang: str) -> str:
    for pattern, spelling in _RULES[lang].items():
        said = re.sub(pattern, spelling, said)
    return said.strip()
