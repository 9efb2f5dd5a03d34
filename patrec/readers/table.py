"""The form that every source takes before its columns are given their roles."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from patrec.core import limits
from patrec.core.dataset import Floats
from patrec.core.errors import InputError
from patrec.readers.names import shortened, some, tidy
from patrec.readers.numbers import POINT, all_numbers, is_missing, to_number, written

_SPARE_COLUMNS = 24  # for IDs, labels and notes, beside the features


@dataclass
class Column:
    numbers: Floats  # NaN where the cell is no number,
    texts: NDArray[np.object_] | None = None  # and there, what it is instead
    name: str = ""

    def cells(self, rows: slice | Sequence[int] | NDArray[np.int64] = slice(None)) -> list[str]:
        numbers = self.numbers[rows].tolist()
        texts = [None] * len(numbers) if self.texts is None else self.texts[rows].tolist()
        return [written(n) if text is None else text for n, text in zip(numbers, texts, strict=True)]

    @cached_property
    def words(self) -> list[str]:
        """The distinct cells that are no numbers."""
        return [] if self.texts is None else [w for w in dict.fromkeys(self.texts.tolist()) if w is not None]

    @cached_property
    def values(self) -> Floats:
        """The distinct numbers, in order."""
        return np.unique(self.numbers[np.isfinite(self.numbers)])

    @cached_property
    def is_text(self) -> bool:
        return not np.isfinite(self.numbers).any() and not all(map(is_missing, self.words))

    @cached_property
    def is_whole(self) -> bool:
        return not (np.abs(self.numbers - np.trunc(self.numbers)) > 0).any()

    @property
    def is_blank(self) -> bool:
        return not self.name and self.words == [""] and not len(self.values)


@dataclass
class Table:
    name: str
    columns: list[Column]
    place: Callable[[int, int | None], str] | None = None  # where a sample or its cell is in the source
    label: int | None = None  # the column that the source itself gives as the classes
    declared: bool = False  # the source says which columns are features, so none is in doubt
    left_out: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.columns[0].numbers)

    def title(self, column: int) -> str:
        return shortened(self.columns[column].name) or f"column {column + 1}"

    def where(self, row: int, column: int | None = None) -> str:
        cell = f"{self.name}, row {row + 1}" + ("" if column is None else f", column {column + 1}")
        return self.place(row, column) if self.place else cell

    def fault(self, row: int, column: int, problem: str) -> InputError:
        name = shortened(self.columns[column].name)
        return InputError(f"{self.where(row, column)}{f' ({name})' if name else ''}: {problem}")


def parsed(cells: Sequence[str], mark: str | None = POINT, name: str = "") -> Column:
    if (numbers := all_numbers(cells, mark)) is not None:
        return Column(numbers, None, name)
    values = {cell: to_number(cell, mark) for cell in dict.fromkeys(cells)}
    words = {cell: tidy(cell) for cell, value in values.items() if value is None}
    texts = np.array(list(map(words.get, cells)), dtype=object) if words else None
    return Column(np.array(list(map(values.get, cells)), dtype=np.float64), texts, name)


def stacked(parts: Sequence[Column], name: str) -> Column:
    column = Column(np.concatenate([part.numbers for part in parts]), name=tidy(name))
    if any(part.texts is not None for part in parts):
        texts = [np.full(len(part.numbers), None) if part.texts is None else part.texts for part in parts]
        column.texts = np.concatenate(texts)
    return column


def joined(tables: Sequence[Table], classes: Sequence[str] | None) -> Table:
    """One below another, and each table of its own class if `classes` names them."""
    model = max(tables, key=lambda table: any(column.name for column in table.columns))
    names = [column.name for column in model.columns]
    for table in tables:
        if [column.name for column in table.columns] not in (names, [""] * len(names)):
            mine, its = (some([*map(each.title, range(len(each.columns)))]) for each in (table, model))
            raise InputError(f"The columns differ: {table.name} has {mine}, but {model.name} has {its}.")
    starts = [0, *accumulate(map(len, tables))]
    check_size("The data", starts[-1], len(names))

    def place(row: int, column: int | None) -> str:
        part = bisect_right(starts, row) - 1
        return tables[part].where(row - starts[part], column)

    columns = [stacked([table.columns[n] for table in tables], name) for n, name in enumerate(names)]
    whole = Table(" + ".join(table.name for table in tables), columns, place, model.label, model.declared)
    whole.left_out = [f"{what} of {table.name}" for table in tables for what in table.left_out]
    whole.remarks = [f"{table.name}: {remark}" for table in tables for remark in table.remarks]
    if classes is not None:
        parts = [parsed([name] * len(table)) for name, table in zip(classes, tables, strict=True)]
        whole.label = len(columns) if model.label is None else model.label
        columns[whole.label : whole.label + 1] = [stacked(parts, "source")]  # in place of any of their own
    return whole


def check_size(name: str, samples: int, columns: int) -> None:
    """Only what no choice of columns could mend. The features are counted again once they are known."""
    if columns > limits.FEATURES + _SPARE_COLUMNS:
        problem = f"{name} has {columns:,} columns, and the limit is {limits.FEATURES:,} features."
        raise InputError(f"{problem} If each column is a sample, add --transpose.")
    if samples > limits.SAMPLES:
        raise InputError(f"{name} has more than the limit of {limits.SAMPLES:,} samples.")
    if samples * (columns - 2) > limits.VALUES:  # an ID and a label are no features
        raise InputError(f"{name} has more than the limit of {limits.VALUES:,} values (samples × features).")
