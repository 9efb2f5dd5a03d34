"""What the two perceptrons draw on their plots: classes, decision regions and boundaries."""

from dataclasses import replace

import numpy as np

from patrec.core.dataset import Dataset, Floats, classes_of
from patrec.engine.shapes import Bounds
from patrec.locales.text import Text, prose
from patrec.stage.cube import Cube
from patrec.stage.figures import BOUNDARY, Figure, Figures
from patrec.stage.geometry import Form, clip, corners, inner_edges
from patrec.stage.legend import legend
from patrec.stage.placing import Placer
from patrec.stage.plot import Plot
from patrec.stage.regions import MOST_REGIONS, Normal, Regions, Sheet, Solid, block, normal
from patrec.stage.samples import FEW, Samples
from patrec.story.sight import shortened
from patrec.story.training import TrainingView, class_symbol


def classified(view: TrainingView, samples: Samples, data: Dataset) -> Figures:
    """The samples in their classes' colours, among the regions that the weights give."""
    if not view.shown:
        return {}
    plot, placer, classes = samples.plot, samples.placer(), classes_of(data)
    if view.weights is None or not plot.projection.features:
        figures = dict(samples.figures(classes))
    else:
        if note := _note(plot, view.weights, view.region):
            placer.at_top("note", note, "ink")
        if view.weights.ndim == 1:
            plane = plot.form(view.weights)
            figures = (
                samples.figures(classes, plane) | _ghost(plot, view.ghost) | _arrow(plane, samples, placer)
            )
        else:
            figures = dict(samples.figures(classes))
            if plot.solid and view.region is not None and not note:
                figures |= _dimmed_outside(figures, view.weights, view.region, samples.points[:FEW])
        figures |= _regions(plot, view.weights, view.region)
    tagged = dict(view.tags)
    for sample, tag in tagged.items():
        reach = samples.radius + (16 if sample == view.focus else 8)
        placer.beside(f"tag {sample}", tag, samples.spot(sample), reach, "ink")
    if view.focus is not None:
        figures |= samples.halos([view.focus])
        if view.focus not in tagged:
            samples.name_focus(placer, view.focus)
    samples.name_all(placer, but={view.focus, *tagged})
    return figures | placer.figures


def _arrow(plane: Form, samples: Samples, placer: Placer) -> Figures:
    plot = samples.plot
    if ends := normal(plot, plane):
        placer.avoid_line(*ends)
        for run in [] if plot.solid else inner_edges(clip(corners(plot.box), [plane]), plot.box):
            placer.avoid_line((run[0][0], run[0][1]), (run[-1][0], run[-1][1]))
        placer.beside("normal name", class_symbol(0), ends[1], 14, 0, needed=False)
    color, opacity = plot.brush.color(0), float(any(plane))
    return {"normal": Normal(form=plane, plot=plot, color=color, opacity=opacity, layer=samples.highlights)}


def class_legend(plot: Plot, data: Dataset, box: Bounds) -> Figures:
    count = int(classes_of(data).max()) + 1
    names = [class_symbol(index) for index in range(count)]
    numbered = tuple(str(index + 1) for index in range(count))
    for index, name in enumerate(data.class_names):
        if data.class_names != numbered:
            names[index] += prose(" " + shortened(name, max(48 // count, 8)))
    left = box[0] + (0 if plot.dimensions != 2 else plot.brush.width(plot.projection.names[1], 32))
    return legend(plot.brush, names, (min(left, box[0] + 380) + 10, box[2]), box[1] - 26)


def _forms(plot: Plot, weights: Floats) -> tuple[Form, ...]:
    """With two classes, the first wins where d(x) beats zero."""
    return tuple(map(plot.form, [weights, 0 * weights] if weights.ndim == 1 else weights))


def _regions(plot: Plot, weights: Floats, alone: int | None) -> Figures:
    forms, ink = _forms(plot, weights), plot.brush.color("ink")
    if len(forms) > MOST_REGIONS:
        return {}
    tints = tuple(map(plot.brush.color, range(len(forms))))
    # Equal weights have no regions. Those of the next weights then fade in, where they would otherwise jump.
    opacity = float(len(set(forms)) > 1)
    if isinstance(plot, Cube) and weights.ndim > 1:
        return {
            f"solid {index}": Solid(
                forms=forms,
                index=index,
                plot=plot,
                color=tint,
                opacity=opacity * (0.5 if alone is None else 1),
            )
            for index, tint in enumerate(tints)
            if alone in (None, index)
        }
    width = 4.0 if plot.labelled else 2.5
    figures: Figures = {
        "regions": Regions(forms=forms, plot=plot, tints=tints, color=ink, width=width, opacity=opacity)
    }
    if isinstance(plot, Cube):
        figures["sheet"] = Sheet(
            form=forms[0], plot=plot, color=ink, fill=0.16, width=3, opacity=opacity * 0.9
        )
    return figures


def _dimmed_outside(figures: Figures, weights: Floats, region: int, points: Floats) -> Figures:
    """A sample in front of a region, or behind it, must not seem to be in it."""
    scores = points @ weights.T[:-1] + weights.T[-1]
    keys = [f"sample {sample}" for sample in np.flatnonzero(scores[:, region] < scores.max(axis=1))]
    return {key: replace(figures[key], opacity=0.4) for key in keys if key in figures}


def _ghost(plot: Plot, weights: Floats | None) -> Figures:
    if weights is None:
        return {}
    forms, color = _forms(plot, weights), plot.brush.color("muted")
    ghost: Figure = Regions(forms=forms, plot=plot, color=color, tints=(), strength=0, width=2.5)
    if isinstance(plot, Cube):
        ghost = Sheet(form=forms[0], plot=plot, color=color, fill=0, width=2)
    return {f"ghost {forms}": replace(ghost, opacity=0.7, share=(0, 0.2), layer=BOUNDARY - 1)}


def _note(plot: Plot, weights: Floats, region: int | None) -> Text | None:
    """Why no boundary can be seen, if none can."""
    forms, words = np.array(_forms(plot, weights)), plot.brush.words
    if not np.ptp(forms, axis=0).any():
        return words("stage.no_boundary" if weights.ndim == 1 else "stage.all_tied")
    square = corners((-1, -1, 1, 1))
    extremes = [(*corner, z) for corner in square for z in (-1, 1)] if plot.solid else corners(plot.box)
    scores = np.array(extremes) @ forms[:, :-1].T + forms[:, -1]
    winners = np.flatnonzero((scores == scores.max(axis=1, keepdims=True)).all(axis=0)).tolist()
    if len(winners) == 1:
        return words("stage.outside", side=class_symbol(winners[0]))
    if (
        isinstance(plot, Cube)
        and weights.ndim > 1
        and region is not None
        and not block(_forms(plot, weights), region)
    ):
        return words("stage.nowhere", side=class_symbol(region))
    return words("stage.undecided") if winners else None
