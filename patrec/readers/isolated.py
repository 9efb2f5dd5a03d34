"""Opens workbooks and matrix files in a process of their own, under a cap on memory.

Their parsers are native code, which believes the sizes that a file claims and aborts when memory runs
out. A workbook of two cells, A1 and XFD1048576, is enough to ask for 500 GB.
"""

import io
import pickle
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from patrec.core import limits
from patrec.core.errors import InputError
from patrec.readers.names import tidy

_MEMORY, _GROWTH = 600_000_000, 12  # bytes, and so many times the unpacked size


def isolated(function: str, content: bytes, name: str, *arguments: object) -> Any:
    """What the function of that name in unpacking.py gives for this content."""
    size, cells = 0, limits.VALUES + 2 * limits.SAMPLES
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):  # its reader will say what is wrong
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
    if size > limits.FILE_BYTES:
        raise InputError(f"{name} unpacks to more than the limit of {limits.FILE_BYTES / 1e6:g} MB.")
    request = (function, content, arguments, _MEMORY + _GROWTH * (len(content) + size), cells)
    command = [sys.executable, "-P", str(Path(__file__).with_name("unpacking.py"))]
    done = subprocess.run(command, input=pickle.dumps(request), capture_output=True, check=False)
    outcome, value = pickle.loads(done.stdout) if done.returncode == 0 else ("damaged", "its reader crashed")
    if outcome == "too large" or b"memory allocation" in done.stderr:
        raise InputError(
            f"{name} unpacks to more than the limit of {limits.VALUES:,} values, or to far more than its "
            "size explains. Delete any stray cells far from the table, or save it as CSV."
        )
    if outcome == "unsupported":
        raise InputError(f"{name} {value}")
    if outcome == "damaged":
        kind = "workbook" if function.startswith("sheet") else "matrix file"
        raise InputError(f"{name} is a damaged {kind}, or no {kind} at all ({tidy(value)[:100]}).")
    return value
