"""The story of k-means: samples go to their nearest centres, and centres to their samples' means."""

from functools import cached_property

import numpy as np

from patrec.core.events import Assign, MoveCenters
from patrec.locales.numbers import decimals_apart, number
from patrec.locales.text import Text, math, prose
from patrec.story.arithmetic import (
    center_name,
    compared,
    equals,
    equation,
    places,
    point,
    sample_name,
    setting,
)
from patrec.story.clustering import ClusteringTeller, Labels, Measurement, center_rows, compact
from patrec.story.graph import Datum, Graph
from patrec.story.script import Changes, passages, spread
from patrec.story.teller import side_by_side
from patrec.story.timeline import Row

_MOST_ROWS, _MOST_SPOKES, _MOST_FLAGGED, _MOST_COSTS, _MOST_TRAIL = 4, 160, 40, 40, 40


class KMeansTeller(ClusteringTeller):
    """Each iteration is two steps: 2i + 1 assigns, and 2i + 2 moves."""

    setting = "k"

    @cached_property
    def assigns(self) -> list[Assign]:
        return self.trace.of(Assign)

    @cached_property
    def moves(self) -> list[MoveCenters]:
        return self.trace.of(MoveCenters)

    @property
    def length(self) -> int:
        return 2 * len(self.moves)

    def state(self, step: int) -> Changes:
        stops = [self.moves[0].before, *(move.after for move in self.moves[: step // 2])]
        trails = tuple(stops[i] for i in [0, *spread(range(1, len(stops)), _MOST_TRAIL, bend=2)])
        return {
            "labels": self._labels((step + 1) // 2),
            "centers": stops[-1],
            "trails": trails,
            "regions": step > 0,
        }

    def _labels(self, iterations: int) -> Labels:
        labels = self.unassigned()
        for assign in self.assigns[:iterations]:
            labels[assign.samples] = compact(assign.labels)
        return labels

    def write(self) -> None:
        script, words, start, last = self.script, self.words, self.moves[0].before, len(self.moves) - 1
        self.pose()
        key = f"kmeans.start_{self.trace.params['init'].replace('++', '_plus')}"
        work = center_rows(start, range(min(len(start), _MOST_ROWS)))
        k = setting("k", len(start))
        script.say(words(key, k=k), hold=1.2, line=0, work=work, status=k, **self.state(0))
        emptied = [move.iteration for move in self.moves if not move.sizes.all()][:1]
        for passage in passages(last + 1, {0, last, *emptied, *([] if self.brief else [1])}):
            if isinstance(passage, range):
                self.chapter("iterations")
                steps = [2 * index + half for index in spread(passage, 6, bend=2) for half in (1, 2)]
                script.hurry(words("kmeans.hurry"), [self._picture(step) for step in steps])
                continue
            self.chapter("iteration", n=passage + 1)
            (self._reassign if passage else self._assign_first)(passage)
            self._move(passage, mention_empty=passage in emptied)
        self.conclude(
            words("kmeans.stop", iterations=last + 1, clusters=self.clusters),
            words("kmeans.local" if len(start) > 1 else "kmeans.only", J=self.cost),
        )

    def _picture(self, step: int) -> Changes:
        iteration = (step - 1) // 2
        status = self._status(iteration, (self.assigns if step % 2 else self.moves)[iteration].sse)
        return {**self.state(step), "status": status, "graph": self._graph(step), "line": 3 - step % 2}

    def _status(self, iteration: int, cost: float) -> Text:
        progress = self.words("kmeans.progress", n=iteration + 1)
        return side_by_side(setting("k", len(self.result.centers)), progress, equation("J", cost, decimals=2))

    def _measurements(self, index: int) -> list[Measurement]:
        centers, rows = self.moves[index].before, self.assigns[index].distances.tolist()
        return [Measurement(sample, self.points[sample], centers, row) for sample, row in enumerate(rows)]

    def _clearest(self, measurements: list[Measurement], index: int) -> Measurement:
        """The one whose lines to its two nearest centres are long enough to label, and point apart."""
        centers, enough = self.moves[index].before, float(np.ptp(self.points, axis=0).max()) / 4 or 1

        def clarity(measured: Measurement) -> float:
            a, b = (
                centers[[measured.nearest, measured.runner_up or 0]] - self.points[measured.sample]
            ) / enough
            cosine = a @ b / (np.linalg.norm(a) * np.linalg.norm(b) or 1)
            return round(
                float((1 - cosine) ** 0.3 if cosine < 1 else 0) * min(measured.shortest / enough, 1), 9
            )

        return max(measurements, key=clarity)

    def _assign_first(self, index: int) -> None:
        script, words = self.script, self.words
        measurements = self._measurements(index) if len(self.result.centers) > 1 else []
        if plain := [measured for measured in measurements if not measured.tied]:
            measured = self._clearest(plain, index)
            text = words("kmeans.measure", x=sample_name(measured.sample))
            script.say(text, hold=1.8, line=2, **measured.picture(self.words, False))
            self._decide(measured)
        if not self.brief and (tie := next((measured for measured in measurements if measured.tied), None)):
            self._decide(tie, measure=True)
        picture = self._picture(1)
        quiet = {**picture, "graph": None, "status": script.view.status}
        script.say(
            words("kmeans.regions" if self.dimensions in (1, 2) else "kmeans.assign"), 1.4, 1.2, **quiet
        )
        cost = equation("J", self.assigns[0].sse, decimals=2)
        work = ((math("J = Σ ‖x − Z‖²"),),)
        script.say(words("kmeans.cost", J=cost), hold=1.2, spokes=self._spokes(0), work=work, **picture)

    def _decide(self, measured: Measurement, measure: bool = False) -> None:
        assert self.script.view.labels is not None and measured.runner_up is not None
        labels = self.script.view.labels.copy()
        labels[measured.sample] = measured.nearest
        text = self.words(
            "kmeans.tie" if measured.tied else "kmeans.join",
            test=compared(measured.shortest, measured.distances[measured.runner_up], measured.decimals),
            x=sample_name(measured.sample),
            Z=center_name(measured.nearest),
            other=center_name(measured.runner_up),
        )
        if measure:
            self.script.say(text, line=2, **measured.picture(self.words, False))
            self.script.then(0.5, 1.4, 0, labels=labels, **measured.picture(self.words, True))
        else:
            self.script.say(text, 0.5, 1.4, labels=labels, **measured.picture(self.words, True))

    def _reassign(self, index: int) -> None:
        script, words, changed = self.script, self.words, self.assigns[index].samples
        if index == 1 and not self.brief and len(self.result.centers) > 1:
            measurements = self._measurements(index)
            movers = [measurements[sample] for sample in changed[changed < len(measurements)].tolist()]
            measured = self._clearest(movers or measurements, index)
            choices, answer = [center_name(c) for c in measured.shown], measured.shown.index(measured.nearest)
            question = words("kmeans.ask", x=sample_name(measured.sample))
            status = self._status(1, self.moves[0].sse)
            script.ask(
                question,
                choices,
                answer,
                line=2,
                status=status,
                regions=False,
                graph=None,
                **measured.unmeasured(),
            )
            self._decide(measured, measure=True)
        flagged = tuple(changed.tolist()) if len(changed) <= _MOST_FLAGGED else ()
        text = words("kmeans.changed", n=len(changed)) if len(changed) else words("kmeans.unchanged")
        script.say(text, 1.2 if len(changed) else 0.5, 1.4, flagged=flagged, **self._picture(2 * index + 1))

    def _move(self, index: int, mention_empty: bool) -> None:
        script, words, move = self.script, self.words, self.moves[index]
        rows = tuple(self._mean_row(move, center) for center in range(min(len(move.sizes), _MOST_ROWS)))
        spokes, picture = self._spokes(index), self._picture(2 * index + 2)
        if mention_empty:
            script.remark(words("kmeans.empty", Z=center_name(int(move.sizes.argmin()))), line=3, work=rows)
        if not move.moved:
            script.say(words("kmeans.still"), 0.6, 1.6, work=rows, **{**picture, "line": 4})
            return
        if not index:
            script.remark(words("kmeans.mean"), 2, line=3, work=rows, spokes=spokes)
        costs = self.assigns[index].sse, move.sse
        old, new = (math(number(cost, decimals_apart(costs))) for cost in costs)
        text = words("kmeans.moved" if index else "kmeans.move", old=old, new=new)
        script.say(text, 1.6, 1.4, work=rows, spokes=spokes, **picture)

    def _mean_row(self, move: MoveCenters, center: int) -> Row:
        size, total, mean = int(move.sizes[center]), move.sums[center], move.after[center]
        if not size:
            return (center_name(center) + prose(" ") + self.words("kmeans.stays").toned("muted"),)
        quotient, decimals = f"{point(total, places(total, 3))} / {size}", places(mean, 3)
        if len(quotient + point(mean, decimals)) > 38:
            quotient = f"Σx / {size}"
        first = "=" if quotient[0] == "Σ" else equals(total, places(total, 3))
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
        newest = max(index for index in shown if index < step)
        data = tuple(
            Datum(
                math(str(index // 2 + 1) * (index % 2)),
                costs[index],
                "focus" if index == newest else "ink",
                math(number(costs[index])),
            )
            if index < step
            else Datum()
            for index in shown
        )
        return Graph(self.words("kmeans.graph"), (data,), costs[0], joined=True)
