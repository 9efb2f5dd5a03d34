"""Round steps, for an axis's ticks and a sweep's values."""

from math import floor, log10


def round_step(rough: float) -> tuple[int, int]:
    """The digit and the power of ten of the least round step that is at least this long."""
    power = floor(log10(rough))
    return next(digit for digit in (1, 2, 5, 10) if digit * 10.0**power >= rough), power
