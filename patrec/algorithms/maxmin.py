"""Max-min distance clustering (最大最小距离法)."""

from fractions import Fraction

import numpy as np

from patrec.core import limits
from patrec.core.dataset import Dataset
from patrec.core.events import DETAIL, Assign, Farthest, NewCenter, Stop, detailed
from patrec.core.exact import evidence, fraction, root
from patrec.core.partition import Partition
from patrec.core.space import Space
from patrec.core.trace import Clustering, Run


def maxmin(data: Dataset, theta: float, first: int) -> Run[Clustering]:
    """The sample farthest from the centres becomes one, while it is farther than θ·‖Z₁ − Z₂‖."""
    space, centers = Space(data.points), [first]
    rough = np.full(len(data.points), np.inf)
    limit = Fraction(0)  # squared, as is `square`
    while True:
        yield NewCenter(centers[-1])
        rough = np.minimum(rough, space.rough_distances(centers[-1]))
        farthest, square = space.farthest(rough, centers)
        yield _farthest(space, centers, farthest[:2].tolist(), limit)
        if square <= limit:
            break
        if len(centers) == 1:
            limit = fraction(theta) ** 2 * square
        centers.append(int(farthest[0]))
        limits.check_clusters(len(centers), "--theta")

    exact, partition = space.exact(centers), Partition(space, len(centers))
    labels, _ = space.nearest(space.rows, exact.floats)
    partition.assign(space.rows, labels)
    distances = space.distance_table(space.rows[: detailed(exact.top.size)], exact)
    yield Assign(0, space.rows, labels, partition.sse(exact), distances)
    yield Stop("near")
    return Clustering(exact.floats, labels, partition.sse(partition.means(exact)), 1)


def _farthest(space: Space, centers: list[int], tied: list[int], limit: Fraction) -> Farthest:
    nearest, squares = space.squares_to_nearest(np.append(space.rows[:DETAIL], tied[0]), centers)
    *distances, distance = evidence(squares.top.tolist(), squares.bottom, root, limit)
    shown = root(limit.numerator, limit.denominator)
    other = tied[1] if len(tied) > 1 else None
    return Farthest(tied[0], distance, shown, distance > shown, other, np.array(distances), nearest[:-1])
