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
    Polygon,
    RegularPolygon,
    Star,
    VMobject,
)

from patrec.engine.shapes import Curves, Outline

UNIT = 16  # the radius at which symbols are traced


def _traced(*parts: VMobject) -> Outline:
    points = np.vstack([part.points for part in parts])[:, :2] * (UNIT, -UNIT)
    return Curves(points.astype(np.float32).tobytes())


def _cornered(*corners: tuple[float, float]) -> Outline:
    return _traced(Polygon(*((x, y, 0) for x, y in corners)))


_ARM = [0.42 + 1.25j, 0.42 + 0.42j, 1.25 + 0.42j]  # a quarter of a plus sign

CIRCLE = _traced(Circle(1, num_components=5))
SYMBOLS = (
    CIRCLE,
    _traced(RegularPolygon(4, radius=1.25, start_angle=PI / 4)),
    _traced(RegularPolygon(3, radius=1.4)),
    _traced(RegularPolygon(4, radius=1.3)),
    _traced(Star(5, outer_radius=1.45, inner_radius=0.68)),
    _traced(RegularPolygon(3, radius=1.4, start_angle=-PI / 2)),
    _traced(Star(4, outer_radius=1.5, inner_radius=0.62, start_angle=PI / 4)),
    _cornered(*((z.real, z.imag) for turn in (1, -1j, -1, 1j) for z in (turn * each for each in _ARM))),
    _traced(RegularPolygon(3, radius=1.4, start_angle=0)),
    _cornered((-1, 1.05), (1, 1.05), (0.2, 0), (1, -1.05), (-1, -1.05), (-0.2, 0)),
    _cornered((-1.35, 0.55), (1.35, 0.55), (1.35, -0.55), (-1.35, -0.55)),
    _traced(RegularPolygon(3, radius=1.4, start_angle=PI)),
    _traced(Star(3, outer_radius=1.55, inner_radius=0.42, start_angle=-PI / 2)),
    _cornered((-0.55, 1.35), (0.55, 1.35), (0.55, -1.35), (-0.55, -1.35)),
    _cornered((-1.05, 1), (0, 0.2), (1.05, 1), (1.05, -1), (0, -0.2), (-1.05, -1)),
)
"""Classes differ in shape as well as colour."""

STYLES = 7 * len(SYMBOLS)  # pairs of colour and shape

SIGHT = _traced(Circle(1, num_components=5), *(Line(way, 1.4 * way) for way in (UP, RIGHT, DOWN, LEFT)))
"""A centre: hollow, so that it never hides a sample."""

_tip = ArrowTriangleFilledTip(length=1, width=0.9)
TIP = [complex(x, y) for x, y, _ in _tip.tip_point - _tip.get_vertices()]
"""The corners of an arrow's tip, back from its point.

Manim takes 2 ms to make an Arrow, too long for each frame.
"""


def symbol(index: int) -> Outline:
    """When the colours come round again, each has another shape."""
    return SYMBOLS[sum(divmod(max(index, 0) % STYLES, len(SYMBOLS))) % len(SYMBOLS)]
