"""One flat boundary on a plot, as a line or a sheet, and the arrow to its positive side."""

from dataclasses import dataclass
from math import hypot

import numpy as np

from patrec.engine.shapes import Point, Shape, polylines
from patrec.stage.cube import Cube
from patrec.stage.figures import BOUNDARY, Figure, Pointer
from patrec.stage.geometry import Form, Vertex, clip, corners, inner_edges, slice_of_cube
from patrec.stage.plot import Plot


@dataclass(frozen=True, kw_only=True)
class Boundary(Figure):
    """Where a form is zero."""

    form: Form
    plot: Plot
    width: float
    fill: float = 0.0
    layer: float = BOUNDARY

    def shapes(self) -> list[Shape]:
        plot, vertices = self.plot, boundary_vertices(self.plot, self.form)
        outline = polylines(
            [plot.outline(vertices) if isinstance(plot, Cube) else vertices], closed=plot.solid
        )
        return [Shape(outline, self.paint(self.fill), self.paint(), self.width)]


@dataclass(frozen=True, kw_only=True)
class Normal(Figure):
    """It holds the weights, so that it stays on the boundary, and square to it, all through a move."""

    form: Form
    plot: Plot

    def shapes(self) -> list[Shape]:
        if not (ends := normal_ends(self.plot, self.form)):
            return []
        return Pointer(tail=ends[0], tip=ends[1], color=self.color, opacity=self.opacity).shapes()


def boundary_vertices(plot: Plot, form: Form) -> list[Vertex]:
    if plot.solid:
        return slice_of_cube(form)
    runs = inner_edges(clip(corners(plot.box), [form]), plot.box) if any(form[:-1]) else []
    return runs[0] if runs else []


def normal_ends(plot: Plot, form: Form) -> tuple[Point, Point] | None:
    """The ends of an arrow from the middle of a boundary to its positive side, if it is in sight."""
    if not (boundary := boundary_vertices(plot, form)):
        return None
    slope = np.array(form[:-1])
    # The middle of the bounding box moves smoothly as corners come and go, which their mean does not.
    foot, unit = (np.min(boundary, axis=0) + np.max(boundary, axis=0)) / 2, slope / hypot(*slope)
    foot -= unit * (foot @ slope + form[-1]) / hypot(*slope)
    if isinstance(plot, Cube):
        start, tip = plot.outline([tuple(foot), tuple(foot + unit * 0.5)])
        return start, tip
    length = min(100, (plot.box[3] - plot.box[1]) / 7)
    x, y = np.clip(foot + unit * length, np.subtract(plot.box[:2], 10), np.add(plot.box[2:], 10)).tolist()
    return (float(foot[0]), float(foot[1])), (x, y)
