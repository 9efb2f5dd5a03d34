"""Arrays, lists and data frames to a Table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from patrec.core.errors import InputError
from patrec.readers.names import tidy
from patrec.readers.rows import Rows
from patrec.readers.table import Column, Table, check_size, parsed
from patrec.readers.tabulate import tabulate


def from_memory(source: Any, header: bool | None, transpose: bool, name: str = "the data") -> Table:
    if isinstance(source, tuple) and len(source) == 2 and depth(source[0]) == 2:
        return _with_classes(from_memory(source[0], header, transpose, name), source[1])
    if isinstance(source, list | tuple) and source and all(isinstance(row, Mapping) for row in source):
        source = {key: [row.get(key) for row in source] for key in source[0]}
    keys = getattr(source, "column_names", None) or getattr(source, "columns", None)
    keys = getattr(getattr(source, "dtype", None), "names", None) if keys is None else keys
    if keys is not None or isinstance(source, Mapping):
        if header is not None or transpose:
            raise InputError("--header and --transpose do not apply to columns that have names.")
        return _from_columns(list(source if keys is None else keys), source, name)
    if not depth(source) and (not isinstance(source, Sequence) or isinstance(source, str | bytes)):
        raise InputError(f"The data is a file, an array, lists or a frame, not a {type(source).__name__}.")
    shape = source.shape if hasattr(source, "shape") else (len(source),)
    if depth(source) > 2 or 0 in shape:
        raise InputError(f"{name} is empty, or has {depth(source)} dimensions. It needs samples × features.")
    check_size(name, *(*shape, 1)[:2][:: -1 if transpose else 1])
    if hasattr(source, "shape"):
        source = source.toarray() if hasattr(source, "toarray") else np.asanyarray(source)
        if source.dtype.kind not in "OUS":
            if header:
                raise InputError("--header does not apply to an array of numbers.")
            matrix = (source.A if isinstance(source, np.matrix) else source).reshape(len(source), -1)
            matrix = matrix.astype(np.uint8) if matrix.dtype == bool else matrix
            return Table(name, [_column("", values, name) for values in (matrix if transpose else matrix.T)])
        source = source.tolist()
    rows = [row if depth(row) else [row] for row in source]
    first = [row[0] for row in rows if len(row)] if transpose else rows[0]
    if header is None and not any(isinstance(cell, str) for cell in first):
        header = False  # numbers that were not typed as text are never names
    table = tabulate(Rows(name, enumerate(map(_texts, rows), 1), unit="row"), header, transpose)
    if table.left_out or (len(table) + any(c.name for c in table.columns) != len(rows) and not transpose):
        raise InputError(f"{name}: every row must be a sample, and all of one length, after any header.")
    return table


def _with_classes(table: Table, labels: Any) -> Table:
    array = _as_array(labels)
    if array.size != len(table) or array.size not in array.shape:
        problem = f"{table.name} has {len(table):,} samples, but its labels have the shape {array.shape}."
        raise InputError(f"{problem} If each column is a sample, add --transpose.")
    table.label, table.declared = len(table.columns), True
    table.columns.append(_column("y", array.reshape(-1), table.name))
    return table


def _from_columns(keys: list[Any], source: Any, name: str) -> Table:
    arrays = [_as_array(source[key]) for key in keys]
    if not arrays or any(array.shape != (arrays[0].size,) or not array.size for array in arrays):
        raise InputError(f"{name} needs columns of different names and one length, and at least one sample.")
    check_size(name, len(arrays[0]), len(arrays))
    names = [""] * len(keys) if keys == list(range(len(keys))) else map(str, keys)  # a frame without names
    return Table(name, [_column(*pair, name) for pair in zip(names, arrays, strict=True)])


def _column(title: str, values: Any, name: str) -> Column:
    if values.dtype.kind == "c":
        raise InputError(f"{name} has complex numbers. Give their real and imaginary parts as two features.")
    if values.dtype.kind not in "iuf":
        cells = _texts(values.astype(str) if values.dtype.kind in "mM" else values.tolist())
        return parsed(cells, name=tidy(title))
    if values.dtype.kind == "f" and values.dtype.itemsize < 8:
        values = values.astype(str)  # so that a 32-bit 0.1 stays 0.1
    return Column(np.ma.filled(values.astype(np.float64), np.nan), name=tidy(title))


def _as_array(values: Any) -> Any:
    return np.asanyarray(values) if hasattr(values, "__array__") else np.array(values, dtype=object)


def _texts(cells: Iterable[Any]) -> list[str]:
    return [c.decode("utf-8", "replace") if type(c) is bytes else "" if c is None else str(c) for c in cells]


def depth(value: Any) -> int:
    """The dimensions of an array or a frame, or of lists by their first items."""
    levels = 0
    while isinstance(value, list | tuple | range) and levels < 9:
        value, levels = value[0] if value else None, levels + 1
    return levels + len(getattr(value, "shape", ()))
