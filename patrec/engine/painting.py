"""Shots to frames, with no Manim renderer in between."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from manim.renderer.protocol import RendererCapabilities

from patrec.engine.canvas import Canvas
from patrec.engine.frame import Frame
from patrec.engine.shapes import Shape


class Shot(NamedTuple):
    """Frames that move, and then a number for which the last of them stays."""

    shapes_at: Callable[[int], Sequence[Shape]]
    moving: int
    held: int


class NoRenderer:
    """All that a Scene asks of its renderer, if it is only to give pictures and never to play."""

    capabilities = RendererCapabilities(live_preview=False)

    def init_scene(self, *_: object) -> None:
        pass


def painted(shots: Iterable[Shot], canvas: Canvas) -> Iterator[Frame]:
    """Repaints only what changed, and yields a held picture once."""
    for shapes_at, moving, held in shots:
        for frame in range(moving):
            damage = canvas.paint(shapes_at(frame))
            yield Frame(canvas.pixels, damage, 1 + held if frame == moving - 1 else 1)
