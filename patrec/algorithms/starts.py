"""The ways to choose k-means' initial centres. Each gives distinct samples."""

from collections.abc import Callable
from random import Random

import numpy as np

from patrec.core.dataset import Floats
from patrec.core.errors import InputError
from patrec.core.space import Space

Choice = Callable[[Space, list[int], Floats, Random], int]
"""Picks the next centre, given those so far and each sample's distance to the nearest of them."""


def _draw(weights: Floats, random: Random) -> int:
    # Of Python's and NumPy's generators, only random() promises the same stream in every release.
    total = np.cumsum(weights)
    return int(np.searchsorted(total, random.random() * total[-1], side="right"))


STARTS: dict[str, Choice] = {
    "first": lambda space, centers, distances, random: int(np.argmax(distances > 0)),
    "maxmin": lambda space, centers, distances, random: int(space.farthest(distances, centers)[0][0]),
    "kmeans++": lambda space, centers, distances, random: _draw(distances**2, random),
    "random": lambda space, centers, distances, random: _draw(np.sign(distances), random),
}
SEEDED = ("kmeans++", "random")


def initial_centers(space: Space, k: int, init: str, seed: int | None) -> Floats:
    points, random = space.points, Random(seed)
    centers = [int(random.random() * len(points)) if init in SEEDED else 0]
    distances = np.full(len(points), np.inf)
    while len(centers) < k:
        distances = np.minimum(distances, space.rough_distances(centers[-1]))
        if not distances.any():
            there = (
                "is only 1 distinct sample"
                if len(centers) == 1
                else f"are only {len(centers)} distinct samples"
            )
            raise InputError(f"-k {k} asks for {k} clusters, but there {there}.")
        centers.append(STARTS[init](space, centers, distances, random))
    return points[centers]
