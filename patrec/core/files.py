"""Where patrec writes, and how: a failure leaves nothing partial, and an earlier file intact."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from uuid import uuid4

from platformdirs import user_cache_path

from patrec.core.errors import PatrecError


def destination(path: Path) -> Path:
    """Where `path` leads through any links, whether or not a file is there yet."""
    real = Path(os.path.realpath(path, strict=os.path.ALLOW_MISSING))
    if real.exists() and not real.is_file():  # such as /dev/null, which must not be replaced
        raise OSError("it is not an ordinary file")
    return real


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path with the same suffix, which becomes the file at `path` if the block succeeds.

    A link stays a link, and an earlier file hands on its mode and its group.
    """
    real = destination(path)
    real.parent.mkdir(parents=True, exist_ok=True)
    scratch = real.with_name(f".patrec-{uuid4().hex}{path.suffix}")
    try:
        if real.exists():
            scratch.touch(0o600)  # what is private stays so while it is written
        yield scratch
        with suppress(OSError):  # no earlier file, or a disk that keeps no modes
            shutil.copymode(real, scratch)
            if (group := real.stat().st_gid) != scratch.stat().st_gid:
                os.chown(scratch, -1, group)
        scratch.replace(real)
    finally:
        scratch.unlink(missing_ok=True)


def replace_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)


@contextmanager
def writing(place: Path, mend: str = "") -> Iterator[None]:
    """Names `place` in the message, rather than the scratch file that the system complains of."""
    try:
        yield
    except OSError as error:
        raise PatrecError(f"Cannot write to {place}: {error.strerror or error}. {mend}".strip()) from error


def probe(folder: Path) -> None:
    """Raises OSError unless files can be made in `folder`, which need not exist yet. Leaves nothing."""
    nearest = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
    with TemporaryFile(dir=nearest, buffering=0) as file:
        file.write(b"\0")


def cache_folder() -> Path:
    return Path(os.environ.get("PATREC_CACHE_DIR") or user_cache_path("patrec", appauthor=False))
