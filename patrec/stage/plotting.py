"""The plot that suits some runs: its kind, its range and, in 3-D, its viewpoint."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from patrec.core.dataset import Floats
from patrec.core.events import PassEnd
from patrec.core.trace import Clustering, Trace
from patrec.engine.shapes import Bounds
from patrec.look import Look
from patrec.stage.brush import Brush
from patrec.stage.cube import Cube
from patrec.stage.plot import Plot
from patrec.stage.projection import projection


def plot_for(
    brush: Brush, look: Look, traces: Sequence[Trace[Any]], box: Bounds, labelled: bool = True
) -> Plot:
    trace = traces[0]
    points, view = trace.data.points, projection(trace.data, look)
    clustering = isinstance(trace.result, Clustering)
    extent = np.vstack([points, *(run.params["centers"] for run in traces if "centers" in run.params)])
    two_classes = not clustering and view.features and trace.result.weights.ndim == 1
    if two_classes:
        extent = _with_boundary(extent, np.array(trace.params["weights"], float))
    if len(view.names) < 3:
        return Plot(brush, view, extent, box, clustering, labelled)
    cube = Cube(brush, view, extent, box, clustering, labelled)
    planes = []
    if two_classes:
        ends = [event.weights for event in trace.of(PassEnd)[-12:]]
        planes = [cube.form(weights) for weights in (np.array(trace.params["weights"], float), *ends)]
    cube.aim(points, planes, planes[-1] if planes and trace.result.converged else None)
    return cube


def _with_boundary(points: Floats, weights: Floats) -> Floats:
    """Adds the boundary's nearest point, unless showing it would dwarf the samples."""
    low, high, slope = points.min(axis=0), points.max(axis=0), weights[:-1]
    center = (low + high) / 2
    foot = center - slope * (center @ slope + weights[-1]) / (slope @ slope or 1)
    return np.vstack([points, foot]) if (np.abs(foot - center) <= high - low).all() else points
