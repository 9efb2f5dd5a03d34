"""Tells from the first rows which are titles, which is the header, and where the samples start."""

import re
from collections import Counter
from collections.abc import Sequence

from patrec.core.errors import InputError
from patrec.readers.names import means, quoted
from patrec.readers.numbers import is_number, is_word, plain
from patrec.readers.rows import Row, Rows


class Layout:
    def __init__(self, source: Rows, head: Sequence[Row], header: bool | None) -> None:
        self._source, self._spaced, rows = source, source.separator == " ", [cells for _, cells in head]
        widths = Counter(len(cells) for cells in rows if any(map(is_number, cells)))
        self.width = max(widths, key=lambda width: (widths[width], width), default=0)
        self._body = [cells for cells in rows if len(cells) == self.width and any(map(is_number, cells))]
        columns = enumerate(zip(*(self._body[1:] or self._body), strict=True))
        self.numeric = [n for n, c in columns if sum(map(is_number, c)) >= (sum(map(is_word, c)) or 1)]

        # The header is the last row of names above the first sound sample. Without one, titles are short.
        sound = next((n for n, cells in enumerate(rows) if self._is_sample(cells)), len(rows) - 1)
        headers = [n for n in range(sound) if header is not False and self._is_names(rows[n])]
        at = max(headers, default=-1)
        twice = at - 1 in headers and head[at - 1][0] + 1 == head[at][0] and all(rows[at - 1])
        if twice and self.width > 2 and not self._spaced:
            raise source.fault(head[at - 1][0], "this row and the next are both names. Keep one header row.")
        start = at + 1
        while start < sound and (self._is_count(rows[start], at) or (at < 0 and self._is_title(rows[start]))):
            start += 1
        self.names = rows[at] if headers else []
        if widths and not headers and header is not False:
            if start and head[start - 1][0] + 1 == head[start][0] and self._is_short_header(*head[start - 1]):
                at, self.names = start - 1, ["", *rows[start - 1]]
            elif header or self._is_names_with_numbers(rows[start]):
                at, self.names, start = start, rows[start], start + 1
        if not widths or start == len(rows):
            raise InputError(f"{source.name} has no samples: it is empty, or no row of it holds numbers.")
        self.count = head[start - 1] if start > at + 1 and self._is_count(rows[start - 1], at) else None
        for row in (row for n, row in enumerate(head[:start]) if n != at):
            source.skip(row[0], "the count" if row is self.count else "above the table")
        self.start, self.width = start, max(self.width, len(self.names))

    def _is_sample(self, cells: list[str]) -> bool:
        return len(cells) >= self.width and all(is_number(cells[n]) for n in self.numeric)

    def _is_names(self, cells: list[str]) -> bool:
        above = [cells[n] for n in self.numeric if n < len(cells)]
        fits = len(cells) == self.width if self._spaced else len(above) == len(self.numeric)
        return fits and not any(map(is_number, above)) and any(map(is_word, above))

    def _is_count(self, cells: list[str], header: int) -> bool:
        """The number of samples, and perhaps of features."""
        return len(cells) < min(self.width, 3 if header < 0 else 2) and all(map(str.isdecimal, cells))

    def _is_title(self, cells: list[str]) -> bool:
        """It starts with a word, and is no sample with a cell too few or too many."""
        start = next(n for n, cell in enumerate(cells) if cell.strip())
        too_many = len(self.numeric) > 1 and self._is_sample(cells[-self.width :])
        prose = self._spaced and (len(cells) > self.width or not any(map(is_number, cells[1:2])))
        named = start not in self.numeric and any(map(is_number, cells)) and not prose
        return is_word(cells[start]) and not (len(cells) == self.width or too_many or named)

    def _is_short_header(self, number: int, cells: list[str]) -> bool:
        """R and pandas print no name above the rows' own names. Other rows this short are doubtful."""
        if len(cells) >= self.width or not all(map(is_word, cells)):
            return False
        firsts = [plain(row[0]) for row in self._body]
        named = 0 not in self.numeric and len(set(firsts)) == len(firsts)
        if 1 < len(cells) == self.width - 1 and (named or counts_up(firsts, "[01]")):
            return True
        decimals = all(re.fullmatch(r"-?\d+,\d+", self._source.separator.join(row)) for row in self._body)
        if not self._spaced and (cells[1:] or (decimals and " " not in cells[0].strip())):
            problem = f"{quoted(','.join(cells))} is too few names for {self.width} columns. Name each,"
            mend = "write any decimal commas as points, or add --no-header if this is a title."
            raise self._source.fault(number, f"{problem} {mend}")
        return False

    def _is_names_with_numbers(self, cells: list[str]) -> bool:
        """A known heading is among them, or they are those that pandas writes with its index."""
        below = list(zip(*(row for row in self._body if row is not cells), strict=True))
        if len(cells) != len(below):
            return False
        known = [n for n, cell in enumerate(cells) if means(cell, "id") or means(cell, "label")]
        indexed = cells[:3] == ["", "0", "1"] and counts_up(below[0], "0")
        return indexed or any(cells[n] not in below[n] for n in known)


def counts_up(cells: Sequence[str], start: str) -> bool:
    """By ones, from a number that fits the pattern."""
    begins = len(cells) > 1 and re.fullmatch(start, cells[0])
    return bool(begins) and list(cells) == [str(int(cells[0]) + n) for n in range(len(cells))]
