"""The story of max-min clustering: the sample farthest from every centre is tried as the next."""

from dataclasses import replace
from functools import cached_property

from patrec.algorithms.clustering import Clustering
from patrec.algorithms.maxmin import Farthest, MaxMinParams
from patrec.core.trace import Trace
from patrec.lessons.clustering import findings
from patrec.lessons.clustering import story as clustering
from patrec.lessons.clustering.story import ClusterView, Link, center_name, center_rows
from patrec.locales.numbers import decimals_apart, number
from patrec.locales.text import EMPTY, Text, math
from patrec.story.arithmetic import as_typed, compared, distance_row, equals, point_row, setting
from patrec.story.graph import Datum, Graph
from patrec.story.script import passages, spread
from patrec.story.story import Story, side_by_side

_MOST_BARS, _MOST_SPOKES = 20, 80


class MaxMinStory(Story[Trace[MaxMinParams, Clustering], ClusterView]):
    """A step for each centre, and a last one that assigns the samples."""

    view = ClusterView
    outcome = clustering.outcome
    judge = staticmethod(findings.by_count)

    @cached_property
    def rounds(self) -> list[Farthest]:
        """Round r looks for a centre when there are r + 1."""
        return self.trace.of(Farthest)

    @property
    def length(self) -> int:
        return len(self.rounds) + 1

    def state(self, step: int) -> ClusterView:
        result, labels = self.trace.result, clustering.unassigned(self)
        if step >= self.length:
            return replace(self.next, labels=clustering.compact(result.labels), centers=result.centers)
        labels[[self.trace.params.first, *(event.sample for event in self.rounds)][:step]] = range(step)
        return replace(self.next, labels=labels, centers=result.centers[:step])

    def write(self) -> None:
        script, words, last, result = self.script, self.words, len(self.rounds) - 1, self.trace.result
        clustering.pose(self)
        first = words("maxmin.first", x=self.name(self.trace.params.first), Z=center_name(0))
        script.say(first, replace(self.state(1), line=0, work=center_rows(self, result.centers, [0])))
        self.chapter("centers")
        if last:
            self._second_center()
            ties = [
                r for r, each in enumerate(self.rounds) if r and each.accepted and each.tied_with is not None
            ]
            for passage in passages(last + 1, {0, 1, last, *([] if self.brief else [2, *ties[:1]])}):
                if isinstance(passage, range):
                    script.hurry(words("maxmin.hurry"), [self._glimpse(r) for r in spread(passage, 8)])
                elif passage:
                    self._round(passage, ask=passage == min(2, last) and not self.brief)
        else:
            script.remark(words("maxmin.alone", Z=center_name(0)), replace(self.next, line=1))
        self.chapter("assign")
        script.say(words("maxmin.assign"), replace(self._measuring(last, self.length), line=5), 1.2, 1.5)
        found = words("maxmin.found", clusters=result.clusters)
        clustering.conclude(self, found, words("clustering.cost", J=clustering.cost(self)))

    def _second_center(self) -> None:
        script, words, event = self.script, self.words, self.rounds[0]
        script.say(
            words("maxmin.measure", Z=center_name(0)), replace(self._measuring(0, 1), line=1), 1.2, 1.2
        )
        key = "maxmin.second" if event.tied_with is None else "maxmin.second_tied"
        script.say(
            words(key, x=self.name(event.sample), Z=center_name(1)), replace(self._candidate(0, 1), line=1)
        )
        script.then(replace(founded := self._candidate(0, 2), line=1), hold=1.4)
        theta, limit = self.trace.params.theta, self.rounds[1].limit
        sign = equals([event.distance, limit], 2)
        product = f"{as_typed(theta)} × {number(event.distance)} {sign} {number(limit)}"
        work = (*founded.work, (math(f"θ·‖Z₁ − Z₂‖ {equals([event.distance], 2)} {product}"),))
        limited = replace(founded, work=work, graph=self._graph(0, False, limit), status=self._status(2))
        script.say(words("maxmin.limit", theta=setting("θ", theta)), limited, hold=2)

    def _round(self, index: int, ask: bool) -> None:
        script, words, event = self.script, self.words, self.rounds[index]
        if ask:
            self.ask_whether(
                words("maxmin.ask", Z=center_name(index)), event.accepted, replace(self.next, line=None)
            )
        key = "maxmin.nearest" if index == 1 else "maxmin.drop"
        script.say(words(key, Z=center_name(index)), self._measuring(index, index + 1), 1.4, 1.2)
        x, view, test = (
            self.name(event.sample),
            self._candidate(index, index + 1),
            compared(event.distance, event.limit),
        )
        other = EMPTY if event.tied_with is None else self.name(event.tied_with, None)
        script.say(words("maxmin.tied" if other else "maxmin.tallest", x=x, other=other), view, hold=1.4)
        if event.accepted:
            founded = replace(self._candidate(index, index + 2), line=4, status=self._status(index + 2))
            script.say(words("maxmin.accept", test=test, x=x, Z=center_name(index + 1)), founded, hold=1.4)
        else:
            script.remark(words("maxmin.reject", test=test), view, 2)

    def _glimpse(self, index: int) -> ClusterView:
        view = self._measuring(index, index + 2)
        return replace(view, status=self._status(index + 2), line=4, graph=self._graph(index, marked=True))

    def _measuring(self, index: int, step: int) -> ClusterView:
        """A round's spokes and bars, on the plot after so many steps."""
        spokes = tuple(enumerate(self.rounds[index].nearest[:_MOST_SPOKES].tolist()))
        return replace(self.state(step), spokes=spokes, graph=self._graph(index, marked=False), line=2)

    def _nearest_to_candidate(self, index: int) -> int:
        event = self.rounds[index]
        if event.sample < len(event.nearest):
            return int(event.nearest[event.sample])
        return int(
            ((self.trace.result.centers[: index + 1] - self.points[event.sample]) ** 2).sum(axis=1).argmin()
        )

    def _candidate(self, index: int, step: int) -> ClusterView:
        event, center, centers = (
            self.rounds[index],
            self._nearest_to_candidate(index),
            self.trace.result.centers,
        )
        at, decimals = self.points[event.sample], decimals_apart([event.distance, event.limit])
        (x,), (Z,) = (
            point_row(self.name(event.sample), at, self.decimals),
            *center_rows(self, centers, [center]),
        )
        ends = [(x + math(",    ") + Z,)] if len(f"{x}{Z}") < 36 else [(x,), (Z,)]
        work = (*ends, distance_row(math("d", center), at, centers[center], event.distance, decimals))
        link, graph = (
            Link(center, math(number(event.distance, decimals)), True),
            self._graph(index, marked=True),
        )
        return replace(
            self._measuring(index, step), focus=event.sample, links=(link,), graph=graph, work=work, line=3
        )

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
            Datum(self.name(sample), length, "focus", math(number(length, decimals)))
            if marked and sample == event.sample
            else Datum(self.name(sample, None), length, center, faint=marked)
            for sample, (length, center) in lengths.items()
        )
        key = "maxmin.graph" if len(self.points) <= _MOST_BARS else "maxmin.graph_some"
        rule = Datum(value=limit, shown=math(number(limit, decimals))) if limit else None
        return Graph(self.words(key, n=_MOST_BARS), (bars,), self.rounds[0].distance, rule=rule)

    def _status(self, centers: int) -> Text:
        return side_by_side(setting("θ", self.trace.params.theta), self.words("maxmin.centers", n=centers))
