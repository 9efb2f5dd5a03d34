"""Tells from the first rows which are titles, which is the header, and where the samples start."""

import re
from collections import Counter
from collections.abc import Sequence

from patrec.core.errors import InputError
from patrec.readers.names import names_id, names_label, quoted
from patrec.readers.numbers import is_number, is_word, plain
from patrec.readers.rows import Row, Rows, is_remark

EITHER = "If it holds the columns' names, add --header. If it is a sample, add --no-header."


class Layout:
    """`head` has no blank rows, and no empty cells at the end of a row."""

    def __init__(self, source: Rows, head: Sequence[Row], header: bool | None) -> None:
        self._source, self._spaced = source, source.separator == " "
        numbered = [cells for _, cells in head if any(map(is_number, cells))]
        body = [cells for cells in numbered if not is_remark(cells)] or numbered
        if not body:
            raise InputError(f"{source.name} has no samples: no numbers were found in it.")
        widths = Counter(map(len, body))
        self.width = max(widths, key=lambda width: (widths[width], width))
        self._body = [cells for cells in body if len(cells) == self.width]
        columns = zip(*(self._body[1:] or self._body), strict=True)
        self._numeric = [index for index, cells in enumerate(columns) if _mostly_numbers(cells)]
        self.names: list[str] = []
        self.count: Row | None = None  # a first row that seems to give the number of samples
        self.doubt: Row | None = None  # a first sample that might be something else

        rows = [row for row in head if not self.is_comment(row[1])]
        start = self._start(rows, header) if rows else 0
        if start == len(rows):
            raise InputError(f"{source.name} has no samples, only comments or a header.")
        self.first = rows[start][0]
        if not self.names and header is not False:
            self.names = self._commented_names(head)
        self.titles = [row[0] for row in rows[:start] if row is not self.count and row[0] != self._header]
        self.width = max(self.width, len(self.names))

    def is_comment(self, cells: list[str]) -> bool:
        """Not #N/A, nor a sample whose name or class starts with #."""
        if not is_remark(cells):
            return False
        is_name = 0 not in self._numeric and re.match(r"\s*#\S", cells[0])
        return not (is_name and any(map(is_number, cells[1:])))

    def _start(self, rows: Sequence[Row], header: bool | None) -> int:
        self._header = 0
        first = next((i for i, (_, cells) in enumerate(rows) if self._is_sample(cells)), len(rows) - 1)
        if header is not False:
            for index in reversed(range(first)):
                if self._is_header(rows[index][1]):
                    self._check_alone(rows, index)
                    return self._take_header(rows, index)
        start = 0
        while start < first and self._is_above(rows[start], header):
            start += 1
        if header is not False and start and self._is_short_header(rows[start - 1], rows[start]):
            return start
        if header or (header is None and self._is_header_with_numbers(rows[start])):
            return self._take_header(rows, start)
        return start

    def _take_header(self, rows: Sequence[Row], index: int) -> int:
        self._header, self.names = rows[index]
        self.count = None
        if index + 1 < len(rows) and self._is_count(below := rows[index + 1][1]) and len(below) == 1:
            self.count = rows[index + 1]
            return index + 2
        return index + 1

    def _is_sample(self, cells: list[str]) -> bool:
        return len(cells) >= self.width and all(is_number(cells[index]) for index in self._numeric)

    def _is_header(self, cells: list[str]) -> bool:
        if len(cells) <= max(self._numeric, default=0) or (self._spaced and len(cells) != self.width):
            return False
        above = [cells[index] for index in self._numeric]
        return not any(map(is_number, above)) and any(map(is_word, above))

    def _is_count(self, cells: list[str]) -> bool:
        """The number of samples, and perhaps of features."""
        return len(cells) < min(self.width, 3) and all(plain(cell).isdecimal() for cell in cells)

    def _is_above(self, row: Row, header: bool | None) -> bool:
        """Whether the row is a title or a count, and not a faulty sample."""
        cells = row[1]
        if self._is_count(cells) and not self.count:
            self.count = row
            return True
        if len(cells) == self.width and not (self._spaced and header is False):
            return False
        if len(self._numeric) > 1 and self._is_sample(cells[-self.width :]):
            return False  # a sample with a cell too many, such as a name of two words
        start = next(index for index, cell in enumerate(cells) if cell.strip())
        starts_in_words = is_word(cells[start]) and (start in self._numeric or self._spaced)
        if starts_in_words and start not in self._numeric:
            return not any(map(is_number, cells[1:2])) or len(cells) > self.width
        return starts_in_words or (is_word(cells[start]) and not any(map(is_number, cells)))

    def _check_alone(self, rows: Sequence[Row], index: int) -> None:
        """Of a row of names and a row of units, either might be the one that tells an ID from a feature."""
        number, cells = rows[index - 1]
        full = len(cells) == self.width > 2 and all(is_word(cells[column]) for column in self._numeric)
        if full and not self._spaced and number + 1 == rows[index][0]:
            raise self._source.fault(number, "this row and the next are both names. Keep one header row.")

    def _is_short_header(self, row: Row, sample: Row) -> bool:
        """R and pandas print no name above the rows' own names. Other rows this short are doubtful."""
        (number, cells), firsts = row, [plain(cells[0]) for cells in self._body]
        if row is self.count or number + 1 != sample[0] or len(cells) >= self.width:
            return False
        counting = len(firsts) > 1 and (_counts_from(0, firsts) or _counts_from(1, firsts))
        named = 0 not in self._numeric and len(set(firsts)) == len(firsts)
        if 1 < len(cells) == self.width - 1 and (counting or named) and all(map(is_word, cells)):
            self._header, self.names = number, ["", *cells]
            return True
        filled = sum(bool(cell.strip()) for cell in cells)
        if filled > 1 and not self._spaced and all(map(is_word, cells)):
            raise self._source.fault(
                number,
                f"there are {len(cells)} names above {self.width} columns. "
                "Name every column, or add --no-header if this is a title.",
            )
        decimals = all(re.fullmatch(r"-?\d+,\d+", ",".join(cells)) for cells in self._body)
        if self._source.separator == "," and decimals and " " not in cells[0].strip():
            raise self._source.fault(
                number,
                f"if {quoted(cells[0])} names one column with decimal commas, write them as points. "
                "If it is a title above two columns, add --no-header.",
            )
        return False

    def _is_header_with_numbers(self, row: Row) -> bool:
        number, cells = row
        if len(cells) != self.width or len(self._body) < 2:
            return False
        others = [other for other in self._body if other is not cells]
        for index, cell in enumerate(cells):
            if (names_id(cell) or names_label(cell)) and all(other[index] != cell for other in others):
                return True
        above = [plain(cells[index]) for index in self._numeric]
        indexed = above[:1] == [""] and _counts_from(0, [plain(other[0]) for other in others])
        if indexed and len(above) > 1 and _counts_from(0, above[1:]):
            return True  # pandas' default header, with its index
        shown = quoted(" ".join(cells))
        if any(map(is_word, above)):
            word = next(index for index in self._numeric if is_word(cells[index]))
            raise self._source.fault(
                number,
                f"{quoted(cells[word])} is no number, but others in its row are. "
                "Mend it, or add --header if the row holds the columns' names.",
                word,
            )
        positions = _counts_from(0, [plain(cell) for cell in cells])
        years = (
            len(above) > 1 and re.fullmatch(r"(19|20)\d\d", above[0]) and _counts_from(int(above[0]), above)
        )
        if positions or years:
            whole = all(re.fullmatch(r"[-+]?\d+", plain(row[i])) for row in others for i in self._numeric)
            if years or self.width > 3 or (self.width > 1 and not whole):
                raise self._source.fault(number, f"{shown} may be a header of numbers. {EITHER}")
        self.doubt = row
        return False

    def _commented_names(self, head: Sequence[Row]) -> list[str]:
        """NumPy writes a header as a comment, and # itself often heads the samples' numbers."""
        cells = next((cells for number, cells in head if number + 1 == self.first), [""])
        if not self.is_comment(cells):
            return []
        names = [cells[0].strip().lstrip("#").strip(), *cells[1:]]
        if self._spaced and not names[0]:
            del names[0]
        known = any(names_id(name) or names_label(name) or re.fullmatch(r"[xy]\d*", name) for name in names)
        fits = len(names) == self.width and self._is_header(names)
        return names if fits and (known or not names[0]) else []


def _mostly_numbers(cells: Sequence[str]) -> bool:
    numbers = sum(map(is_number, cells))
    return numbers > 0 and numbers >= sum(map(is_word, cells))


def _counts_from(start: int, cells: Sequence[str]) -> bool:
    return list(cells) == [str(start + offset) for offset in range(len(cells))]
