"""Arrays, lists and data frames to a Table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patrec.core.errors import InputError
from patrec.readers.names import tidy
from patrec.readers.numbers import POINT
from patrec.readers.rows import Rows
from patrec.readers.table import Column, ColumnBuilder, Table, check_size
from patrec.readers.tabulate import tabulate


def from_memory(source: Any, header: bool | None, transpose: bool, name: str = "the data") -> Table:
    if isinstance(source, tuple) and len(source) == 2 and depth(source[0]) == 2:
        return with_classes(from_memory(source[0], header, transpose, name), source[1])
    if (named := _named_columns(source)) is not None:
        if header is not None or transpose:
            raise InputError("--header and --transpose do not apply to columns that have names.")
        return from_columns(named, name)
    if hasattr(source, "toarray"):  # sparse
        check_size(name, *(source.shape[::-1] if transpose else source.shape))
        source = source.toarray()
    if hasattr(source, "__array__") and depth(source):
        array = np.asanyarray(source)
        if array.dtype.kind not in "OUS" or array.ndim > 2:
            return _from_array(array, header, transpose, name)
        source = array.tolist()
    if not isinstance(source, Sequence) or isinstance(source, str | bytes):
        raise InputError(
            f"The data is a file, an array, lists or a data frame, not a {type(source).__name__}."
        )
    if source and all(isinstance(row, Mapping) for row in source):
        return from_columns([(key, [row.get(key) for row in source]) for key in source[0]], name)
    check_size(name, *((0, len(source)) if transpose else (len(source) - 1, 1)))
    if depth(source) > 2:
        raise InputError(f"{name} has {depth(source)} dimensions, and a table of samples has 2.")
    rows = ((n, _texts(row if depth(row) else [row])) for n, row in enumerate(source, 1))
    first = [row[0] for row in source if depth(row) and len(row)] if transpose else source[:1] and source[0]
    if header is None and not _has_text(first):
        header = False  # numbers that were not typed as text are never names
    table = tabulate(Rows(name, rows, unit="row"), header, transpose)
    if table.left_out or (len(table) + table.has_header != len(source) and not transpose):
        raise InputError(f"{name}: every row must be a sample, and all of one length, after any header.")
    return table


def with_classes(table: Table, labels: Any) -> Table:
    array = _as_array(labels)
    if array.size != len(table) or array.size not in array.shape:
        raise InputError(
            f"{table.name} has {len(table):,} samples, but its labels have the shape {array.shape}. "
            "If each column is a sample, add --transpose."
        )
    table.columns.append(_column("y", array.reshape(-1), table.name))
    table.label = len(table.columns) - 1
    return table


def from_columns(named: Sequence[tuple[Any, Any]], name: str) -> Table:
    arrays = [_as_array(values) for _, values in named]
    if len({key for key, _ in named}) < len(named):
        raise InputError(f"{name} has two columns of the same name. Rename one.")
    if not arrays or any(array.shape != (arrays[0].size,) or not array.size for array in arrays):
        raise InputError(f"{name} needs columns of one length, with at least one sample.")
    check_size(name, len(arrays[0]), len(arrays))
    names = [str(key) for key, _ in named]
    if [key for key, _ in named] == list(range(len(named))):  # a frame that was given no names
        names = [""] * len(named)
    return Table(name, [_column(*pair, name) for pair in zip(names, arrays, strict=True)])


def _named_columns(source: Any) -> list[tuple[Any, Any]] | None:
    if isinstance(source, Mapping):
        return list(source.items())
    names = getattr(source, "column_names", None) or getattr(source, "columns", None)
    if names is None:
        names = getattr(getattr(source, "dtype", None), "names", None)
    return None if names is None else [(name, source[name]) for name in names]


def _from_array(array: NDArray[Any], header: bool | None, transpose: bool, name: str) -> Table:
    if array.ndim > 2 or not array.size:
        raise InputError(f"{name} has the shape {array.shape}, and a table has samples × features.")
    if header:
        raise InputError("--header does not apply to an array of numbers.")
    matrix = array.reshape(len(array), -1)
    matrix = matrix.T if transpose else matrix
    check_size(name, *matrix.shape)
    if matrix.dtype == bool:
        matrix = matrix.astype(np.uint8)
    matrix = matrix.view(np.ndarray) if isinstance(matrix, np.matrix) else matrix
    return Table(name, [_column("", values, name) for values in matrix.T])


def _column(title: str, values: NDArray[Any], name: str) -> Column:
    if values.dtype.kind == "c":
        raise InputError(f"{name} has complex numbers. Give their real and imaginary parts as two features.")
    if values.dtype.kind not in "iuf":
        builder = ColumnBuilder()
        builder.add(_texts(values.astype(str) if values.dtype.kind in "mM" else values.tolist()), POINT)
        return builder.column(title)
    if values.dtype.kind == "f" and values.dtype.itemsize < 8:
        values = values.astype(str)  # so that a 32-bit 0.1 stays 0.1
    return Column(tidy(title), np.ma.filled(values.astype(np.float64), np.nan))


def _as_array(values: Any) -> NDArray[Any]:
    return np.asanyarray(values) if hasattr(values, "__array__") else np.array(values, dtype=object)


def _texts(cells: Iterable[Any]) -> list[str]:
    return [
        "" if cell is None else cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)
        for cell in cells
    ]


def _has_text(row: Any) -> bool:
    return any(isinstance(cell, str) for cell in (row if depth(row) else [row]))


def depth(value: Any) -> int:
    """The dimensions of an array or a frame, or of lists by their first items."""
    levels = 0
    while isinstance(value, list | tuple | range) and levels < 9:
        value, levels = value[0] if value else None, levels + 1
    return levels + len(getattr(value, "shape", ()))
