"""The story of threshold clustering: each sample is measured once, and joins or founds a cluster."""

from functools import cached_property

import numpy as np

from patrec.core.events import Join, NewCenter
from patrec.locales.text import Text, math
from patrec.story.arithmetic import center_name, colored, compared, places, sample_name, setting
from patrec.story.clustering import ClusteringTeller, Labels, Link, Measurement, center_rows, compact
from patrec.story.graph import Datum, Graph
from patrec.story.script import MOST_HURRIED, Changes, passages, spread
from patrec.story.teller import side_by_side

_CLOSE = 0.1  # of T
_MOST_WORKED, _MOST_BARS = 5, 12


class ThresholdTeller(ClusteringTeller):
    """Step 1 places the first centre, and each later step one more sample."""

    setting = "threshold"

    @property
    def threshold(self) -> float:
        return float(self.trace.params["threshold"])

    @property
    def first(self) -> int:
        return int(self.trace.params["first"])

    @property
    def length(self) -> int:
        return len(self.points)

    @cached_property
    def decisions(self) -> list[Join | NewCenter]:
        """The ones that the trace has in full, in order from step 2."""
        found: list[Join | NewCenter] = []
        for event in self.trace.events[1:]:
            if not isinstance(event, Join | NewCenter) or not event.distances:
                break
            found.append(event)
        return found

    def state(self, step: int) -> Changes:
        labels = compact(self.result.labels)
        labels[step - (step <= self.first) if step else 0 :] = -1
        labels[self.first] = 0 if step else -1
        return {"labels": labels, "centers": self.result.centers[: labels.max() + 1], "reach": self.threshold}

    def write(self) -> None:
        script, words, T = self.script, self.words, setting("T", self.threshold)
        self.pose()
        start: Changes = {**self.state(1), "reach": None, "work": center_rows(self.result.centers, [0])}
        script.say(words("threshold.first", x=sample_name(self.first), Z=center_name(0)), line=0, **start)
        key = "threshold.disc" if self.dimensions == 2 else "threshold.reach"
        script.say(words(key, T=T), reach=self.threshold, status=self._status(1), work=start["work"])
        self.chapter("samples")
        notable, asked = self._notable()
        for passage in passages(self.length - 1, notable):
            if isinstance(passage, int):
                self._work(passage, notable[passage], passage == asked)
            else:
                most = MOST_HURRIED if passage.stop == self.length - 1 else MOST_HURRIED // 3
                self.skim("threshold", [self._glimpse(index) for index in spread(passage, most, bend=3)])
        self.conclude(words("threshold.stop", clusters=self.clusters), words("clustering.cost", J=self.cost))

    def _notable(self) -> tuple[dict[int, str], int | None]:
        """The decisions to work in full, each with the sentence that introduces it, and the one to ask."""
        decisions, every = self.decisions, range(len(self.decisions))
        joins = [index for index in every if isinstance(decisions[index], Join)]
        founds = [index for index in every if isinstance(decisions[index], NewCenter)]
        notable = dict.fromkeys([*every[: 1 if self.brief else 2], *joins[:1], *founds[:1]], "measure")
        if self.brief:
            return notable, None
        later = [index for index in every if index not in notable]
        asked = next((index for index in later if index in founds), later[len(later) // 2] if later else None)
        if asked is not None:
            notable[asked] = "measure"
        gaps = {index: abs(min(decisions[index].distances) - self.threshold) for index in reversed(later)}
        close = [
            index for index in sorted(gaps, key=gaps.__getitem__) if gaps[index] <= _CLOSE * self.threshold
        ]
        ties = [index for index in joins if self._measured(index).tied]
        for index, key in [*((i, "measure") for i in ties[:1]), *((i, "close") for i in close[:1])]:
            if len(notable) < _MOST_WORKED:
                notable.setdefault(index, key)
        return notable, asked

    def _measured(self, index: int) -> Measurement:
        event = self.decisions[index]
        at = self.points[event.sample]
        return Measurement(event.sample, at, self.result.centers, event.distances, self.threshold)

    def _work(self, index: int, opening: str, ask: bool) -> None:
        script, words, measured = self.script, self.words, self._measured(index)
        x, joins = sample_name(measured.sample), isinstance(self.decisions[index], Join)
        count, status = len(measured.distances), self._status(index + 2, placed=False)
        measuring = {**measured.picture(self.words, False), "graph": self._graph(measured), "line": 2}
        if ask:
            choices = [*(words("threshold.choice", Z=center_name(c)) for c in measured.shown)]
            answer = measured.shown.index(measured.nearest) if joins else len(choices)
            question = words("threshold.ask", x=x)
            unmeasured = {**measured.unmeasured(), "status": status, "graph": None, "line": 1}
            script.ask(question, [*choices, words("threshold.choice_new")], answer, **unmeasured)
        else:
            key = "threshold.measure_one" if count == 1 and opening == "measure" else f"threshold.{opening}"
            script.say(words(key, x=x, Z=center_name(0)), hold=1.6, status=status, **measuring)
        test = compared(measured.shortest, self.threshold, max(measured.decimals, places([self.threshold])))
        key = "new" if not joins else "tie" if measured.tied else "join"
        key = "edge" if key == "join" and measured.shortest == self.threshold else key
        verdict = words(
            f"threshold.{key}", test=test, x=x, Z=center_name(measured.nearest if joins else count)
        )
        decided = {
            **measured.picture(self.words, True),
            **self.state(index + 2),
            "status": self._status(index + 2),
        }
        decided |= {"graph": self._graph(measured), "line": 3 if joins else 4}
        if ask:
            script.say(verdict, **measuring)
            script.then(hold=1.6, **decided)
        else:
            script.say(verdict, hold=1.4, **decided)

    def _glimpse(self, index: int) -> Changes:
        picture = {**self.state(index + 2), "status": self._status(index + 2), "line": 1}
        if index >= len(self.decisions):
            return picture | {"focus": None, "links": (), "graph": self._tally(picture["labels"])}
        measured = self._measured(index)
        link = Link(measured.nearest, measured.length(measured.nearest), True)
        return picture | {"focus": measured.sample, "links": (link,), "graph": self._graph(measured)}

    def _graph(self, measured: Measurement) -> Graph:
        bars = tuple(
            Datum(colored("d", c), measured.distances[c], c, measured.length(c), c != measured.nearest)
            for c in measured.shown
        )
        rule = Datum(value=self.threshold, shown=setting("T", self.threshold))
        return Graph(self.words("threshold.graph"), (bars,), self.threshold * 2, rule=rule)

    def _tally(self, labels: Labels) -> Graph:
        """For the samples whose distances the trace leaves out."""
        sizes = np.bincount(labels[labels >= 0])[:_MOST_BARS].tolist()
        bars = [Datum(center_name(c), size, c, math(str(size))) for c, size in enumerate(sizes)]
        later = [Datum()] * (min(len(self.sizes), _MOST_BARS) - len(bars))
        return Graph(self.words("threshold.tally"), ((*bars, *later),), max(self.sizes[:_MOST_BARS]))

    def _status(self, step: int, placed: bool = True) -> Text:
        clusters = int(np.max(self.state(step if placed else step - 1)["labels"])) + 1
        return side_by_side(
            setting("T", self.threshold),
            self.words("threshold.progress", step=step, n=self.length),
            self.words("clustering.count", clusters=clusters),
        )
