"""The samples on their floors: raised by the appended 1, and one class sent through the origin."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from patrec.core.dataset import Dataset, classes_of
from patrec.lessons.perceptron.view import Lift
from patrec.locales.numbers import component
from patrec.locales.text import Text, scalars
from patrec.stage.figures import GRID, Figures, stroke
from patrec.stage.floors import Floors, Sheet
from patrec.stage.geometry import middle
from patrec.stage.placing import Placer
from patrec.stage.samples import FEW, SPARSE, marks, radius_for


def lifted(floors: Floors, data: Dataset, lift: Lift, tags: Iterable[tuple[int, Text]]) -> Figures:
    brush = floors.brush
    classes, count = classes_of(data), len(data.points)
    spots = before = floors.at(data.points, lift.raised)
    if lift.negated:
        spots = np.where(classes[:, None], 2 * np.array(middle(floors.box)) - before, before)
    radius, placer = radius_for(count, floors.box[2] - floors.box[0]), Placer(floors, count > FEW)
    figures = floors.levels([0, *[1] * lift.raised, *[-1] * lift.negated])
    if data.points.shape[1] > len(lift.features):
        a, b = (scalars(component(index)) for index in sorted(lift.features))
        note, (left, *_, bottom) = brush.words("stage.floor", a=a, b=b), floors.box
        figures["floor note"] = brush.label(note, (left, bottom + 24), 30, "muted")
    placer.keep_clear(figures)
    figures |= marks(brush, "sample", spots, classes, radius, staggered=False)
    traced = range(count) if count <= SPARSE else [int(classes.argmin()), int(classes.argmax())]
    for sample, foot in zip(traced, floors.spots(data.points[list(traced)]), strict=True):
        (x, y), (to_x, to_y), own = before[sample].tolist(), spots[sample].tolist(), int(classes[sample])
        style: dict[str, Any] = {"color": brush.color(own), "opacity": 0.5, "width": 2, "layer": GRID + 2}
        if lift.negated and own:
            figures[f"through {sample}"] = stroke((x, y), (to_x, to_y), **style)
            placer.avoid_line((x, y), (to_x, to_y))
        elif lift.raised:
            figures[f"rise {sample}"] = stroke(foot, (x, y), **style)
        placer.avoid([(to_x, to_y)], radius + 1)
    if lift.boundary is not None:
        figures["lifted sheet"] = Sheet(
            form=floors.form(lift.boundary),
            floors=floors,
            low=-lift.negated,
            high=+lift.raised,
            tints=(brush.color(0), brush.color(1)),
            color=brush.color("ink"),
        )
    for sample, tag in tags:
        placer.beside(f"tag {sample}", tag, tuple(spots[sample].tolist()), radius + 8, "ink")
    return figures | placer.figures
