"""Where patrec writes, and how: a failure leaves nothing partial, and an earlier file intact."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from uuid import uuid4

from platformdirs import user_cache_path

from patrec.core.errors import PatrecError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path with the same folder and suffix, which becomes `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".patrec-{uuid4().hex}{path.suffix}")
    try:
        yield scratch
        scratch.replace(path)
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
