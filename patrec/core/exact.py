"""Exact arithmetic on the decimals that the user typed, and the way back to floats.

Floats make every clear decision, with the error bounds below. Whatever they leave in doubt is settled
here, in Python's unbounded integers.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from patrec.core.blocks import BLOCK, blocks
from patrec.core.dataset import Floats, Ints

Integers = NDArray[np.object_]

EPSILON = 2.0**-52
"""Twice the most that a float differs from its decimal, or that one operation errs, relatively."""

_SHORT = 1e15  # no two decimals of 15 digits share a float
_EXACT_POWERS = 22  # 10²² is the last power of ten that a float holds exactly
_DIGITS = Context(prec=20)
_DECIMALS = msgspec.json.Decoder(list[Decimal])


def _short(values: Floats, places: int) -> Floats | None:
    """values × 10^places, if floats can prove that those are whole numbers."""
    if places > _EXACT_POWERS:
        return None
    scaled = np.rint(values * float(10**places))
    proved = (scaled / float(10**places) == values) & (np.abs(scaled) <= _SHORT)
    return scaled if proved.all() else None


def decimal_places(values: Floats) -> int:
    """Enough places to write every one of the values in full."""
    flat, places = values.ravel(), 0
    for part in blocks(flat.size, 1):
        while _short(flat[part], places) is None:
            places += 1
            if places > _EXACT_POWERS:  # no float needs more than 17 digits
                smallest = np.abs(flat).min(where=flat != 0, initial=np.inf)
                return max(17 - math.floor(math.log10(smallest)), 0)
    return places


def integers(values: Floats, places: int) -> Integers:
    """The decimals that the values stand for, times 10^places."""
    if (short := _short(values, places)) is not None:
        return short.astype(np.int64).astype(object)
    # JSON holds each float's shortest decimal, and msgspec writes it several times faster than repr.
    decimals = _DECIMALS.decode(msgspec.json.encode(values.ravel().tolist()))
    shift, scale = Decimal(places), _DIGITS.scaleb
    return np.array([int(scale(each, shift)) for each in decimals], dtype=object).reshape(values.shape)


def summable(block: Floats, places: int) -> Ints | Integers:
    """`integers`, but the machine's own if a block's sum of their squares cannot overflow."""
    short = _short(block, places)
    if short is not None and np.abs(short).max() ** 2 * BLOCK < 2**63:
        return short.astype(np.int64)
    return integers(block, places)


def fraction(value: float) -> Fraction:
    return Fraction(repr(float(value)))


@dataclass(frozen=True, eq=False)
class Exact:
    """An array of rational numbers, `top / bottom`."""

    top: Integers
    bottom: int

    @classmethod
    def of(cls, values: ArrayLike) -> Self:
        floats = np.asarray(values, dtype=np.float64)
        places = decimal_places(floats)
        return cls(integers(floats, places), 10**places)

    @classmethod
    def of_fractions(cls, values: Sequence[Fraction]) -> Self:
        bottom = math.lcm(*(value.denominator for value in values))
        return cls(np.array([int(value * bottom) for value in values], dtype=object), bottom)

    @classmethod
    def stack(cls, rows: Sequence[Exact]) -> Self:
        """The rows over their least common denominator."""
        bottom = math.lcm(*(row.bottom // math.gcd(row.bottom, *row.top) for row in rows))
        return cls(np.stack([row.top * bottom // row.bottom for row in rows]), bottom)

    @cached_property
    def floats(self) -> Floats:
        """Correctly rounded."""
        return np.asarray(self.top / self.bottom, dtype=np.float64)

    def __getitem__(self, index: Any) -> Exact:
        return Exact(self.top[index], self.bottom)

    def __sub__(self, other: Exact) -> Exact:
        bottom = math.lcm(self.bottom, other.bottom)
        return Exact(self.top * (bottom // self.bottom) - other.top * (bottom // other.bottom), bottom)


def quotient(top: int, bottom: int) -> float:
    return top / bottom


def root(top: int, bottom: int) -> float:
    """√(top / bottom), correctly rounded."""
    shift = max(0, 64 + (bottom.bit_length() - top.bit_length()) // 2)
    scaled, remainder = divmod(top << 2 * shift, bottom)
    whole = math.isqrt(scaled)
    inexact = remainder > 0 or whole * whole < scaled
    return (2 * whole + inexact) / (2 << shift)


def evidence(
    tops: Sequence[int], bottom: int, show: Callable[[int, int], float] = quotient, pivot: Fraction | int = 0
) -> tuple[float, ...]:
    """Floats for `show(top / bottom)` that compare with each other, and with the pivot's, as the exact
    values do. Values too close for floats to tell apart are moved apart, away from the pivot."""
    shown = {top: show(top, bottom) for top in tops}
    middle = show(pivot.numerator, pivot.denominator)
    if len({middle, *shown.values()}) <= len(shown):
        split, ordered = pivot * bottom, sorted(shown)
        last = middle
        for top in (top for top in ordered if top > split):
            shown[top] = last = max(shown[top], math.nextafter(last, math.inf))
        last = middle
        for top in (top for top in reversed(ordered) if top < split):
            shown[top] = last = min(shown[top], math.nextafter(last, -math.inf))
    return tuple(shown[top] for top in tops)
