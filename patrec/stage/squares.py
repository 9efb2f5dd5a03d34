"""Squared distances as areas: a square for each spoke, and the same areas stacked in a bar."""

from cmath import phase, rect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, cast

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
    edge: float = 0.8  # the strength of its outline
    layer: float = GRID + 3

    def seed(self) -> Self:
        a, b, *_ = self.corners
        return replace(self, corners=(a, b, b, a), opacity=0.0)

    def towards(self, end: Figure) -> Motion | None:
        if type(self) is type(end) or not isinstance(end, Area):
            return super().towards(end)
        # On its way to a bar a square turns as little as it can, or it would pass through a point.
        turns = [self.corners[n:] + self.corners[:n] for n in range(4)]
        nearest = min(turns, key=lambda turn: float(np.square(np.subtract(turn, end.corners)).sum()))
        return replace(end, corners=nearest, within=self.within, fill=self.fill).towards(end)

    def shapes(self) -> list[Shape]:
        left, top, right, bottom = self.within
        fill, edge = self.paint(self.fill), self.paint(self.edge)
        if all(left <= x <= right and top <= y <= bottom for x, y in self.corners):
            return [Shape(polylines([self.corners], closed=True), fill, edge, 1.5, join=cairo.LineJoin.BEVEL)]
        inside = clip(self.corners, sides(self.within))
        outline = polylines(inner_edges(inside, self.within))
        return [Shape(polylines([inside], closed=True), fill), Shape(outline, None, edge, 1.5)] * bool(inside)


@dataclass(frozen=True, kw_only=True)
class SpokeSquare(Area):
    """Its first side is the spoke, from the centre to the sample."""

    def towards(self, end: Figure) -> Motion | None:
        motion = super().towards(end)
        if not (motion and isinstance(end, SpokeSquare)) or end.color == self.color:
            return motion
        # A sample changes centre. The spoke swings round it, so that the area never dips or swells.
        old, new = (complex(*each.corners[0]) - complex(*each.corners[1]) for each in (self, end))
        angle, turn = phase(old or new), phase(new / old) if old and new else 0

        def swung(t: float) -> Figure:
            square, share = cast(SpokeSquare, motion(t)), smootherstep(t)
            tip = complex(*square.corners[1]) + rect(
                abs(old) + (abs(new) - abs(old)) * share, angle + turn * share
            )
            return replace(square, corners=_on((tip.real, tip.imag), square.corners[1]))

        return swung

    def shapes(self) -> list[Shape]:
        return [
            *super().shapes(),
            Shape(polylines([self.corners[:2]]), None, self.paint(), 2.8, cap=cairo.LineCap.BUTT),
        ]


@dataclass(frozen=True, kw_only=True)
class UprightSquare(Area):
    """It lies around a sample. Its side is the length of `gap`, on every frame of a move too."""

    at: Point
    gap: tuple[float, ...]

    def seed(self) -> Self:
        return replace(self, gap=(0.0,) * len(self.gap), opacity=0.0)

    def towards(self, end: Figure) -> Motion | None:
        if not isinstance(end, UprightSquare):
            return super().towards(end)
        motion = Figure.towards(replace(self, gap=()), replace(end, gap=()))
        old, new, switched = np.array(self.gap), np.array(end.gap), end.color != self.color
        if switched:
            old, new = np.linalg.norm([old, new], axis=1, keepdims=True)
        assert motion

        def resized(t: float) -> Figure:
            square = cast(UprightSquare, motion(t))
            return replace(square, corners=_around(square.at, old + (new - old) * smootherstep(t)))

        return resized


def _on(start: Point, end: Point) -> tuple[Point, ...]:
    """The corners are linear in the ends, so a blend of two such squares is a square."""
    (x, y), (u, v) = start, end
    return start, end, (u + y - v, v + u - x), (x + y - v, y + u - x)


def _around(at: Point, gap: Floats) -> tuple[Point, ...]:
    return tuple(corners(square_around(at, float(np.linalg.norm(gap)) / 2)))


def square_on(center: Point, sample: Point, color: Rgb, fill: float, within: Bounds) -> Area:
    return SpokeSquare(corners=_on(center, sample), color=color, fill=fill, within=within)


def square_at(at: Point, gap: Floats, color: Rgb, fill: float, within: Bounds) -> Area:
    """For a plot that shortens or stretches its spokes. `gap` is the true spoke, in the stage's units."""
    return UprightSquare(
        corners=_around(at, gap), at=at, gap=tuple(gap.tolist()), color=color, fill=fill, within=within
    )


def stacked(bar: Bounds, shares: Sequence[float], colors: Sequence[Rgb], frame: Bounds) -> list[Area]:
    """A slab for each share of a bar, from its foot up. If they do not fill it, they are spread over it."""
    left, top, right, foot = bar
    height, slabs = foot - top, list[Area]()
    space = max(1 - sum(shares), 0) / len(shares)
    for share, color in zip(shares, colors, strict=True):
        box = left, foot - share * height, right, foot
        slabs.append(
            Area(
                corners=tuple(corners(box)),
                color=color,
                fill=0.9 - 0.3 * (len(slabs) % 2),
                edge=0,
                within=frame,
                layer=MARKS,
            )
        )
        foot -= (share + space) * height
    return slabs
