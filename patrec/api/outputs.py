"""An output's path is checked before any work is spent on it, and a failure leaves nothing there."""

import errno
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from patrec.core.errors import InputError
from patrec.core.files import destination, probe, replace_bytes, writing


def check_outputs(paths: Sequence[Path], inputs: Iterable[Path]) -> None:
    sources = [source for source in inputs if source.exists()]
    for path in paths:
        with writing(path):
            if path.is_dir():
                raise InputError(f"{path} is a folder. Give the name of a file to write.")
            real = destination(path)  # new/../data.csv does not exist yet, but is data.csv
            if real.exists() and any(map(real.samefile, sources)):
                raise InputError(f"{path} is an input, and would be replaced. Choose another output.")
            if real.exists() and not os.access(real, os.W_OK):
                raise PermissionError(errno.EACCES, "it is read-only")
            probe(real.parent)


@contextmanager
def producing(path: Path) -> Iterator[None]:
    """If the block fails, the folders that it made for `path` go too."""
    new_folders = [folder for folder in path.parents if not folder.exists()]
    try:
        with writing(path):
            yield
    except BaseException:
        for folder in new_folders:
            with suppress(OSError):
                folder.rmdir()
        raise


def write_text(path: Path, text: str, inputs: Iterable[Path], encoding: str = "utf-8") -> Path:
    check_outputs([path], inputs)
    with producing(path):
        replace_bytes(path, text.encode(encoding))
    return path
