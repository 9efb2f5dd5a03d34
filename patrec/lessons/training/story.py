"""The parts of the perceptrons' stories: their view, the walk through the passes, and its end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from patrec.algorithms.training import Check, Classifier, Correction, PassEnd, Visit
from patrec.core.dataset import Floats, Ints, classes_of
from patrec.core.trace import Trace
from patrec.locales.text import EMPTY, Text, math, prose
from patrec.story.arithmetic import colored, setting
from patrec.story.graph import Datum, Graph
from patrec.story.script import FINAL_HOLD, MOST_HURRIED, passages, spread
from patrec.story.story import Story, side_by_side
from patrec.story.view import View, WorkRow, fleeting

_MOST_BARS, _MOST_TICKED = 24, 8


class TrainingView(View):
    shown: bool = False  # the samples have appeared
    weights: Floats | None = None
    ghost: Floats | None = None  # the weights before the last correction
    focus: int | None = fleeting(None)
    tags: tuple[tuple[int, Text], ...] = fleeting(())  # words beside some samples
    region: int | None = fleeting(None)  # the class to show alone in 3-D, where regions hide each other


type TrainingStory = Story[Trace[Any, Classifier], TrainingView]


def class_symbol(index: int) -> Text:
    return colored("ω", index)


def tick(right: bool) -> Text:
    return prose("✓", "good") if right else prose("✗", "bad")


def length(story: TrainingStory) -> int:
    """For a comparison, a step is a correction."""
    return (recorded := len(story.trace.of(Correction))) + (recorded < story.trace.result.updates)


def state(story: TrainingStory, step: int) -> TrainingView:
    trace = story.trace
    history = [
        np.array(trace.params.weights),
        *(event.after for event in trace.of(Correction)),
        trace.result.weights,
    ]
    return replace(story.next, shown=True, weights=history[min(step, len(history) - 1)])


def outcome(story: TrainingStory) -> tuple[Text, TrainingView]:
    result = story.trace.result
    key = "training.unsolved" if result.errors else "training.solved"
    return story.words(key, updates=result.updates, errors=result.errors), state(story, story.length)


@dataclass
class Walk:
    """Through the passes. A moment is a recorded visit, or the end of a pass."""

    story: TrainingStory
    weight_rows: Callable[[Floats], tuple[WorkRow, ...]]
    is_right: Callable[[int, list[float]], bool]  # of a class and its sample's final scores

    def __post_init__(self) -> None:
        trace = self.story.trace
        self.classes: Ints = classes_of(trace.data)
        self.start: Floats = np.array(trace.params.weights)
        self.rate: float = trace.params.rate
        self.corrections, self.pass_ends = trace.of(Correction), trace.of(PassEnd)

    @cached_property
    def moments(self) -> list[Visit | PassEnd]:
        return [event for event in self.story.trace.events if isinstance(event, Visit | PassEnd)]

    def augmented(self, sample: int) -> Floats:
        return np.append(self.story.points[sample], 1)

    def times_rate(self, name: str) -> str:
        return name if self.rate == 1 else f"c·{name}"

    def examples(self, most: int, among_them: Sequence[int] = ()) -> list[int]:
        """Samples from among those that have scores, taken from each class in turn."""
        classes = self.classes[: len(self.story.trace.result.scores)].tolist()
        turns = [classes[:sample].count(own) for sample, own in enumerate(classes)]
        ranked = [*among_them[: most // 2], *sorted(range(len(classes)), key=turns.__getitem__)]
        return sorted(list(dict.fromkeys(ranked))[:most])

    def checked(self, most: int) -> dict[int, bool]:
        """Examples, with some that the final weights get wrong, and whether each is right."""
        scores = self.story.trace.result.scores.tolist()
        right = [self.is_right(int(self.classes[sample]), row) for sample, row in enumerate(scores)]
        wrong = [sample for sample, correct in enumerate(right) if not correct]
        return {sample: right[sample] for sample in self.examples(most, wrong)}

    def train(self, work: Callable[[Visit, TrainingView, TrainingView, bool], None]) -> None:
        """`work` tells a visit in full, given the views on either side of it, and whether to ask about it."""
        self.story.chapter("training")
        (worked, asked), moments, result = self._notable(), self.moments, self.story.trace.result
        # The pass with no correction starts here.
        clean = sum(event.pass_index < result.passes - result.converged for event in moments)
        for passage in passages(len(moments) - result.converged, worked):
            if isinstance(passage, range):
                most = MOST_HURRIED if passage.start > max(worked) else MOST_HURRIED // 3
                self._hurry(range(passage.start, min(passage.stop, clean)), most)
                self._confirm(range(max(passage.start, clean), passage.stop))
            elif not isinstance(visit := moments[passage], PassEnd):
                before = replace(self._after(passage - 1, visit.pass_index), ghost=None, focus=visit.sample)
                work(visit, before, replace(self._after(passage), focus=visit.sample), passage == asked)

    def _notable(self) -> tuple[set[int], int | None]:
        """The first visit of each kind, and a later one to predict."""
        checks = [i for i, event in enumerate(self.moments) if isinstance(event, Check)]
        mistakes = [i for i, event in enumerate(self.moments) if isinstance(event, Correction)]
        worked = {*mistakes[:1], *([] if self.story.brief and mistakes else checks[:1])}
        fresh = [i for i in checks if i > max(worked)]
        # Either kind, or the answer would always be yes.
        later = mistakes[1:] + fresh if self.story.trace.result.updates % 2 else fresh + mistakes[1:]
        return (worked, None) if self.story.brief or not later else (worked | {later[0]}, later[0])

    def _hurry(self, passage: range, most: int) -> None:
        moments = self.moments
        shown = [index for index in passage if not isinstance(moments[index], PassEnd)]
        if len(shown) > most or (not shown and len(passage) > 1):
            ends = spread([i for i in passage if isinstance(moments[i], PassEnd)], most // 2, bend=2)
            changes = [index for index in shown if isinstance(moments[index], Correction)] or shown
            shown = sorted(spread(changes, most - len(ends), bend=2) + ends)
        self.story.skim("training", [self._glimpse(index) for index in shown])

    def _confirm(self, passage: range) -> None:
        """The last pass, in which each sample keeps its tick."""
        views: list[TrainingView] = []
        for view in map(self._glimpse, spread(passage, _MOST_TICKED)):
            views.append(replace(view, tags=(*(views[-1].tags if views else ()), *view.tags)))
        if views:
            passes = self.story.trace.result.passes
            key = "training.again" if passes > 1 else "training.first_pass"
            self.story.script.hurry(self.story.words(key, n=passes), views)

    def _glimpse(self, index: int) -> TrainingView:
        event, view = self.moments[index], replace(self._after(index), line=1)
        if isinstance(event, PassEnd):
            return view
        tag = self.story.name(event.sample, "ink") + prose(" ") + tick(isinstance(event, Check))
        return replace(
            view, focus=event.sample, tags=((event.sample, tag),), region=int(self.classes[event.sample])
        )

    def _after(self, index: int, pass_index: int | None = None) -> TrainingView:
        """The weights, the status and the chart of corrections after a moment."""
        past, now, words = self.moments[: index + 1], self.moments[index], self.story.words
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
            words("training.pass", n=pass_index + 1),
            words("training.corrections", updates=sum(counts)),
        )
        ghost, work = now.before if isinstance(now, Correction) else None, self.weight_rows(weights)
        return replace(
            self.story.next, weights=weights, ghost=ghost, status=status, graph=self._graph(counts), work=work
        )

    def _graph(self, counts: list[int]) -> Graph | None:
        bars = tuple(
            Datum(math(str(n + 1)), counts[n], "bad" if counts[n] else "good", math(str(counts[n])))
            if n < len(counts)
            else Datum()
            for n in sorted({0, *spread(range(len(self.pass_ends)), _MOST_BARS)})
        )
        top = max(end.corrections for end in self.pass_ends)
        return Graph(self.story.words("training.graph"), (bars,), top) if any(counts) else None

    def stop(self, line: int, present: Callable[[], None]) -> None:
        """`line` of the pseudocode ends the run, and `present` shows the final discriminants."""
        story = self.story
        script, words, stop, result = story.script, story.words, story.trace.stop, story.trace.result
        story.chapter("result")
        ending = "stuck" if stop.repeats == result.passes - 1 else stop.reason
        view = replace(self._after(len(self.moments) - 1), line=line, region=script.view.region)
        if stop.repeats is not None:
            began = self.weight_rows([self.start, *(end.weights for end in self.pass_ends)][stop.repeats])
            first, last = (
                words("training.began", n=stop.repeats + 1),
                words("training.ended", n=result.passes),
            )
            view = replace(
                view, work=((first.toned("muted"),), *began, (last.toned("muted"),), *view.work), graph=None
            )
        script.say(
            words(f"training.{ending}", n=result.passes, earlier=(stop.repeats or 0) + 1), view, hold=1.6
        )
        present()
        if not result.converged:
            key = (
                {True: "slow", False: "impossible", None: "unknown"}[result.separable]
                if result.errors
                else "lucky"
            )
            script.remark(
                words("training.looping" if stop.reason == "cycle" else f"training.{key}"),
                script.view,
                FINAL_HOLD,
            )
