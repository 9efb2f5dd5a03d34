"""Regions that hold their centres or weights, and not their corners, so every frame of a move is true."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from patrec.engine.shapes import Bounds, Point, Shape, polylines
from patrec.stage.cube import Cube
from patrec.stage.figures import TINT, Figure, Rgb
from patrec.stage.geometry import DIRECTIONS, Form, Vertex, clip, corners, inner_edges, leads, sides
from patrec.stage.plot import Plot

MOST_REGIONS = 24


def cell(polygon: Sequence[Vertex], forms: Sequence[Form], index: int) -> list[Vertex]:
    """Where this form is strictly the largest: nowhere, if another equals it."""
    margins = leads(forms, index)
    return clip(polygon, margins) if all(any(margin) for margin in margins) else []


@dataclass(frozen=True, kw_only=True)
class Regions(Figure):
    """Where each of several linear functions is the largest. `color` is that of the borders.

    In a cube, the tints are where the regions meet its floor and back walls.
    """

    forms: tuple[Form, ...]
    plot: Plot
    tints: tuple[Rgb, ...] = ()
    width: float = 2.0
    layer: float = TINT

    def functions(self) -> Sequence[Form]:
        return self.forms

    def shapes(self) -> list[Shape]:
        plot, forms = self.plot, self.functions()
        if isinstance(plot, Cube):
            every = range(len(self.tints))
            return [
                self._tint(plot.outline(cell(wall, forms, index)), index)
                for index in every
                for wall in plot.walls
            ]
        cells = [cell(corners(plot.box), forms, index) for index in range(len(forms))]
        borders = [run for polygon in cells for run in inner_edges(polygon, plot.box)]
        tinted = [self._tint(cells[index], index) for index in range(len(self.tints)) if cells[index]]
        return [*tinted, Shape(polylines(borders), stroke=self.paint(), width=self.width)]

    def _tint(self, polygon: Sequence[Vertex], index: int) -> Shape:
        return Shape(polylines([polygon], closed=True), (*self.tints[index], self.opacity * 0.13))


@dataclass(frozen=True, kw_only=True)
class Disc(Figure):
    """All within a distance of a point, cut off at the plot's edge. It grows from its centre."""

    at: Point
    radii: Point  # they differ where the axes are stretched
    within: Bounds
    layer: float = TINT

    def seed(self) -> Self:
        return replace(self, radii=(0.0, 0.0))

    def shapes(self) -> list[Shape]:
        (x, y), (across, up) = self.at, self.radii
        inside = clip([(x + across * dx, y + up * dy) for dx, dy in DIRECTIONS], sides(self.within))
        return [
            Shape(polylines([inside], closed=True), self.paint(0.11)),
            Shape(polylines(inner_edges(inside, self.within)), stroke=self.paint(0.8), width=2.5),
        ]
