"""Samples divided into clusters: exact sums, means and the criterion J."""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from patrec.core.blocks import blocks
from patrec.core.dataset import Ints
from patrec.core.exact import Exact, Integers, summable
from patrec.core.space import Space


def same_partition(labels_a: Ints, labels_b: Ints) -> bool:
    """Whether two labellings group the samples alike, whatever the clusters' numbers."""
    a, b = np.asarray(labels_a), np.asarray(labels_b)
    if a.shape != b.shape:
        return False
    a_to_b, b_to_a = np.zeros(a.max() + 1, np.int64), np.zeros(b.max() + 1, np.int64)
    a_to_b[a], b_to_a[b] = b, a
    return np.array_equal(a_to_b[a], b) and np.array_equal(b_to_a[b], a)


class Partition:
    """Keeps each cluster's exact sum, so that an iteration costs only as much as it changes."""

    def __init__(self, space: Space, clusters: int) -> None:
        self._space = space
        self.labels = np.full(len(space.points), -1)  # in no cluster yet
        self._sums = np.zeros((clusters, space.points.shape[1]), dtype=object)
        self._unit: int = 10**space.places
        self._squares = 0  # of all the samples' coordinates
        self.sizes = np.zeros(clusters, np.int64)

    def assign(self, rows: Ints, labels: Ints) -> Ints:
        """Puts the samples in those clusters, and returns the ones that this moves."""
        differs: NDArray[np.bool_] = self.labels[rows] != labels
        rows, labels = rows[differs], labels[differs]
        for part in blocks(len(rows), self._sums.shape[1]):
            points = summable(self._space.points[rows[part]], self._space.places)
            old = self.labels[rows[part]]
            new = old < 0
            self._squares += int(np.vdot(points[new], points[new]) or 0)
            self._add(points, labels[part], 1)
            self._add(points[~new], old[~new], -1)
        self.labels[rows] = labels
        return rows

    def _add(self, points: Ints | Integers, labels: Ints, sign: int) -> None:
        counts = np.bincount(labels, minlength=len(self.sizes))
        touched = np.flatnonzero(counts)
        totals = np.zeros((len(touched), points.shape[1]), points.dtype)
        np.add.at(totals, np.cumsum(counts > 0)[labels] - 1, points)
        self._sums[touched] += sign * totals.astype(object)
        self.sizes = self.sizes + sign * counts

    @property
    def sums(self) -> Exact:
        return Exact(self._sums.copy(), self._unit)

    def means(self, centers: Exact) -> Exact:
        """An empty cluster keeps its centre."""
        return Exact.stack(
            [
                Exact(self._sums[index], self._unit * size) if size else centers[index]
                for index, size in enumerate(self.sizes.tolist())
            ]
        )

    def sse(self, centers: Exact) -> float:
        """Σ‖x − Z‖², expanded so that it needs only the sums."""
        squares = centers.squared_norms()
        return float(
            Fraction(self._squares, self._unit**2)
            - Fraction(2 * np.vdot(self._sums, centers.top), self._unit * centers.bottom)
            + Fraction(np.vdot(self.sizes.astype(object), squares.top), squares.bottom)
        )
