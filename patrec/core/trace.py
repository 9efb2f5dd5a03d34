"""A whole run: its input, its events and its result."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from patrec.core.dataset import Dataset, Floats, Ints
from patrec.core.events import Event, Record, Stop


@dataclass(frozen=True, eq=False)
class Clustering(Record):
    centers: Floats
    labels: Ints
    sse: float  # the criterion J: the sum of squared errors about the cluster means
    iterations: int  # 1 for the methods that do not iterate


@dataclass(frozen=True, eq=False)
class Classifier(Record):
    weights: Floats  # a vector for two classes, else a row for each class; the bias is last
    passes: int
    updates: int
    converged: bool
    separable: bool  # whether any solution exists
    errors: int  # how many samples the final weights do not classify correctly
    scores: Floats  # for each of the first DETAIL samples: (d(x),), not negated, or (d₁, …, d_c)


Result = TypeVar("Result", Clustering, Classifier)
Kind = TypeVar("Kind", bound=Event)
Run = Generator[Event, None, Result]
"""An algorithm at work: it yields its events, and returns its result."""


@dataclass(frozen=True, eq=False, repr=False)
class Trace[Result: (Clustering, Classifier)]:
    """`params` are resolved, in plain numbers and lists, so that they alone reproduce the run.

    threshold: threshold, first. maxmin: theta, first. kmeans: centers, init ("given" or how they were
    chosen), seed (or None). perceptron and multiclass: weights, rate, max_passes.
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

    def __repr__(self) -> str:
        samples, events = len(self.data.points), len(self.events)
        return f"<Trace of {self.algorithm}: {samples:,} samples, {events:,} events, {self.stop.reason}>"
