"""Users' files and arrays to a Dataset. What could be read in two ways is refused, or else remarked on.

text, workbook, lists → Rows → Table ← array, frame, .mat, .npy;  Table → roles and classes → Dataset
"""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from patrec.core.dataset import Dataset
from patrec.core.errors import InputError
from patrec.readers.arrays import from_memory
from patrec.readers.classes import read_classes
from patrec.readers.files import from_file
from patrec.readers.names import shortened
from patrec.readers.roles import Roles, assign, hints, title
from patrec.readers.table import Table

_LISTED = 6  # names in the summary


class Reading(NamedTuple):
    dataset: Dataset
    summary: str  # one line: the samples, the features, the label, and whatever was left out


def read(
    source: object,
    *,
    supervised: bool = False,
    columns: Sequence[str | int] | None = None,
    label: str | int | None = None,
    classes: Sequence[str | float] | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
    transpose: bool | None = False,
) -> Reading:
    """A column or a sheet is a name, a number from 1 as text, or an integer index from 0."""
    if isinstance(source, str | PathLike):
        table = from_file(Path(source), sheet, header, bool(transpose))
    elif sheet is None:
        table = from_memory(source, header, bool(transpose))
    else:
        raise InputError("--sheet applies only to a workbook or a file of several matrices.")
    needs_label = supervised or classes is not None
    roles = assign(table, columns, label, needs_label)
    points = np.column_stack([table.columns[index].numbers for index in roles.features])
    names = [table.columns[index].name for index in roles.features]
    feature_names = tuple(name or f"x{n}" for n, name in enumerate(names, 1)) if any(names) else ()
    found = None if roles.label is None else read_classes(table, roles.label, classes, needs_label)
    if found is None:
        dataset = Dataset(points, None, feature_names)
    else:
        kept = found.indices >= 0
        dataset = Dataset(points[kept], found.indices[kept], feature_names, found.names)
    remarks = table.remarks + (hints(table, roles) if columns is None else [])
    return Reading(dataset, " ".join([_summary(table, roles, dataset, supervised), *remarks]))


def _summary(table: Table, roles: Roles, dataset: Dataset, supervised: bool) -> str:
    samples, features = dataset.points.shape
    facts = [f"{_counted(samples, 'sample')}, {_counted(features, 'feature')}"]
    if dataset.feature_names:
        facts[0] += f" ({_some([*map(shortened, dataset.feature_names)])})"
    if roles.label is not None:
        classes = f" ({_some([*map(shortened, dataset.class_names)])})" if dataset.class_names else ""
        facts.append(f"label: {title(table, roles.label)}{classes}{'' if supervised else ', not a feature'}")
    left_out = [f"{title(table, index)} ({why})" for index, why in roles.left_out.items()] + table.left_out
    if samples < len(table):
        left_out.insert(0, f"{_counted(len(table) - samples, 'sample')} of other classes")
    if left_out:
        facts.append(f"left out: {_some(left_out)}")
    return f"Read {table.name}: {'; '.join(facts)}."


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_LISTED]) + (f" and {len(names) - _LISTED} more" if names[_LISTED:] else "")
