"""Finding out early that a folder cannot be written, and saying so plainly."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from patrec.core.errors import PatrecError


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
