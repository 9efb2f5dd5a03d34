"""The samples that an algorithm runs on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Dataset:
    """One row of `points` for each sample. Each float stands for the shortest decimal that gives it."""

    points: Floats
    classes: Ints | None = None  # an index into `class_names` for each sample
    feature_names: tuple[str, ...] = ()  # empty where the user gave none
    class_names: tuple[str, ...] = ()
    sample_names: tuple[str, ...] = ()


def classes_of(data: Dataset) -> Ints:
    """For the perceptrons, whose data has been checked to have them."""
    assert data.classes is not None
    return data.classes
