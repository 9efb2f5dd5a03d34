"""The immutable things that get painted, on a stage of 1920 × 1080 units with y pointing down.

A tall picture shows 1080 × 1920 units about the same centre.
"""

import marshal
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Self

import cairo
import numpy as np

from patrec.core.dataset import Floats

WIDTH, HEIGHT = 1920, 1080
Point = tuple[float, float]
Bounds = tuple[float, float, float, float]  # left, top, right, bottom
Rgba = tuple[float, float, float, float]
type Pen = "cairo.Context[cairo.ImageSurface]"

# Cairo rounds paths to 1/256 of a device unit, so they are drafted magnified.
_DRAFT_SCALE = 16
_FARTHEST = 2**22 / _DRAFT_SCALE  # Cairo's coordinates overflow at twice this
_TOUCHING = 0.005  # ends nearer than this are joined
_PAPER = cairo.ImageSurface(cairo.FORMAT_A8, 1, 1)


class Outline:
    """A path, drafted once. An `intricate` one, such as a line of text, is also rasterised only once."""

    __slots__ = ("__weakref__", "bounds", "intricate", "path")

    def __init__(self, draft: Callable[[Pen], object], intricate: bool = False):
        pen = cairo.Context(_PAPER)
        pen.scale(_DRAFT_SCALE, _DRAFT_SCALE)
        draft(pen)
        self.path = pen.copy_path()
        self.bounds: Bounds = pen.path_extents()
        self.intricate = intricate

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (_packed(self), self.intricate)


@lru_cache(maxsize=512)
def _packed(outline: Outline) -> bytes:
    return marshal.dumps([(int(command), values) for command, values in outline.path], 2)


def _unpacked(data: bytes, intricate: bool) -> Outline:
    def draft(pen: Pen) -> None:
        moves: list[Any] = [pen.move_to, pen.line_to, pen.curve_to, pen.close_path]
        for command, values in marshal.loads(data):
            moves[command](*values)

    return Outline(draft, intricate)


class Curves(Outline):
    """Manim's form of a path: four points for each cubic curve, as float32. Only painting drafts it."""

    __slots__ = ("points",)

    def __init__(self, points: bytes) -> None:
        self.points = points

    def __reduce__(self) -> tuple[Any, ...]:
        return Curves, (self.points,)

    def __getattr__(self, name: str) -> Any:
        super().__init__(self._draft)
        return object.__getattribute__(self, name)

    def _draft(self, pen: Pen) -> None:
        curves = np.frombuffer(self.points, np.float32).reshape(-1, 8).clip(-_FARTHEST, _FARTHEST).tolist()
        start = None
        for (x, y, *rest), after in zip(curves, [*curves[1:], (np.inf, np.inf)], strict=True):
            if start is None:
                pen.move_to(*(start := (x, y)))
            pen.curve_to(*rest)
            if abs(rest[4] - after[0]) + abs(rest[5] - after[1]) > _TOUCHING:
                if abs(rest[4] - start[0]) + abs(rest[5] - start[1]) <= _TOUCHING:
                    pen.close_path()
                start = None


def polylines(lines: Iterable[Sequence[Sequence[float]]], closed: bool = False) -> Outline:
    def draft(pen: Pen) -> None:
        for line in lines:
            pen.new_sub_path()
            for point in line:
                pen.line_to(*point)
            if closed:
                pen.close_path()

    return Outline(draft)


@dataclass(frozen=True, eq=False)
class Spray:
    """Thousands of copies of one small outline, each partly opaque, so that crowded ones blend."""

    points: Floats
    stamp: Outline
    scale: float
    opacity: float

    def coverage(self, zoom: float, origin: Point) -> tuple[Floats, int, int]:
        """Each pixel's opacity over the smallest box that holds the marks, and that box's left and top."""
        reach = int(np.ceil(max(map(abs, self.stamp.bounds)) * self.scale * zoom - 0.5))
        side = 2 * reach + 1
        surface = cairo.ImageSurface(cairo.FORMAT_A8, side, side)
        pen = cairo.Context(surface)
        pen.transform(cairo.Matrix(self.scale * zoom, 0, 0, self.scale * zoom, side / 2, side / 2))
        pen.append_path(self.stamp.path)
        pen.fill()
        stamp = np.asarray(surface.get_data()).reshape(side, -1)[:, :side] / 255

        x, y = ((self.points[:, axis] * zoom + origin[axis]).astype(np.int64) for axis in (0, 1))
        left, top = int(x.min()), int(y.min())
        width, height = int(x.max()) - left + side, int(y.max()) - top + side
        counts = np.bincount((y - top) * width + (x - left))
        corners = np.flatnonzero(counts)
        counts = counts[corners]
        # Transparencies multiply, so their logarithms add.
        log_transparency = np.zeros(width * height)
        for row, column in np.argwhere(stamp):
            log_transparency[corners + row * width + column] += counts * np.log1p(
                -self.opacity * stamp[row, column]
            )
        return -np.expm1(log_transparency).reshape(height, width), left - reach, top - reach


@dataclass(frozen=True, eq=False)
class Bitmap:
    """Rows of RGBA pixels, not premultiplied, stretched over `bounds`."""

    data: bytes
    size: tuple[int, int]
    bounds: Bounds


class Gradient(NamedTuple):
    """Colours spread evenly between two points, which are scaled and moved with the outline."""

    start: Point
    end: Point
    colors: tuple[Rgba, ...]


@dataclass(eq=False, slots=True, weakref_slot=True)
class Shape:
    """A form, scaled, moved to `at`, filled and then stroked.

    A spray is only filled, where it lies. A bitmap has its own colours, and `fill` gives just its opacity.
    """

    form: Outline | Spray | Bitmap
    fill: Rgba | Gradient | None = None
    stroke: Rgba | Gradient | None = None
    width: float = 0.0
    at: Point = (0.0, 0.0)
    scale: float = 1.0
    join: cairo.LineJoin = cairo.LineJoin.ROUND
    cap: cairo.LineCap = cairo.LineCap.ROUND

    def __deepcopy__(self, _: object) -> Self:
        return self


def opacity(shape: Shape) -> float:
    """Of a bitmap or a spray."""
    assert not isinstance(shape.fill, Gradient)
    return shape.fill[3] if shape.fill else 1.0


def is_tall(width: int, height: int) -> bool:
    """Whether a picture of this many pixels has room for the tall frame."""
    return height >= 1.77 * width


def units_across(width: int, height: int) -> int:
    return HEIGHT if is_tall(width, height) else WIDTH


def placement(width: int, height: int) -> tuple[float, Point]:
    """The zoom and origin that centre the stage across a picture of this many pixels."""
    across = units_across(width, height)
    zoom = width / across
    return zoom, ((across - WIDTH) * zoom / 2, (height - HEIGHT * zoom) / 2)
