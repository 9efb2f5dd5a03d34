"""Straight slices through the data. Along one, each linear score is a line, in any number of features."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from patrec.core.dataset import Floats, Ints
from patrec.core.events import Record
from patrec.story.sight import Projection

_CANDIDATES = 200  # a slice passes through some of the first samples
_MOST_TRIED, _MOST_MARKED = 8, 12
_REACH = 1.27  # of the samples' range on the plot, which every plot has room for


class Slice(Record):
    ends: Floats  # two points of the data's space
    marks: tuple[tuple[int, float], ...]  # samples that lie on it, each with its share of the way along

    def heights(self, weights: Floats) -> Floats:
        """Each class's score at the two ends."""
        return np.asarray(weights[:, :-1] @ self.ends.T + weights[:, -1:])

    def point(self, share: float) -> Floats:
        return np.asarray(self.ends[0] + share * (self.ends[1] - self.ends[0]))

    def reversed(self) -> Slice:
        return Slice(self.ends[::-1], tuple((sample, 1 - share) for sample, share in self.marks))


class Stretch(NamedTuple):
    winner: int
    start: float
    end: float


def stretches(heights: Sequence[Sequence[float]]) -> list[Stretch]:
    """Where each line is strictly the highest, from 0 to 1."""
    found = []
    for index, (first, last) in enumerate(heights):
        start, end = 0.0, 1.0
        for other in (*heights[:index], *heights[index + 1 :]):
            early, late = first - other[0], last - other[1]
            if early <= 0 and late <= 0:
                break
            if early <= 0:
                start = max(start, early / (early - late))
            elif late <= 0:
                end = min(end, early / (early - late))
        else:
            found += [Stretch(index, start, end)] * (start < end)
    return sorted(found, key=lambda stretch: stretch.start)


class Slicer:
    def __init__(self, projection: Projection, classes: Ints) -> None:
        self._projection, self._classes, self._points = projection, classes, projection.points
        drawn = projection.of(self._points)
        low, high = drawn.min(axis=0), drawn.max(axis=0)
        self._middle, self._half = (low + high) / 2, (high - low) / 2 * _REACH
        firsts = np.unique(classes, return_index=True)[1].tolist()
        self._candidates: list[int] = list(dict.fromkeys([*firsts, *range(min(len(classes), _CANDIDATES))]))

    def facing(self, sample: int, rival: int) -> Slice:
        """Through a sample, and if possible through one of the rival class."""
        others = (other for other in self._candidates if self._apart(sample, other))
        return self.through(
            sample, min(others, key=lambda each: self._classes[each] != rival, default=sample)
        )

    def widest(self, weights: Floats) -> Slice:
        """Through two samples of unlike classes, with as many wide stretches as can be found."""
        pairs = [
            pair
            for pair in combinations(self._candidates[:_MOST_TRIED], 2)
            if self._classes[pair[0]] != self._classes[pair[1]] and self._apart(*pair)
        ]

        def merit(cut: Slice) -> float:
            won = stretches(cut.heights(weights).tolist())
            return (
                sum(min(end - start, 0.2) for _, start, end in won)
                + abs(cut.marks[0][1] - cut.marks[1][1]) / 9
            )

        return max((self.through(*pair) for pair in pairs), key=merit) if pairs else self.through(0, 0)

    def sandwich(self) -> tuple[Slice, tuple[int, int, int]] | None:
        """Three samples in a row, of which the outer two share a class that the middle one is not in."""
        for a, b in combinations(self._candidates[:_MOST_MARKED], 2):
            if self._classes[a] == self._classes[b] and self._apart(a, b):
                shares = dict((cut := self.through(a, b)).marks)
                for between, share in shares.items():
                    if self._classes[between] != self._classes[a] and shares[a] < share < shares[b]:
                        return cut, (a, between, b)
        return None

    def through(self, sample: int, other: int) -> Slice:
        """From edge to edge of the plot. The two samples are its first marks."""
        origin, step = self._points[sample], self._points[other] - self._points[sample]
        if not step.any():
            step = np.eye(len(origin))[0] * (np.abs(origin).max() or 1)
        start, ahead = self._projection.of(np.array([origin, origin + step])) - self._middle
        moving = (ahead != start) & (self._half > 0)
        limits = (np.outer((-1, 1), self._half) - start)[:, moving] / (ahead - start)[moving]
        low, high = (limits.min(axis=0).max(), limits.max(axis=0).min()) if moving.any() else (-0.5, 0.5)
        near = list(dict.fromkeys([sample, other, *self._candidates]))
        offsets = self._points[near] - origin
        along = offsets @ step / (step @ step)
        on_it = (np.abs(offsets - np.outer(along, step)) <= 1e-9 * np.abs(step)).all(axis=1)
        shares = ((along - low) / (high - low)).tolist()
        marks = [(each, share) for each, share, on in zip(near, shares, on_it, strict=True) if on]
        return Slice(origin + np.outer((low, high), step), tuple(marks[:_MOST_MARKED]))

    def _apart(self, sample: int, other: int) -> bool:
        return bool((self._points[sample] != self._points[other]).any())
