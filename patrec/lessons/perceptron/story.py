"""The story of the two-class perceptron: each mistake pulls the boundary towards the sample."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from patrec.algorithms.perceptron import PerceptronParams
from patrec.algorithms.training import Classifier, Correction, Visit
from patrec.core.dataset import Floats
from patrec.core.trace import Trace
from patrec.lessons.training import findings
from patrec.lessons.training import story as training
from patrec.lessons.training.story import TrainingView, Walk, class_symbol, tick
from patrec.locales.numbers import decimals_apart, indexed, linear_form, number
from patrec.locales.text import Text, math, scalars
from patrec.story.arithmetic import (
    compared,
    equals,
    exact_dot,
    places,
    places_apart,
    point,
    setting,
    sum_row,
    vector_row,
)
from patrec.story.script import FINAL_HOLD
from patrec.story.story import Story
from patrec.story.view import WorkRow

_MOST_EXAMPLES, _MOST_SCORES, _MOST_TERMS = 4, 6, 4
_CLASSES = {"first": class_symbol(0), "second": class_symbol(1)}


class PerceptronStory(Story[Trace[PerceptronParams, Classifier], TrainingView]):
    view = TrainingView
    to_scale = False
    length = property(training.length)
    state, outcome = training.state, training.outcome
    judge = staticmethod(findings.judge)
    _explained = False  # how wᵀy is worked out

    @cached_property
    def walk(self) -> Walk:
        return Walk(self, _weight_rows, lambda own, scores: scores[0] < 0 if own else scores[0] > 0)

    def write(self) -> None:
        self._prepare()
        self.walk.train(self._work)
        self.walk.stop(4, self._present)

    def _y(self, sample: int) -> Floats:
        return self.walk.augmented(sample) * (-1 if self.walk.classes[sample] else 1)

    def _prepare(self) -> None:
        script, words, weights = self.script, self.words, self.walk.start
        self.open(words("perceptron.question", **_CLASSES), replace(self.next, shown=True))
        if not self.brief:
            self.chapter("vectors")
            script.say(words("perceptron.features"), self._vectors(0), 0.5, 1.2)
            script.say(words("perceptron.augment"), replace(self._vectors(1), line=0), 0.5, 1.6)
            script.say(words("perceptron.negate", **_CLASSES), self._vectors(2), 0.5, 2)
        key = "boundary" if self._crosses(weights) else "aside" if self.dimensions else "scores"
        start = words(f"perceptron.start_{key if weights.any() else 'zero'}", **_CLASSES)
        view = replace(self.state(0), line=None, work=_weight_rows(weights))
        script.say(start if self.brief else words("perceptron.weights"), view, 1)
        if not self.brief:
            script.remark(start, view)
            script.remark(words("perceptron.goal"), view)

    def _vectors(self, stage: int) -> TrainingView:
        """Some samples: as given, then augmented, then negated."""
        rows, tags = [], []
        for sample in self.walk.examples(_MOST_EXAMPLES):
            own = int(self.walk.classes[sample])
            vector = [self.points[sample], self.walk.augmented(sample), self._y(sample)][stage]
            name = math(indexed("y", sample), own) if stage else self.name(sample, own)
            decimals = places(vector, least=self.decimals)
            row = vector_row(name, vector, "focus" if stage == 2 and own else None, decimals)
            rows.append((*row[:-1], row[-1].toned("focus")) if stage == 1 else row)
            written = f" {equals(vector, decimals)} {point(vector, decimals)}"
            tags.append((sample, name + math(written, own) if len(written) < 27 else name))
        return replace(self.next, work=tuple(rows), tags=tuple(tags))

    def _crosses(self, weights: Floats) -> bool:
        """Whether the boundary runs among the samples, where it can be seen."""
        scores = self.points @ weights[:-1] + weights[-1]
        return bool(self.dimensions and weights[:-1].any() and scores.min() <= 0 <= scores.max())

    def _work(self, visit: Visit, before: TrainingView, after: TrainingView, ask: bool) -> None:
        assert before.weights is not None
        script, words, x = self.script, self.words, self.name(visit.sample)
        (score,), y, wrong = visit.scores, self._y(visit.sample), isinstance(visit, Correction)
        tone, decimals = "bad" if wrong else "good", places(visit.scores, 3)
        factors = (*before.work, vector_row(math(indexed("y", visit.sample), "focus"), y, "focus"))
        product = sum_row(math(indexed("wᵀy", visit.sample), tone), before.weights * y, score, decimals)
        posed, worked = (
            replace(before, line=2, work=factors),
            replace(before, line=2, work=(*factors, product)),
        )
        if ask:
            self.ask_whether(words("training.ask", x=x), wrong, posed)
        elif not self._explained:
            script.say(words("perceptron.measure", x=x), posed)
            script.then(worked, 0, 1.5)
            self._explained = True
        key = "right" if not wrong else "wrong" if score else "on"
        verdict = words(f"perceptron.{key}", test=compared(score, 0, decimals, tone), x=x)
        script.say(verdict, replace(worked, line=3), 0.6, 1.5)
        if isinstance(visit, Correction):
            self._correct(visit, after)

    def _correct(self, visit: Correction, after: TrainingView) -> None:
        script, words, walk, y = self.script, self.words, self.walk, self._y(visit.sample)
        first, values = visit is walk.corrections[0], [visit.scores[0], exact_dot(visit.after, y)]
        scores = [number(value, decimals_apart(values, places(values, 3))) for value in values]
        decimals = places_apart(np.array([visit.before, visit.after]))
        rows = (
            vector_row(math("w"), visit.before, decimals=decimals),
            vector_row(
                math("+ " + walk.times_rate(indexed("y", visit.sample)), "focus"), walk.rate * y, "focus"
            ),
            vector_row(words("perceptron.new"), visit.after, decimals=decimals),
            (math(f"{indexed('wᵀy', visit.sample)}: {' → '.join(scores)}", "muted"),),
        )
        fields = {"x": self.name(visit.sample), "c": setting("c", walk.rate), **_CLASSES}
        text = words("perceptron.update" if first else "perceptron.update_again", **fields)
        script.remark(text, replace(self.next, focus=visit.sample, work=rows))
        after = replace(after, work=rows, line=3)
        if first and self._crosses(visit.after) and not self._crosses(visit.before):
            script.say(words("perceptron.appears", **fields), after, 1.6, 1.4)
        else:
            script.then(after, 1.6, 1.4)

    def _present(self) -> None:
        script, words, result = self.script, self.words, self.trace.result
        features = [indexed("x", i) for i in range(self.points.shape[1])]
        listed = ", ".join(features if len(features) <= _MOST_TERMS else [features[0], "⋯", features[-1]])
        where = words("perceptron.where", x=math("x = ") + scalars(f"({listed})")).toned("muted")
        rows: list[WorkRow] = [(self._discriminant(),), (where,)]
        tags = []
        for sample, right in self.walk.checked(_MOST_SCORES).items():
            own, score = int(self.walk.classes[sample]), float(result.scores[sample, 0])
            name, decimals = (
                (math("d(") + self.name(sample, None) + math(") ")).toned(own),
                places([score], 3),
            )
            value = (
                math(f"{equals([score], decimals)} ") + compared(score, 0, decimals) if score else math("= 0")
            )
            rows.append((name + value, class_symbol(own), tick(right)))
            tags.append((sample, math(number(score, decimals), own)))
        view = replace(self.next, work=tuple(rows), tags=tuple(tags), graph=None, line=None)
        text = words(
            "perceptron.last" if result.errors else "perceptron.result", errors=result.errors, **_CLASSES
        )
        script.say(text, view, hold=FINAL_HOLD)
        if self.dimensions == 3 and result.converged:
            script.say(
                words("perceptron.edge_on"),
                replace(view, camera=replace(view.camera, turn=1)),
                2.6,
                FINAL_HOLD,
            )

    def _discriminant(self) -> Text:
        weights = self.trace.result.weights
        decimals = places(weights)
        formula = linear_form(weights.tolist(), decimals)
        if np.count_nonzero(weights[:-1]) > _MOST_TERMS:
            formula = " ".join(formula.split()[:5]) + " + ⋯"
        return math(f"d(x) {equals(weights, decimals)} ", "focus") + scalars(formula, "focus")


def _weight_rows(weights: Floats) -> tuple[WorkRow, ...]:
    return (vector_row(math("w"), weights),)
