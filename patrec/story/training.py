"""What the two perceptrons' stories share: the walk through the passes, and why it ends."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from patrec.core.dataset import Floats, Ints, classes_of
from patrec.core.events import Check, Correction, PassEnd, Visit
from patrec.core.trace import Classifier
from patrec.locales.text import EMPTY, Text, math, prose
from patrec.story.arithmetic import colored, sample_name, setting
from patrec.story.graph import Datum, Graph
from patrec.story.script import FINAL_HOLD, MOST_HURRIED, Changes, passages, spread
from patrec.story.teller import Teller, side_by_side
from patrec.story.timeline import Row, View

_MOST_BARS = 24
_MOST_TICKED = 8


@dataclass(frozen=True, eq=False)
class TrainingView(View):
    FLEETING: ClassVar = (*View.FLEETING, "focus", "tags", "region")

    shown: bool = False  # the samples have appeared
    weights: Floats | None = None
    ghost: Floats | None = None  # the weights before the last correction
    focus: int | None = None
    tags: tuple[tuple[int, Text], ...] = ()  # words beside some samples
    region: int | None = None  # the class to show alone in 3-D, where regions hide each other


def class_symbol(index: int) -> Text:
    return colored("ω", index)


def tick(right: bool) -> Text:
    return prose("✓", "good") if right else prose("✗", "bad")


class TrainingTeller(Teller[Classifier, TrainingView]):
    """A moment is a recorded visit or the end of a pass. For a comparison, a step is a correction."""

    view = TrainingView
    setting = "rate"
    last_line: ClassVar[int]  # of the pseudocode

    def prepare(self) -> None:
        """Introduces the vectors and the first weights."""
        raise NotImplementedError

    def weight_rows(self, weights: Floats) -> tuple[Row, ...]:
        raise NotImplementedError

    def work(self, visit: Visit, before: Changes, after: Changes, ask: bool) -> None:
        """One visit in full, given the pictures on either side of it."""
        raise NotImplementedError

    def is_right(self, own: int, scores: list[float]) -> bool:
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
        return [event for event in self.trace.events if isinstance(event, Visit | PassEnd)]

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

    def examples(self, most: int, among_them: Sequence[int] = ()) -> list[int]:
        """Samples from among those that have scores, taken from each class in turn."""
        classes = self.classes[: len(self.result.scores)].tolist()
        turns = [classes[:sample].count(own) for sample, own in enumerate(classes)]
        ranked = [*among_them[: most // 2], *sorted(range(len(classes)), key=turns.__getitem__)]
        return sorted(list(dict.fromkeys(ranked))[:most])

    def checked(self, most: int) -> dict[int, bool]:
        """Examples, with some that the final weights get wrong, and whether each is right."""
        right = [
            self.is_right(int(self.classes[i]), row) for i, row in enumerate(self.result.scores.tolist())
        ]
        wrong = [sample for sample, correct in enumerate(right) if not correct]
        return {sample: right[sample] for sample in self.examples(most, wrong)}

    def write(self) -> None:
        self.prepare()
        self.chapter("training")
        (worked, asked), moments, result = self._notable(), self.moments, self.result
        # The pass with no correction starts here.
        clean = sum(event.pass_index < result.passes - result.converged for event in moments)
        for passage in passages(len(moments) - result.converged, worked):
            if isinstance(passage, range):
                most = MOST_HURRIED if passage.start > max(worked) else MOST_HURRIED // 3
                self._hurry(range(passage.start, min(passage.stop, clean)), most)
                self._confirm(range(max(passage.start, clean), passage.stop))
            elif not isinstance(visit := moments[passage], PassEnd):
                before = {**self._after(passage - 1, visit.pass_index), "ghost": None, "focus": visit.sample}
                self.work(visit, before, self._after(passage), passage == asked)
        self._stop()

    def _notable(self) -> tuple[set[int], int | None]:
        """The first visit of each kind, and a later one to predict."""
        checks = [i for i, event in enumerate(self.moments) if isinstance(event, Check)]
        mistakes = [i for i, event in enumerate(self.moments) if isinstance(event, Correction)]
        worked = {*mistakes[:1], *([] if self.brief and mistakes else checks[:1])}
        fresh = [i for i in checks if i > max(worked)]
        # Either kind, or the answer would always be yes.
        later = (
            []
            if self.brief
            else (mistakes[1:] + fresh if self.result.updates % 2 else fresh + mistakes[1:])[:1]
        )
        return worked | set(later), later[0] if later else None

    def _hurry(self, passage: range, most: int) -> None:
        moments = self.moments
        shown = [index for index in passage if not isinstance(moments[index], PassEnd)]
        if len(shown) > most or (not shown and len(passage) > 1):
            ends = spread([i for i in passage if isinstance(moments[i], PassEnd)], most // 2, bend=2)
            changes = [index for index in shown if isinstance(moments[index], Correction)] or shown
            shown = sorted(spread(changes, most - len(ends), bend=2) + ends)
        self.skim("training", [self._glimpse(index) for index in shown])

    def _confirm(self, passage: range) -> None:
        """The last pass, in which each sample keeps its tick."""
        pictures: list[Changes] = []
        tags: tuple[tuple[int, Text], ...] = ()
        for index in spread(passage, _MOST_TICKED):
            picture = self._glimpse(index)
            tags += picture["tags"]
            pictures.append({**picture, "tags": tags})
        if pictures:
            self.script.hurry(self.words("training.again", n=self.result.passes), pictures)

    def _glimpse(self, index: int) -> Changes:
        event, picture = self.moments[index], self._after(index)
        picture = {**picture, "work": self.weight_rows(picture["weights"]), "line": 1}
        if isinstance(event, PassEnd):
            return picture | {"focus": None, "tags": (), "region": None}
        tag = sample_name(event.sample, "ink") + prose(" ") + tick(isinstance(event, Check))
        own = int(self.classes[event.sample])
        return picture | {"focus": event.sample, "tags": ((event.sample, tag),), "region": own}

    def _after(self, index: int, pass_index: int | None = None) -> Changes:
        """The weights, the status and the chart of corrections after a moment."""
        past, now = self.moments[: index + 1], self.moments[index]
        changes = [event for event in past if not isinstance(event, Check)]
        weights = self.start
        if changes:
            weights = changes[-1].after if isinstance(changes[-1], Correction) else changes[-1].weights
        pass_index = now.pass_index if pass_index is None else pass_index
        counts = [end.corrections for end in changes if isinstance(end, PassEnd)]
        if len(counts) == pass_index:
            counts.append(sum(event.pass_index == pass_index for event in changes))
        status = side_by_side(
            setting("c", self.rate) if any(counts) else EMPTY,
            self.words("training.pass", n=pass_index + 1),
            self.words("training.corrections", updates=sum(counts)),
        )
        ghost = now.before if isinstance(now, Correction) else None
        return {"weights": weights, "ghost": ghost, "status": status, "graph": self._graph(counts)}

    def _graph(self, counts: list[int]) -> Graph | None:
        bars = tuple(
            Datum(math(str(n + 1)), counts[n], "bad" if counts[n] else "good", math(str(counts[n])))
            if n < len(counts)
            else Datum()
            for n in sorted({0, *spread(range(self.result.passes), _MOST_BARS)})
        )
        top = max(end.corrections for end in self.pass_ends)
        return Graph(self.words("training.graph"), (bars,), top) if any(counts) else None

    def _stop(self) -> None:
        script, words, stop, result = self.script, self.words, self.trace.stop, self.result
        self.chapter("result")
        ending = "stuck" if stop.repeats == result.passes - 1 else stop.reason
        text = words(f"training.{ending}", n=result.passes, earlier=(stop.repeats or 0) + 1)
        last = {**self._after(len(self.moments) - 1), "work": self.weight_rows(result.weights)}
        if stop.repeats is not None:
            began = [self.start, *(end.weights for end in self.pass_ends)][stop.repeats]
            first = (words("training.began", n=stop.repeats + 1).toned("muted"),), *self.weight_rows(began)
            second = (words("training.ended", n=result.passes).toned("muted"),), *last["work"]
            last |= {"work": (*first, *second), "graph": None}
        script.say(text, hold=1.6, line=self.last_line, region=script.view.region, **last)
        self.present()
        if not result.converged:
            key = "lucky" if not result.errors else "slow" if result.separable else "impossible"
            key = "looping" if stop.reason == "cycle" else key
            script.remark(words(f"training.{key}"), FINAL_HOLD, work=script.view.work, tags=script.view.tags)
