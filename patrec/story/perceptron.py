"""The story of the two-class perceptron: each mistake pulls the boundary towards the sample."""

import numpy as np

from patrec.core.dataset import Floats
from patrec.core.events import Correction, Visit
from patrec.locales.numbers import decimals_apart, indexed, linear_form, number
from patrec.locales.text import Text, math, scalars
from patrec.story.arithmetic import (
    compared,
    equals,
    exact_dot,
    places,
    point,
    sample_name,
    setting,
    sum_row,
    vector_row,
)
from patrec.story.script import FINAL_HOLD, Changes
from patrec.story.timeline import Row
from patrec.story.training import TrainingTeller, class_symbol, tick

_MOST_EXAMPLES, _MOST_SCORES, _MOST_TERMS = 4, 6, 4


class PerceptronTeller(TrainingTeller):
    last_line = 4
    _explained = False  # how wᵀy is worked out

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
        key = "boundary" if self._crosses(self.start) else "aside" if self.dimensions else "scores"
        key, rows = key if self.start.any() else "zero", self.weight_rows(self.start)
        start = words(f"perceptron.start_{key}", **names)
        if self.brief:
            script.say(start, 1, weights=self.start, work=rows)
        else:
            script.say(words("perceptron.weights"), 1, weights=self.start, line=None, work=rows)
            script.remark(start, work=rows)
            script.remark(words("perceptron.goal"), work=rows)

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
                (sample, name + math(f" = {point(vector)}", own) if len(point(vector)) < 24 else name)
            )
        return {"work": tuple(rows), "tags": tuple(tags)}

    def weight_rows(self, weights: Floats) -> tuple[Row, ...]:
        return (vector_row(math("w"), weights),)

    def _crosses(self, weights: Floats) -> bool:
        """Whether the boundary runs among the samples, where it can be seen."""
        scores = self.points @ weights[:-1] + weights[-1]
        return bool(self.dimensions and weights[:-1].any() and scores.min() <= 0 <= scores.max())

    def work(self, visit: Visit, before: Changes, after: Changes, ask: bool) -> None:
        script, words, x = self.script, self.words, sample_name(visit.sample)
        (score,), y, wrong = visit.scores, self._y(visit.sample), isinstance(visit, Correction)
        tone, decimals = "bad" if wrong else "good", places(visit.scores, 3)
        factors = (
            *self.weight_rows(before["weights"]),
            vector_row(sample_name(visit.sample, letter="y"), y, "focus"),
        )
        work = (
            *factors,
            sum_row(math(indexed("wᵀy", visit.sample), tone), before["weights"] * y, score, decimals),
        )
        if ask:
            self.ask_whether(words("training.ask", x=x), wrong, line=2, work=factors, **before)
        elif not self._explained:
            script.say(words("perceptron.measure", x=x), line=2, work=factors, **before)
            script.then(0, 1.5, work=work)
            self._explained = True
        key = "right" if not wrong else "wrong" if score else "on"
        verdict = words(f"perceptron.{key}", test=compared(score, 0, decimals, tone), x=x)
        script.say(verdict, 0.6, 1.5, line=3, work=work, **before)
        if isinstance(visit, Correction):
            self._correct(visit, after)

    def _correct(self, visit: Correction, after: Changes) -> None:
        script, words, first = self.script, self.words, visit is self.corrections[0]
        step = math("+ " + self.times_rate(indexed("y", visit.sample)), "focus")
        values = [visit.scores[0], exact_dot(visit.after, self._y(visit.sample))]
        scores = [number(value, decimals_apart(values, places(values, 3))) for value in values]
        rows = (
            *self.weight_rows(visit.before),
            vector_row(step, self.rate * self._y(visit.sample), "focus"),
            vector_row(words("perceptron.new"), visit.after),
            (math(f"{indexed('wᵀy', visit.sample)}: {' → '.join(scores)}", "muted"),),
        )
        fields = {"x": sample_name(visit.sample), "c": setting("c", self.rate), "first": class_symbol(0)}
        script.remark(
            words("perceptron.update" if first else "perceptron.update_again", **fields),
            focus=visit.sample,
            work=rows,
        )
        if first and self._crosses(visit.after) and not self._crosses(visit.before):
            script.say(
                words("perceptron.appears", **fields), 1.6, 1.4, focus=visit.sample, work=rows, **after
            )
        else:
            script.then(1.6, 1.4, **after)

    def is_right(self, own: int, scores: list[float]) -> bool:
        return scores[0] < 0 if own else scores[0] > 0

    def present(self) -> None:
        script, words, result = self.script, self.words, self.result
        features = [indexed("x", i) for i in range(self.points.shape[1])]
        listed = ", ".join(features if len(features) <= _MOST_TERMS else [features[0], "⋯", features[-1]])
        where = words("perceptron.where", x=math("x = ") + scalars(f"({listed})")).toned("muted")
        rows: list[Row] = [(self._discriminant(),), (where,)]
        tags = []
        for sample, right in self.checked(_MOST_SCORES).items():
            own, score = int(self.classes[sample]), float(result.scores[sample, 0])
            name, decimals = math(f"d({indexed('x', sample)})", own), places([score], 3)
            value = (
                math(f"{equals([score], decimals)} ") + compared(score, 0, decimals) if score else math("= 0")
            )
            rows.append((name + math(" ") + value, class_symbol(own), tick(right)))
            tags.append((sample, math(number(score, decimals), own)))
        names = {"first": class_symbol(0), "second": class_symbol(1)}
        picture: Changes = {"work": tuple(rows), "tags": tuple(tags), "graph": None, "line": None}
        text = words(
            "perceptron.result" if not result.errors else "perceptron.last", errors=result.errors, **names
        )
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
