"""Every sample's score along one line, with the wrong ones marked. It is true in any number of features."""

from dataclasses import dataclass, replace

import numpy as np

from patrec.core.dataset import Floats, Ints
from patrec.engine.shapes import Bounds, Shape
from patrec.locales.numbers import indexed
from patrec.locales.text import EMPTY, Text, math
from patrec.stage.brush import CENTER, LEFT, RIGHT, SMALL, Brush
from patrec.stage.figures import BOUNDARY, LINKS, TINT, Figures, Mark, polygon, stroke
from patrec.stage.geometry import corners
from patrec.stage.plot import spaced, ticks
from patrec.stage.samples import FEW, marks, radius_for
from patrec.stage.symbols import CIRCLE

# Their multiples spread evenly: over the samples, and over a lane, where marks then seldom cover each other.
_GOLDEN, _SILVER = 0.618034, 0.414214
_MOST_DRAWN = 2_000
_IN_LANES = 6  # up to so many samples, each has a lane of its own


@dataclass(frozen=True, kw_only=True)
class Alarm(Mark):
    """A ring that is there on just those frames on which its sample is not past zero."""

    zero: float

    def shapes(self) -> list[Shape]:
        return super().shapes() if self.at[0] <= self.zero else []


def score_strip(
    brush: Brush,
    title: Text,
    scores: Floats,
    classes: Ints,
    box: Bounds,
    focus: int | None = None,
    reach: float = 0,
    symbol: str = "",
    reading: Text = EMPTY,
) -> Figures:
    """A sample is right if its score is above 0. The line holds ±`reach`, and `symbol` names the samples.

    `reading` stands beside the sample in focus, and travels there from the working.
    """
    left, top, right, bottom = box
    count, zero, reach = len(scores), (left + right) / 2, max(reach, float(np.abs(scores).max())) or 1
    high, low, scale = top + 38, bottom - 34, (right - zero - 70) / reach
    wrong = int((scores <= 0).sum())
    if count > _MOST_DRAWN:
        drawn = (np.arange(_MOST_DRAWN) * _GOLDEN % 1 * count).astype(int)
        if focus is not None:
            drawn = np.append(drawn, focus)
        scores, classes, title = (
            scores[drawn],
            classes[drawn],
            title + brush.words("stage.drawn", n=_MOST_DRAWN),
        )
    heights = (classes + 0.2 + 0.6 * (np.arange(len(scores)) * _SILVER % 1)) / (classes.max() + 1)
    if count <= _IN_LANES:
        heights = (np.arange(count) + 0.65) / (count + 0.3)
    spots = np.column_stack([zero + scores * scale, high + heights * (low - high)])
    radius = min(radius_for(min(count, _MOST_DRAWN), right - left), 9)
    figures = {
        key: replace(figure, origin=key.replace("score", "sample") if count <= FEW else "")
        for key, figure in marks(
            brush, "score", spots[:_MOST_DRAWN], classes[:_MOST_DRAWN], radius, staggered=False
        ).items()
    }
    tally = brush.words("stage.wrong_count" if wrong else "stage.all_right", n=wrong)
    figures["scores"] = brush.label(title, (left, top + 14), 30, "muted", room=0.7 * (right - left))
    figures["scores wrong"] = brush.label(
        tally, (right, top + 14), 30, "bad" if wrong else "good", RIGHT, when="late"
    )
    figures["zero"] = stroke((zero, high), (zero, low), color=brush.color("ink"), width=4, layer=BOUNDARY)
    for start, end, tone in ((left, zero, "bad"), (zero, right, "good")):
        side = corners((start, high, end, low))
        figures[f"side {tone}"] = polygon(side, color=brush.color(tone), opacity=0.13, layer=TINT)
    numbers = [
        (f"score at {value}", brush.label(text, (zero + value * scale, low + 20), SMALL, "muted", CENTER))
        for value, text in sorted(ticks(-reach, reach, 9), key=lambda tick: abs(tick[0]))
    ]
    figures |= {key: replace(label, when="move") for key, label in spaced(numbers).items()}
    names, bad = [], brush.color("bad")
    for sample, (x, y) in enumerate(spots.tolist() if count <= FEW else ()):
        figures[f"score alarm {sample}"] = Alarm(
            form=CIRCLE, at=(x, y), radius=radius + 5, color=bad, fill=0, width=3, zero=zero, when="move"
        )
        if symbol and count <= _IN_LANES:
            name = math(indexed(symbol, sample), "focus" if sample == focus else "muted")
            names.append((f"score name {sample}", brush.label(name, (x + 24, y - 4), SMALL, when="move")))
    if focus is not None:
        x, y = spots[-1 if count > _MOST_DRAWN else focus].tolist()
        color = brush.color("focus")
        figures[f"score halo {focus}"] = Mark(
            form=CIRCLE, at=(x, y), radius=radius + 9, color=color, fill=0.22, width=3, layer=LINKS + 25
        )
        if reading:
            at, align = ((x - 28, y), RIGHT) if x > left + (right - left) / 4 else ((x + 28, y), LEFT)
            label = brush.label(reading, at, 30, "ink", align)
            names.insert(0, ("score reading", replace(label, receives=True)))
    return figures | spaced(names, 0)
