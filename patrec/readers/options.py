"""Options as they are typed, with full-width commas, spaces or brackets, to their Python values."""

import re
import reprlib
from typing import Any

from patrec.core.errors import InputError, flag
from patrec.readers.numbers import plain, to_number

_BRACKETS = str.maketrans("[{【〔]}】〕、。", "(((()))),.")
_ENCLOSED = re.compile(r"[(\[{（［【]([^()（）]*)[)）]|[\[{［【]([^\[\]]*)[\]}］】]")
_ITEM = re.compile(r"""\s*(?:"([^"]*)"|'([^']*)'|“([^”]*)”)\s*(?=[,，、;；]|$)|([^,，、;；]+)""")


def parse(name: str, text: str) -> Any:
    """Columns and classes stay text, since only the data can tell a name from a number."""
    match name:
        case "columns" | "classes" | "axes":
            return items(text)
        case "label" | "sheet":
            return text.strip()
        case "init":
            return plain(text).lower()
        case "centers" | "weights" | "points":
            return _rows(name, text)
    number = _number(plain(text).translate(_BRACKETS).strip("() "))
    if number is None:
        mend = " Write decimals with a point. To compare values, repeat the option."
        several = re.search("[,，;；、 ]", text)
        raise InputError(f"{flag(name)} takes a number, not {reprlib.repr(text)}.{mend if several else ''}")
    return number - 1 if name == "first" else number


def items(text: str) -> list[str]:
    """A list of names. One that holds a comma goes in quotes."""
    if enclosed := _ENCLOSED.fullmatch(text.strip()):
        text = enclosed[1] or enclosed[2] or ""
    return [item for groups in _ITEM.findall(text) if (item := "".join(groups).strip())]


def _number(text: str) -> float | None:
    """A decimal, or a fraction such as 1/2."""
    if re.fullmatch("[0-9]{1,18}", text):
        return int(text)
    top, slash, bottom = text.partition("/")
    above, below = to_number(top, None), to_number(bottom, None) if slash else 1
    if above is None or not below or " " in top.strip():
        return None
    number = above / below
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


def _rows(name: str, text: str) -> list[list[float]]:
    cleaned = plain(text).translate(_BRACKETS)
    lines = re.split(r"[();\n]", cleaned)
    if len(lines) == 1 and all(re.fullmatch(r"[^,]+(?:,[^,]+)+", word) for word in cleaned.split()):
        lines = cleaned.split()  # 0,0 1,1
    rows = []
    for line in filter(None, (line.strip(", \t") for line in lines)):
        cells = re.split(r"\s*,\s*|\s+", line)
        rows.append([number for number in map(_number, cells) if number is not None])
        if len(rows[-1]) < len(cells):
            rows.clear()
            break
    if len(set(map(len, rows))) != 1 or cleaned.count("(") != cleaned.count(")"):
        raise InputError(
            f'{flag(name)} takes rows of numbers, all of one length, such as "0,0;1,1", '
            f"not {reprlib.repr(text)}."
        )
    return rows
