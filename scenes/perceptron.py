"""The two-class perceptron. The boundary is a line, or a sheet in 3-D, with an arrow to its positive side.

A correction swings it, and leaves a ghost of where it was. In 3-D the plot at last turns to show it edge-on.
"""

from dataclasses import dataclass, replace
from math import hypot

import numpy as np

from patrec.algorithms.training import PassEnd
from patrec.core.dataset import Floats, classes_of
from patrec.core.trace import Trace
from patrec.engine.shapes import Point, Shape, polylines
from patrec.lessons.training.story import TrainingView, class_symbol
from patrec.stage.actors import Drawing
from patrec.stage.boundaries import ClassifierScene, decision_regions, tagged, why_no_boundary
from patrec.stage.cube import Cube
from patrec.stage.figures import BOUNDARY, Figure, Figures, Pointer
from patrec.stage.geometry import Form, Vertex, clip, corners, inner_edges, slice_of_cube
from patrec.stage.placing import Placer
from patrec.stage.plot import Plot
from patrec.stage.samples import Samples


class Perceptron(ClassifierScene):
    algorithm = "perceptron"

    def in_sight(self, trace: Trace) -> list[Floats]:
        """The first boundary's nearest point, unless showing it would dwarf the samples."""
        points, (*slope, bias) = trace.samples.points, trace.params.weights
        low, high, normal = points.min(axis=0), points.max(axis=0), np.array(slope)
        center = (low + high) / 2
        foot = center - normal * (center @ normal + bias) / (normal @ normal or 1)
        return [foot] if len(slope) <= 3 and (np.abs(foot - center) <= high - low).all() else []

    def aim(self, cube: Cube) -> None:
        """So that the sheets show their faces, and the last can be turned edge-on."""
        trace = self.trace
        weights = [np.array(trace.params.weights), *(end.weights for end in trace.of(PassEnd)[-12:])]
        planes = [cube.form(each) for each in weights if cube.projection.whole]
        cube.aim(trace.samples.points, planes, planes[-1] if planes and trace.result.converged else None)

    def draw_plot(self, view: TrainingView, samples: Samples) -> Drawing:
        if not view.shown:
            return {}
        plot, placer, classes = samples.plot, samples.placer(), classes_of(samples.data)
        if view.weights is None or not plot.projection.whole:
            return samples.figures(classes) | tagged(view, samples, placer)
        plane = plot.form(view.weights)
        forms = plane, plot.form(0 * view.weights)  # the first class wins where d(x) beats zero
        if note := why_no_boundary(plot, forms, "stage.no_boundary"):
            placer.at_top("note", note, "ink")
        figures = (
            samples.figures(classes, plane)
            | decision_regions(plot, forms)
            | self.arrow(plane, samples, placer)
        )
        if plot.solid:
            ink, opacity = self.brush.color("ink"), 0.9 * any(plane)
            figures["sheet"] = Boundary(form=plane, plot=plot, color=ink, fill=0.16, width=3, opacity=opacity)
        if view.ghost is not None:
            ghost = Boundary(
                form=plot.form(view.ghost), plot=plot, color=self.brush.color("muted"), width=2.5
            )
            figures[f"ghost {ghost.form}"] = replace(ghost, opacity=0.7, share=(0, 0.2), layer=BOUNDARY - 1)
        return figures | tagged(view, samples, placer)

    def arrow(self, plane: Form, samples: Samples, placer: Placer) -> Figures:
        plot = samples.plot
        if ends := _normal(plot, plane):
            placer.avoid_line(*ends)
            if not plot.solid:
                start, *_, end = _boundary(plot, plane)
                placer.avoid_line((start[0], start[1]), (end[0], end[1]))
            placer.beside("normal name", class_symbol(0), ends[1], 14, 0, needed=False)
        color, opacity = self.brush.color(0), float(any(plane))
        return {
            "normal": Normal(form=plane, plot=plot, color=color, opacity=opacity, layer=samples.highlights)
        }


@dataclass(frozen=True, kw_only=True)
class Boundary(Figure):
    """Where a form is zero."""

    form: Form
    plot: Plot
    width: float
    fill: float = 0.0
    layer: float = BOUNDARY

    def shapes(self) -> list[Shape]:
        plot, vertices = self.plot, _boundary(self.plot, self.form)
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
        if not (ends := _normal(self.plot, self.form)):
            return []
        return Pointer(tail=ends[0], tip=ends[1], color=self.color, opacity=self.opacity).shapes()


def _boundary(plot: Plot, form: Form) -> list[Vertex]:
    if plot.solid:
        return slice_of_cube(form)
    runs = inner_edges(clip(corners(plot.box), [form]), plot.box) if any(form[:-1]) else []
    return runs[0] if runs else []


def _normal(plot: Plot, form: Form) -> tuple[Point, Point] | None:
    """The ends of an arrow from the middle of a boundary to its positive side, if it is in sight."""
    if not (boundary := _boundary(plot, form)):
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
