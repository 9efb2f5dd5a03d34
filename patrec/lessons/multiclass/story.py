"""The story of the multi-class perceptron: the true class is rewarded, and each rival punished."""

from dataclasses import replace
from functools import cached_property

from patrec.algorithms.multiclass import MulticlassParams
from patrec.algorithms.training import Classifier, Correction, Visit
from patrec.core.dataset import Floats
from patrec.core.trace import Trace
from patrec.lessons.training import findings
from patrec.lessons.training import story as training
from patrec.lessons.training.story import TrainingView, Walk, class_symbol, tick
from patrec.locales.numbers import decimals_apart, indexed, number
from patrec.locales.text import EMPTY, math, prose
from patrec.story.arithmetic import colored, compared, places, setting, sum_row, vector_row
from patrec.story.graph import Datum, Graph
from patrec.story.script import FINAL_HOLD
from patrec.story.story import Story
from patrec.story.view import WorkRow

_MOST_ROWS, _MOST_BARS, _MOST_SCORES, _MOST_COLUMNS = 4, 8, 8, 5
_LONGEST_TEST = 26  # characters that a caption has room for


class MulticlassStory(Story[Trace[MulticlassParams, Classifier], TrainingView]):
    view = TrainingView
    to_scale = False
    length = property(training.length)
    state, outcome = training.state, training.outcome
    judge = staticmethod(findings.judge)

    @cached_property
    def walk(self) -> Walk:
        return Walk(
            self, _weight_rows, lambda own, scores: sum(score >= scores[own] for score in scores) == 1
        )

    def write(self) -> None:
        self._prepare()
        self.walk.train(self._work)
        self.walk.stop(5, self._present)

    def _prepare(self) -> None:
        script, words, walk = self.script, self.words, self.walk
        self.open(words("multiclass.question", n=len(walk.start)), replace(self.next, shown=True))
        if not self.brief:
            self.chapter("vectors")
            rows = [
                vector_row(self.name(i, int(walk.classes[i])), walk.augmented(i))
                for i in walk.examples(_MOST_ROWS)
            ]
            work = tuple((*row[:-1], row[-1].toned("focus")) for row in rows)
            script.remark(words("multiclass.augment"), replace(self.next, line=0, work=work), 1.6)
        view = replace(self.state(0), line=None, work=_weight_rows(walk.start))
        script.say(words("multiclass.weights"), view, 0.6, 1.2)
        script.remark(words("multiclass.goal"), view)

    def _work(self, visit: Visit, before: TrainingView, after: TrainingView, ask: bool) -> None:
        assert before.weights is not None
        script, words, scores, weights = self.script, self.words, visit.scores, before.weights
        own, x, wrong = (
            int(self.walk.classes[visit.sample]),
            self.walk.augmented(visit.sample),
            isinstance(visit, Correction),
        )
        rival = max((j for j in range(len(scores)) if j != own), key=scores.__getitem__)
        names = {"x": self.name(visit.sample), "own": class_symbol(own), "rival": class_symbol(rival)}
        decimals, shown = decimals_apart(scores, places(scores, 3)), _leaders(scores, own, _MOST_ROWS)
        bars = tuple(
            Datum(colored("d", j), scores[j], j, math(number(scores[j], decimals)), j != own)
            for j in _leaders(scores, own, _MOST_BARS)
        )
        work = tuple(sum_row(colored("d", j), weights[j] * x, scores[j], decimals) for j in shown)
        scored = replace(
            before, work=work, graph=Graph(words("multiclass.graph", **names), (bars,)), region=own, line=2
        )
        if ask:
            self.ask_whether(words("multiclass.ask", **names), wrong, scored)
        else:
            factors = (
                vector_row(names["x"], x, "focus"),
                *(vector_row(colored("w", j), weights[j]) for j in shown),
            )
            script.say(words("multiclass.measure", **names), replace(scored, work=factors, graph=None))
            script.then(scored, 0.6)
        key = "right" if not wrong else "tie" if scores[own] == scores[rival] else "wrong"
        test = compared(scores[own], scores[rival], decimals, "bad" if wrong else "good")
        if len(str(test)) > _LONGEST_TEST:
            test = colored("d", own) + math(f" {str(test).split()[1]} ") + colored("d", rival)
        script.say(words(f"multiclass.{key}", test=test, **names), replace(scored, line=3), 0.4, 1.6)
        if isinstance(visit, Correction):
            self._correct(
                visit, own, *(replace(view, region=own, graph=None, line=4) for view in (before, after))
            )

    def _correct(self, visit: Correction, own: int, before: TrainingView, after: TrainingView) -> None:
        script, words, walk = self.script, self.words, self.walk
        step = walk.times_rate(indexed("x", visit.sample))
        change = (*vector_row(math(step, "focus"), walk.rate * walk.augmented(visit.sample), "focus"), EMPTY)
        old, new = [change], [change]
        for j in _leaders(visit.scores, own, _MOST_ROWS):
            changed, (sign, tone) = (
                j == own or j in visit.punished,
                ("+", "good") if j == own else ("−", "bad"),
            )
            notes = (
                (math(f"{sign} {step}", tone), words("multiclass.new").toned(tone))
                if changed
                else (EMPTY, EMPTY)
            )
            for rows, weights, note in zip((old, new), (visit.before, visit.after), notes, strict=True):
                rows.append((*vector_row(colored("w", j), weights[j], None if changed else "muted"), note))
        key = "multiclass.update" if visit is walk.corrections[0] else "multiclass.update_again"
        text = words(key, n=len(visit.punished), own=colored("w", own), c=setting("c", walk.rate))
        script.remark(text, replace(before, work=tuple(old)))
        script.say(
            words("multiclass.moved", own=class_symbol(own)), replace(after, work=tuple(new)), 1.6, 1.4
        )

    def _present(self) -> None:
        script, words, result = self.script, self.words, self.trace.result
        view = replace(self.next, line=None, graph=None, work=_weight_rows(result.weights))
        if self.dimensions:
            script.say(words("multiclass.regions"), replace(view, region=0))
            for region in range(1, min(len(result.weights), _MOST_COLUMNS) if self.dimensions == 3 else 0):
                script.then(replace(view, region=region), 0.5, 0.8, 0)
        text = words("multiclass.last" if result.errors else "multiclass.check", errors=result.errors)
        script.say(text, replace(view, work=self._table()), hold=FINAL_HOLD)

    def _table(self) -> tuple[WorkRow, ...]:
        """D: a row for each sample, with its largest value in colour."""
        scores, count = self.trace.result.scores, len(self.trace.result.weights)
        if count > _MOST_COLUMNS:  # too wide: only the contest between each sample's class and its best rival
            heading = [self.words("multiclass.own"), self.words("multiclass.rival")]
        else:
            heading = [colored("d", j) for j in range(count)]
        rows: list[WorkRow] = [(prose(" "), *heading, prose(" "))]
        for sample, right in self.walk.checked(_MOST_SCORES).items():
            own, row = int(self.walk.classes[sample]), tuple(scores[sample].tolist())
            pair = sorted(_leaders(row, own, 2), key=lambda j: j != own)
            columns = pair if count > _MOST_COLUMNS else range(count)
            decimals = decimals_apart(row, places(row, 3) if abs(scores).max() < 1000 else 0)
            cells = [math(number(row[j], decimals), j if row[j] == max(row) else "muted") for j in columns]
            rows.append((self.name(sample, own), *cells, tick(right)))
        return tuple(rows)


def _weight_rows(weights: Floats) -> tuple[WorkRow, ...]:
    return tuple(vector_row(colored("w", j), row) for j, row in enumerate(weights[:_MOST_ROWS]))


def _leaders(scores: tuple[float, ...], own: int, most: int) -> list[int]:
    """The sample's own class and its strongest rivals."""
    return sorted(sorted(range(len(scores)), key=lambda j: (j != own, -scores[j]))[:most])
