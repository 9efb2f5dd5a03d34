"""What the two perceptrons draw on their plots: classes, decision regions and boundaries."""

from dataclasses import replace

import numpy as np

from patrec.core.dataset import Dataset, Floats
from patrec.engine.shapes import Bounds
from patrec.locales.text import Text, prose
from patrec.stage.cube import Cube
from patrec.stage.figures import BOUNDARY, Figure, Figures
from patrec.stage.geometry import Form, corners
from patrec.stage.legend import legend
from patrec.stage.plot import Plot
from patrec.stage.regions import MOST_REGIONS, Normal, Regions, Sheet, Solid, normal
from patrec.stage.samples import FEW, Samples
from patrec.story.sight import shortened
from patrec.story.training import TrainingView, class_symbol, classes_of


def classified(view: TrainingView, samples: Samples, data: Dataset) -> Figures:
    """The samples in their classes' colours, among the regions that the weights give."""
    if not view.shown:
        return {}
    plot, placer = samples.plot, samples.placer()
    weights = view.weights if plot.projection.features else None
    plane = plot.form(weights) if weights is not None and weights.ndim == 1 else None
    figures = dict(samples.figures(classes_of(data), plane))
    if weights is not None and (weights.ndim == 1 or len(weights) <= MOST_REGIONS):
        figures |= _regions(plot, weights, view.region)
        if note := _note(plot, weights):
            placer.at_top("note", note, "ink")
    if weights is not None and weights.ndim > 1 and plot.solid and view.region is not None:
        figures |= _dimmed_outside(figures, weights, view.region, samples.points[:FEW])
    if plane and view.ghost is not None:
        figures |= _ghost(plot, view.ghost)
    if plane:
        figures["normal"] = Normal(
            form=plane, plot=plot, color=plot.brush.color(0), layer=BOUNDARY + 1, opacity=float(any(plane))
        )
        if ends := normal(plot, plane):
            placer.avoid_line(*ends)
            placer.beside("normal name", class_symbol(0), ends[1], 14, 0, needed=False)
    tagged = dict(view.tags)
    for sample, tag in tagged.items():
        placer.beside(
            f"tag {sample}",
            tag,
            samples.spot(sample),
            samples.radius + (16 if sample == view.focus else 8),
            "ink",
        )
    if view.focus is not None:
        figures |= samples.halos([view.focus])
        if view.focus not in tagged:
            samples.name_focus(placer, view.focus)
    samples.name_all(placer, but={view.focus, *tagged})
    return figures | placer.figures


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
                opacity=opacity * (0.6 if alone is None else 1),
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


def _ghost(plot: Plot, weights: Floats) -> Figures:
    forms, color = _forms(plot, weights), plot.brush.color("muted")
    ghost: Figure = Regions(forms=forms, plot=plot, color=color, tints=(), strength=0, width=2.5)
    if isinstance(plot, Cube):
        ghost = Sheet(form=forms[0], plot=plot, color=color, fill=0, width=2)
    return {f"ghost {forms}": replace(ghost, opacity=0.7, share=(0, 0.2), layer=BOUNDARY - 1)}


def _note(plot: Plot, weights: Floats) -> Text | None:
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
    return words("stage.undecided") if winners else None
