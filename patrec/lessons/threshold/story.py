"""The story of threshold clustering: each sample is measured once, and joins or founds a cluster."""

from dataclasses import replace
from functools import cached_property
from itertools import takewhile

import numpy as np

from patrec.algorithms.clustering import Clustering, NewCenter
from patrec.algorithms.threshold import Join, ThresholdParams
from patrec.core.trace import Trace
from patrec.lessons.clustering import findings
from patrec.lessons.clustering import story as clustering
from patrec.lessons.clustering.story import ClusterView, Labels, Link, Measurement, center_name
from patrec.locales.text import Text, math
from patrec.story.arithmetic import colored, compared, places, setting
from patrec.story.graph import Datum, Graph
from patrec.story.script import MOST_HURRIED, passages, spread
from patrec.story.story import Story, side_by_side

_CLOSE = 0.1  # of T
_MOST_WORKED, _MOST_BARS = 5, 12


class ThresholdStory(Story[Trace[ThresholdParams, Clustering], ClusterView]):
    """Step 1 places the first centre, and each later step one more sample."""

    view = ClusterView
    outcome = clustering.outcome
    judge = staticmethod(findings.by_count)

    @property
    def length(self) -> int:
        return len(self.points)

    @cached_property
    def decisions(self) -> list[Join | NewCenter]:
        """The ones that the trace has in full, in order from step 2."""
        early = takewhile(lambda event: getattr(event, "distances", ()), self.trace.events[1:])
        return [event for event in early if isinstance(event, Join | NewCenter)]

    def state(self, step: int) -> ClusterView:
        result, params = self.trace.result, self.trace.params
        labels = clustering.compact(result.labels)
        labels[step - (step <= params.first) if step else 0 :] = -1
        labels[params.first] = 0 if step else -1
        return replace(
            self.next, labels=labels, centers=result.centers[: labels.max() + 1], reach=params.threshold
        )

    def write(self) -> None:
        script, words, result, params = self.script, self.words, self.trace.result, self.trace.params
        clustering.pose(self)
        start = replace(self.state(1), line=0, work=clustering.center_rows(self, result.centers, [0]))
        script.say(
            words("threshold.first", x=self.name(params.first), Z=center_name(0)), replace(start, reach=None)
        )
        key = "threshold.disc" if self.dimensions == 2 and not self.camera.stretched else "threshold.reach"
        script.say(words(key, T=setting("T", params.threshold)), replace(start, status=self._status(1)))
        self.chapter("samples")
        notable, asked = self._notable()
        for passage in passages(self.length - 1, notable):
            if isinstance(passage, int):
                self._work(passage, notable[passage], passage == asked)
            else:
                most = MOST_HURRIED if passage.stop == self.length - 1 else MOST_HURRIED // 3
                self.skim("threshold", [self._glimpse(index) for index in spread(passage, most, bend=3)])
        stopped = words("threshold.stop", clusters=result.clusters)
        clustering.conclude(self, stopped, words("clustering.cost", J=clustering.cost(self)))

    def _notable(self) -> tuple[dict[int, str], int | None]:
        """The decisions to work in full, each with the sentence that introduces it, and the one to ask."""
        decisions, every, T = self.decisions, range(len(self.decisions)), self.trace.params.threshold
        joins = [index for index in every if isinstance(decisions[index], Join)]
        founds = [index for index in every if isinstance(decisions[index], NewCenter)]
        notable = dict.fromkeys([*every[: 1 if self.brief else 2], *joins[:1], *founds[:1]], "measure")
        if self.brief:
            return notable, None
        later = [index for index in every if index not in notable]
        asked = next((index for index in later if index in founds), later[len(later) // 2] if later else None)
        if asked is not None:
            notable[asked] = "measure"
        gaps = {index: abs(min(decisions[index].distances) - T) for index in reversed(later)}
        close = [index for index in sorted(gaps, key=gaps.__getitem__) if gaps[index] <= _CLOSE * T]
        ties = [index for index in joins if self._measured(index).tied]
        for index, key in [*((i, "measure") for i in ties[:1]), *((i, "close") for i in close[:1])]:
            if len(notable) < _MOST_WORKED:
                notable.setdefault(index, key)
        return notable, asked

    def _measured(self, index: int) -> Measurement:
        event, trace = self.decisions[index], self.trace
        return Measurement(self, event.sample, trace.result.centers, event.distances, trace.params.threshold)

    def _work(self, index: int, opening: str, ask: bool) -> None:
        script, words, measured, T = (
            self.script,
            self.words,
            self._measured(index),
            self.trace.params.threshold,
        )
        x, joins, count = (
            self.name(measured.sample),
            isinstance(self.decisions[index], Join),
            len(measured.distances),
        )
        before = replace(
            self.next, status=self._status(index + 2, placed=False), graph=self._graph(measured), line=2
        )
        test = compared(measured.shortest, T, max(measured.decimals, places([T])))
        key = "new" if not joins else "tie" if measured.tied else "edge" if measured.shortest == T else "join"
        verdict = words(
            f"threshold.{key}", test=test, x=x, Z=center_name(measured.nearest if joins else count)
        )
        after = replace(
            self.state(index + 2), status=self._status(index + 2), graph=before.graph, line=3 if joins else 4
        )
        if ask:
            choices = [
                *(words("threshold.choice", Z=center_name(c)) for c in measured.shown),
                words("threshold.choice_new"),
            ]
            answer = measured.shown.index(measured.nearest) if joins else len(measured.shown)
            script.ask(
                words("threshold.ask", x=x),
                choices,
                answer,
                measured.posed(replace(before, graph=None, line=1)),
            )
            script.say(verdict, measured.worked(before))
            script.then(measured.worked(after, decided=True), hold=1.6)
        else:
            key = "threshold.measure_one" if count == 1 and opening == "measure" else f"threshold.{opening}"
            measured.show(words(key, x=x, Z=center_name(0)), before, hold=1.2)
            script.say(verdict, measured.worked(after, decided=True), hold=1.4)

    def _glimpse(self, index: int) -> ClusterView:
        view = replace(self.state(index + 2), status=self._status(index + 2), line=1)
        if index >= len(self.decisions):
            assert view.labels is not None
            return replace(view, graph=self._tally(view.labels))
        measured = self._measured(index)
        link = Link(measured.nearest, measured.length(measured.nearest), True)
        return replace(view, focus=measured.sample, links=(link,), graph=self._graph(measured))

    def _graph(self, measured: Measurement) -> Graph:
        bars = tuple(
            Datum(colored("d", c), measured.distances[c], c, measured.length(c), c != measured.nearest)
            for c in measured.shown
        )
        T = self.trace.params.threshold
        return Graph(
            self.words("threshold.graph"), (bars,), T * 2, rule=Datum(value=T, shown=setting("T", T))
        )

    def _tally(self, labels: Labels) -> Graph:
        """For the samples whose distances the trace leaves out."""
        sizes, final = (
            np.bincount(labels[labels >= 0])[:_MOST_BARS].tolist(),
            self.trace.result.sizes[:_MOST_BARS],
        )
        bars = [Datum(center_name(c), size, c, math(str(size))) for c, size in enumerate(sizes)]
        return Graph(
            self.words("threshold.tally"), ((*bars, *[Datum()] * (len(final) - len(bars))),), max(final)
        )

    def _status(self, step: int, placed: bool = True) -> Text:
        centers = self.state(step if placed else step - 1).centers
        assert centers is not None
        return side_by_side(
            setting("T", self.trace.params.threshold),
            self.words("threshold.progress", step=step, n=self.length),
            self.words("clustering.count", clusters=len(centers)),
        )
