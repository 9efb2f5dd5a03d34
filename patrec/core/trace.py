"""A whole run: its input, its events and its result."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from patrec.core.dataset import Dataset, Floats, Ints
from patrec.core.events import Event, Stop


@dataclass(frozen=True, eq=False)
class Clustering:
    centers: Floats
    labels: Ints
    sse: float  # the criterion J: the sum of squared errors about the cluster means
    iterations: int  # 1 for the methods that do not iterate


@dataclass(frozen=True, eq=False)
class Classifier:
    weights: Floats  # a vector for two classes, else a row for each class; the bias is last
    passes: int
    updates: int
    converged: bool
    separable: bool  # whether any solution exists
    errors: int  # how many samples the final weights do not classify correctly
    scores: Floats  # for each of the first DETAIL samples: (d(x),), not negated, or (d₁, …, d_c)


Result = TypeVar("Result", Clustering, Classifier)
Kind = TypeVar("Kind", bound=Event)


@dataclass(frozen=True, eq=False)
class Trace(Generic[Result]):
    """`params` are resolved, in plain numbers and lists, so that they alone reproduce the run.

    threshold: threshold, first. maxmin: theta, first. kmeans: centers, init ("given" or how they were
    chosen), seed. perceptron and multiclass: weights, rate, max_passes.
    """

    algorithm: str
    params: Mapping[str, Any]
    data: Dataset
    events: tuple[Event, ...]
    result: Result

    def of(self, kind: type[Kind]) -> list[Kind]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def stop(self) -> Stop:
        return self.of(Stop)[0]
