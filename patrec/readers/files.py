"""Files to a Table. The first bytes tell a format, since names such as data.xls so often mislead."""

import csv
import io
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from patrec.core.errors import InputError
from patrec.readers import declared, delimited
from patrec.readers.arrays import from_memory
from patrec.readers.isolated import isolated
from patrec.readers.names import counted, find, quoted, some, tidy
from patrec.readers.rows import Rows
from patrec.readers.table import Table, joined
from patrec.readers.tabulate import tabulate
from patrec.readers.text import decode, read_bytes

_ZIP, _OLD_OFFICE, _NUMPY, _MATLAB = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x93NUMPY", b"MATLAB "
_SAMPLES = ("x", "data", "features", "meas")
_LABELS = ("y", "label", "labels", "target", "species")


class Form(NamedTuple):
    header: bool | None
    transpose: bool


def from_files(paths: list[Path], sheet: object, form: Form, encoding: str | None, classed: bool) -> Table:
    """Several files or sheets are joined. If `classed`, each is a class that is named after it."""
    sheets = list(sheet) or [None] if isinstance(sheet, list | tuple) else [sheet]
    if paths[1:] and sheets[1:]:
        raise InputError("Repeat --data or --sheet for the classes, but not both.")
    tables, names = zip(*(_from_file(p, each, form, encoding) for p in paths for each in sheets), strict=True)
    if paths[1:]:
        names = tuple(p.stem if len({p.stem for p in paths}) == len(paths) else str(p) for p in paths)
    if len(set(names)) < len(names):
        raise InputError(f"{'--data' if paths[1:] else '--sheet'} names the same samples twice.")
    return joined(tables, names if classed else None) if tables[1:] else tables[0]


def _from_file(path: Path, sheet: object, form: Form, encoding: str | None) -> tuple[Table, str]:
    """The table, and the name of its sheet or variable."""
    content, name, suffix = read_bytes(path), str(path), path.suffix.lower()
    if content.startswith(_NUMPY) or (content.startswith(_ZIP) and b".npy" in content[-300:]):
        return _from_arrays(isolated("numpy_arrays", content, name), name, sheet, form)
    if content.startswith(_MATLAB) or (suffix == ".mat" and b"\0" in content[:20]):
        return _from_arrays(isolated("matlab_arrays", content, name), name, sheet, form)
    if content.startswith((_ZIP, _OLD_OFFICE)) or (suffix in (".xlsx", ".ods") and b"\0" in content[:2000:2]):
        return _from_sheet(content, name, sheet, form)
    if sheet is not None:
        raise InputError(f"--sheet does not apply to {name}, which is text and has no sheets.")
    text = decode(content, name, encoding)
    if not (reader := declared.reader_for(text)):
        return tabulate(delimited.split(text, name, form.transpose), *form), ""
    if form != (None, False):
        raise InputError(f"--header and --transpose do not apply to {name}, which is ARFF or LIBSVM.")
    return reader(text, name), ""


def _from_sheet(content: bytes, name: str, wanted: object, form: Form) -> tuple[Table, str]:
    names, tables = isolated("sheet_names", content, name, wanted is None)
    index, *others = (tables or [0]) if wanted is None else [find(wanted, names, "--sheet", "sheet")]
    if others:
        choices = some([quoted(names[n]) for n in tables])
        raise InputError(f"{name} has numbers on several sheets: {choices}. Choose with --sheet.")
    text, hidden = isolated("sheet_text", content, name, index)
    name += f", sheet {quoted(names[index])}" if names[1:] else ""
    rows = csv.reader(io.TextIOWrapper(io.BytesIO(text), "utf-8", newline=""))
    table = tabulate(Rows(name, enumerate(rows, 1), unit="row"), *form)
    table.remarks += [f"That includes {counted(hidden, 'hidden or filtered row')}."] if hidden else []
    return table, names[index]


def _from_arrays(arrays: dict[str, Any], name: str, wanted: object, form: Form) -> tuple[Table, str]:
    """One matrix, or X with its labels y, or vectors of one length as columns."""
    if not (names := list(arrays)):
        raise InputError(f"{name} holds no matrix of numbers.")
    matrices = [key for key in names if min(arrays[key].shape, default=1) > 1 and arrays[key].ndim > 1]
    named = [key for key in names if key.lower() in _SAMPLES and (key != "x" or key in matrices)]
    chosen = named or matrices or [key for key in names if arrays[key].size > 1] or names
    key, *others = chosen if wanted is None else [names[find(wanted, names, "--sheet", "variable")]]
    if others and (matrices or len({arrays[key].size for key in chosen}) > 1):
        raise InputError(f"{name} holds {some([*map(tidy, names)], most=20)}. Choose with --sheet.")
    if others:
        return from_memory({key: np.ravel(arrays[key]) for key in chosen}, *form, name), ""
    source = np.reshape(arrays[key], (-1, 1)) if arrays[key].ndim < 2 else arrays[key]
    labels = [each for each in names if each.lower() in _LABELS and each != key]
    labels = [each for each in labels if wanted is None or arrays[each].size == source.shape[form.transpose]]
    source = (source, arrays[labels[0]]) if labels and source.ndim == 2 else source
    table = from_memory(source, *form, f"{name}, {tidy(key)}" if names[1:] else name)
    others = [each for each in names if wanted is None and each not in (key, *labels[:1])]
    table.left_out += [f"{tidy(each)} (another variable)" for each in others]
    return table, key
