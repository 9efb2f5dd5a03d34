"""Which coordinates of the data are drawn, and what they are called."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from patrec.core.dataset import Dataset, Floats
from patrec.locales.numbers import indexed
from patrec.locales.text import Text, prose, scalars
from patrec.look import Look
from patrec.story.sight import drawn_features, shortened


@dataclass(frozen=True, eq=False)
class Projection:
    of: Callable[[Floats], Floats]
    names: tuple[Text, ...]
    features: tuple[int, ...] | None  # in the order drawn, if no feature is lost; only then is geometry true


def projection(data: Dataset, look: Look) -> Projection:
    features = drawn_features(data, look)
    if features:
        names = tuple(
            prose(shortened(data.feature_names[i], 28)) if data.feature_names else scalars(indexed("x", i))
            for i in features
        )
        whole = len(features) == data.points.shape[1]
        return Projection(lambda points: points[:, list(features)], names, features if whole else None)
    mean, basis, shares = _principal_components(data)
    names = tuple(
        look.words("stage.component", n=i + 1, share=f"{share:.0%}") for i, share in enumerate(shares)
    )
    return Projection(lambda points: (points - mean) @ basis, names, None)


@lru_cache(maxsize=1)
def _principal_components(data: Dataset) -> tuple[Floats, Floats, Floats]:
    """The mean, the first two directions, and their shares of the variance."""
    mean = data.points.mean(axis=0)
    centered = data.points - mean
    variances, axes = np.linalg.eigh(centered.T @ centered)
    basis = axes[:, :-3:-1]
    basis = basis * np.sign(basis[np.abs(basis).argmax(axis=0), [0, 1]])  # an eigenvector's sign is arbitrary
    return mean, basis, np.maximum(variances[:-3:-1], 0) / (variances.sum() or 1)
