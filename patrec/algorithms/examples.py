"""The samples of the two lab reports' experiments: the default lessons' data."""

import numpy as np

from patrec.core.dataset import Dataset


def _labelled(*classes: list[tuple[float, ...]]) -> Dataset:
    points = np.array([point for members in classes for point in members], dtype=np.float64)
    return Dataset(points, np.repeat(np.arange(len(classes)), [len(members) for members in classes]))


TEN_SAMPLES = Dataset(
    np.array([(0, 0), (3, 8), (2, 2), (1, 1), (5, 3), (4, 8), (6, 3), (5, 4), (6, 4), (7, 5)], dtype=float)
)
TWENTY_SAMPLES = Dataset(
    np.column_stack(
        [
            [0, 1, 0, 1, 2, 1, 2, 3, 6, 7, 8, 6, 7, 8, 9, 7, 8, 9, 8, 9],
            [0, 0, 1, 1, 1, 2, 2, 2, 6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 9, 9],
        ]
    ).astype(float)
)
TWO_CLASSES = _labelled([(1, 0, 1), (0, 1, 1)], [(1, 1, 0), (0, 1, 0)])
FOUR_CLASSES = _labelled(
    [(0.1, 6.8, -3.5), (1.1, 7.1, -4.1)],
    [(7.1, -1.4, 4.5), (4.2, -4.3, 0)],
    [(-3, 0.5, 2.9), (-2.9, 8.7, 2.1)],
    [(-2, -8.9, -4.2), (-8.4, 0.2, -7.7)],
)
