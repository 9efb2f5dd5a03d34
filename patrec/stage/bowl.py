"""A chart of a sum of squares against one sliding point: a parabola, drawn as far as the point has been."""

from dataclasses import dataclass, replace

import numpy as np

from patrec.engine.shapes import Bounds, Point, Shape
from patrec.locales.numbers import number
from patrec.locales.text import math
from patrec.stage.brush import CENTER, LARGE, Brush
from patrec.stage.figures import MARKS, Figure, Mark, Motion, stroke
from patrec.stage.symbols import CIRCLE


@dataclass(frozen=True, kw_only=True)
class Bowl(Figure):
    """least + weight · t², with a dot and its value at t = `at`. It holds t, so every frame is true."""

    brush: Brush
    box: Bounds
    least: float
    weight: float
    span: Point  # of t, across the box
    seen: Point  # the stretch of t that was drawn before this move
    at: float
    decimals: int
    layer: float = MARKS

    def towards(self, end: Figure) -> Motion | None:
        return Figure.towards(replace(self, seen=end.seen), end) if isinstance(end, Bowl) else None

    def spot(self, t: float) -> Point:
        (left, top, right, bottom), (low, high) = self.box, self.span
        return left + (right - left) * (t - low) / (high - low), bottom - (bottom - top) * (
            t / max(-low, high)
        ) ** 2

    def shapes(self) -> list[Shape]:
        drawn = np.linspace(min(self.seen[0], self.at), max(self.seen[1], self.at), 40).tolist()
        (x, y), ink = self.spot(self.at), self.brush.color("ink")
        value = math(number(self.least + self.weight * self.at**2, self.decimals))
        parts = (
            stroke(*map(self.spot, drawn), color=self.color, width=5, opacity=self.opacity),
            Mark(form=CIRCLE, at=(x, y), radius=11, color=ink, opacity=self.opacity),
            self.brush.label(
                value, (x, y - 44), LARGE, "ink", CENTER, 180, backed=True, opacity=self.opacity
            ),
        )
        return [shape for part in parts for shape in part.shapes()]
