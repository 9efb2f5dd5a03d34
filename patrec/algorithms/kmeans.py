"""k-means (K-均值聚类)."""

from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from patrec.core.dataset import Dataset
from patrec.core.events import Assign, MoveCenters, Stop, detailed
from patrec.core.exact import Exact
from patrec.core.partition import Partition
from patrec.core.space import Space
from patrec.core.trace import Clustering, Run


def kmeans(data: Dataset, centers: ArrayLike) -> Run[Clustering]:
    """Assign each sample to its nearest centre and move each centre to its mean, until none moves.

    It always ends: in exact arithmetic every move lowers J, so no partition comes twice.
    """
    space, old = Space(data.points), Exact.of(centers)
    partition = Partition(space, len(old.top))
    # How much nearer each sample is to its centre than to any other, at least.
    leads = np.zeros(len(data.points))
    for iteration in count():
        unsure = np.flatnonzero(leads <= 0)
        labels, leads[unsure] = space.nearest(unsure, old.floats, old)
        changed = partition.assign(unsure, labels)
        distances = space.distance_table(space.rows[: detailed(old.top.size, iteration)], old)
        yield Assign(iteration, changed, partition.labels[changed], partition.sse(old), distances)

        new = partition.means(old)
        steps, sse = (new - old).squared_norms(), partition.sse(new)
        moved = tuple(np.flatnonzero(steps.top).tolist())
        yield MoveCenters(
            iteration, old.floats, new.floats, partition.sums.floats, partition.sizes, moved, sse
        )
        if not moved:
            break
        lengths = np.sqrt(steps.floats) * 1.000001  # rounded up
        leads -= (lengths + lengths.max())[partition.labels]  # by the triangle inequality
        old = new
    yield Stop("converged")
    return Clustering(new.floats, partition.labels, sse, iteration + 1)
