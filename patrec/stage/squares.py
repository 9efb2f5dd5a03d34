"""Squared distances as areas: a square for each spoke, and the same areas stacked in a bar."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import dist
from typing import Self

import cairo
import numpy as np
from manim.utils.rate_functions import smootherstep

from patrec.core.dataset import Floats
from patrec.engine.shapes import Bounds, Point, Shape, polylines
from patrec.stage.figures import GRID, MARKS, Figure, Motion, Rgb
from patrec.stage.geometry import clip, corners, inner_edges, sides, square_around


@dataclass(frozen=True, kw_only=True)
class Area(Figure):
    """Four corners, clockwise, cut off at the edge of a box. It unfolds from its first side."""

    corners: tuple[Point, ...]
    within: Bounds
    fill: float
    edge: float = 0.75  # the strength of its outline
    layer: float = GRID + 3

    def seed(self) -> Self:
        a, b, *_ = self.corners
        return replace(self, corners=(a, b, b, a), opacity=0.0)

    def towards(self, end: Figure) -> Motion | None:
        if not (isinstance(end, Area) and self.layer < end.layer):
            return super().towards(end)
        # On its way to a bar it turns as little as it can, or it would pass through a point.
        turns = [self.corners[n:] + self.corners[:n] for n in range(4)]
        nearest = min(
            turns, key=lambda turn: sum(dist(*pair) ** 2 for pair in zip(turn, end.corners, strict=True))
        )
        start = replace(end, corners=nearest, within=self.within, fill=self.fill, edge=self.edge)
        return Figure.towards(start, end)

    def shapes(self) -> list[Shape]:
        inside = clip(self.corners, sides(self.within))
        outline = polylines(inner_edges(inside, self.within))
        return [
            Shape(polylines([inside], closed=True), self.paint(self.fill)),
            Shape(outline, stroke=self.paint(self.edge), width=1.5, cap=cairo.LineCap.BUTT),
        ] * bool(inside)


@dataclass(frozen=True, kw_only=True)
class Badge(Area):
    """A square around a sample. Its side is the length of `gap`, on every frame of a move too."""

    at: Point
    gap: Floats = field(compare=False)

    def seed(self) -> Self:
        return self._spanning(self.gap * 0)

    def towards(self, end: Figure) -> Motion | None:
        if not isinstance(end, Badge):
            return super().towards(end)
        start = replace(self, corners=end.corners)
        style = start._without_gap().towards(end._without_gap())
        assert style

        def at(t: float) -> Figure:
            share = smootherstep(t)
            x, y = (a + (b - a) * share for a, b in zip(self.at, end.at, strict=True))
            square = _around((x, y), self.gap + (end.gap - self.gap) * share)
            return replace(style(t), corners=square)  # type: ignore[call-arg]

        return at

    def _spanning(self, gap: Floats) -> Self:
        return replace(self, gap=gap, corners=_around(self.at, gap))

    def _without_gap(self) -> Area:
        return Area(
            corners=self.corners, within=self.within, fill=self.fill, color=self.color, edge=self.edge
        )


def _around(at: Point, gap: Floats) -> tuple[Point, ...]:
    return tuple(corners(square_around(at, float(np.linalg.norm(gap)) / 2)))


def square_on(start: Point, end: Point, color: Rgb, fill: float, within: Bounds) -> Area:
    """Its corners are linear in its ends, so it stays a square while they move."""
    (x, y), (u, v) = start, end
    far = (u + y - v, v + u - x), (x + y - v, y + u - x)
    return Area(corners=(start, end, *far), color=color, fill=fill, within=within)


def square_at(at: Point, gap: Floats, color: Rgb, fill: float, within: Bounds) -> Area:
    """For a plot that shortens or stretches its spokes. `gap` is the true spoke, in the stage's units."""
    return Badge(corners=_around(at, gap), at=at, gap=gap, color=color, fill=fill, within=within)


def stacked(bar: Bounds, shares: Sequence[float], colors: Sequence[Rgb], frame: Bounds) -> list[Area]:
    """A slab for each share of a bar, from its foot up. If they do not fill it, they are spread over it."""
    left, top, right, foot = bar
    height, slabs = foot - top, []
    space = max(1 - sum(shares), 0) / len(shares)
    for share, color in zip(shares, colors, strict=True):
        box = left, foot - share * height, right, foot
        slabs.append(
            Area(corners=tuple(corners(box)), color=color, fill=0.7, edge=1, within=frame, layer=MARKS)
        )
        foot -= (share + space) * height
    return slabs
