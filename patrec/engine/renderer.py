"""The renderer that takes the place of Manim's when patrec itself plays a scene."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from manim.renderer.protocol import RendererCapabilities

from patrec.engine.canvas import Canvas
from patrec.engine.frame import Frame
from patrec.engine.shapes import Rgba, Shape


class Shot(NamedTuple):
    """Frames that move, and then a number for which the last of them stays."""

    shapes_at: Callable[[int], Sequence[Shape]]
    moving: int
    held: int


class FastRenderer:
    """Repaints only what changed, yields a held picture once, and writes no files."""

    # With `init_scene`, all that constructing a Scene asks of its renderer.
    capabilities = RendererCapabilities(live_preview=False)

    def __init__(self, width: int, height: int, background: Rgba) -> None:
        self.canvas = Canvas(width, height, background)

    def init_scene(self, *_: object) -> None:
        pass

    def frames(self, shots: Iterable[Shot]) -> Iterator[Frame]:
        for shapes_at, moving, held in shots:
            for frame in range(moving):
                damage = self.canvas.paint(shapes_at(frame))
                yield Frame(self.canvas.pixels, damage, 1 + held if frame == moving - 1 else 1)
