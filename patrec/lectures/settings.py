"""Look options, from the command line, the API or a lecture file, to a checked Look."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

from patrec.core.dataset import Dataset
from patrec.core.errors import InputError, suggestion
from patrec.locales import LANGUAGES, fields_of, sentences
from patrec.look import STYLES, THEMES, Look, Theme
from patrec.readers.names import find_all
from patrec.readers.numbers import plain

SLOWEST, FASTEST = 0.25, 4
COLORS = tuple(field.name for field in fields(Theme))
_FONT_STARTS = (b"\0\1\0\0", b"OTTO", b"ttcf", b"true")
_LONGEST_CAPTION = 300


def make_look(datasets: Sequence[Dataset] = (), /, **values: Any) -> Look:
    """`datasets` are those that will be drawn, whose features `axes` picks from. None means not given."""
    look = Look()
    for name, value in values.items():
        if value is not None:
            look = replace(look, **{name: _setting(name, value, datasets)})
    return look


def _setting(name: str, value: Any, datasets: Sequence[Dataset]) -> Any:
    match name:
        case "lang":
            return _choice(name, value, LANGUAGES)
        case "style":
            return _choice(name, value, STYLES)
        case "theme":
            return THEMES[_choice(name, value, THEMES)]
        case "pace":
            if (
                isinstance(value, bool)
                or not isinstance(value, Real)
                or value < SLOWEST
                or not value <= FASTEST
            ):
                raise InputError(f"--pace takes a number from {SLOWEST} to {FASTEST}, not {value!r}.")
            return float(value)
        case "font":
            return _font(value)
        case "axes":
            return _axes(value, datasets)
    raise InputError(f"There is no look option '{name}'.")


def _choice(name: str, value: object, choices: Iterable[str]) -> str:
    if (chosen := plain(str(value)).lower()) not in choices:
        raise InputError(f"--{name} cannot be '{value}'. {suggestion(chosen, choices)}")
    return chosen


def _font(value: object) -> str:
    takes = "--font takes the path of a .ttf, .otf or .ttc file"
    if not isinstance(value, str | PathLike):
        raise InputError(f"{takes}, not {value!r}.")
    try:
        with Path(value).open("rb") as file:
            start = file.read(4)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{takes}, and {value} cannot be read: {getattr(error, 'strerror', error)}."
        ) from error
    if start not in _FONT_STARTS:
        raise InputError(f"{takes}, and {value} is no such font.")
    return str(Path(value).absolute())


def _axes(wanted: object, datasets: Sequence[Dataset]) -> tuple[int, ...]:
    choices = {
        tuple(find_all(wanted, data.feature_names or [""] * data.points.shape[1], "--axes", "feature"))
        for data in datasets
    }
    if len(choices) != 1:
        raise InputError("--axes needs data, with those features in the same places in every part.")
    if len(axes := choices.pop()) not in (2, 3):
        raise InputError(f"--axes takes two or three features, not {len(axes)}.")
    return axes


def color(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"#(?:[0-9a-fA-F]{3}){1,2}", value):
        raise InputError(f'A colour is written as "#RRGGBB", not {value!r}.')
    return value.upper() if len(value) == 7 else re.sub(r"\w", r"\g<0>\g<0>", value.upper())


def check_caption(key: str, wordings: Mapping[str, str]) -> None:
    """A sentence may use any of the fields that the built-in one has, in either language."""
    known = sentences(LANGUAGES[0])
    if key not in known:
        nearest = suggestion(key, known)
        listing = "`patrec list --captions` shows them all."
        raise InputError(f"There is no such caption. {nearest if len(nearest) < 200 else listing}")
    allowed = sorted(set().union(*(fields_of(sentences(lang).get(key, "")) for lang in LANGUAGES)))
    for sentence in wordings.values():
        if not sentence.strip() or len(sentence) > _LONGEST_CAPTION:
            raise InputError(f"A caption takes 1 to {_LONGEST_CAPTION} characters.")
        if re.search(r"\{(?!\w+(?::[^{}|]*\|[^{}|]*)?\})", re.sub("`[^`]+`", "", sentence)):
            raise InputError("A brace starts a field, such as {name}. Put mathematics in `backticks`.")
        for field in sorted(fields_of(sentence).difference(allowed)):
            mend = suggestion(field, allowed) if allowed else "It has no fields."
            raise InputError(f"This caption has no field {{{field}}}. {mend}")
