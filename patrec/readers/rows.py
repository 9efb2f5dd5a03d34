"""Rows of text cells, from a file or from lists, which know where in the source they stand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest

from patrec.core.errors import InputError
from patrec.readers.numbers import is_number
from patrec.readers.table import check_size

Row = tuple[int, list[str]]  # the number of its line, and its cells


@dataclass(frozen=True)
class Rows:
    name: str
    rows: Iterable[Row]
    separator: str = ""  # none, where the source has cells of its own
    unit: str = "line"
    across: tuple[int, ...] = ()  # after transposing, the line that each column was

    def place(self, number: int, column: int | None = None) -> str:
        if not self.across:
            return f"{self.unit} {number}" + ("" if column is None else f", column {column + 1}")
        return ("" if column is None else f"{self.unit} {self.across[column]}, ") + f"column {number}"

    def fault(self, number: int, problem: str, column: int | None = None) -> InputError:
        return InputError(f"{self.name}, {self.place(number, column)}: {problem}")

    def transposed(self) -> "Rows":
        """Comments and titles are still whole lines, so they go first."""
        kept: list[Row] = []
        for number, cells in self.rows:
            if (cells := trimmed(cells)) and not cells[0].lstrip().startswith("#"):
                kept.append((number, cells))
                check_size(self.name, len(cells) - 1, len(kept))
        width = next((len(cells) for _, cells in kept if sum(map(is_number, cells[:9])) > 1), 0)
        while kept and len(kept[0][1]) < width - 1 and not all(map(is_number, kept[0][1])):
            del kept[0]
        columns = zip_longest(*(cells for _, cells in kept), fillvalue="")
        return replace(self, rows=enumerate(map(list, columns), 1), across=tuple(n for n, _ in kept))


def trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells at its end."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]
