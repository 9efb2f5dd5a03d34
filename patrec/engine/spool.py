"""Frames on disk, in chunks of about a second, with each shape and form under a digest of its content."""

import pickle
import shutil
import tempfile
import weakref
from bisect import bisect_right
from collections.abc import Sequence
from compression import zstd
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from patrec.engine.shapes import Shape

_MOST_BYTES = 32 << 20  # of forms in a chunk
_MOST_SHAPES = 30_000

# What is still in use from earlier chunks, so that an unchanged shape stays the same object.
_shapes = weakref.WeakValueDictionary[bytes, Shape]()
_forms = weakref.WeakValueDictionary[bytes, Any]()


class Folder:
    """Deleted with this object. Another process gets just the path."""

    def __init__(self) -> None:
        self.path = tempfile.mkdtemp(prefix="patrec-")
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)

    def __fspath__(self) -> str:
        return self.path

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (self.path,)


class Spool:
    def __init__(self, fps: int) -> None:
        self.fps, self.folder = fps, Folder()
        self.starts: list[int] = []  # the frames that differ from the one before
        self.digests: list[bytes] = []  # of each of those
        self.chunks: list[int] = []  # the first frame of each
        self._last: list[Shape] = []
        self._begin_chunk()

    def _begin_chunk(self) -> None:
        self._keys: dict[Any, bytes] = {}
        self._forms: dict[bytes, bytes] = {}
        self._rows: dict[bytes, tuple[object, ...]] = {}
        self._pictures: dict[int, list[bytes]] = {}
        self._bytes = 0

    def show(self, frame: int, shapes: list[Shape]) -> None:
        """The picture from this frame on."""
        if shapes == self._last:
            return
        self._last, known = shapes, self._keys.get
        keys = [known(shape) or self._add(shape) for shape in shapes]
        if [digest := sha256(b"".join(keys)).digest()] != self.digests[-1:]:
            self.starts.append(frame)
            self.digests.append(digest)
            self._pictures[frame] = keys
        if len(self._pictures) >= self.fps or self._bytes > _MOST_BYTES or len(self._keys) > _MOST_SHAPES:
            self.flush()

    def _add(self, shape: Shape) -> bytes:
        if not (form := self._keys.get(shape.form)):
            data = pickle.dumps(shape.form)
            form = self._keys[shape.form] = sha256(data).digest()
            self._forms[form] = data
            self._bytes += len(data)
        style = (
            shape.fill,
            shape.stroke,
            shape.width,
            shape.at,
            shape.scale,
            int(shape.join),
            int(shape.cap),
        )
        key = self._keys[shape] = sha256(form + repr(style).encode()).digest()
        self._rows[key] = (form, *style)
        return key

    def flush(self) -> None:
        if self._pictures:
            self.chunks.append(min(self._pictures))
            data = pickle.dumps((self._forms, self._rows, self._pictures))
            Path(self.folder, str(self.chunks[-1])).write_bytes(zstd.compress(data, 1))
        self._begin_chunk()


def read(folder: Folder | str, chunks: Sequence[int], frame: int) -> Sequence[Shape]:
    starts, pictures = _chunk(Path(folder, str(chunks[bisect_right(chunks, frame) - 1])))
    return pictures[bisect_right(starts, frame) - 1]


@lru_cache(maxsize=2)
def _chunk(path: Path) -> tuple[list[int], list[list[Shape]]]:
    packed, rows, pictures = pickle.loads(zstd.decompress(path.read_bytes()))
    forms = {
        key: _forms.get(key) or _forms.setdefault(key, pickle.loads(data)) for key, data in packed.items()
    }
    shapes = {
        key: _shapes.setdefault(key, Shape(forms[form], *style)) for key, (form, *style) in rows.items()
    }
    return list(pictures), [[shapes[key] for key in keys] for keys in pictures.values()]
