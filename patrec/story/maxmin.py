"""The story of max-min clustering: the sample farthest from every centre is tried as the next."""

from functools import cached_property

from patrec.core.events import Farthest
from patrec.locales.numbers import decimals_apart, number
from patrec.locales.text import EMPTY, Text, math
from patrec.story.arithmetic import (
    as_typed,
    center_name,
    compared,
    distance_row,
    equals,
    point_row,
    sample_name,
    setting,
)
from patrec.story.clustering import ClusteringTeller, Link, center_rows, compact
from patrec.story.graph import Datum, Graph
from patrec.story.script import Changes, passages, spread
from patrec.story.teller import side_by_side

_MOST_BARS, _MOST_SPOKES = 20, 80


class MaxMinTeller(ClusteringTeller):
    """A step for each centre, and a last one that assigns the samples."""

    setting = "theta"

    @cached_property
    def rounds(self) -> list[Farthest]:
        """Round r looks for a centre when there are r + 1."""
        return self.trace.of(Farthest)

    @property
    def length(self) -> int:
        return len(self.rounds) + 1

    def state(self, step: int) -> Changes:
        if step >= self.length:
            return {"labels": compact(self.result.labels), "centers": self.result.centers}
        labels = self.unassigned()
        founders = [self.trace.params["first"], *(event.sample for event in self.rounds)][:step]
        labels[founders] = range(step)
        return {"labels": labels, "centers": self.result.centers[:step]}

    def write(self) -> None:
        script, words, last = self.script, self.words, len(self.rounds) - 1
        self.pose()
        first = words("maxmin.first", x=sample_name(self.trace.params["first"]), Z=center_name(0))
        work = center_rows(self.result.centers, [0])
        script.say(first, line=0, work=work, **self.state(1))
        self.chapter("centers")
        if last:
            self._second_center()
            ties = [
                r
                for r, event in enumerate(self.rounds)
                if r and event.accepted and event.tied_with is not None
            ]
            worked = {1, last} if self.brief else {1, 2, last, *ties[:1]}
            for passage in passages(last + 1, {0, *worked}):
                if isinstance(passage, range):
                    script.hurry(words("maxmin.hurry"), [self._glimpse(r) for r in spread(passage, 8)])
                elif passage:
                    self._round(passage, ask=passage == min(2, last) and not self.brief)
        else:
            script.remark(words("maxmin.alone", Z=center_name(0)), line=1)
        self.chapter("assign")
        spokes, graph = self._measuring(last)["spokes"], self._graph(last, marked=False)
        script.say(
            words("maxmin.assign"), 1.2, 1.5, line=5, spokes=spokes, graph=graph, **self.state(self.length)
        )
        self.conclude(words("maxmin.found", clusters=self.clusters), words("clustering.cost", J=self.cost))

    def _second_center(self) -> None:
        script, words, event = self.script, self.words, self.rounds[0]
        script.say(words("maxmin.measure", Z=center_name(0)), 1.2, 1.2, **{**self._measuring(0), "line": 1})
        x, picture = sample_name(event.sample), self._candidate(0)
        key = "maxmin.second" if event.tied_with is None else "maxmin.second_tied"
        script.say(words(key, x=x, Z=center_name(1)), **{**picture, "line": 1})
        script.then(hold=1.4, **self.state(2))
        theta, limit = self.trace.params["theta"], self.rounds[1].limit
        factors = f"{as_typed(theta)} × {number(event.distance)}"
        sign = equals([event.distance, limit], 2)
        work = (
            *picture["work"],
            (math(f"θ·‖Z₁ − Z₂‖ {equals([event.distance], 2)} {factors} {sign} {number(limit)}"),),
        )
        graph = self._graph(0, marked=False, limit=limit)
        limited = {**picture, "work": work, "graph": graph, "line": 3, "status": self._status(2)}
        script.say(words("maxmin.limit", theta=setting("θ", theta)), hold=2, **limited)

    def _round(self, index: int, ask: bool) -> None:
        script, words, event = self.script, self.words, self.rounds[index]
        if ask:
            self.ask_whether(words("maxmin.ask", Z=center_name(index)), event.accepted, line=None)
        key = "maxmin.nearest" if index == 1 else "maxmin.drop"
        script.say(words(key, Z=center_name(index)), 1.4, 1.2, **self._measuring(index))
        x, picture = sample_name(event.sample), self._candidate(index)
        other = EMPTY if event.tied_with is None else sample_name(event.tied_with, None)
        script.say(words("maxmin.tied" if other else "maxmin.tallest", x=x, other=other), hold=1.4, **picture)
        test = compared(event.distance, event.limit)
        if event.accepted:
            verdict = words("maxmin.accept", test=test, x=x, Z=center_name(index + 1))
            founded = {**picture, **self.state(index + 2), "line": 4, "status": self._status(index + 2)}
            script.say(verdict, hold=1.4, **founded)
        else:
            script.remark(words("maxmin.reject", test=test), hold=2, **picture)

    def _glimpse(self, index: int) -> Changes:
        founded = {**self.state(index + 2), "status": self._status(index + 2), "line": 4}
        return {**self._measuring(index), **founded, "graph": self._graph(index, marked=True)}

    def _measuring(self, index: int) -> Changes:
        spokes = tuple(enumerate(self.rounds[index].nearest[:_MOST_SPOKES].tolist()))
        return {"spokes": spokes, "graph": self._graph(index, marked=False), "line": 2}

    def _nearest_to_candidate(self, index: int) -> int:
        event = self.rounds[index]
        if event.sample < len(event.nearest):
            return int(event.nearest[event.sample])
        return int(((self.result.centers[: index + 1] - self.points[event.sample]) ** 2).sum(axis=1).argmin())

    def _candidate(self, index: int) -> Changes:
        event, center = self.rounds[index], self._nearest_to_candidate(index)
        at, decimals = self.points[event.sample], decimals_apart([event.distance, event.limit])
        (x,), (Z,) = point_row(sample_name(event.sample), at), *center_rows(self.result.centers, [center])
        ends = [(x + math(",    ") + Z,)] if len(f"{x}{Z}") < 36 else [(x,), (Z,)]
        work = (
            *ends,
            distance_row(math("d", center), at, self.result.centers[center], event.distance, decimals),
        )
        link = Link(center, math(number(event.distance, decimals)), True)
        marked = {"focus": event.sample, "links": (link,), "graph": self._graph(index, marked=True)}
        return {**self._measuring(index), **marked, "work": work, "line": 3}

    def _graph(self, index: int, marked: bool, limit: float | None = None) -> Graph:
        event = self.rounds[index]
        limit = limit or event.limit
        decimals = decimals_apart([event.distance, limit])
        lengths = dict(
            enumerate(zip(event.distances[:_MOST_BARS].tolist(), event.nearest.tolist(), strict=False))
        )
        if event.sample not in lengths:  # the farthest is always among the bars
            del lengths[_MOST_BARS - 1]
            lengths[event.sample] = (event.distance, self._nearest_to_candidate(index))
        bars = tuple(
            Datum(sample_name(sample), length, "focus", math(number(length, decimals)))
            if marked and sample == event.sample
            else Datum(sample_name(sample, None), length, center, faint=marked)
            for sample, (length, center) in lengths.items()
        )
        key = "maxmin.graph" if len(self.points) <= _MOST_BARS else "maxmin.graph_some"
        rule = Datum(value=limit, shown=math(number(limit, decimals))) if limit else None
        return Graph(self.words(key, n=_MOST_BARS), (bars,), self.rounds[0].distance, rule=rule)

    def _status(self, centers: int) -> Text:
        return side_by_side(setting("θ", self.trace.params["theta"]), self.words("maxmin.centers", n=centers))
