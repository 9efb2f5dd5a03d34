"""Text to rows of cells, whatever separates them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from patrec.core.errors import InputError
from patrec.readers.names import quoted
from patrec.readers.numbers import is_number, is_word, plain
from patrec.readers.rows import Row, Rows
from patrec.readers.table import check_size

_SEPARATORS = {"\t": "\t", ";": "；", ",": "，", "|": "｜", " ": " "}  # the first wins a tie
_SAMPLED_LINES = 60
_SAMPLE_LINE, _LONGEST_LINE = 1_000_000, 30_000_000  # characters: of one sample, and of many
_REMARK = re.compile(r'^( *(?=[-+\d])[^"#\n]*\d)[ \t]+# .*', re.MULTILINE)
_RULE = re.compile(r"^(?:(?=.*---)[-+|: ]+|```\w*)$", re.MULTILINE)
_SPACED = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
_MATRIX = re.compile(r"(\b\w{1,30} ?= ?)?\[(\s*[-+−.\d][^][]*)\]")
_ROW_END = re.compile(r"^([^;\n]*+); *(?:% .*)?$", re.MULTILINE)  # MATLAB's, and the only one in its line
_ONE_LINE = re.compile(r"\s*+(?:[-+.\d]++(?:[, ]++[-+.\d]++)++ *+(?:; *|\s*+$)){2,}+\s*")  # 0,0;3,8
# A sample as a textbook prints it: (0, 0), x₁ = (0, 0)ᵀ or [0 0].
_POINT = re.compile(r"(?:(?<!\w)[xX]_?\w{0,7} ?[=:]? ?)?[(\[] *([-+.\d][^()\[\]]*)[)\]](?:\^?[Tt]\b|['′])?")


def split(text: str, name: str, transpose: bool) -> Rows:
    if re.match(r'\s*(?:\[\s*)?\{\s*"|\s*<(?:[?!]|html|table)', text, re.IGNORECASE):
        raise InputError(f"{name} is JSON, XML or a web page, not a table. Save the samples as CSV.")
    check_size(name, (count := text.count("\n")) // 4, 0)
    text = _REMARK.sub(r"\1", text) if "# " in text else text
    text = _RULE.sub("", text) if "---" in text or "```" in text else text
    if declared := re.match(r'"?sep=([\t;,| ])"?(?=\n)', text):  # Excel's own first line
        text = text[declared.end() :]
    if not transpose and _ONE_LINE.fullmatch(text):
        text = f"[{text}]"
    if "[" in text and not re.search(r"\[\s*\[", text):
        text = _MATRIX.sub(_row_by_row, text)
    text = _ROW_END.sub(r"\1", text) if re.search(r"(?m); *(?:%|$)", text) else text
    filled = (line[0][:2_000] for line in re.finditer(r"(?m)^(?![ \t,;]*$| *#[ #]).+", text))
    lines = list(islice(filled, _SAMPLED_LINES))
    bracketed = 2 * sum(_has_points(plain(line)) for line in lines) >= max(len(lines), 1)
    longest = _LONGEST_LINE if bracketed or transpose else _SAMPLE_LINE
    if any(text.find("\n", at, at + longest) < 0 for at in range(0, len(text) - longest, longest // 10)):
        mend = " If each column is a sample, add --transpose." if longest == _SAMPLE_LINE else ""
        raise InputError(f"{name} has a line longer than the limit of {longest:,} characters.{mend}")
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda each: _score(lines, each, name))
    if not transpose:  # so that a huge file is refused before it is split
        blank = sum(map(text.count, ("\n\n", "\n\n", "\n#", ",,\n", ";;\n", "\t\t\n")))  # pairs may overlap
        width = 0 if bracketed else _score(lines, separator, name)[-1]
        check_size(name, max(count - blank - _SAMPLED_LINES, 0), width)
    if bracketed:
        return Rows(name, _bracketed(lines_of(text), name))
    text = text.replace(_SEPARATORS[separator], separator)
    return Rows(name, _cells(lines_of(text), separator, name), separator)


def lines_of(text: str) -> Iterable[str]:
    """StringIO would take four bytes for each character."""
    return io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline="\n")


def _row_by_row(matrix: re.Match[str]) -> str:
    """MATLAB's A = [0 0; 3 8] as A = [0 0][3 8], with each row on the line where it was."""
    lines = ["".join(f"[{row}]" for row in line.split(";") if row.strip()) for line in matrix[2].split("\n")]
    return "\n".join(line and (matrix[1] or "") + line for line in lines)


def _score(lines: list[str], separator: str, name: str) -> tuple[int, int, int, int]:
    """In rows of the usual length: the more numbers the better, then the more rows, then the fewer words."""
    lines = [line.replace(_SEPARATORS[separator], separator) for line in lines]
    rows = [cells for line in lines for _, cells in _cells([line], separator, name, strict=False)]
    widths = Counter(len(row) for row in rows if any(map(is_number, row)))
    if (width := max(widths, key=lambda each: (widths[each], each), default=0)) < 2:
        return 0, separator == ",", 0, width
    cells = [cell for row in rows if len(row) == width for cell in row]
    return sum(map(is_number, cells)), len(cells) // width, -sum(map(is_word, cells)), width


def _cells(lines: Iterable[str], separator: str, name: str, strict: bool = True) -> Iterator[Row]:
    if separator == " ":
        spaced = ([*map("".join, _SPACED.findall(line))] if '"' in line else line.split() for line in lines)
        yield from enumerate(spaced, 1)
        return
    reader, number = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict), 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        problem = "a cell is too long, or its quotation marks do not pair up."
        raise InputError(f"{name}, line {number}: {problem}") from error


def _has_points(line: str) -> bool:
    points = (inner.replace(",", " ").split() for inner in _POINT.findall(line))
    return not line.startswith("#") and any(sum(map(is_number, cells[:2])) == 2 for cells in points)


def _words(text: str) -> list[str]:
    return [cell for part in re.split(r"[,;:=、。\t\[\]{}()]", text) if (cell := part.strip(' "')).strip(".")]


def _bracketed(lines: Iterable[str], name: str) -> Iterator[Row]:
    """A row for each bracket. The words on its line go one to each, or else all to every one."""
    for number, line in enumerate(map(plain, lines), 1):
        parts = _POINT.split(line) if _has_points(line) else [line]
        points = [re.split(r"\s*,\s*|\s+", inner.strip()) for inner in parts[1::2]]
        words, place = _words(outside := ",".join(parts[::2])), f"{name}, line {number}"
        unclosed = line[:1] != "#" and sum(map(line.count, "([")) > sum(map(line.count, ")]"))
        if unclosed and (opened := re.search(r"[(\[] *[-+.]?\d[-+.,\d ]*", outside)):
            raise InputError(f"{place}: the bracket of {quoted(opened[0].rstrip(', '))} is not closed.")
        alone = len(points) == 1 and line.count(")") <= line.count("(")  # then its class may follow it
        if points and any(map(is_number, _words(parts[0]) if alone else words)):
            mend = "Mend the brackets, or save the samples as a table with a header."
            raise InputError(f"{place}: a number outside the brackets may be an ID or a class. {mend}")
        for index, cells in enumerate(points or [[]]):
            yield number, cells + ([words[index]] if len(words) == len(points) > 0 else words)
