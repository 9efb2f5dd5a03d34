"""Where each of several linear functions is the largest: Voronoi cells, half-planes and decision regions.

These figures hold centres or weights, not corners, so every frame of a move shows a true boundary.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot

import numpy as np

from patrec.engine.shapes import Bounds, Point, Shape, polylines
from patrec.stage.cube import FACES, Cube
from patrec.stage.figures import BOUNDARY, TINT, Figure, Rgb, arrowhead
from patrec.stage.geometry import Form, Vertex, clip, corners, inner_edges, leads, slice_of_cube
from patrec.stage.plot import Plot

MOST_REGIONS = 24


def cell(polygon: Sequence[Vertex], forms: Sequence[Form], index: int) -> list[Vertex]:
    """Where this form is strictly the largest: nowhere, if another equals it."""
    margins = leads(forms, index)
    return clip(polygon, margins) if all(any(margin) for margin in margins) else []


@dataclass(frozen=True, kw_only=True)
class Tinted(Figure):
    """`color` is that of the borders."""

    tints: tuple[Rgb, ...]
    strength: float = 0.13
    width: float = 2.0
    layer: float = TINT

    def flat(self, forms: Sequence[Form], box: Bounds) -> list[Shape]:
        cells = [cell(corners(box), forms, index) for index in range(len(forms))]
        borders = [run for polygon in cells for run in inner_edges(polygon, box)]
        tinted = [
            self.tint([polygon], index) for index, polygon in enumerate(cells) if polygon and self.strength
        ]
        return [*tinted, Shape(polylines(borders), stroke=self.paint(), width=self.width)]

    def tint(self, polygons: Sequence[Sequence[Vertex]], index: int) -> Shape:
        return Shape(polylines(polygons, closed=True), (*self.tints[index], self.opacity * self.strength))


@dataclass(frozen=True, kw_only=True)
class Voronoi(Tinted):
    centers: tuple[Point, ...]
    box: Bounds

    def shapes(self) -> list[Shape]:
        # Of centres that coincide, the first takes every sample.
        repeats = [self.centers.index(center) < index for index, center in enumerate(self.centers)]
        forms = [
            (x, y, -(x * x + y * y) / 2 - late) for (x, y), late in zip(self.centers, repeats, strict=True)
        ]
        return self.flat(forms, self.box)


@dataclass(frozen=True, kw_only=True)
class Regions(Tinted):
    """In a cube, the tints are where the regions meet its floor and back walls."""

    forms: tuple[Form, ...]
    plot: Plot

    def shapes(self) -> list[Shape]:
        plot = self.plot
        if not isinstance(plot, Cube):
            return self.flat(self.forms, plot.box)
        return [
            self.tint([plot.outline(cell(wall, self.forms, index))], index)
            for index in range(len(self.forms))
            for wall in plot.walls
        ]


@dataclass(frozen=True, kw_only=True)
class Sheet(Figure):
    """Where a form is zero in a cube."""

    form: Form
    plot: Cube
    fill: float
    width: float
    layer: float = BOUNDARY

    def shapes(self) -> list[Shape]:
        outline = polylines([self.plot.outline(slice_of_cube(self.form))], closed=True)
        return [Shape(outline, self.paint(self.fill), self.paint(), self.width)]


@dataclass(frozen=True, kw_only=True)
class Solid(Figure):
    """One class's decision region in a cube, as a block of tinted glass."""

    forms: tuple[Form, ...]
    index: int
    plot: Cube
    layer: float = TINT

    def shapes(self) -> list[Shape]:
        outlines = map(self.plot.outline, block(self.forms, self.index))
        # Faces that all turn one way fill as their union.
        lit = [outline if _turning(outline) > 0 else outline[::-1] for outline in outlines]
        return [Shape(polylines(lit, closed=True), self.paint(0.17), self.paint(0.9), 2.5)]


def block(forms: Sequence[Form], index: int) -> list[list[Vertex]]:
    """The faces of the part of the cube where this form is strictly the largest."""
    margins = list(dict.fromkeys(leads(forms, index)))
    faces = [clip(face, margins) for face in FACES]
    faces += [clip(slice_of_cube(own), [other for other in margins if other != own]) for own in margins]
    return [face for face in faces if face] if all(map(any, margins)) else []


def _turning(points: Sequence[Point]) -> float:
    return sum(x * points[k - 1][1] - y * points[k - 1][0] for k, (x, y) in enumerate(points))


def normal(plot: Plot, form: Form) -> tuple[Point, Point] | None:
    """The ends of an arrow from the middle of a boundary to its positive side, if it is in sight."""
    slope = np.array(form[:-1])
    if isinstance(plot, Cube):
        boundary = slice_of_cube(form)
    else:
        runs = inner_edges(clip(corners(plot.box), [form]), plot.box) if slope.any() else []
        boundary = runs[0] if runs else []
    if not boundary:
        return None
    # The middle of the bounding box moves smoothly as corners come and go, which their mean does not.
    foot = (np.min(boundary, axis=0) + np.max(boundary, axis=0)) / 2
    unit = slope / hypot(*slope)
    foot -= unit * (foot @ slope + form[-1]) / hypot(*slope)
    if isinstance(plot, Cube):
        start, tip = plot.outline([tuple(foot), tuple(foot + unit * 0.5)])
        return start, tip
    length = min(100, (plot.box[3] - plot.box[1]) / 7)
    x, y = np.clip(foot + unit * length, np.subtract(plot.box[:2], 10), np.add(plot.box[2:], 10)).tolist()
    return (float(foot[0]), float(foot[1])), (x, y)


@dataclass(frozen=True, kw_only=True)
class Normal(Figure):
    form: Form
    plot: Plot

    def shapes(self) -> list[Shape]:
        ends = normal(self.plot, self.form)
        return [Shape(polylines([ends, arrowhead(*ends, 18)]), stroke=self.paint(), width=4)] if ends else []
