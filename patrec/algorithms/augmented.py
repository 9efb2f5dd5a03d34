"""The perceptrons' samples, (x₁, …, xₙ, 1): as integers to decide on, and as floats to search through."""

from collections.abc import Iterator
from functools import lru_cache
from operator import mul

import numpy as np

from patrec.core.dataset import Dataset, Floats, classes_of
from patrec.core.exact import EPSILON, Integers, decimal_places, integers

Vector = list[int]
Weights = list[Vector]
"""One row for two classes, else a row for each class. Scaling them all alike changes no decision."""


def dot(w: Vector, x: Vector) -> int:
    return sum(map(mul, w, x, strict=False))


def plus(w: Vector, c: int, x: Vector) -> Vector:
    return [weight + c * value for weight, value in zip(w, x, strict=True)]


class Augmented:
    """With `negated`, the samples of ω₂ change sign, and one row of weights serves both classes."""

    def __init__(self, data: Dataset, negated: bool) -> None:
        self.classes, self.negated, self.count = classes_of(data), negated, len(data.points)
        self.columns = np.ones((data.points.shape[1] + 1, self.count))
        self.columns[:-1] = data.points.T
        if negated:
            self.columns *= 1 - 2 * self.classes
        self.places = decimal_places(self.columns)
        self._reach = np.maximum(self.columns.max(axis=1), -self.columns.min(axis=1))
        # Integers are slow to make and large to keep, so they are made a page at a time, when needed.
        self._page_size = max(256 // len(self.columns), 1)
        self._page = lru_cache(maxsize=4_096)(self._make_page)

    def _make_page(self, page: int) -> Integers:
        return integers(self.columns[:, page * self._page_size : (page + 1) * self._page_size].T, self.places)

    def exact(self, sample: int) -> Vector:
        """The sample times 10^places."""
        page, row = divmod(sample, self._page_size)
        vector: Vector = self._page(page)[row].tolist()
        return vector

    def rival(self, weights: Weights, sample: int) -> int | None:
        """The other class with the highest score, unless the sample is classified correctly."""
        x, own = self.exact(sample), self.classes.item(sample)
        if self.negated:
            return None if dot(weights[0], x) > 0 else 1 - own
        scores = [dot(row, x) for row in weights]
        rival = max((j for j in range(len(scores)) if j != own), key=scores.__getitem__)
        return None if scores[own] > scores[rival] else rival

    def margins(self, weights: Weights, start: int = 0) -> Iterator[tuple[int, Floats, float]]:
        """By how much each sample is classified correctly, in blocks that grow: the block's first sample,
        the margins in floats, and a bound on their error."""
        largest = max(max(map(abs, row)) for row in weights) or 1
        w = np.array([[weight / largest for weight in row] for row in weights])
        doubt = (w.shape[1] + 3) * EPSILON * 2 * max((np.abs(w) @ self._reach).tolist()) + 1e-220
        size = max(8_192 // w.size, 16)
        while start < self.count:
            scores = w @ self.columns[:, start : start + size]
            if self.negated:
                yield start, scores[0], doubt
            else:
                own = self.classes[start : start + size], np.arange(scores.shape[1])
                margins = scores[own]
                scores[own] = -np.inf
                yield start, margins - scores.max(axis=0), doubt
            start, size = start + size, min(4 * size, 262_144 // len(w))

    def next_suspect(self, weights: Weights, start: int) -> int:
        """The first sample from `start` on that may be misclassified, or else `count`."""
        for first, margins, doubt in self.margins(weights, start):
            suspects = margins <= doubt
            if suspects[index := int(suspects.argmax())]:
                return first + index
        return self.count

    def errors(self, weights: Weights) -> int:
        total = 0
        for first, margins, doubt in self.margins(weights):
            close = (first + np.flatnonzero(np.abs(margins) <= doubt)).tolist()
            total += int((margins < -doubt).sum()) + sum(
                self.rival(weights, each) is not None for each in close
            )
        return total
