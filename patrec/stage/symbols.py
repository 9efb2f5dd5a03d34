"""The outlines that stand for samples and centres: Manim's shapes, traced once."""

import numpy as np
from manim import (
    DOWN,
    LEFT,
    PI,
    RIGHT,
    UP,
    ArrowTriangleFilledTip,
    Circle,
    Line,
    RegularPolygon,
    Star,
    VMobject,
)

from patrec.engine.shapes import Curves, Outline

UNIT = 16  # the radius at which symbols are traced


def _traced(*parts: VMobject) -> Outline:
    points = np.vstack([part.points for part in parts])[:, :2] * (UNIT, -UNIT)
    return Curves(points.astype(np.float32).tobytes())


CIRCLE = _traced(Circle(1, num_components=5))
SYMBOLS = (
    CIRCLE,
    _traced(RegularPolygon(4, radius=1.25, start_angle=PI / 4)),
    _traced(RegularPolygon(3, radius=1.4)),
    _traced(RegularPolygon(4, radius=1.3)),
    _traced(Star(5, outer_radius=1.45, inner_radius=0.68)),
    _traced(RegularPolygon(3, radius=1.4, start_angle=-PI / 2)),
    _traced(Star(4, outer_radius=1.5, inner_radius=0.62, start_angle=PI / 4)),
)
"""Classes differ in shape as well as colour. Seven shapes and eleven colours make 77 pairs."""

SIGHT = _traced(Circle(1, num_components=5), *(Line(way, 1.4 * way) for way in (UP, RIGHT, DOWN, LEFT)))
"""A centre: hollow, so that it never hides a sample."""

_tip = ArrowTriangleFilledTip(length=1, width=0.9)
TIP = [complex(x, y) for x, y, _ in _tip.tip_point - _tip.get_vertices()]
"""The corners of an arrow's tip, back from its point.

Manim takes 2 ms to make an Arrow, too long for each frame.
"""


def symbol(index: int) -> Outline:
    return SYMBOLS[max(index, 0) % len(SYMBOLS)]
