"""What the three clustering stories share: their view, the measuring of a sample, and their ending."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from patrec.core.dataset import Floats, Ints
from patrec.core.trace import Clustering
from patrec.locales import Words
from patrec.locales.numbers import decimals_apart, indexed, number
from patrec.locales.text import Text, math, prose
from patrec.story.arithmetic import (
    center_name,
    colored,
    distance_row,
    equation,
    point,
    point_row,
    sample_name,
    sum_row,
)
from patrec.story.script import FINAL_HOLD, Changes
from patrec.story.sight import NAMED
from patrec.story.teller import Teller, side_by_side
from patrec.story.timeline import Row, View

Labels = NDArray[np.int16]
_MOST_LINKS, _MOST_LISTED = 4, 6


class Link(NamedTuple):
    """A line from the sample in focus to a centre."""

    center: int
    length: Text
    strong: bool = False


@dataclass(frozen=True, eq=False)
class ClusterView(View):
    FLEETING: ClassVar = (*View.FLEETING, "focus", "links", "flagged", "spokes")

    labels: Labels | None = None  # −1 for a sample in no cluster; None before the samples appear
    centers: Floats | None = None
    focus: int | None = None
    links: tuple[Link, ...] = ()
    flagged: tuple[int, ...] = ()
    spokes: tuple[tuple[int, int], ...] = ()  # samples, each tied to a centre
    reach: float | None = None  # the radius of a disc around each centre
    regions: bool = False
    trails: tuple[Floats, ...] = ()  # the places that the centres have been
    outlined: bool = False
    means: bool = False  # each sample is tied to its cluster's mean


def compact(labels: Ints) -> Labels:
    """A view keeps its own labels, and there may be millions."""
    return labels.astype(np.int16)


class Measurement:
    """A sample's distances to the centres, of which only the shortest few are shown."""

    def __init__(self, sample: int, at: Floats, centers: Floats, distances: Sequence[float], *level: float):
        self.sample, self._at, self._centers, self.distances = sample, at, centers, distances
        ranked = sorted(range(len(distances)), key=distances.__getitem__)
        self.nearest, self.shown = ranked[0], sorted(ranked[: _MOST_LINKS - (len(ranked) > _MOST_LINKS)])
        self.shortest = distances[self.nearest]
        self.runner_up = ranked[1] if len(ranked) > 1 else None
        self.tied = self.runner_up is not None and distances[self.runner_up] == self.shortest
        self.decimals = decimals_apart([*(distances[center] for center in self.shown), *level])

    def length(self, center: int) -> Text:
        return math(number(self.distances[center], self.decimals))

    def picture(self, words: Words, decided: bool) -> Changes:
        links = [Link(c, self.length(c), decided and c == self.nearest) for c in self.shown]
        rows = [
            distance_row(colored("d", c), self._at, self._centers[c], self.distances[c], self.decimals)
            for c in self.shown
        ]
        if hidden := len(self.distances) - len(self.shown):
            rows.append((words("clustering.farther", n=hidden).toned("muted"),))
        return {"focus": self.sample, "links": tuple(links), "work": (*self.unmeasured()["work"], *rows)}

    def unmeasured(self) -> Changes:
        return {"focus": self.sample, "work": (point_row(sample_name(self.sample), self._at),)}


def center_rows(centers: Floats, shown: Sequence[int]) -> tuple[Row, ...]:
    return tuple(point_row(center_name(center), centers[center]) for center in shown)


class ClusteringTeller(Teller[Clustering, ClusterView]):
    view = ClusterView

    def unassigned(self) -> Labels:
        return np.full(len(self.points), -1, np.int16)

    def pose(self) -> None:
        self.open(self.words("clustering.question", n=len(self.points)), labels=self.unassigned())

    @cached_property
    def sizes(self) -> list[int]:
        return [int(size) for size in np.bincount(self.result.labels, minlength=len(self.result.centers))]

    @property
    def clusters(self) -> int:
        """Those that have samples."""
        return sum(map(bool, self.sizes))

    @property
    def cost(self) -> Text:
        return equation("J", self.result.sse, decimals=2)

    def outcome(self) -> tuple[Text, Changes]:
        summary = side_by_side(self.words("clustering.count", clusters=self.clusters), self.cost)
        return summary, {**self.state(self.length), "reach": None, "regions": False, "outlined": True}

    def conclude(self, stopped: Text, lesson: Text) -> None:
        self.chapter("result")
        summary, outcome = self.outcome()
        picture: Changes = {**outcome, "status": summary, "line": None, "graph": None}
        rows = self._summary()
        self.script.say(stopped, hold=2, work=rows, **picture)
        labels, sizes = self.result.labels, np.maximum(self.sizes, 1)
        means = np.column_stack([np.bincount(labels, column, len(sizes)) / sizes for column in self.points.T])
        shares = np.bincount(labels, ((self.points - means[labels]) ** 2).sum(axis=1)).astype(float)
        cost = sum_row(math("J", "focus"), shares, self.result.sse, 2)
        self.script.say(lesson, hold=FINAL_HOLD, work=(*rows, cost), means=not self.script.view.trails)

    @property
    def _named(self) -> bool:
        """Whether the plot names the samples, and each cluster's would fit a row."""
        fitting = 0 < min(self.sizes) <= max(self.sizes) <= _MOST_LISTED and self.points.shape[1] <= 2
        return fitting and len(self.points) <= NAMED

    def _members(self, cluster: int) -> Text:
        if not self._named:
            return math(str(self.sizes[cluster]))
        return math(" ".join(indexed("x", i) for i in np.flatnonzero(self.result.labels == cluster).tolist()))

    def _summary(self) -> tuple[Row, ...]:
        words, sizes = self.words, self.sizes
        listed = range(len(sizes) if len(sizes) <= _MOST_LISTED else _MOST_LISTED - 1)
        heading = (
            prose(" "),
            words("clustering.center").toned("muted"),
            words("clustering.members" if self._named else "clustering.size").toned("muted"),
        )
        rows = [(center_name(c), math(point(self.result.centers[c])), self._members(c)) for c in listed]
        rest = words("clustering.others", clusters=len(sizes) - len(rows)).toned("muted")
        return (heading, *rows, *([(rest,)] if len(rows) < len(sizes) else []))
