"""The directions in which points spread most."""

from typing import NamedTuple

import numpy as np

from patrec.core.dataset import Floats


class Principal(NamedTuple):
    mean: Floats
    covariance: Floats  # divided by n
    variances: Floats  # largest first
    components: Floats  # a row for each variance, with its largest entry positive


def principal(points: Floats) -> Principal:
    # From the first sample, so that a constant feature has no variance at all, however large it is.
    shifted = points - points[0]
    mean = shifted.mean(axis=0)
    shifted -= mean
    covariance = shifted.T @ shifted / len(points)
    variances, columns = np.linalg.eigh(covariance)
    order = np.argsort(-variances, kind="stable")
    variances, rows = variances[order], columns.T[order]
    largest = np.abs(rows).round(12).argmax(axis=1)  # of entries that are as large, the first
    signs = np.sign(rows[np.arange(len(rows)), largest])
    noise = variances[0] * len(variances) * np.finfo(float).eps
    return Principal(
        points[0] + mean, covariance, np.where(variances > noise, variances, 0), rows * signs[:, None] + 0.0
    )
