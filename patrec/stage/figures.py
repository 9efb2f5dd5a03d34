"""The things that a picture is made of. A figure is a value: to animate it is to blend its numbers."""

from dataclasses import dataclass, replace
from math import hypot
from typing import Literal, Self

from patrec.engine.shapes import Bounds, Outline, Point, Rgba, Shape, Spray, polylines, rounded_box
from patrec.stage.geometry import DIRECTIONS, clip, grown, inner_edges, sides
from patrec.stage.symbols import UNIT
from patrec.stage.typeset import Line

Rgb = tuple[float, float, float]

# Layers, from back to front. In a 3-D plot, a mark adds its depth (−2 to 2) to its layer.
TINT, GRID, BEHIND, BOUNDARY, LINKS, MARKS, CENTERS, TEXT = range(0, 80, 10)


@dataclass(frozen=True, kw_only=True)
class Figure:
    color: Rgb
    opacity: float = 1.0
    layer: float = LINKS
    when: Literal["swap", "move", "late"] = "move"  # the part of a beat in which it appears or changes
    share: tuple[float, float] = (0.0, 1.0)  # the stretch of the move that it takes

    def shapes(self) -> list[Shape]:
        raise NotImplementedError

    def unborn(self) -> Self:
        """What it grows from."""
        return replace(self, opacity=0.0)

    def paint(self, strength: float = 1.0) -> Rgba | None:
        return (*self.color, self.opacity * strength) if strength else None


Figures = dict[str, Figure]
"""A picture. Figures with the same key in two pictures are the same thing."""


@dataclass(frozen=True, kw_only=True)
class Label(Figure):
    line: Line
    at: Point  # the left end of the baseline
    scale: float
    colors: tuple[Rgb, ...]  # of the line's runs. `color` is that of the backing
    backed: bool = False
    layer: float = TEXT
    when: Literal["swap", "move", "late"] = "swap"

    @property
    def box(self) -> Bounds:
        (x, y), (left, top, right, bottom) = self.at, self.line.ink
        return x + left * self.scale, y + top * self.scale, x + right * self.scale, y + bottom * self.scale

    def shapes(self) -> list[Shape]:
        backing = [Shape(rounded_box(grown(self.box, 6), 8), self.paint(0.85))] if self.backed else []
        return backing + [
            Shape(outline, (*color, self.opacity), at=self.at, scale=self.scale)
            for (_, outline), color in zip(self.line.runs, self.colors, strict=True)
        ]


@dataclass(frozen=True, kw_only=True)
class Stroke(Figure):
    """A line through points. It grows from the first."""

    points: tuple[Point, ...]
    width: float = 3.0
    dotted: bool = False  # for a straight one

    def unborn(self) -> Self:
        return replace(self, points=self.points[:1] * len(self.points), opacity=0.0)

    def shapes(self) -> list[Shape]:
        lines = _dots(*self.points) if self.dotted else [self.points]
        return [Shape(polylines(lines), stroke=self.paint(), width=self.width)]


@dataclass(frozen=True, kw_only=True)
class Lines(Figure):
    """Many thin lines as one figure."""

    lines: tuple[tuple[Point, ...], ...]
    width: float = 2.0

    def shapes(self) -> list[Shape]:
        return [Shape(polylines(self.lines), stroke=self.paint(), width=self.width)]


@dataclass(frozen=True, kw_only=True)
class Polygon(Figure):
    points: tuple[Point, ...]
    fill: float = 1.0
    width: float = 0.0

    def shapes(self) -> list[Shape]:
        edge = self.paint() if self.width else None
        return [Shape(polylines([self.points], closed=True), self.paint(self.fill), edge, self.width)]


@dataclass(frozen=True, kw_only=True)
class Slab(Figure):
    """A rounded rectangle. As a bar, it grows from the height `base`."""

    box: Bounds
    radius: float = 4.0
    base: float | None = None

    def unborn(self) -> Self:
        if self.base is None:
            return super().unborn()
        return replace(self, box=(self.box[0], self.base, self.box[2], self.base))

    def shapes(self) -> list[Shape]:
        return [Shape(rounded_box(self.box, self.radius), self.paint())]


@dataclass(frozen=True, kw_only=True)
class Disc(Figure):
    """A tinted circle, cut off at the plot's edge. It grows from its centre."""

    at: Point
    radius: float
    within: Bounds
    layer: float = TINT

    def unborn(self) -> Self:
        return replace(self, radius=0.0)

    def shapes(self) -> list[Shape]:
        x, y = self.at
        inside = clip(
            [(x + self.radius * dx, y + self.radius * dy) for dx, dy in DIRECTIONS], sides(self.within)
        )
        return [
            Shape(polylines([inside], closed=True), self.paint(0.11)),
            Shape(polylines(inner_edges(inside, self.within)), stroke=self.paint(0.8), width=2.5),
        ]


@dataclass(frozen=True, kw_only=True)
class Mark(Figure):
    """A sample's or a centre's symbol. `rim` parts it from whatever lies under it."""

    form: Outline
    at: Point
    radius: float
    fill: float = 1.0
    width: float = 0.0
    rim: Rgb | None = None
    layer: float = MARKS

    def unborn(self) -> Self:
        return replace(self, radius=self.radius * (0.2 if self.fill == 1 else 2.2), opacity=0.0)

    def shapes(self) -> list[Shape]:
        edge = (*(self.rim or self.color), self.opacity) if self.width else None
        return [Shape(self.form, self.paint(self.fill), edge, self.width, self.at, self.radius / UNIT)]


@dataclass(frozen=True, kw_only=True)
class Crowd(Figure):
    spray: Spray
    layer: float = MARKS

    def shapes(self) -> list[Shape]:
        return [Shape(self.spray, self.paint())]


def _dots(start: Point, end: Point) -> list[tuple[Point, ...]]:
    """Counted from the start, so that they stay put as the line grows."""
    (x, y), length = start, hypot(end[0] - start[0], end[1] - start[1])
    dx, dy = ((b - a) / (length or 1) for a, b in zip(start, end, strict=True))
    return [
        ((x + dx * far, y + dy * far), (x + dx * (far + 1), y + dy * (far + 1)))
        for far in range(0, int(length), 13)
    ]


def arrowhead(start: Point, tip: Point, length: float) -> list[Point]:
    reach = hypot(tip[0] - start[0], tip[1] - start[1])
    if not reach:
        return []
    dx, dy = ((end - begin) / reach * min(length, reach) for begin, end in zip(start, tip, strict=True))
    return [(tip[0] - dx - dy / 2, tip[1] - dy + dx / 2), tip, (tip[0] - dx + dy / 2, tip[1] - dy - dx / 2)]
