"""Text to rows of cells, whatever separates them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from patrec.core.errors import InputError
from patrec.readers.numbers import is_number, is_word, plain
from patrec.readers.rows import Row, Rows
from patrec.readers.table import check_size

_SEPARATORS = ("\t", ";", ",", "|", " ")  # the first wins a tie
_WIDE = {";": "；", ",": "，", "|": "｜"}
_SAMPLED_LINES, _SAMPLED_CHARACTERS = 60, 2_000
_SAMPLE_LINE, _LONGEST_LINE = 1_000_000, 30_000_000  # characters: of one sample, and of many
_REMARK = re.compile(r'^( *(?=[-+\d])[^"#\n]*\d)[ \t]+# .*', re.MULTILINE)
_RULE = re.compile(r"^(?:(?=.*---)[-+|: ]+|```\w*)$", re.MULTILINE)
_SPACED = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
# A sample as a textbook prints it: (0, 0), x₁ = (0, 0)ᵀ or [0 0].
_POINT = re.compile(
    r"(?:(?<!\w)[xX]_?\w{0,7} ?[=:]? ?)?[(\[]( *[-+.\d][^()\[\]]*)[)\]](?:\^?[Tt]\b|['′])?",
)


def split(text: str, name: str, transpose: bool) -> Rows:
    if re.match(r'\s*(?:\[\s*)?\{\s*"|\s*<(?:[?!]|html|table)', text, re.IGNORECASE):
        raise InputError(f"{name} is JSON, XML or a web page, not a table. Save the samples as CSV.")
    if "# " in text:
        text = _REMARK.sub(r"\1", text)
    if "---" in text or "```" in text:
        text = _RULE.sub("", text)
    declared = re.match(r'"?sep=(.)"?\n', text)  # Excel's own first line
    if declared:
        text = text[declared.end() - 1 :]
    least = _least_samples(text, name)
    filled = (line[0] for line in re.finditer(r"[^\n]+", text) if line[0].strip(" \t,;"))
    lines = [line[:_SAMPLED_CHARACTERS] for line in islice(filled, 20 * _SAMPLED_LINES)]
    lines = ([line for line in lines if not line.lstrip().startswith("#")] or lines)[:_SAMPLED_LINES]
    bracketed = 2 * sum(bool(_points(line)) for line in lines) >= max(len(lines), 1)
    _check_lengths(text, name, _LONGEST_LINE if bracketed or transpose else _SAMPLE_LINE)
    if bracketed:
        return Rows(name, _bracketed(_lines(text), name))
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda each: _score(lines, each))
    if separator in _WIDE:
        text = text.replace(_WIDE[separator], separator)
    return Rows(name, _cells(_lines(text), separator, name), separator, least=least)


def _lines(text: str) -> Iterable[str]:
    """StringIO would take four bytes for each character."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="\n")


def _least_samples(text: str, name: str) -> int:
    """A count of lines that costs next to nothing, so that a huge file is refused before it is split."""
    count = text.count("\n")
    blank = sum(map(text.count, ("\n\n", "\n\n", "\n#", ",,\n", ";;\n", "\t\t\n")))  # pairs may overlap
    least = max(count - blank - _SAMPLED_LINES, 0)
    check_size(name, max(least, count // 4), 1)
    return least


def _check_lengths(text: str, name: str, longest: int) -> None:
    """A line is split all at once."""
    for start in range(0, len(text) - longest, longest // 10):
        if text.find("\n", start, start + longest) < 0:
            mend = " If each column is a sample, add --transpose." if longest == _SAMPLE_LINE else ""
            raise InputError(f"{name} has a line longer than the limit of {longest:,} characters.{mend}")


def _score(lines: list[str], separator: str) -> tuple[int, int, int]:
    """In rows of the usual length: the more numbers the better, then the more rows, then the fewer words."""
    lines = [line.replace(_WIDE.get(separator, separator), separator) for line in lines]
    rows = [
        _spaced(line)
        if separator == " "
        else next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        for line in lines
    ]
    widths = Counter(len(row) for row in rows if any(map(is_number, row)))
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    if width < 2:
        return 0, separator == ",", 0
    cells = [cell for row in rows if len(row) == width for cell in row]
    return sum(map(is_number, cells)), len(cells) // width, -sum(map(is_word, cells))


def _cells(lines: Iterable[str], separator: str, name: str) -> Iterator[Row]:
    if separator == " ":
        yield from enumerate(map(_spaced, lines), 1)
        return
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, line {number}: a cell is too long, or its quotation marks do not pair up."
        ) from error


def _spaced(line: str) -> list[str]:
    return [inner or bare for inner, bare in _SPACED.findall(line)] if '"' in line else line.split()


def _points(line: str) -> tuple[list[str], list[list[str]], list[str]] | None:
    """The cells before any bracket, those in each bracket, and those outside after the first."""
    line = re.sub(r"\[[^][]*\]", lambda matrix: matrix[0].replace(";", "]["), plain(line))  # MATLAB's rows
    parts = _POINT.split(line)
    points = [re.split(r"\s*,\s*|\s+", inner.strip()) for inner in parts[1::2]]
    if line.startswith("#") or not any(len(cells) > 1 and is_number(cells[0]) for cells in points):
        return None
    return _loose(parts[0]), points, _loose(",".join(parts[2::2]))


def _loose(text: str) -> list[str]:
    return [cell for part in re.split(r"[,;:=、。\t\[\]{}()]", text) if (cell := part.strip(' "')).strip(".")]


def _bracketed(lines: Iterable[str], name: str) -> Iterator[Row]:
    """A row for each bracket. Other words on its line, such as a class, go to every such row."""
    for number, line in enumerate(lines, 1):
        before, points, after = _points(line) or ([], [_loose(plain(line))], [])
        if any(map(is_number, before)):
            raise InputError(
                f"{name}, line {number}: a number before the brackets may be an ID, a class or a feature. "
                "Delete it, or save the samples as a table with a header."
            )
        for cells in points:
            yield number, cells + before + after
