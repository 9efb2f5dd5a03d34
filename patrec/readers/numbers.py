"""Numbers as people write them: −1.5, １２, 1,5 and 1,234.5."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from patrec.core.dataset import Floats

POINT, COMMA = ".", ","
_SIGNS = str.maketrans(dict.fromkeys("−–‐‑", "-") | dict.fromkeys("\u200b\u200e\u200f", ""))


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    """170 165 is two numbers. Spreadsheets group thousands with another space, or with a decimal comma."""
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{grouping} '’]\d{{3}})+)"
    return re.compile(rf"(?!(?=\S* )[^,]*$)[-+]?(?:{whole}(?:[{mark}]\d+|\.)?|[{mark}]\d+)(?:[eE][-+]?\d+)?")


_NUMBER = {POINT: _pattern(POINT, COMMA), COMMA: _pattern(COMMA, POINT)}
_THOUSANDS_GAP = re.compile(r"(?<=\d)[\xa0\u2009\u202f](?=\d{3}\b)")
_PLAIN = str.maketrans("", "", " '’")
EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_MISSING = re.compile(
    r"|[-+]?(?:nan|inf|infinity|∞)|<?na>?|n/a|nat|null|[-—?.]+|#n/a|#[\w/]+[!?]", re.IGNORECASE
)


def plain(text: str) -> str:
    """Full-width characters and typographic signs in their ASCII forms. A superscript is no digit."""
    if text.isascii():
        return text.strip()
    text = _THOUSANDS_GAP.sub("'", text)
    narrow = (c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text)
    return "".join(narrow).translate(_SIGNS).strip()


def to_number(cell: str, mark: str | None = POINT) -> float | None:
    """None unless the cell is a finite number with this decimal mark. With no mark, 1,234 is unclear."""
    text = plain(cell)
    if not _NUMBER[mark or POINT].fullmatch(text) or (mark is None and COMMA in text):
        return None
    if mark == COMMA and POINT in text and EITHER_WAY.fullmatch(text):
        return None
    text = text.replace(POINT, "").replace(COMMA, POINT) if mark == COMMA else text.replace(COMMA, "")
    number = float(text.translate(_PLAIN))
    return number if math.isfinite(number) else None


def all_numbers(cells: Sequence[str], mark: str | None) -> Floats | None:
    """The usual case, at the speed of `float`, which would also accept 1_000 and nan."""
    joined = "".join(cells)
    if "_" in joined or (mark == COMMA and POINT in joined):
        return None
    if mark == COMMA or "−" in joined:
        cells = [cell.replace(mark or POINT, POINT).replace("−", "-") for cell in cells]
    try:
        numbers = np.fromiter(map(float, cells), np.float64, len(cells))
    except ValueError:
        return None
    return numbers if np.isfinite(numbers).all() else None


def is_number(cell: str) -> bool:
    """With either decimal mark."""
    text = plain(cell)
    return any(pattern.fullmatch(text) for pattern in _NUMBER.values())


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(plain(cell)))


def is_gap(cell: str) -> bool:
    """Infinity is a value, though of no use."""
    return is_missing(cell) and not re.search("(?i)inf|∞", cell)


def is_word(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell)


def decimal_mark(cells: Iterable[str], usual: str | None) -> str | None:
    """The mark that most cells prove, or `usual` if there are only numbers such as 1,234."""
    lead, doubtful = 0, set()
    marked = (cell for cell in cells if POINT in cell or COMMA in cell or not cell.isascii())
    for text in map(plain, islice(filter(is_number, marked), 300)):
        if EITHER_WAY.fullmatch(text):
            doubtful.add(text[-4])
        else:
            lead += bool(_NUMBER[POINT].fullmatch(text)) - bool(_NUMBER[COMMA].fullmatch(text))
    if lead:
        return POINT if lead > 0 else COMMA
    return POINT if doubtful == {POINT} else usual if doubtful == {COMMA} else None


def written(number: float) -> str:
    return repr(float(number) + 0.0).removesuffix(".0")
