"""The units of rendering. Each holds all that its result depends on, so its fingerprint is its cache key."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import msgspec

from patrec.core.errors import PatrecError
from patrec.engine.encoder import Packet, encode
from patrec.look import Look, Quality
from patrec.rendering.segments import effort
from patrec.story.timeline import Act, Beat, Timeline, View


@dataclass(frozen=True)
class Segment:
    act: Act
    look: Look
    quality: Quality
    beats: tuple[Beat, ...]
    constant_rate: bool

    @property
    def effort(self) -> int:
        return effort(self.beats)

    def __call__(self) -> bytes:
        from patrec.rendering import drawing

        with blaming(self.act.title):
            frames = drawing.frames(self.act, self.beats, self.look, self.quality)
            return msgspec.msgpack.encode(encode(frames, self.quality, self.constant_rate))

    @staticmethod
    def packets(result: bytes) -> list[Packet]:
        return msgspec.msgpack.decode(result, type=list[Packet])


@dataclass(frozen=True)
class Still:
    act: Act
    look: Look
    quality: Quality
    view: View

    effort = 1

    def __call__(self) -> bytes:
        from PIL import Image

        from patrec.rendering import drawing

        png = BytesIO()
        with blaming(self.act.title):
            pixels = drawing.still(self.act, self.view, self.look, self.quality)
            Image.fromarray(pixels).convert("RGB").save(png, "png", compress_level=3)
        return png.getvalue()


Task = Segment | Still


def check(timeline: Timeline) -> bytes:
    from patrec.rendering import drawing

    with blaming(timeline.title):
        drawing.check(timeline)
    return b""


@contextmanager
def blaming(title: str) -> Iterator[None]:
    """Turns a scene's exception into one message that says where it was raised."""
    try:
        yield
    except PatrecError:
        raise
    except Exception as error:
        if os.environ.get("PATREC_DEBUG"):
            traceback.print_exc()  # a worker's traceback does not reach its parent
        place = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__}: {error} ({Path(place.filename).name}, line {place.lineno})"
        raise PatrecError(f"Drawing '{title}' failed with {cause}.") from error
