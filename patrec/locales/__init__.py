"""Every sentence, in English and Chinese: a folder of TOML files for each language.

In a sentence, `backticks` enclose mathematics, {name} is a field, and {name:sample|samples} is a
count with the word that agrees with it.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from patrec.locales.text import EMPTY, Text, math, prose

LANGUAGES = ("en", "zh")
_FIELD = re.compile(r"\{(\w+)(?::([^{}|]*)\|([^{}|]*))?\}")
_TOKEN = re.compile(rf"`(?P<math>[^`]+)`|{_FIELD.pattern}")

Field = Text | str | int


@cache
def sentences(lang: str) -> dict[str, str]:
    """The sentences of a language, by "table.key"."""
    found: dict[str, str] = {}
    for path in sorted((Path(__file__).parent / lang).glob("*.toml")):
        for table, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            found |= {f"{table}.{key}": sentence for key, sentence in entries.items()}
    return found


def fields_of(sentence: str) -> set[str]:
    return {match[1] for match in _FIELD.finditer(sentence)}


@dataclass(frozen=True)
class Words:
    """Fills in sentences. A field's value is never read as a template."""

    lang: str
    reworded: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, key: str, /, **fields: Field) -> Text:
        sentence = self.reworded.get(key) or sentences(self.lang)[key]
        text, position = EMPTY, 0
        for token in _TOKEN.finditer(sentence):
            text += prose(sentence[position : token.start()])
            formula, name, one, many = token.groups()
            text += math(formula) if formula else _filled(fields[name], one, many)
            position = token.end()
        return text + prose(sentence[position:])

    def plain(self, key: str, /, **fields: Field) -> str:
        return str(self(key, **fields))


def _filled(value: Field, one: str | None, many: str | None) -> Text:
    if isinstance(value, Text):
        return value
    shown = f"{value:,}" if isinstance(value, int) and value > 9999 else str(value)
    return prose(shown if one is None else f"{shown} {one if value == 1 else many}")
