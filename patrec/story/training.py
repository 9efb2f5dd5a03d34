"""What the two perceptrons' stories share: the walk through the passes, and why it ends."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from patrec.core.dataset import Dataset, Floats, Ints
from patrec.core.events import Check, Correction, PassEnd
from patrec.core.trace import Classifier
from patrec.locales.numbers import indexed
from patrec.locales.text import EMPTY, Text, math, prose
from patrec.story.arithmetic import setting
from patrec.story.graph import Datum, Graph
from patrec.story.script import FINAL_HOLD, MOST_HURRIED, Changes, passages, spread
from patrec.story.teller import Teller, side_by_side
from patrec.story.timeline import View

Visit = Check | Correction
_MOST_BARS = 24
_MOST_WORKED = 4


@dataclass(frozen=True, eq=False)
class TrainingView(View):
    FLEETING: ClassVar = (*View.FLEETING, "focus", "tags")

    shown: bool = False  # the samples have appeared
    weights: Floats | None = None
    ghost: Floats | None = None  # the weights before the last correction
    focus: int | None = None
    tags: tuple[tuple[int, Text], ...] = ()  # words beside some samples


def class_symbol(index: int) -> Text:
    return math(indexed("ω", index), index)


def classes_of(data: Dataset) -> Ints:
    assert data.classes is not None
    return data.classes


class TrainingTeller(Teller[Classifier, TrainingView]):
    """For a comparison, a step is a recorded correction, and the last reaches the final weights."""

    view = TrainingView
    setting = "rate"
    last_line: ClassVar[int]  # of the pseudocode

    def prepare(self) -> None:
        """Introduces the vectors and the first weights."""
        raise NotImplementedError

    def measuring(self, visit: Visit, weights: Floats, rows: bool = True) -> Changes:
        raise NotImplementedError

    def work(self, visit: Visit, weights: Floats, ask: bool) -> None:
        raise NotImplementedError

    def present(self) -> None:
        """Shows the final discriminants."""
        raise NotImplementedError

    @cached_property
    def classes(self) -> Ints:
        return classes_of(self.trace.data)

    @cached_property
    def start(self) -> Floats:
        return np.array(self.trace.params["weights"], dtype=float)

    @property
    def rate(self) -> float:
        return float(self.trace.params["rate"])

    @cached_property
    def corrections(self) -> list[Correction]:
        return self.trace.of(Correction)

    @cached_property
    def pass_ends(self) -> list[PassEnd]:
        return self.trace.of(PassEnd)

    @cached_property
    def moments(self) -> list[Visit | PassEnd]:
        return [event for event in self.trace.events if isinstance(event, Check | Correction | PassEnd)]

    @property
    def length(self) -> int:
        return len(self.corrections) + (len(self.corrections) < self.result.updates)

    def state(self, step: int) -> Changes:
        history = [self.start, *(event.after for event in self.corrections), self.result.weights]
        return {"shown": True, "weights": history[min(step, len(history) - 1)]}

    def outcome(self) -> tuple[Text, Changes]:
        key = "training.solved" if not self.result.errors else "training.unsolved"
        summary = self.words(key, updates=self.result.updates, errors=self.result.errors)
        return summary, self.state(self.length)

    def augmented(self, sample: int) -> Floats:
        return np.append(self.points[sample], 1)

    def times_rate(self, name: str) -> str:
        return name if self.rate == 1 else f"c·{name}"

    def write(self) -> None:
        self.prepare()
        worked, asked = self._notable()
        moments = self.moments
        clean = len(moments)  # where the pass with no correction begins
        if self.result.converged:
            clean = next(i for i, event in enumerate(moments) if event.pass_index == self.result.passes - 1)
        for passage in passages(len(moments) - self.result.converged, worked):
            if isinstance(passage, int):
                visit = moments[passage]
                assert not isinstance(visit, PassEnd)
                self.chapter("training")
                self._index = passage
                self.work(visit, self._weights(passage - 1), passage == asked)
                continue
            if learning := range(passage.start, min(passage.stop, clean)):
                self._hurry(learning, "training.hurry", MOST_HURRIED if passage.start > max(worked) else 4)
            if checking := range(max(passage.start, clean), passage.stop):
                self._hurry(checking, "training.again", 8)
        self._stop()

    def _notable(self) -> tuple[set[int], int | None]:
        """The first visit of each kind, and a later correction to predict."""
        checks = [i for i, event in enumerate(self.moments) if isinstance(event, Check)]
        mistakes = [i for i, event in enumerate(self.moments) if isinstance(event, Correction)]
        worked = {*mistakes[:1], *([] if self.brief and mistakes else checks[:1])}
        if self.brief:
            return worked, None
        later = [i for i in mistakes[1:] + checks[1:] if i > max(worked)] or mistakes[1:] + checks[1:]
        asked = later[0] if later else None
        return worked | set(later[:1]), asked

    def _weights(self, index: int) -> Floats:
        """After that moment."""
        for event in reversed(self.moments[: index + 1]):
            if not isinstance(event, Check):
                return event.after if isinstance(event, Correction) else event.weights
        return self.start

    def _hurry(self, passage: range, key: str, most: int) -> None:
        moments = self.moments
        shown = [index for index in passage if not isinstance(moments[index], PassEnd)]
        ends = [index for index in passage if isinstance(moments[index], PassEnd)]
        if len(shown) > most or not shown:
            changes = [index for index in shown if isinstance(moments[index], Correction)] or shown
            shown = spread(changes, most - min(len(ends), most // 2), bend=2) + spread(
                ends, most // 2, bend=2
            )
        if shown and (len(passage) > 1 or not ends):
            pictures = [
                self._glimpse(index)
                for index in sorted(
                    {*shown, *ends[-1:]}
                    if ends and ends[-1] == passage[-1] and len(passage) > most
                    else shown
                )
            ]
            self.script.hurry(self.words(key, n=moments[passage[0]].pass_index + 1), pictures)

    def _glimpse(self, index: int) -> Changes:
        event = self.moments[index]
        picture = {
            "weights": self._weights(index),
            "ghost": None,
            "focus": None,
            "work": (),
            "tags": (),
            "line": 1,
        }
        if not isinstance(event, PassEnd):
            picture |= self.measuring(event, self._weights(index - 1), rows=False)
        if isinstance(event, Correction):
            picture["ghost"] = event.before
        return picture | self.progress(index)

    def progress(self, index: int | None = None, decided: bool = True) -> Changes:
        """The status and the chart of corrections at a moment: by default the one being worked."""
        index = self._index if index is None else index
        now = self.moments[index]
        earlier = [end.corrections for end in self.pass_ends[: now.pass_index]]
        recorded = sum(isinstance(event, Correction) for event in self.moments[: index + decided])
        counts = [*earlier, now.corrections if isinstance(now, PassEnd) else recorded - sum(earlier)]
        status = side_by_side(
            setting("c", self.rate),
            self.words("training.pass", n=now.pass_index + 1),
            self.words("training.corrections", updates=sum(counts)),
        )
        bars = tuple(
            Datum(math(str(n + 1)), counts[n], "bad" if counts[n] else "good", math(str(counts[n])))
            if n < len(counts)
            else Datum()
            for n in sorted({0, *spread(range(self.result.passes), _MOST_BARS)})
        )
        top = max(end.corrections for end in self.pass_ends)
        return {"status": status, "graph": Graph(self.words("training.graph"), (bars,), top)}

    def _stop(self) -> None:
        script, words, stop, result = self.script, self.words, self.trace.stop, self.result
        self.chapter("result")
        last = {**self.progress(len(self.moments) - 1), "line": self.last_line}
        repeated = (stop.repeats or 0) + 1
        text = words(f"training.{stop.reason}", n=result.passes, earlier=repeated, passes=result.passes)
        script.say(text, hold=1.6, weights=result.weights, ghost=None, **last)
        self.present()
        if not result.converged:
            key = "lucky" if not result.errors else "slow" if result.separable else "impossible"
            key = "looping" if stop.reason == "cycle" else key
            kept = {"work": script.view.work, "tags": script.view.tags}
            script.remark(words(f"training.{key}", errors=result.errors), FINAL_HOLD, **kept)

    def examples(self, most: int) -> list[int]:
        """Samples from among those that have scores, taken from each class in turn."""
        classes = self.classes[: len(self.result.scores)].tolist()
        turns = [classes[:sample].count(own) for sample, own in enumerate(classes)]
        return sorted(sorted(range(len(classes)), key=turns.__getitem__)[:most])

    def verdict(self, right: bool) -> Text:
        return EMPTY + prose("✓" if right else "✗", "good" if right else "bad")
