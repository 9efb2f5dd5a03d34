"""Rows of text cells, from a file or from lists, which know where in the source they stand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from patrec.core.errors import InputError
from patrec.readers.numbers import is_missing, is_number, is_word
from patrec.readers.table import check_size

Row = tuple[int, list[str]]  # the number of its line, and its cells


@dataclass(frozen=True)
class Rows:
    name: str
    rows: Iterable[Row]
    separator: str = ""  # none, where the source has cells of its own
    unit: str = "line"
    least: int = 0  # there are at least so many samples
    across: Sequence[int] = ()  # after transposing: the line that each column was,
    dropped: Sequence[int] = ()  # and the lines that were left out

    def place(self, number: int, column: int | None = None) -> str:
        if not self.across:
            return f"{self.unit} {number}" + ("" if column is None else f", column {column + 1}")
        return ("" if column is None else f"{self.unit} {self.across[column]}, ") + f"column {number}"

    def fault(self, number: int, problem: str, column: int | None = None) -> InputError:
        return InputError(f"{self.name}, {self.place(number, column)}: {problem}")

    def transposed(self) -> Rows:
        """Comments and titles are still whole lines, so they go first."""
        kept: list[Row] = []
        dropped = []
        for number, cells in self.rows:
            if (cells := trimmed(cells)) and is_remark(cells):
                dropped.append(number)
            elif cells:
                kept.append((number, cells))
                check_size(self.name, len(cells) - 1, len(kept))
        while kept[1:] and _is_title(kept[0][1], len(kept[-1][1])):
            dropped.append(kept.pop(0)[0])
        columns = enumerate(map(list, zip_longest(*(cells for _, cells in kept), fillvalue="")), 1)
        return replace(self, rows=columns, least=0, across=[n for n, _ in kept], dropped=sorted(dropped))


def is_remark(cells: list[str]) -> bool:
    """It starts with #, and not with a spreadsheet's #N/A."""
    return cells[0].lstrip().startswith("#") and not is_missing(cells[0])


def _is_title(cells: list[str], width: int) -> bool:
    return len(cells) < width - 1 and is_word(cells[0]) and sum(map(is_number, cells)) < 2


def trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells at its end."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]
