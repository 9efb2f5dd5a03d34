"""Refuses a table that would give a convincing lesson on the wrong samples."""

import re
from collections import Counter

import numpy as np

from patrec.core.errors import InputError
from patrec.readers.names import names_label, names_total, quoted
from patrec.readers.numbers import is_missing, is_number, plain
from patrec.readers.table import Column, Table

# 5 kg, 12%, $3, 2024-01-31 and 1;5 are measurements gone wrong, and must not pass for classes.
_MEASUREMENT = re.compile(r"[-+<>~'\"(\[$€£¥ ]*\.?\d[^A-Za-z]*?\s*[^\W\d]{0,4}[/\w]{0,3}\W*")


def no_measurements(table: Table, free: list[int]) -> None:
    for index in free:
        column = table.columns[index]
        words = [word for word in column.words[:50] if not is_missing(word)]
        measured = column.is_text and all(_MEASUREMENT.fullmatch(plain(word)[:100]) for word in words)
        if measured and words and not names_label(column.name):
            row = _first_row(column, words[0])
            raise table.fault(row, index, _not_a_number(column, row, index))


def distinct(table: Table, names: list[str]) -> None:
    """x, y, x, y heads two tables side by side."""
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            raise InputError(
                f"{table.name} has {count} columns called {quoted(name)}. "
                "Pick the features with --columns, by number."
            )


def no_totals(table: Table) -> None:
    """In the last column, 'average' is more likely a class."""
    for index, column in enumerate(table.columns[:-1]):
        for row in range(max(len(table) - 3, 2), len(table)):
            if names_total(word := column.cell(row)) and _first_row(column, word) == row:
                raise table.fault(
                    row, index, f"{quoted(word)} marks a summary, not a sample. Delete the row."
                )


def _first_row(column: Column, word: str) -> int:
    return int(np.argmax(column.codes == column.words.index(word)))


def numbers(table: Table, features: list[int]) -> None:
    faults = []
    for index in features:
        column = table.columns[index]
        if not (fine := np.isfinite(column.numbers)).all():
            faults.append((int(fine.argmin()), index))
    if faults:
        row, index = min(faults)
        raise table.fault(row, index, _not_a_number(table.columns[index], row, index))


def _not_a_number(column: Column, row: int, index: int) -> str:
    cell = column.cell(row)
    if is_missing(cell):
        what = f"{quoted(cell)} is no number" if cell else "the value is missing"
        return f"{what}. Fill it in, delete the sample, or leave the column out with --columns."
    if is_number(cell) and re.search("[.,]", cell) and "e" not in cell.lower():
        return (
            f"it is unclear whether {quoted(cell)} has a decimal mark or a thousands separator. "
            "Write every number with a decimal point, and no separators."
        )
    mend = f"{quoted(cell)} is no number. Mend it, or leave the column out with --columns."
    return f"{mend} If the column holds classes, add --label {index + 1}." if column.is_whole else mend
