"""The outlines that stand for samples and centres."""

from math import cos, sin, tau

from patrec.core.dataset import Floats
from patrec.engine.shapes import Outline, Pen, Spray, polylines, rounded_box
from patrec.stage.geometry import DIRECTIONS

UNIT = 16  # the radius at which symbols are drafted
CIRCLE = rounded_box((-UNIT, -UNIT, UNIT, UNIT), UNIT)


def _star(radii: list[float], first: float = -0.25) -> Outline:
    angles = [tau * (first + k / len(radii)) for k in range(len(radii))]
    points = [(UNIT * r * cos(angle), UNIT * r * sin(angle)) for r, angle in zip(radii, angles, strict=True)]
    return polylines([points], closed=True)


SYMBOLS = (
    CIRCLE,
    _star([1.25] * 4, 0.125),
    _star([1.4] * 3),
    _star([1.3] * 4),
    _star([1.45, 0.68] * 5),
    _star([1.4] * 3, 0.25),
    _star([1.5, 0.62] * 4, 0.125),
)
"""Classes differ in shape as well as colour. Seven shapes and eleven colours make 77 pairs."""


def symbol(index: int) -> Outline:
    return SYMBOLS[max(index, 0) % len(SYMBOLS)]


def spray(points: Floats, index: int, radius: float, opacity: float) -> Spray:
    return Spray(points, symbol(index), radius / UNIT, opacity)


def _sight(pen: Pen) -> None:
    pen.append_path(CIRCLE.path)
    for dx, dy in DIRECTIONS[:: len(DIRECTIONS) // 4]:
        pen.move_to(dx * UNIT, dy * UNIT)
        pen.line_to(dx * UNIT * 1.4, dy * UNIT * 1.4)


SIGHT = Outline(_sight)
"""A centre: hollow, so that it never hides a sample."""
