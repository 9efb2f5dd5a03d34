"""A label column to numbered classes."""

from typing import NamedTuple

import numpy as np

from patrec.core import limits
from patrec.core.dataset import Ints
from patrec.core.errors import InputError
from patrec.readers.names import listed, matches, nearest, quoted
from patrec.readers.numbers import is_missing, plain, to_number, written
from patrec.readers.table import Table


class Classes(NamedTuple):
    indices: Ints  # -1 for a sample of a class that was not asked for
    names: tuple[str, ...]


def read_classes(table: Table, label: int, wanted: object, needed: bool) -> Classes | None:
    """In order of first appearance, but +1 before −1. None for a column that clustering has no use for."""
    column = table.columns[label]
    numbers = column.numbers if column.codes is None else np.where(column.codes < 0, column.numbers, 0)
    keys = np.searchsorted(column.values, numbers)  # NaN sorts last
    if column.codes is not None:
        keys = np.where(column.codes < 0, keys, len(column.values) + 1 + column.codes)
    _, firsts, inverse = np.unique(keys, return_index=True, return_inverse=True)
    if wanted is None and not needed and len(firsts) > limits.CLASSES:
        return None
    order = np.argsort(firsts)
    names = [column.cell(row) for row in firsts[order].tolist()]
    kept = list(range(len(names))) if wanted is None else _chosen(wanted, names)
    for index, name in enumerate(names):
        if _is_blank(name) and (wanted is None or not name):
            what = f"{quoted(name)} is no class" if name else "the label is missing"
            raise table.fault(int(firsts[order[index]]), label, f"{what}. Fill it in, or delete the sample.")
    limits.check(
        len(kept), limits.CLASSES, f"classes in {column.name or f'column {label + 1}'} (see --label)"
    )
    if wanted is None and needed:
        _check_spelling(table, names)
    if wanted is None and names == ["-1", "1"]:
        kept.reverse()
    renumbered = np.full(len(names), -1, dtype=np.int64)
    renumbered[order[kept]] = np.arange(len(kept))
    return Classes(renumbered[inverse], tuple(names[index] for index in kept))


def _is_blank(name: str) -> bool:
    return is_missing(name) and name not in ("-", "Na")  # the negative class, and sodium


def _chosen(wanted: object, names: list[str]) -> list[int]:
    chosen = []
    for each in map(str, listed(wanted, names, "--classes")):
        number = to_number(each)
        found = matches(each if number is None else written(number), names)
        if len(found) != 1:
            raise InputError(f"--classes: there is no class {quoted(each)}. {nearest(each, names)}")
        chosen += found
    if len(set(chosen)) < len(chosen):
        raise InputError("--classes names a class twice.")
    return chosen


def _check_spelling(table: Table, names: list[str]) -> None:
    """Single letters are often classes in both cases, but Yes, yes and yes. are slips."""
    seen: dict[str, str] = {}
    for name in names:
        loose = "".join(plain(name).split()).rstrip(".。")
        if (other := seen.setdefault(loose.casefold() if len(loose) > 1 else loose, name)) != name:
            raise InputError(
                f"{table.name}: the classes {quoted(other)} and {quoted(name)} are nearly the same. "
                "Spell them alike, or list every class with --classes if they are different."
            )
