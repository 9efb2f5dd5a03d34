"""Which columns are features, which is the label, which names the samples, and which are left out."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from patrec.core import limits
from patrec.core.errors import InputError
from patrec.readers.names import find, find_all, means, quoted
from patrec.readers.numbers import is_missing, plain
from patrec.readers.table import Column, Table

# 5 kg, 12%, $3, 2024-01-31 and 1;5 are measurements gone wrong, and must not pass for classes or names.
_MEASUREMENT = re.compile(r"[-+<>~'\"(\[$€£¥ ]*\.?\d[^A-Za-z]*?\s*[^\W\d]{0,4}[/\w]{0,3}\W*")


class Roles(NamedTuple):
    features: list[int]
    label: int | None
    names: int | None


def assign(table: Table, columns: object, label: object, needs_label: bool) -> Roles:
    """The other columns go to the table's `left_out`."""
    every, headings = table.columns, [column.name for column in table.columns]
    chosen = [] if columns is None else find_all(columns, headings, "--columns")
    found = table.label if label is None else find(label, headings, "--label")
    if found is not None and found in chosen:
        raise InputError(f"{table.title(found)} is the label, so --columns cannot make it a feature.")
    present = [n for n, column in enumerate(every) if not column.is_blank]
    ids = [n for n in present if n != found and n not in chosen and _is_id(table, n, n == present[0])]
    body = [n for n in present if n not in ids]
    free = [n for n in body if n != found and n not in chosen]
    headed = [n for n in free if _is_label(every[n], headings)]
    words = [n for n in free if n not in headed and _is_words(every[n])]
    if found is None:
        rivals = headed or [n for n in words if not _is_distinct(every[n]) and _varies(every[n])]
        if needs_label and not headed:
            rivals = _rivals(table, body, free, words, rivals)
        if needs_label and len(rivals) != 1:
            either = f": the classes may be in {' or '.join(map(table.title, rivals[:5]))}"
            problem = either if rivals else " has no column that is clearly the classes"
            raise InputError(f"{table.name}{problem}. Name the column with --label.")
        found = rivals[0] if len(rivals) == 1 else None
    naming = [n for n in ids if every[n].is_text] + [n for n in words if _is_distinct(every[n])]
    names = next((n for n in naming if n != found), None)
    if not (features := chosen or [n for n in free if n not in (found, *headed, *words)]):
        raise InputError(f"{table.name} has no column of features. Name them with --columns.")
    limits.check(len(features), limits.FEATURES, "features")
    if not chosen:
        _refuse_doubts(table, features, labelled=label is not None or found not in (None, table.label))
    for n in sorted({*present} - {*features, found, names}):
        why = "an ID" if n in ids else "not chosen" if chosen else "a label" if n in headed else "text"
        table.left_out.append(f"{table.title(n)} ({why})")
    return Roles(features, found, names)


def _is_id(table: Table, index: int, first: bool) -> bool:
    column = table.columns[index]
    if column.name or not first or not any(other.name for other in table.columns[: table.label]):
        return means(column.name, "id") and column.is_whole
    if not column.is_whole:
        raise table.fault(0, index, "this column has no name. Name it, or pick the features with --columns.")
    return not column.is_text or _is_distinct(column)


def _is_label(column: Column, headings: list[str]) -> bool:
    """By its heading. Beside an x, y is a coordinate."""
    is_y = column.name in ("y", "Y") and not {"x", "X"} & {*headings}
    return means(column.name, "label") or (is_y and (column.is_text or _numbers_classes(column, True)))


def _is_words(column: Column) -> bool:
    words = (plain(word)[:100] for word in column.words if not is_missing(word))
    return column.is_text and not all(map(_MEASUREMENT.fullmatch, words))


def _is_distinct(column: Column) -> bool:
    return len(column.words) == len(column.numbers) and {"", "?", "NA", "nan"}.isdisjoint(column.words)


def _varies(column: Column) -> bool:
    return len(column.words) - ("" in column.words) > 1


def _numbers_classes(column: Column, any_two: bool = False) -> bool:
    """Whole numbers that are ±1, or that run from 0 or 1 with none left out."""
    if not column.is_whole or not 2 <= len(column.values) <= limits.CLASSES:
        return False
    values = column.values.tolist()
    running = values[0] in (-1, 0, 1) and values[-1] - values[0] == len(values) - 1
    return running or values == [-1, 1] or (any_two and len(values) == 2 < len(column.numbers))


def _may_be_classes(column: Column) -> bool:
    repeats = _numbers_classes(column) and len(column.values) < len(column.numbers)
    return repeats and not means(column.name, "axis")


def _rivals(table: Table, body: list[int], free: list[int], words: list[int], text: list[int]) -> list[int]:
    """What may be a perceptron's label, where no heading tells. `text` are the `words` that repeat."""
    every, last = table.columns, max(body, default=0)
    unheaded = [n for n in words if not every[n].name]
    if text:
        return text + [n for n in _odd_ends(table, [n for n in body if n not in words]) if n == last in free]
    if last in free and _numbers_classes(every[last], any_two=True) and not means(every[last].name, "axis"):
        first = [n for n in free if n == body[0] != last and _may_be_classes(every[n])]
        signed = [n for n in body if every[n].is_whole and every[n].values.tolist() == [-1, 1]]
        return signed if signed == [last] else [*first, *unheaded, last]
    return unheaded or [n for n in words if n == last and not means(every[n].name, "name")]  # a class each


def _odd_ends(table: Table, columns: list[int]) -> list[int]:
    """The last and the first, if they may hold classes. Where every column might, none stands out."""
    if all(_numbers_classes(table.columns[n]) for n in columns):
        return []
    return [n for n in (columns[-1], columns[0]) if _may_be_classes(table.columns[n])]


def _refuse_doubts(table: Table, features: list[int], labelled: bool) -> None:
    """Features that would give a convincing lesson on the wrong samples."""
    name, count = Counter(table.columns[n].name or table.title(n) for n in features).most_common(1)[0]
    first, mend = table.columns[features[0]], "list the features with --columns"
    if count > 1:  # x, y, x, y heads two tables side by side
        raise InputError(f"{table.name} has {count} columns called {quoted(name)}: {mend}, by number.")
    if table.declared or len(features) < 3:
        return
    counts = first.numbers[0] in (0, 1) and set(np.unique(np.diff(first.numbers))) == {1}
    if counts and not means(first.name, "axis"):
        raise InputError(f"{table.name}: {table.title(features[0])} may only number the samples, so {mend}.")
    if not labelled and (ends := _odd_ends(table, features)):
        problem = f"{table.name}: {table.title(ends[0])} may hold classes."
        raise InputError(f"{problem} If so, add --label {ends[0] + 1}. If not, {mend}.")
