"""The story of k-means: samples go to their nearest centres, and centres to their samples' means."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from patrec.algorithms.clustering import Assign, Clustering
from patrec.algorithms.kmeans import KMeansParams, MoveCenters
from patrec.core.trace import Trace
from patrec.lessons.clustering import story as clustering
from patrec.lessons.clustering.story import ClusterView, Labels, Measurement, center_name
from patrec.lessons.kmeans import findings
from patrec.locales.numbers import decimals_apart, number
from patrec.locales.text import Text, math, prose
from patrec.story.arithmetic import compared, equals, equation, places, places_apart, point, setting
from patrec.story.graph import Datum, Graph
from patrec.story.script import passages, spread
from patrec.story.story import Story, side_by_side
from patrec.story.view import WorkRow

_MOST_ROWS, _MOST_SPOKES, _MOST_FLAGGED, _MOST_COSTS, _MOST_TRAIL = 4, 160, 40, 40, 40


class KMeansStory(Story[Trace[KMeansParams, Clustering], ClusterView]):
    """Each iteration is two steps: 2i + 1 assigns, and 2i + 2 moves."""

    view = ClusterView
    outcome = clustering.outcome
    judge = staticmethod(findings.judge)

    @cached_property
    def assigns(self) -> list[Assign]:
        return self.trace.of(Assign)

    @cached_property
    def moves(self) -> list[MoveCenters]:
        return self.trace.of(MoveCenters)

    @property
    def length(self) -> int:
        return 2 * len(self.moves)

    def state(self, step: int) -> ClusterView:
        stops = [self.moves[0].before, *(move.after for move in self.moves[: step // 2])]
        trails = tuple(stops[i] for i in [0, *spread(range(1, len(stops)), _MOST_TRAIL, bend=2)])
        labels = self._labels((step + 1) // 2)
        return replace(self.next, labels=labels, centers=stops[-1], trails=trails, regions=step > 0)

    def _labels(self, iterations: int) -> Labels:
        labels = clustering.unassigned(self)
        for assign in self.assigns[:iterations]:
            labels[assign.samples] = assign.labels
        return labels

    def write(self) -> None:
        script, words, params, last = self.script, self.words, self.trace.params, len(self.moves) - 1
        clustering.pose(self)
        k, work = (
            setting("k", params.k),
            clustering.center_rows(self, self.moves[0].before, range(params.k)[:_MOST_ROWS]),
        )
        start = words(f"kmeans.start_{params.init}".replace("++", "_plus"), k=k)
        script.say(start, replace(self.state(0), line=0, work=work, status=k), hold=1.2)
        emptied = [move.iteration for move in self.moves if not move.sizes.all()][:1]
        for passage in passages(last + 1, {0, last, *emptied, *([] if self.brief else [1])}):
            if isinstance(passage, range):
                self.chapter("iterations")
                steps = [2 * index + half for index in spread(passage, 6, bend=2) for half in (1, 2)]
                script.hurry(words("kmeans.hurry"), [self._after(step) for step in steps])
                continue
            self.chapter("iteration", n=passage + 1)
            (self._reassign if passage else self._assign_first)(passage)
            self._move(passage, mention_empty=passage in emptied)
        clustering.conclude(
            self,
            words("kmeans.stop", iterations=last + 1, clusters=self.trace.result.clusters),
            words("kmeans.local" if params.k > 1 else "kmeans.only", J=clustering.cost(self)),
        )

    def _after(self, step: int) -> ClusterView:
        iteration = (step - 1) // 2
        status = self._status(iteration, (self.assigns if step % 2 else self.moves)[iteration].sse)
        return replace(self.state(step), status=status, graph=self._graph(step), line=3 - step % 2)

    def _status(self, iteration: int, cost: float) -> Text:
        progress = self.words("kmeans.progress", n=iteration + 1)
        return side_by_side(setting("k", self.trace.params.k), progress, equation("J", cost, decimals=2))

    def _measurements(self, index: int) -> list[Measurement]:
        centers, rows = self.moves[index].before, self.assigns[index].distances.tolist()
        return [Measurement(self, sample, centers, row) for sample, row in enumerate(rows) if len(row) > 1]

    def _clearest(self, measurements: list[Measurement], index: int) -> Measurement:
        """The one whose lines to its two nearest centres are long enough to label, and point apart."""
        centers, enough = self.moves[index].before, float(np.ptp(self.points, axis=0).max()) / 4 or 1

        def clarity(measured: Measurement) -> float:
            a, b = (
                centers[[measured.nearest, measured.runner_up or 0]] - self.points[measured.sample]
            ) / enough
            cosine = a @ b / (np.linalg.norm(a) * np.linalg.norm(b) or 1)
            return round(float(max(1 - cosine, 0) ** 0.3) * min(measured.shortest / enough, 1), 9)

        return max(measurements, key=clarity)

    def _assign_first(self, index: int) -> None:
        script, words, measurements = self.script, self.words, self._measurements(index)
        if plain := [measured for measured in measurements if not measured.tied]:
            measured = self._clearest(plain, index)
            measured.show(
                words("kmeans.measure", x=self.name(measured.sample)), replace(self.next, line=2), hold=1.2
            )
            self._decide(measured)
        if not self.brief and (tie := next((measured for measured in measurements if measured.tied), None)):
            self._decide(tie, measure=True)
        view, key = self._after(1), "kmeans.regions" if self.dimensions in (1, 2) else "kmeans.assign"
        script.say(words(key), replace(view, graph=None, status=script.view.status), 1.4, 1.2)
        view = replace(view, spokes=self._spokes(0), work=((math("J = Σ ‖x − Z‖²"),),))
        script.say(words("kmeans.cost", J=equation("J", self.assigns[0].sse, decimals=2)), view, hold=1.2)

    def _decide(self, measured: Measurement, measure: bool = False) -> None:
        script, before = self.script, replace(self.next, line=2)
        assert before.labels is not None and measured.runner_up is not None
        labels = before.labels.copy()
        labels[measured.sample] = measured.nearest
        after = measured.worked(replace(before, labels=labels), decided=True)
        text = self.words(
            "kmeans.tie" if measured.tied else "kmeans.join",
            test=compared(measured.shortest, measured.distances[measured.runner_up], measured.decimals),
            x=self.name(measured.sample),
            Z=center_name(measured.nearest),
            other=center_name(measured.runner_up),
        )
        if measure:
            script.say(text, measured.worked(before))
            script.then(after, 0.5, 1.4, 0)
        else:
            script.say(text, after, 0.5, 1.4)

    def _reassign(self, index: int) -> None:
        script, words, changed = self.script, self.words, self.assigns[index].samples
        if index == 1 and not self.brief and (measurements := self._measurements(index)):
            movers = [measurements[sample] for sample in changed[changed < len(measurements)].tolist()]
            measured = self._clearest(movers or measurements, index)
            choices, answer = [center_name(c) for c in measured.shown], measured.shown.index(measured.nearest)
            view = replace(
                self.next, line=2, status=self._status(1, self.moves[0].sse), regions=False, graph=None
            )
            script.ask(
                words("kmeans.ask", x=self.name(measured.sample)), choices, answer, measured.posed(view)
            )
            self._decide(measured, measure=True)
        view = replace(
            self._after(2 * index + 1),
            flagged=tuple(changed.tolist() if len(changed) <= _MOST_FLAGGED else ()),
        )
        text = words("kmeans.changed", n=len(changed)) if len(changed) else words("kmeans.unchanged")
        script.say(text, view, 1.2 if len(changed) else 0.5, 1.4)

    def _move(self, index: int, mention_empty: bool) -> None:
        script, words, move = self.script, self.words, self.moves[index]
        rows = tuple(self._mean_row(move, center) for center in range(min(len(move.sizes), _MOST_ROWS)))
        before, after = replace(self.next, line=3, work=rows), replace(self._after(2 * index + 2), work=rows)
        if mention_empty:
            script.remark(words("kmeans.empty", Z=center_name(int(move.sizes.argmin()))), before)
        if not move.moved:
            script.say(words("kmeans.still"), replace(after, line=4), 0.6, 1.6)
            return
        spokes, costs = self._spokes(index), (self.assigns[index].sse, move.sse)
        if not index:
            script.remark(words("kmeans.mean"), replace(before, spokes=spokes), 2)
        old, new = (math(number(cost, decimals_apart(costs))) for cost in costs)
        text = words("kmeans.moved" if index else "kmeans.move", old=old, new=new)
        script.say(text, replace(after, spokes=spokes), 1.6, 1.4)

    def _mean_row(self, move: MoveCenters, center: int) -> WorkRow:
        size, total, mean = int(move.sizes[center]), move.sums[center], move.after[center]
        if not size:
            return (center_name(center) + prose(" ") + self.words("kmeans.stays").toned("muted"),)
        decimals = places(mean, 3, places_apart(move.after, self.decimals, most=2))
        summed = places(total, 3, self.decimals)
        quotient, first = f"{point(total, summed)} / {size}", equals(total, summed)
        if len(quotient + point(mean, decimals)) > 38:
            quotient, first = f"Σx / {size}", "="
        second = equals(mean, decimals) if first == "=" else first
        return (
            center_name(center)
            + math(f" {first} {quotient} {second} ")
            + math(point(mean, decimals), center),
        )

    def _spokes(self, iteration: int) -> tuple[tuple[int, int], ...]:
        return tuple(enumerate(self._labels(iteration + 1)[:_MOST_SPOKES].tolist()))

    def _graph(self, step: int) -> Graph:
        """J after each step so far. An iteration's number stands under its move."""
        costs = [event.sse for pair in zip(self.assigns, self.moves, strict=True) for event in pair]
        shown = [0, *(2 * iteration + 1 for iteration in spread(range(len(self.moves)), _MOST_COSTS))]
        shown = list(range(len(costs))) if len(costs) <= _MOST_COSTS else shown
        past = [index for index in shown if index < step]
        data = [
            Datum(
                math(str(n // 2 + 1) * (n % 2)),
                costs[n],
                "focus" if n == past[-1] else "ink",
                math(number(costs[n])),
            )
            for n in past
        ]
        later = [Datum()] * (len(shown) - len(past))
        return Graph(self.words("kmeans.graph"), ((*data, *later),), costs[0], joined=True)
