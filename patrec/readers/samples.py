"""Which rows are kept as samples, and the class of each."""

import re
import unicodedata
from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from patrec.core import limits
from patrec.core.dataset import Ints
from patrec.core.errors import InputError
from patrec.readers.names import counted, listed, loose, matches, means, nearest, quoted, some
from patrec.readers.numbers import is_gap, is_missing, is_number, plain, to_number, written
from patrec.readers.table import Column, Table

_SKIP = "Fill it in, or leave such samples out with --skip-incomplete"
_LISTED = 20  # rows that were skipped


def kept(table: Table, features: list[int], label: int | None, wanted: object, skip: bool | None) -> Ints:
    """The rows of the wanted classes, less those with a gap if `skip`. Any other fault is refused."""
    _refuse_totals(table)
    gaps = {n: _cells_that(is_gap, table.columns[n]) for n in features}
    faulty = {n: ~np.isfinite(table.columns[n].numbers) for n in features}
    rows = np.ones(len(table), dtype=bool)
    if label is not None:
        gaps[label] = faulty[label] = _cells_that(_is_no_class, table.columns[label])
        if wanted is not None:
            found = _numbered(table.columns[label], np.arange(len(table)), wanted)[0] >= 0
            gaps[label] &= ~found  # --classes may name a class NA
            if others := int((~(rows := found | gaps[label])).sum()):
                table.left_out.insert(0, f"{counted(others, 'sample')} of other classes")
    if skip and len(skipped := np.flatnonzero(rows & np.any(list(gaps.values()), axis=0))):
        places = [table.where(row).removeprefix(f"{table.name}, ") for row in skipped[:_LISTED].tolist()]
        which = some(places, len(skipped), _LISTED)
        table.left_out.insert(0, f"{counted(len(skipped), 'incomplete sample')} ({which})")
        rows[skipped] = False
    if faults := [(int(bad.argmax()), n) for n in faulty if (bad := faulty[n] & rows).any()]:
        row, index = min(faults)
        raise table.fault(row, index, _problem(table.columns[index], row, index, index == label))
    if not rows.any():
        raise InputError(f"{table.name} has a gap in every sample. Choose fuller columns with --columns.")
    return np.flatnonzero(rows)


def _refuse_totals(table: Table) -> None:
    """In the last column, 'average' is more likely a class."""
    for (index, column), row in product(enumerate(table.columns[:-1]), range(1, len(table))[-3:]):
        if means(word := column.cells([row])[0], "total") and column.cells().count(word) == 1:
            raise table.fault(row, index, f"{quoted(word)} marks a summary, not a sample. Delete the row.")


def _cells_that(test: Callable[[str], bool], column: Column) -> NDArray[np.bool_]:
    found = np.zeros(len(column.numbers), dtype=bool)
    cells = column.cells(rows := np.flatnonzero(~np.isfinite(column.numbers)))
    found[rows] = list(map({cell: test(cell) for cell in set(cells)}.get, cells))
    return found


def _is_no_class(cell: str) -> bool:
    return is_missing(cell) and cell not in ("-", "Na")  # the negative class, and sodium


def _problem(column: Column, row: int, index: int, is_label: bool) -> str:
    (cell,) = column.cells([row])
    if is_label:
        return f"{f'{quoted(cell)} is no class' if cell else 'the label is missing'}. {_SKIP}."
    what = f"{quoted(cell)} is no number" if cell else "the value is missing"
    if is_gap(cell):
        return f"{what}. {_SKIP}, or the column with --columns."
    if is_number(cell) and re.search("[.,]", cell) and "e" not in cell.lower():
        problem = f"it is unclear whether {quoted(cell)} has a decimal mark or a thousands separator."
        return f"{problem} Write every number with a decimal point, and no separators."
    classes = f" If the column holds classes, add --label {index + 1}." if column.is_whole else ""
    return f"{what}. Mend it, or leave the column out with --columns.{classes}"


def classes(
    table: Table, label: int | None, rows: Ints, wanted: object, needed: bool
) -> tuple[Ints | None, tuple[str, ...]]:
    """Each row's class, and their names. Clustering can do without any that are faulty."""
    if label is None:
        return None, ()
    indices, names = _numbered(table.columns[label], rows, wanted)
    if not needed:
        return (indices, tuple(names)) if len(names) <= limits.CLASSES and indices.min() >= 0 else (None, ())
    limits.check(len(names), limits.CLASSES, f"classes in {table.title(label)} (see --label)")
    seen: dict[str, str] = {}
    for name in names if wanted is None else ():
        key = loose(name).rstrip(".。")  # Yes and yes. are slips, but a and A are often two classes
        if (other := seen.setdefault(key if key[1:] else plain(name).rstrip(".。"), name)) != name:
            problem = f"{table.name}: the classes {quoted(other)} and {quoted(name)} are nearly the same."
            raise InputError(f"{problem} Spell them alike, or list every class with --classes.")
    return indices, tuple(names)


def _numbered(column: Column, rows: Ints, wanted: object) -> tuple[Ints, list[str]]:
    """Each row's class, or −1 if that is none or not wanted, and the classes' names in their order."""
    if column.texts is None:  # each number is written out only once
        _, firsts, inverse = np.unique(column.numbers[rows], return_index=True, return_inverse=True)
        cells = column.cells(rows[firsts])
    else:
        cells, inverse = column.cells(rows), np.arange(len(rows))
    names = list(dict.fromkeys(cells))
    names = _ordered(names) if wanted is None else _chosen(wanted, names)
    order = {name: index for index, name in enumerate(names)}
    return np.array([order.get(cell, -1) for cell in cells], dtype=np.int64)[inverse], names


def _ordered(names: list[str]) -> list[str]:
    """Numbers are in numerical order, bare or with a shared word as in ω2, but 1 is before 0 or −1."""
    if len(names) > limits.CLASSES:
        return names
    names = [name for name in names if not _is_no_class(name)]
    if set(names) in ({"1", "0"}, {"1", "-1"}):
        return sorted(names, reverse=True)
    if all(to_number(name) is not None for name in names):
        return sorted(names, key=float)
    parts = [re.split(r" ?(\d{1,18})", unicodedata.normalize("NFKC", name), maxsplit=1) for name in names]
    if len({tuple(each[::2]) for each in parts}) == 1 and all(each[1:] for each in parts):
        return [name for _, name in sorted(zip((int(each[1]) for each in parts), names, strict=True))]
    return names


def _chosen(wanted: object, names: list[str]) -> list[str]:
    chosen = []
    for each in map(str, listed(wanted, names, "--classes")):
        found = matches(each if (number := to_number(each)) is None else written(number), names)
        if len(found) != 1:
            raise InputError(f"--classes: there is no class {quoted(each)}. {nearest(each, names)}")
        chosen.append(names[found[0]])
    if len(set(chosen)) < len(chosen):
        raise InputError("--classes names a class twice.")
    return chosen
