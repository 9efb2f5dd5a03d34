"""A lecture's outline to its timeline."""

from dataclasses import replace
from typing import Any

from patrec.core.errors import InputError
from patrec.core.trace import Trace
from patrec.look import Look
from patrec.story import cards
from patrec.story.comparison import compare
from patrec.story.kmeans import KMeansTeller
from patrec.story.maxmin import MaxMinTeller
from patrec.story.multiclass import MulticlassTeller
from patrec.story.outline import Comparison, Lecture, Lesson, Part, traces_of
from patrec.story.perceptron import PerceptronTeller
from patrec.story.teller import Teller
from patrec.story.threshold import ThresholdTeller
from patrec.story.timeline import Act, Beat, Timeline

TELLERS: dict[str, type[Teller[Any, Any]]] = {
    "threshold": ThresholdTeller,
    "maxmin": MaxMinTeller,
    "kmeans": KMeansTeller,
    "perceptron": PerceptronTeller,
    "multiclass": MulticlassTeller,
}
_FADE = 8  # ticks


def tell(lecture: Lecture) -> Timeline:
    acts = [_act(part, lecture.look) for part in lecture.parts]
    if len(acts) > 1:
        acts = [_among_others(act, index > 0, index < len(acts) - 1) for index, act in enumerate(acts)]
    return Timeline(lecture.title or acts[0].title, lecture.look, tuple(acts))


def _act(part: Part, look: Look) -> Act:
    if not isinstance(part, Lesson | Comparison):
        return Act("card", part.title, (), cards.steps(part, look))
    traces = traces_of(part)
    _check_axes(traces[0], look)
    algorithm = traces[0].algorithm
    name = look.words(f"title.{algorithm}")
    if isinstance(part, Lesson):
        steps = TELLERS[algorithm](part.trace, look, part.brief).steps(part.remark)
        return Act(algorithm, part.title or str(name), traces, steps)
    steps = compare([TELLERS[algorithm](trace, look) for trace in traces], look, part.remark)
    return Act("comparison", part.title or look.words.plain("title.comparison", name=name), traces, steps)


def _check_axes(trace: Trace[Any], look: Look) -> None:
    features = trace.data.points.shape[1]
    if look.axes and (len(set(look.axes)) != len(look.axes) or len(look.axes) not in (2, 3)):
        raise InputError("--axes takes two or three different features.")
    if not all(0 <= axis < features for axis in look.axes):
        raise InputError(f"--axes names a feature that the data does not have. It has {features}.")


def _among_others(act: Act, follows: bool, precedes: bool) -> Act:
    """A part of a lecture is one chapter. It meets its neighbours on a blank picture, so it renders alone."""
    steps = [replace(step, chapter=act.title, beats=step.settled) for step in act.steps]
    if follows:
        first, *rest = steps[0].beats
        steps[0] = replace(steps[0], beats=(replace(first, before=None, swap=_FADE), *rest))
    if precedes:
        steps[-1] = replace(steps[-1], beats=(*steps[-1].beats, Beat(steps[-1].picture, None, _FADE, 0, 0)))
    return replace(act, steps=tuple(steps))
