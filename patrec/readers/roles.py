"""Which columns are features, which one is the label, and which are left out."""

from typing import NamedTuple

import numpy as np

from patrec.core import limits
from patrec.core.errors import InputError
from patrec.readers import checks
from patrec.readers.names import (
    find,
    find_all,
    names_id,
    names_label,
    names_name,
    shortened,
)
from patrec.readers.table import Column, Table

_FEW = 9  # samples, among which a pattern may be chance
_BINARY = ({0, 1}, {-1, 1})


class Roles(NamedTuple):
    features: list[int]
    label: int | None
    left_out: dict[int, str]  # and why


def assign(table: Table, columns: object, label: object, needs_label: bool) -> Roles:
    names = [column.name for column in table.columns]
    chosen = None if columns is None else find_all(columns, names, "--columns")
    found = table.label if label is None else find(label, names, "--label")
    if label is not None and found in (chosen or ()):
        raise InputError(f"--columns and --label both name {title(table, found or 0)}.")
    present = [index for index, column in enumerate(table.columns) if column.name or not column.is_blank]
    free = [index for index in present if index != found and index not in (chosen or ())]
    left_out = {index: "an ID" for index in free if _is_id(table, index, first=index == present[0])}
    free = [index for index in free if index not in left_out]
    if chosen is None:
        checks.no_measurements(table, free)
    if found is None and (needs_label or chosen is None):
        found = _label(table, free, present[-1], needs_label, alone=chosen is None and len(free) == 1)
    for index in free:
        if index != found and (why := _why_not_a_feature(table.columns[index], chosen)):
            left_out[index] = why
    features = chosen or [index for index in free if index != found and index not in left_out]
    if not features:
        raise InputError(f"{table.name} has no column of features. Name them with --columns.")
    limits.check(len(features), limits.FEATURES, "features")
    if chosen is None:
        checks.distinct(table, [names[index] for index in features])
    checks.no_totals(table)
    checks.numbers(table, features)
    return Roles(features, found, dict(sorted(left_out.items())))


def title(table: Table, index: int) -> str:
    return shortened(table.columns[index].name) or f"column {index + 1}"


def hints(table: Table, roles: Roles) -> list[str]:
    """Columns that were taken as features, as the rules say, but may be something else."""
    found = []
    if not table.has_header and len(roles.features) > max(2 * len(table) - 1, 3):
        found.append("If each column is a sample, add --transpose.")
    first, last = roles.features[0], roles.features[-1]
    if len(roles.features) > 1 and len(table) > _FEW:
        if (np.diff(table.columns[first].numbers) == 1).all():
            found.append(f"If {title(table, first)} only numbers the samples, leave it out with --columns.")
        for index in (first, last):
            if roles.label is None and _holds_classes(table.columns[index], most=5):
                found.append(f"If {title(table, index)} holds classes, add --label {index + 1}.")
    return found


def _is_id(table: Table, index: int, first: bool) -> bool:
    column = table.columns[index]
    if first and table.has_header and not column.name:
        if column.is_text:
            return len(column.words) == len(table)
        if not column.is_whole:
            raise table.fault(
                0, index, "this column has no name. Name it, or pick the features with --columns."
            )
        return True
    if names_name(column.name) and len(column.words) == len(table) > 3:
        return True
    return names_id(column.name) and column.is_whole


def _why_not_a_feature(column: Column, chosen: list[int] | None) -> str:
    if chosen is not None:
        return "not chosen"
    return "text" if column.is_text else "a label" if names_label(column.name) else ""


def _label(table: Table, free: list[int], last: int, needed: bool, alone: bool) -> int | None:
    columns = table.columns
    candidates = [index for index in free if names_label(columns[index].name)]
    if not candidates:
        candidates = [index for index in free if columns[index].is_text]
        repeating = [index for index in candidates if 1 < len(columns[index].words) < len(table)]
        numeric = needed and last in free and not alone and _holds_classes(columns[last])
        if numeric and (not repeating or _only_binary(table, free, last)):
            candidates = [*(repeating if len(table) > _FEW else candidates), *_leading(table, free), last]
        elif repeating or len(table) > limits.CLASSES:
            candidates = repeating or [index for index in candidates if len(columns[index].words) == 1]
    if len(candidates) == 1 or not needed:
        return candidates[0] if len(candidates) == 1 else None
    if candidates:
        either = " or ".join(title(table, index) for index in candidates[:5])
        raise InputError(f"{table.name}: the classes may be in {either}. Choose with --label.")
    raise InputError(f"{table.name} has no column that is clearly the classes. Name it with --label.")


def _leading(table: Table, free: list[int]) -> list[int]:
    """The first column, if it is as likely as the last to hold the classes: it is y, or alone is ±1."""
    first, *others = (table.columns[index] for index in free)
    named = first.name.lower() == "y" and _holds_classes(first)
    signed = [set(column.values[:3]) == {-1, 1} for column in (first, *others)]
    return free[:1] if others and (named or (signed[0] and not any(signed[1:]))) else []


def _holds_classes(column: Column, most: int = limits.CLASSES) -> bool:
    """Whole numbers that run 1, 2, 3, or else repeat far more than measurements do."""
    values, count = column.values, len(column.numbers)
    if not column.is_whole or not 0 < len(values) <= most:
        return False
    running = values[0] in (-1, 0, 1) and values[-1] - values[0] == len(values) - 1
    few = len(values) < count if len(values) <= 2 else len(values) <= min(count / 5, 10)
    return bool(running or few or set(values) in _BINARY)


def _only_binary(table: Table, free: list[int], last: int) -> bool:
    """Whether the last column stands out as a yes or no among measurements."""
    numeric = [index for index in free if not table.columns[index].is_text]
    binary = [index for index in numeric if set(table.columns[index].values[:3]) in _BINARY]
    return last in binary and binary != numeric
