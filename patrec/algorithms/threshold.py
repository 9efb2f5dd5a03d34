"""Nearest-neighbour rule clustering (最近邻规则聚类)."""

import numpy as np

from patrec.core import limits
from patrec.core.dataset import Dataset
from patrec.core.events import DETAIL, Join, JoinRun, NewCenter, Stop
from patrec.core.partition import Partition
from patrec.core.space import Space
from patrec.core.trace import Clustering, Run


def threshold(data: Dataset, threshold: float, first: int) -> Run[Clustering]:
    """Each sample joins its nearest centre if that is within the threshold, or else becomes a centre."""
    space, count = Space(data.points), len(data.points)
    centers, labels = [first], np.zeros(count, np.int64)
    yield NewCenter(first)

    sample = 0
    while sample < count:
        if sample >= DETAIL:  # the same rule, for many samples at once
            joined = space.run_within(
                space.rows[sample : first if first >= sample else count], centers, threshold
            )
            if len(joined):
                labels[sample : sample + len(joined)] = joined
                yield JoinRun(sample, sample + len(joined))
                sample += len(joined)
        if sample not in (first, count):
            distances = (
                space.distances(sample, space.exact(centers), threshold) if len(centers) <= DETAIL else ()
            )
            if distances and min(distances) <= threshold:
                labels[sample] = nearest = distances.index(min(distances))
                yield Join(sample, nearest, distances)
            else:
                labels[sample] = len(centers)
                centers.append(sample)
                limits.check_clusters(len(centers), "--threshold")
                yield NewCenter(sample, distances)
        sample += 1
    yield Stop("visited")

    partition = Partition(space, len(centers))
    partition.assign(space.rows, labels)
    return Clustering(data.points[centers], labels, partition.sse(partition.means(space.exact(centers))), 1)
