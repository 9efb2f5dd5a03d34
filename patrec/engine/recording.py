"""A scene that has been run, as plain data: any process can paint any stretch of it, without its code."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from patrec.engine.shapes import Shape
from patrec.engine.spool import Folder, Spool, read


class Play(NamedTuple):
    start: int  # in frames
    stop: int
    is_wait: bool


class Caption(NamedTuple):
    start: float  # in seconds
    end: float
    text: str


class Section(NamedTuple):
    frame: int
    name: str


class Sound(NamedTuple):
    seconds: float
    path: Path
    gain: float  # in decibels


@dataclass(frozen=True)
class Take:
    """A stretch of a recording. Two are equal if they show the same, wherever they come from."""

    fps: int
    length: int
    moving: int  # the frames after these repeat the last of them
    digest: str
    start: int = field(compare=False, repr=False)
    folder: Folder | str = field(compare=False, repr=False)
    chunks: tuple[int, ...] = field(compare=False, repr=False)

    def shapes_at(self, frame: int) -> Sequence[Shape]:
        """Counted from the take's start. The background comes first."""
        return read(self.folder, self.chunks, self.start + frame)


@dataclass
class Recording:
    fps: int
    spool: Spool
    frames: int = 0
    plays: list[Play] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    sounds: list[Sound] = field(default_factory=list)
    notes: list[tuple[int, object]] = field(default_factory=list)

    def take(self, start: int, stop: int) -> Take:
        """Frames from `self.frames` on show the scene's final state."""
        spool = self.spool
        shown = _covering(spool.starts, start, stop)
        changes = [max(frame - start, 0) for frame in spool.starts[shown]]
        digest = sha256(repr(changes).encode() + b"".join(spool.digests[shown])).hexdigest()
        chunks = tuple(spool.chunks[_covering(spool.chunks, start, stop)])
        return Take(
            self.fps, stop - start, min(changes[-1] + 1, stop - start), digest, start, spool.folder, chunks
        )


def _covering(starts: list[int], start: int, stop: int) -> slice:
    return slice(bisect_right(starts, start) - 1, bisect_left(starts, max(stop, start + 1)))
