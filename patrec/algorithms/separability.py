"""Whether any weights classify every sample correctly: a linear program.

Each sample and rival class give one constraint, wᵀa > 0. By Gordan's theorem there is no solution just if
some weighted average of the constraints is zero, which the simplex method decides in integers. Those grow
long with many unknowns, so a guess in floats comes first, and counts if it stands an exact check. Only the
constraints that the current weights break are taken in, so a million samples cost a few scans. The last
class's weights are held at zero, which loses no solution and makes two classes the same problem as many.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice
from math import inf, prod

import numpy as np

from patrec.algorithms.augmented import Augmented, Weights
from patrec.core.exact import Integers, integers

_FEW_UNKNOWNS = 32  # up to here, the answer is always found
_MOST_WORK = 1e10  # beyond, the simplex method gives up after about so many products of two words
_FINE = 2**60  # a float times this keeps its digits as an integer
_whole = np.frompyfunc(int, 1, 1)


def is_separable(samples: Augmented) -> bool | None:
    """True and False are both proved exactly. None is for not known."""
    constraints = _Constraints(samples)
    if prod(constraints.shape) <= _FEW_UNKNOWNS:
        return _solve(constraints, (), inf)
    tightest = _guess(constraints)
    if tightest is None:
        return True
    if _surround_zero(np.array(tightest) * constraints.scale, constraints.one):
        return False
    return _solve(constraints, tightest, _MOST_WORK)


class _Constraints:
    """Each is a row for each class, with the first sample as origin, so that floats lose no digits to it."""

    def __init__(self, samples: Augmented) -> None:
        self._samples, self._unit = samples, 10**samples.places
        self.shape = int(samples.classes.max()), len(samples.columns)
        points = samples.columns * samples.columns[-1]
        self._origin = np.append(integers(points[:-1, 0], samples.places), 0)
        low, high = (integers(ends, samples.places) for ends in (points.min(axis=1), points.max(axis=1)))
        spread = np.where(high > low, high - low, self._unit)
        self.one = 1 << int(spread.max()).bit_length()
        self.scale = self.one // spread  # brings each feature's spread near to `one`

    def broken(self, unknowns: Integers) -> Iterator[Integers]:
        """The constraints that these weights break: block by block, and the worst of each block first."""
        samples, moved = self._samples, unknowns * self._unit
        moved[:, -1] -= unknowns @ self._origin
        weights: Weights = moved.tolist() + ([] if samples.negated else [[0] * self.shape[1]])
        for first, margins, doubt in samples.margins(weights):
            suspects = np.flatnonzero(margins <= doubt)
            for sample in (first + suspects[margins[suspects].argsort()]).tolist():
                if (rival := samples.rival(weights, sample)) is not None:
                    x = np.array(samples.exact(sample), dtype=object)
                    x -= x[-1] // self._unit * self._origin
                    constraint = np.zeros((len(unknowns) + 1, len(x)), dtype=object)
                    if samples.negated:
                        constraint[0] = x
                    else:
                        constraint[samples.classes[sample]], constraint[rival] = x, -x
                    yield constraint[:-1]


def _solve(constraints: _Constraints, likely: Sequence[Integers], work: float) -> bool | None:
    """The simplex method's first phase looks for the average, and its prices are the next weights to try.

    The tableau is the basis's inverse above the prices, all times the basis's determinant.
    """
    size = prod(constraints.shape) + 1
    tableau = np.vstack([np.eye(size, dtype=int), np.ones(size, dtype=int)]).astype(object)
    determinant = 1
    while tableau[-1, 0]:  # the distance still to go
        weights = -tableau[-1, 1:].reshape(constraints.shape)
        first = [each for each in likely if (each * weights).sum() <= 0]
        constraint = next(chain(first, constraints.broken(weights)), None)
        if constraint is None:
            return True
        if (work := work - (size * (determinant.bit_length() // 30 + 10)) ** 2) < 0:
            return None
        column = tableau[:, 0] + tableau[:, 1:] @ constraint.ravel()
        leaving = [row for row in range(size) if column[row] > 0]
        for place in range(size):  # the lexicographic rule, which cannot cycle
            ratios = [Fraction(tableau[row, place], column[row]) for row in leaving]
            least = min(ratios)
            leaving = [row for row, ratio in zip(leaving, ratios, strict=True) if ratio == least]
            if len(leaving) == 1:
                break
        pivot, kept = column[leaving[0]], tableau[leaving[0]]
        tableau = (tableau * pivot - np.outer(column, kept)) // determinant
        tableau[leaving[0]], determinant = kept, pivot
    return False


def _guess(constraints: _Constraints) -> list[Integers] | None:
    """The constraints whose average is nearest to zero, or None if that average, as weights, breaks none."""
    from scipy.optimize import nnls

    size, weights, last = prod(constraints.shape), np.zeros(constraints.shape, dtype=object), inf
    kept: list[Integers] = []
    while broken := list(islice(constraints.broken(weights), 2 * size)):
        kept += broken
        columns = (np.array(kept) * constraints.scale / constraints.one).astype(float).reshape(-1, size).T
        shares, distance = nnls(np.insert(columns, 0, 1, axis=0), np.eye(1, size + 1)[0], maxiter=100 * size)
        kept = [each for each, share in zip(kept, shares, strict=True) if share > 1e-12]
        if not 1e-12 < distance < last:  # zero, or as near as floats come
            return kept
        average, last = (columns @ shares).reshape(constraints.shape), distance
        weights = _whole(average / distance * _FINE) * constraints.scale
    return None


def _surround_zero(chosen: Integers, one: int) -> bool:
    """Whether the shares with which these constraints average to zero are provably all positive.

    The shares solve Bλ = e₁. With R near to B's inverse, λ differs from R's first column by no more than
    the distance from RB to the identity allows, and that is worked out in integers.
    """
    chosen = chosen[:, chosen.any(axis=(0, 2))]
    if not chosen.sum(axis=1).any():  # the last class's equations follow from the others'
        chosen = chosen[:, :-1]
    rows = chosen.reshape(len(chosen), -1).T
    system = np.vstack([np.full(len(chosen), one, dtype=object), rows[rows.any(axis=1)]])
    if len(system) != len(chosen):
        return False
    inverse, identity = _whole(np.linalg.pinv((system / one).astype(float)) * _FINE), one * _FINE
    product = np.column_stack([inverse[:, used] @ each[used] for each in system.T for used in [each != 0]])
    product[np.diag_indices(len(system))] -= identity
    error, shares = np.abs(product).sum(axis=1).max(), inverse[:, 0]
    return bool(error < identity and shares.min() * (identity - error) > error * np.abs(shares).max())
