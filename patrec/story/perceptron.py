"""The story of the two-class perceptron: each mistake pulls the boundary towards the sample."""

import numpy as np

from patrec.core.dataset import Floats
from patrec.core.events import Correction
from patrec.locales.numbers import indexed, linear_form, number
from patrec.locales.text import Text, math, scalars
from patrec.story.arithmetic import compared, dot_row, equals, places, point, sample_name, setting, vector_row
from patrec.story.script import FINAL_HOLD, Changes
from patrec.story.timeline import Row
from patrec.story.training import TrainingTeller, Visit, class_symbol

_MOST_EXAMPLES, _MOST_SCORES, _MOST_TERMS = 4, 6, 4


class PerceptronTeller(TrainingTeller):
    last_line = 4

    def _y(self, sample: int) -> Floats:
        return self.augmented(sample) * (-1 if self.classes[sample] else 1)

    def prepare(self) -> None:
        script, words = self.script, self.words
        names = {"first": class_symbol(0), "second": class_symbol(1)}
        self.open(words("perceptron.question", **names), shown=True)
        if not self.brief:
            self.chapter("vectors")
            script.say(words("perceptron.features"), 0.5, 1.2, **self._vectors(0))
            script.say(words("perceptron.augment"), 0.5, 1.6, line=0, **self._vectors(1))
            script.say(words("perceptron.negate", **names), 0.5, 2, **self._vectors(2))
        key = "zero" if not self.start.any() else "boundary" if self.dimensions else "scores"
        rows = (vector_row(math("w"), self.start),)
        script.say(
            words(f"perceptron.start_{key}", **names), 1, 1.4, weights=self.start, line=None, work=rows
        )
        if not self.brief:
            script.remark(words("perceptron.goal"), work=rows, status=setting("c", self.rate))

    def _vectors(self, stage: int) -> Changes:
        """Some samples: as given, then augmented, then negated."""
        rows, tags = [], []
        for sample in self.examples(_MOST_EXAMPLES):
            own = int(self.classes[sample])
            vector = [self.points[sample], self.augmented(sample), self._y(sample)][stage]
            name = sample_name(sample, own, "y" if stage else "x")
            row = vector_row(name, vector, "focus" if stage == 2 and own else None)
            rows.append((*row[:-1], row[-1].toned("focus")) if stage == 1 else row)
            tags.append(
                (sample, name + math(f" = {point(vector)}", own) if len(point(vector)) < 20 else name)
            )
        return {"work": tuple(rows), "tags": tuple(tags)}

    def measuring(self, visit: Visit, weights: Floats, rows: bool = True) -> Changes:
        (score,), y = visit.scores, self._y(visit.sample)
        tone, decimals = "bad" if isinstance(visit, Correction) else "good", places(visit.scores, 3)
        name = math(indexed("wᵀy", visit.sample), tone)
        work = (*self._factors(visit, weights), dot_row(name, weights, y, score, decimals))
        return {"focus": visit.sample, "work": work}

    def _factors(self, visit: Visit, weights: Floats) -> tuple[Row, ...]:
        y = vector_row(sample_name(visit.sample, letter="y"), self._y(visit.sample), "focus")
        return vector_row(math("w"), weights), y

    def work(self, visit: Visit, weights: Floats, ask: bool) -> None:
        script, words, x = self.script, self.words, sample_name(visit.sample)
        wrong = isinstance(visit, Correction)
        before = {**self.progress(decided=False), "weights": weights, "ghost": None, "line": 2}
        measuring = {**before, **self.measuring(visit, weights)}
        if ask:
            choices, factors = [words("lesson.yes"), words("lesson.no")], self._factors(visit, weights)
            script.ask(words("training.ask", x=x), choices, int(not wrong), **{**measuring, "work": factors})
        elif not self._explained:
            script.say(words("perceptron.measure", x=x), hold=2, **measuring)
            self._explained = True
        key = "right" if not wrong else "wrong" if visit.scores[0] else "on"
        test = compared(visit.scores[0], 0, places(visit.scores, 3), "bad" if wrong else "good")
        script.say(words(f"perceptron.{key}", test=test, x=x), 0.6, 1.8, **{**measuring, "line": 3})
        if isinstance(visit, Correction):
            step = math("+ " + self.times_rate(indexed("y", visit.sample)), "focus")
            rows = (
                vector_row(math("w"), visit.before),
                vector_row(step, self.rate * self._y(visit.sample), "focus"),
                vector_row(words("perceptron.new"), visit.after),
            )
            key = "update" if visit is self.corrections[0] and not self.brief else "update_again"
            script.remark(
                words(f"perceptron.{key}", x=x, c=setting("c", self.rate)), 1.2, focus=visit.sample, work=rows
            )
            script.then(1.6, 1.4, 0, weights=visit.after, ghost=visit.before, **self.progress())

    _explained = False

    def present(self) -> None:
        script, words, result = self.script, self.words, self.result
        rows: list[Row] = [(self._discriminant(),)]
        tags = []
        for sample in self.examples(_MOST_SCORES):
            own, score = int(self.classes[sample]), float(result.scores[sample, 0])
            name, decimals = math(f"d({indexed('x', sample)})", own), places([score], 3)
            value = (
                math(f"{equals([score], decimals)} ") + compared(score, 0, decimals) if score else math("= 0")
            )
            rows.append(
                (name + math(" ") + value, class_symbol(own), self.verdict(score < 0 if own else score > 0))
            )
            tags.append((sample, math(number(score, decimals), own)))
        names = {"first": class_symbol(0), "second": class_symbol(1)}
        picture = {"work": tuple(rows), "tags": tuple(tags), "graph": None, "line": None}
        text = words("perceptron.result" if not result.errors else "perceptron.last", **names)
        script.say(text, hold=FINAL_HOLD, **picture)
        if self.dimensions == 3 and result.converged:
            script.say(words("perceptron.edge_on"), 2.6, FINAL_HOLD, turned=True, **picture)

    def _discriminant(self) -> Text:
        weights = self.result.weights
        decimals = places(weights)
        formula = linear_form(weights.tolist(), decimals)
        if np.count_nonzero(weights[:-1]) > _MOST_TERMS:
            formula = " ".join(formula.split()[:5]) + " + ⋯"
        return math(f"d(x) {equals(weights, decimals)} ", "focus") + scalars(formula, "focus")
