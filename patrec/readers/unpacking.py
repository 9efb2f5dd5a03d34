"""The program that isolated.py starts. It imports nothing of patrec, so that it starts at once."""

import csv
import io
import math
import os
import pickle
import re
import sys
from typing import Any

_LOOKED_AT = 100  # rows of a sheet, to tell a table from a cover page


class Unsupported(Exception):
    """A sound file, of a kind that patrec does not read."""


def sheet_names(content: bytes, _cells: int, search: bool) -> tuple[list[str], list[int]]:
    """The names of the sheets, and which visible ones hold rows of numbers, if there is a choice."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    workbook = _workbook(content)
    sheets = [
        index
        for index, sheet in enumerate(workbook.sheets_metadata)
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    if not search or len(sheets) < 2:
        return workbook.sheet_names, sheets
    rows = {}
    for index in sheets:
        head = workbook.get_sheet_by_index(index, load_merged_cells=False).to_python(nrows=_LOOKED_AT)
        rows[index] = sum(any(re.fullmatch(r"[-+−\d.,eE ]*\d ?", str(cell)) for cell in row) for row in head)
    enough = min(max(rows.values()), 2) or 1
    return workbook.sheet_names, [index for index in sheets if rows[index] >= enough]


def sheet_text(content: bytes, cells: int, index: int) -> bytes:
    """A sheet as CSV, from A1 so that rows and columns keep their numbers."""
    sheet = _workbook(content).get_sheet_by_index(index, load_merged_cells=False)
    if sheet.end is None:
        return b""
    if (sheet.end[0] + 1) * (sheet.end[1] + 1) > cells:
        raise MemoryError
    text = io.TextIOWrapper(written := io.BytesIO(), "utf-8", newline="", write_through=True)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return written.getvalue()


def _workbook(content: bytes) -> Any:
    from python_calamine import PasswordError, load_workbook

    try:
        return load_workbook(io.BytesIO(content))
    except PasswordError:
        raise Unsupported("is a workbook with a password. Save a copy without one.") from None


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(getattr(value, "value", value))[:32_767]  # an error cell has a value, such as #DIV/0!


def matlab_arrays(content: bytes, cells: int) -> dict[str, Any]:
    import numpy as np
    from scipy.io import loadmat, whosmat

    if content.startswith(b"MATLAB 7.3"):
        raise Unsupported("is in MATLAB's 7.3 format. Save it again with save(..., '-v7').")
    variables = whosmat(io.BytesIO(content))
    if sum(math.prod(shape) for _, shape, _ in variables) > cells:
        raise MemoryError
    names = [name for name, _, kind in variables if kind not in ("struct", "object", "function", "opaque")]
    loaded, arrays = loadmat(io.BytesIO(content), variable_names=names), {}
    for name in names:
        array = loaded[name].toarray() if hasattr(loaded[name], "toarray") else loaded[name]
        if array.dtype == object:  # a cell array
            if any(cell.size > 1 for cell in array.flat):
                continue
            array = np.array([str(cell.item()) if cell.size else "" for cell in array.flat]).reshape(
                array.shape
            )
        arrays[name] = array.reshape(-1) if array.ndim == 2 and len(array) == 1 else array
    return arrays


def numpy_arrays(content: bytes, cells: int) -> dict[str, Any]:
    import numpy as np

    try:
        loaded = np.load(io.BytesIO(content), allow_pickle=False)
        arrays = {"": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
    except ValueError as error:
        if "allow_pickle" in str(error):
            raise Unsupported("holds pickled Python objects, which are never loaded. Save numbers.") from None
        raise
    if sum(array.size for array in arrays.values()) > cells:
        raise MemoryError
    return arrays


def main() -> None:
    function, content, arguments, memory, cells = pickle.load(sys.stdin.buffer)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each thread would reserve memory
    if sys.platform == "linux":  # elsewhere there is no such cap, and only the stated sizes are checked
        import resource

        allowed, _ = resource.getrlimit(resource.RLIMIT_DATA)
        if allowed == resource.RLIM_INFINITY or allowed > memory:
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        reply = pickle.dumps(("read", globals()[function](content, cells, *arguments)))
    except Unsupported as error:
        reply = pickle.dumps(("unsupported", str(error)))
    except Exception as error:
        too_large = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        reply = pickle.dumps(("too large" if too_large else "damaged", str(error)))
    sys.stdout.buffer.write(reply)


if __name__ == "__main__":
    main()
