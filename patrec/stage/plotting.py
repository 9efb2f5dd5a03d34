"""The plot that suits some runs: its kind, its range and, in 3-D, its viewpoint."""

from collections.abc import Sequence
from typing import Any

import numpy as np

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
    if len(view.names) < 3:
        return Plot(brush, view, extent, box, clustering, labelled)
    cube = Cube(brush, view, extent, box, clustering, labelled)
    planes = []
    if not clustering and view.features and trace.result.weights.ndim == 1:
        planes = [cube.form(event.weights) for event in trace.of(PassEnd)[-12:]]
    cube.aim(points, planes, planes[-1] if planes and trace.result.converged else None)
    return cube
