"""Which clusters of several runs are the same ones, so that they can look the same."""

from collections.abc import Sequence

import numpy as np

from patrec.core.dataset import Floats, Ints

_MOST = 200  # later clusters keep their own numbers
_SAME, _LATEST = 10, 0.25  # what counts beside the best overlap: the very same members, and the run before


def matched(partitions: Sequence[Ints], counts: Sequence[int]) -> list[tuple[int, ...]]:
    """For each run, the style of each cluster.

    The run with the fewest clusters keeps its own. When a cluster splits, its larger part inherits its style.
    """
    from scipy.optimize import linear_sum_assignment

    styles: dict[int, Ints] = {}
    for run in sorted(range(len(counts)), key=counts.__getitem__):
        count = min(counts[run], _MOST)
        likeness = latest = np.zeros((count, count))
        for other, known in styles.items():
            latest = np.zeros((count, count))
            latest[:, known] = _overlaps(partitions[run], count, partitions[other], len(known))
            likeness = np.maximum(likeness, latest + _SAME * (latest == 1))
        worth = likeness + _LATEST * latest + 1e-9 * np.eye(count)
        styles[run] = linear_sum_assignment(worth, maximize=True)[1]
    return [tuple(styles[run].tolist()) for run in range(len(counts))]


def _overlaps(a: Ints, rows: int, b: Ints, columns: int) -> Floats:
    """For each pair of clusters, the share of their samples that are in both."""
    pairs = np.minimum(a, rows).astype(np.int64) * (columns + 1) + np.minimum(b, columns)
    both = np.bincount(pairs, minlength=(rows + 1) * (columns + 1)).reshape(rows + 1, -1)
    either = both.sum(axis=1, keepdims=True) + both.sum(axis=0) - both
    return np.asarray(both / np.maximum(either, 1))[:rows, :columns]
