"""Every sample's score along one axis: the true picture of a boundary that a projection cannot show."""

import numpy as np

from patrec.core.dataset import Dataset, classes_of
from patrec.engine.shapes import Bounds
from patrec.lessons.training.story import TrainingView
from patrec.locales.numbers import number
from patrec.locales.text import math
from patrec.stage.brush import CENTER, LEFT, RIGHT, SMALL, Brush
from patrec.stage.figures import BOUNDARY, LINKS, TINT, Figures, Mark, polygon, stroke
from patrec.stage.geometry import corners
from patrec.stage.samples import marks, radius_for
from patrec.stage.symbols import CIRCLE

_GOLDEN = 0.618034  # its multiples spread evenly, so marks with the same score seldom cover each other


def score_strip(brush: Brush, view: TrainingView, data: Dataset, box: Bounds) -> Figures:
    if view.weights is None or view.camera.typed:
        return {}
    classes, two = classes_of(data), view.weights.ndim == 1
    scores = data.points @ view.weights.T[:-1] + view.weights.T[-1]
    if not two:
        own = np.arange(len(classes)), classes
        mine = scores[own]
        scores[own] = -np.inf
        scores = mine - scores.max(axis=1)
    left, top, right, bottom = box
    middle, reach = (left + right) / 2, float(np.abs(scores).max())
    band_top, band_bottom = top + 42, bottom - 38
    heights = (classes + 0.2 + 0.6 * (np.arange(len(classes)) * _GOLDEN % 1)) / (classes.max() + 1)
    xs = middle + scores / (reach or 1) * (right - middle - 24)
    spots = np.column_stack([xs, band_top + heights * (band_bottom - band_top)])
    radius = min(radius_for(len(classes), right - left), 9)
    figures = marks(brush, "score", spots, classes, radius, staggered=False)
    figures["scores"] = brush.label(
        brush.words("stage.scores" if two else "stage.margins"), (left, top + 14), 30, "muted"
    )
    figures["zero"] = stroke(
        (middle, band_top), (middle, band_bottom), color=brush.color("ink"), width=4, layer=BOUNDARY
    )
    for edges, tone in (((left, middle), 1 if two else "bad"), ((middle, right), 0 if two else "good")):
        side = (edges[0], band_top, edges[1], band_bottom)
        figures[f"side {edges}"] = polygon(corners(side), color=brush.color(tone), opacity=0.13, layer=TINT)
    ends = [(-reach, left, LEFT), (reach, right, RIGHT)] if reach else []
    for value, x, align in [(0, middle, CENTER), *ends]:
        figures[f"score at {x}"] = brush.label(
            math(number(value, 1)), (x, bottom - 14), SMALL, "muted", align, when="late"
        )
    if view.focus is not None:
        x, y = spots[view.focus].tolist()
        color = brush.color("focus")
        figures[f"score halo {view.focus}"] = Mark(
            form=CIRCLE, at=(x, y), radius=radius + 8, color=color, fill=0.22, width=3, layer=LINKS + 25
        )
    return figures
