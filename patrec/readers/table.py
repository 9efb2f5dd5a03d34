"""The form that every source takes before its columns are given their roles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from patrec.core import limits
from patrec.core.dataset import Floats, Ints
from patrec.core.errors import InputError
from patrec.readers.names import shortened, tidy
from patrec.readers.numbers import COMMA, POINT, is_missing, to_number, written

SPARE_COLUMNS = 24  # for IDs, labels and notes, beside the features


@dataclass(frozen=True)
class Column:
    name: str
    numbers: Floats  # NaN where the cell is no number
    words: Sequence[str] = ()  # the other cells, each once
    codes: Ints | None = None  # which of `words` each cell is, or -1

    def cell(self, row: int) -> str:
        if self.codes is not None and self.codes[row] >= 0:
            return self.words[int(self.codes[row])]
        return written(self.numbers[row])

    @cached_property
    def is_text(self) -> bool:
        return not np.isfinite(self.numbers).any() and not all(map(is_missing, self.words))

    @cached_property
    def is_whole(self) -> bool:
        return not (np.abs(self.numbers - np.trunc(self.numbers)) > 0).any()

    @cached_property
    def values(self) -> Floats:
        """The distinct numbers, in order."""
        return np.unique(self.numbers[np.isfinite(self.numbers)])

    @property
    def is_blank(self) -> bool:
        return list(self.words) == [""] and not len(self.values)


@dataclass
class Table:
    name: str
    columns: list[Column]
    place: Callable[[int, int], str] = lambda row, column: f"row {row + 1}, column {column + 1}"
    label: int | None = None  # the column that the source itself gives as the classes
    has_header: bool = False
    left_out: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.columns[0].numbers)

    def fault(self, row: int, column: int, problem: str) -> InputError:
        name = shortened(self.columns[column].name)
        return InputError(f"{self.name}, {self.place(row, column)}{f' ({name})' if name else ''}: {problem}")


class ColumnBuilder:
    """Takes a column's cells a batch at a time, so that a large file is never held as cells."""

    def __init__(self) -> None:
        self._numbers: list[Floats] = []
        self._codes: list[Ints] = []
        self._words: dict[str, int] = {}

    def add(self, cells: Sequence[str], mark: str | None) -> None:
        numbers = _all_numbers(cells, mark)
        codes = np.broadcast_to(np.int64(-1), len(cells))
        if numbers is None:
            values = {cell: to_number(cell, mark) for cell in dict.fromkeys(cells)}
            known = {
                cell: self._words.setdefault(tidy(cell), len(self._words)) if value is None else -1
                for cell, value in values.items()
            }
            numbers = np.array(list(map(values.get, cells)), dtype=np.float64)
            codes = np.array(list(map(known.get, cells)), dtype=np.int64)
        self._numbers.append(numbers)
        self._codes.append(codes)

    def column(self, name: str) -> Column:
        codes = np.concatenate(self._codes) if self._words else None
        return Column(tidy(name), np.concatenate(self._numbers), list(self._words), codes)


def _all_numbers(cells: Sequence[str], mark: str | None) -> Floats | None:
    """The usual case, at the speed of `float`, which would also accept 1_000 and nan."""
    joined = "".join(cells)
    if "_" in joined or (mark == COMMA and POINT in joined):
        return None
    if mark == COMMA:
        cells = [cell.replace(COMMA, POINT) for cell in cells]
    if "−" in joined:
        cells = [cell.replace("−", "-") for cell in cells]
    try:
        numbers = np.fromiter(map(float, cells), np.float64, len(cells))
    except ValueError:
        return None
    return numbers if np.isfinite(numbers).all() else None


def check_size(name: str, samples: int, columns: int) -> None:
    """Only what no choice of columns could mend. The features are counted again once they are known."""
    if columns > limits.FEATURES + SPARE_COLUMNS:
        raise InputError(
            f"{name} has {columns:,} columns, and the limit is {limits.FEATURES:,} features. "
            "If each column is a sample, add --transpose."
        )
    if samples > limits.SAMPLES:
        raise InputError(f"{name} has more than the limit of {limits.SAMPLES:,} samples.")
    if samples * (columns - 2) > limits.VALUES:  # an ID and a label are no features
        raise InputError(f"{name} has more than the limit of {limits.VALUES:,} values (samples × features).")
