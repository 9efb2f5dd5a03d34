"""k-means (K-均值聚类)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Annotated, Any, Literal, Self

import numpy as np

from patrec.algorithms.clustering import Assign, Centers, Clustering, Partition
from patrec.algorithms.examples import TWENTY_SAMPLES
from patrec.algorithms.starts import SEEDED, initial_centers
from patrec.core import limits
from patrec.core.algorithm import Run, algorithm
from patrec.core.dataset import Ints
from patrec.core.errors import InputError
from patrec.core.events import Among, Axes, Count, Event, Magnitude, Stop
from patrec.core.exact import Exact
from patrec.core.options import Matrix, option
from patrec.core.scaling import Scaled
from patrec.core.space import Space
from patrec.core.trace import Params


class KMeansParams(Params):
    k: int = option("the number of clusters", "N", default=0, symbol="k", ge=1, le=limits.CLUSTERS)
    centers: Matrix = option("the initial centres", '"0,0;1,1"', default=[], start=True)
    init: Literal["first", "maxmin", "kmeans++", "random", "given"] | None = option(
        "how the initial centres are chosen", start=True
    )
    seed: int | None = option("the seed of kmeans++ and random", "N", start=True, ge=0, le=2**53)

    @classmethod
    def beside(cls, given: Mapping[str, Sequence[Any]], example: Mapping[str, Any]) -> Mapping[str, Any]:
        inits = set(given.get("init", ()))
        if "centers" in given and inits - {"given"}:
            raise InputError("--centers and --init both choose the initial centres. Give only one of them.")
        if "seed" in given and not inits & set(SEEDED):
            raise InputError("--seed applies only with --init kmeans++ or --init random.")
        # Another way of choosing centres replaces the example's, and keeps only their number.
        chosen = example and "centers" not in given and (inits or "k" in given)
        return {"k": len(example["centers"])} if chosen else example

    def resolved(self, data: Scaled) -> Self:
        init, features = self.init or ("given" if self.centers else "first"), data.points.shape[1]
        seed = (self.seed or 0) if init in SEEDED else None
        if not self.centers and (init == "given" or not self.k):
            raise InputError(
                'kmeans needs the number of clusters, -k N, or its centres, --centers "0,0;1,1".'
            )
        centers = np.array(self.centers or initial_centers(Space(data), self.k, init, seed))
        if features == 1 and len(centers) == 1:  # on a line, "1,5" can only mean two centres
            centers = centers.T
        if centers.shape[1] != features:
            raise InputError(
                f"--centers takes a row of {features} for each centre, one number for each feature, "
                f"with ';' between rows, not rows of {centers.shape[1]}."
            )
        limits.check(len(centers), limits.CLUSTERS, "centres in --centers")
        if self.k not in (0, len(centers)):
            raise InputError(f"-k is {self.k}, but --centers gives {len(centers)}. Leave out -k.")
        return replace(self, k=len(centers), centers=centers.tolist(), init=init, seed=seed)

    def choices(self) -> dict[str, Any]:
        return dict(self) | {"init" if self.init == "given" else "centers": None}

    def sizes(self) -> dict[str, tuple[int, ...]]:
        return {"clusters": (self.k,)}


class MoveCenters(Event):
    """Each centre goes to the mean of its samples, `sums / sizes`. That of an empty cluster stays."""

    iteration: Count
    before: Centers
    after: Centers
    sums: Centers
    sizes: Annotated[Ints, Axes("clusters")]
    moved: Annotated[tuple[int, ...], Axes("some clusters"), Among("clusters")]
    sse: Magnitude


@algorithm(TWENTY_SAMPLES, centers=[[0, 0], [1, 1]])
def kmeans(data: Scaled, params: KMeansParams) -> Run[Assign | MoveCenters | Stop, Clustering]:
    """Assign each sample to its nearest centre and move each centre to its mean, until none moves.

    It always ends: in exact arithmetic every move lowers J, so no partition comes twice.
    """
    clusters, centers, scaling = Partition(Space(data), params.k), Exact.of(params.centers), data.scaling
    for iteration in count():
        yield clusters.nearest(centers, iteration)
        means = clusters.means(centers)
        moved = tuple(np.flatnonzero((means - centers).top.any(axis=1)).tolist())
        sums, sse = scaling.of_vectors(clusters.sums(scaling.offsets)), clusters.sse(means)
        yield MoveCenters(iteration, scaling.of(centers), scaling.of(means), sums, clusters.sizes, moved, sse)
        if not moved:
            break
        centers = means
    yield Stop("converged")
    return Clustering(scaling.of(means), clusters.labels, sse, iteration + 1)
