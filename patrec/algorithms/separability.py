"""Whether any weights classify every sample correctly: a linear program.

Each sample and rival class give one constraint, wᵀa > 0. Both solvers take in only the constraints that
their current weights break, so a million samples cost a few scans. The last class's weights are held at
zero, which loses no solution and makes two classes the same problem as many.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

import numpy as np

from patrec.algorithms.augmented import Augmented, Weights
from patrec.core.errors import PatrecError
from patrec.core.exact import Exact, Integers

EXACT_UNKNOWNS = 32  # beyond this, the exact solver's integers grow too long


def is_separable(samples: Augmented) -> bool:
    shape = int(samples.classes.max()), len(samples.columns)
    solve = _solve_exactly if shape[0] * shape[1] <= EXACT_UNKNOWNS else _solve_in_floats
    return solve(samples, shape)


def _broken(samples: Augmented, unknowns: Integers) -> Iterator[Integers]:
    """The constraints that these weights break: block by block, and the worst of each block first."""
    weights: Weights = unknowns.tolist() + ([] if samples.negated else [[0] * unknowns.shape[1]])
    for first, margins, doubt in samples.margins(weights):
        suspects = np.flatnonzero(margins <= doubt)
        for sample in (first + suspects[margins[suspects].argsort()]).tolist():
            if (rival := samples.rival(weights, sample)) is not None:
                x = np.array(samples.exact(sample), dtype=object)
                constraint = np.zeros((len(unknowns) + 1, len(x)), dtype=object)
                if samples.negated:
                    constraint[0] = x
                else:
                    constraint[samples.classes[sample]], constraint[rival] = x, -x
                yield constraint[:-1].ravel()


def _solve_exactly(samples: Augmented, shape: tuple[int, int]) -> bool:
    """By Gordan's theorem there is no solution just if some weighted average of the constraints is zero.

    The simplex method's first phase looks for that average, and its prices are the next weights to try.
    The tableau is the basis's inverse above the prices, all times the basis's determinant.
    """
    size = shape[0] * shape[1] + 1
    tableau = np.vstack([np.eye(size, dtype=int), np.ones(size, dtype=int)]).astype(object)
    determinant = 1
    while tableau[-1, 0]:  # the distance still to go
        constraint = next(_broken(samples, -tableau[-1, 1:].reshape(shape)), None)
        if constraint is None:
            return True
        column = tableau[:, 0] + tableau[:, 1:] @ constraint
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


def _solve_in_floats(samples: Augmented, shape: tuple[int, int]) -> bool:
    """Seeks the widest margin. A solution is checked exactly, but a "no" is as sure as HiGHS's tolerance."""
    from scipy.optimize import linprog
    from scipy.sparse import csr_array, vstack

    # Standardised features keep the tolerance meaningful at any scale and offset.
    points = samples.columns[:-1] * samples.columns[-1]
    spread = np.where(np.ptp(points, axis=1) > 0, np.ptp(points, axis=1), 1)
    standardise = np.diag(np.append(1 / spread, 1))
    standardise[-1, :-1] = -points.mean(axis=1) / spread
    size, rows, unknowns = shape[0] * shape[1], [], np.zeros(shape)
    taken: set[bytes] = set()
    while broken := list(islice(_broken(samples, Exact.of(unknowns).top), 3 * size)):
        floats = Exact(np.array(broken), 10**samples.places).floats
        if taken.issuperset(keys := [row.tobytes() for row in floats]):
            return False  # the margin is too thin for floats to hold
        taken.update(keys)
        standard = (floats.reshape(-1, *shape) @ standardise).reshape(-1, size)
        rows.append(csr_array(np.column_stack([-standard, np.ones(len(standard))])))
        matrix = vstack(rows)
        found = linprog([0] * size + [-1], matrix, np.zeros(matrix.shape[0]), bounds=(-1, 1))
        if not found.success:
            raise PatrecError(f"Could not tell whether the classes can be separated: {found.message}")
        if found.x[-1] <= 1e-9:
            return False
        unknowns = found.x[:-1].reshape(shape) @ standardise.T
    return True
