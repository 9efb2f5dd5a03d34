"""A file to a Table. Its first bytes tell its format, since names such as data.xls so often mislead."""

import csv
import io
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from patrec.core import limits
from patrec.core.errors import InputError
from patrec.readers import delimited
from patrec.readers.arrays import from_columns, from_memory, with_classes
from patrec.readers.isolated import isolated
from patrec.readers.names import find, quoted, tidy
from patrec.readers.rows import Rows
from patrec.readers.table import Table
from patrec.readers.tabulate import tabulate
from patrec.readers.text import decode, read_bytes

_ZIP, _OLD_OFFICE, _NUMPY, _MATLAB = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x93NUMPY", b"MATLAB "
_SAMPLES = ("x", "data", "features", "meas")
_LABELS = ("y", "label", "labels", "target", "species")


def from_file(path: Path, sheet: str | int | None, header: bool | None, transpose: bool) -> Table:
    content, name = read_bytes(path), str(path)
    members = _members(content, name) if content.startswith(_ZIP) else []
    size = len(content) + sum(member.file_size for member in members)
    if content.startswith(_NUMPY) or (members and all(each.filename.endswith(".npy") for each in members)):
        return _from_arrays(isolated("numpy_arrays", content, size, name), name, sheet, header, transpose)
    if content.startswith(_MATLAB) or (path.suffix.lower() == ".mat" and b"\0" in content[:20]):
        return _from_arrays(isolated("matlab_arrays", content, size, name), name, sheet, header, transpose)
    if content.startswith((_ZIP, _OLD_OFFICE)):
        return tabulate(_sheet(content, size, name, sheet), header, transpose)
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xlsb", ".ods") and b"\0" in content[:2000:2]:
        raise InputError(f"{name} is a damaged workbook, or no workbook at all.")
    if sheet is not None:
        raise InputError(f"--sheet does not apply to {name}, which is text and has no sheets.")
    return tabulate(delimited.split(decode(content, name), name, transpose), header, transpose)


def _members(content: bytes, name: str) -> list[zipfile.ZipInfo]:
    try:
        members = zipfile.ZipFile(io.BytesIO(content)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(f"{name} is a damaged workbook or archive ({error}).") from error
    if sum(member.file_size for member in members) > limits.FILE_BYTES:
        raise InputError(f"{name} unpacks to more than the limit of {limits.FILE_BYTES / 1e6:g} MB.")
    return members


def _sheet(content: bytes, size: int, name: str, wanted: str | int | None) -> Rows:
    names, tables = isolated("sheet_names", content, size, name, wanted is None)
    if wanted is not None:
        tables = [find(wanted, names, "--sheet", "sheet")]
    if len(tables) > 1:
        choices = ", ".join(quoted(names[index]) for index in tables[:20])
        raise InputError(f"{name} has numbers on several sheets: {choices}. Choose one with --sheet.")
    index = tables[0] if tables else 0
    text = isolated("sheet_text", content, size, name, index)
    if len(names) > 1:
        name += f", sheet {quoted(names[index])}"
    rows = csv.reader(io.TextIOWrapper(io.BytesIO(text), "utf-8", newline=""))
    return Rows(name, enumerate(rows, 1), unit="row")


def _from_arrays(
    arrays: dict[str, Any], name: str, wanted: str | int | None, header: bool | None, transpose: bool
) -> Table:
    """One matrix, or X with its labels y, or vectors of one length as columns."""
    names = list(arrays)
    if not names:
        raise InputError(f"{name} holds no matrix of numbers.")
    labels = [key for key in names if key.lower() in _LABELS]
    matrices = [key for key in names if min(arrays[key].shape, default=1) > 1 and arrays[key].ndim > 1]
    if wanted is not None:
        chosen = [names[find(wanted, names, "--sheet", "variable")]]
    else:
        named = [key for key in names if key.lower() in _SAMPLES and (key != "x" or key in matrices)]
        chosen = named or matrices or [key for key in names if arrays[key].size > 1] or names
    if len(chosen) > 1:
        if matrices or len({arrays[key].size for key in chosen}) > 1 or transpose:
            raise InputError(f"{name} holds {', '.join(map(tidy, names[:20]))}. Choose one with --sheet.")
        return from_columns([(key, np.ravel(arrays[key])) for key in chosen], name)
    key = chosen[0]
    table = from_memory(arrays[key], header, transpose, f"{name}, {tidy(key)}" if names[1:] else name)
    labels = [label for label in labels if label != key]
    if wanted is not None:
        labels = [label for label in labels if arrays[label].size == len(table)]
    if labels:
        with_classes(table, arrays[labels[0]])
    table.left_out += [
        f"{tidy(other)} (another variable)" for other in names if other not in (key, *labels[:1])
    ]
    return table
