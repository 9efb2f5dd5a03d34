"""Rows of text cells, from a file or from lists, which know where in the source they stand."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from patrec.core.errors import InputError
from patrec.readers.names import means
from patrec.readers.numbers import is_missing, is_number, is_word
from patrec.readers.table import check_size

type Row = tuple[int, list[str]]  # the number of its line, and its cells


@dataclass
class Rows:
    name: str
    rows: Iterable[Row]
    separator: str = ""  # none, where the source has cells of its own
    unit: str = "line"
    across: Sequence[int] = ()  # after transposing: the line that each column was
    skipped: dict[str, list[str]] = field(default_factory=dict)  # places, by the reason

    def place(self, number: int, column: int | None = None) -> str:
        if not self.across:
            return f"{self.unit} {number}" + ("" if column is None else f", column {column + 1}")
        return ("" if column is None else f"{self.unit} {self.across[column]}, ") + f"column {number}"

    def fault(self, number: int, problem: str, column: int | None = None) -> InputError:
        return InputError(f"{self.name}, {self.place(number, column)}: {problem}")

    def skip(self, number: int, why: str) -> None:
        self.skipped.setdefault(why, []).append(self.place(number))

    def filled(self) -> Iterator[Row]:
        """Without comments, empty rows, and the empty cells at the end of a row."""
        started = False
        for number, cells in self.rows:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells and "#" in cells[0] and _is_comment(cells):
                # NumPy writes its header as a comment, and # itself often heads the samples' numbers.
                cells[:1] = filter(None, [cells[0].strip("# ") or "#" * (self.separator != " ")])
                known = [any(means(cell, kind) for kind in ("id", "label", "axis")) for cell in cells]
                is_header = all(known) if self.separator == " " else any(known) and cells != ["#"]
                if started or not is_header or any(map(is_number, cells)):
                    self.skip(number, "after #")
                    continue
            if cells:
                started = started or is_number(cells[-1]) or is_number(cells[0])
                yield number, cells

    def transposed(self) -> Iterator[Row]:
        """Comments and titles are still whole lines, so they go first."""
        kept: list[Row] = []
        for number, cells in self.filled():
            kept.append((number, cells))
            check_size(self.name, len(cells) - 1, len(kept))
        while kept and len(top := kept[0][1]) < len(kept[-1][1]) - 1:
            if not is_word(top[0]) or sum(map(is_number, top)) > 1:
                break
            self.skip(kept.pop(0)[0], "above the table")
        self.rows = enumerate(map(list, zip_longest(*(cells for _, cells in kept), fillvalue="")), 1)
        self.across = [number for number, _ in kept]
        return self.filled()


def _is_comment(cells: list[str]) -> bool:
    """Not a spreadsheet's #N/A, nor a sample whose name or class starts with #."""
    is_name = re.fullmatch(r"\s*#[^\s#]+", cells[0]) and not is_number(cells[0].strip("# "))
    is_sample = is_missing(cells[0]) or (is_name and cells[1:] and is_number(cells[1]))
    return cells[0].lstrip().startswith("#") and not is_sample
