"""The story of the multi-class perceptron: the true class is rewarded, and each rival punished."""

from patrec.core.dataset import Floats
from patrec.core.events import Correction, Visit
from patrec.locales.numbers import decimals_apart, indexed, number
from patrec.locales.text import EMPTY, math, prose
from patrec.story.arithmetic import colored, compared, places, sample_name, setting, sum_row, vector_row
from patrec.story.graph import Datum, Graph
from patrec.story.script import FINAL_HOLD, Changes
from patrec.story.timeline import Row
from patrec.story.training import TrainingTeller, class_symbol, tick

_MOST_ROWS, _MOST_BARS, _MOST_SCORES, _MOST_COLUMNS = 4, 8, 8, 5


class MulticlassTeller(TrainingTeller):
    last_line = 5

    def prepare(self) -> None:
        script, words, count = self.script, self.words, len(self.start)
        self.open(words("multiclass.question", n=count), shown=True)
        if not self.brief:
            self.chapter("vectors")
            rows = [
                vector_row(sample_name(sample, int(self.classes[sample])), self.augmented(sample))
                for sample in self.examples(_MOST_ROWS)
            ]
            script.remark(
                words("multiclass.augment"),
                1.6,
                line=0,
                work=tuple((*r[:-1], r[-1].toned("focus")) for r in rows),
            )
        work = self.weight_rows(self.start)
        script.say(words("multiclass.weights"), 0.6, 1.2, weights=self.start, line=None, work=work)
        script.remark(words("multiclass.goal"), work=work)

    def weight_rows(self, weights: Floats) -> tuple[Row, ...]:
        return tuple(vector_row(colored("w", j), row) for j, row in enumerate(weights[:_MOST_ROWS]))

    def _leaders(self, scores: tuple[float, ...], own: int, most: int) -> list[int]:
        """The sample's own class and its strongest rivals."""
        return sorted(sorted(range(len(scores)), key=lambda j: (j != own, -scores[j]))[:most])

    def _decimals(self, visit: Visit) -> int:
        return decimals_apart(visit.scores, places(visit.scores, 3))

    def _scoring(self, visit: Visit, own: int, weights: Floats) -> Changes:
        x, scores, decimals = self.augmented(visit.sample), visit.scores, self._decimals(visit)
        work = tuple(
            sum_row(colored("d", j), weights[j] * x, scores[j], decimals)
            for j in self._leaders(scores, own, _MOST_ROWS)
        )
        bars = tuple(
            Datum(colored("d", j), scores[j], j, math(number(scores[j], decimals)), j != own)
            for j in self._leaders(scores, own, _MOST_BARS)
        )
        title = self.words("multiclass.graph", x=sample_name(visit.sample), own=class_symbol(own))
        return {"work": work, "graph": Graph(title, (bars,)), "region": own}

    def work(self, visit: Visit, before: Changes, after: Changes, ask: bool) -> None:
        script, words, scores, own = self.script, self.words, visit.scores, int(self.classes[visit.sample])
        rival = max((j for j in range(len(scores)) if j != own), key=scores.__getitem__)
        names = {"x": sample_name(visit.sample), "own": class_symbol(own), "rival": class_symbol(rival)}
        scoring, wrong = (
            {**before, **self._scoring(visit, own, before["weights"])},
            isinstance(visit, Correction),
        )
        if ask:
            self.ask_whether(words("multiclass.ask", **names), wrong, line=2, **scoring)
        else:
            rows = [
                vector_row(colored("w", j), before["weights"][j])
                for j in self._leaders(scores, own, _MOST_ROWS)
            ]
            factors = (vector_row(names["x"], self.augmented(visit.sample), "focus"), *rows)
            unscored: Changes = {**scoring, "work": factors, "graph": None}
            script.say(words("multiclass.measure", **names), line=2, **unscored)
            script.then(0.6, **scoring)
        key = "right" if not wrong else "tie" if scores[own] == scores[rival] else "wrong"
        test = compared(scores[own], scores[rival], self._decimals(visit), "bad" if wrong else "good")
        script.say(words(f"multiclass.{key}", test=test, **names), 0.4, 1.6, line=3, **scoring)
        if isinstance(visit, Correction):
            self._correct(visit, own, after)

    def _correct(self, visit: Correction, own: int, after: Changes) -> None:
        script, words, step = self.script, self.words, self.times_rate(indexed("x", visit.sample))
        change = (*vector_row(math(step, "focus"), self.rate * self.augmented(visit.sample), "focus"), EMPTY)
        old, new = [change], [change]
        for j in self._leaders(visit.scores, own, _MOST_ROWS):
            name, changed = colored("w", j), j == own or j in visit.punished
            sign = math(f"+ {step}", "good") if j == own else math(f"− {step}", "bad")
            old.append(
                (*vector_row(name, visit.before[j], None if changed else "muted"), sign if changed else EMPTY)
            )
            news = words("multiclass.new").toned(sign.spans[0].tone or "ink") if changed else EMPTY
            new.append((*vector_row(name, visit.after[j], None if changed else "muted"), news))
        focus: Changes = {"focus": visit.sample, "region": own, "graph": None, "line": 4}
        key = "multiclass.update" if visit is self.corrections[0] else "multiclass.update_again"
        fields = {"own": colored("w", own), "c": setting("c", self.rate)}
        script.remark(words(key, n=len(visit.punished), **fields), work=tuple(old), **focus)
        text = words("multiclass.moved", own=class_symbol(own))
        script.say(text, 1.6, 1.4, work=tuple(new), **{**after, **focus})

    def is_right(self, own: int, scores: list[float]) -> bool:
        return all(score < scores[own] for j, score in enumerate(scores) if j != own)

    def present(self) -> None:
        script, words, result = self.script, self.words, self.result
        if self.dimensions:
            work = self.weight_rows(result.weights)
            script.say(words("multiclass.regions"), work=work, line=None, graph=None, region=0)
            for region in range(1, min(len(result.weights), _MOST_COLUMNS) if self.dimensions == 3 else 0):
                script.then(0.5, 0.8, 0, region=region)
        text = words("multiclass.last" if result.errors else "multiclass.table", errors=result.errors)
        script.say(text, hold=FINAL_HOLD, work=self._table(), graph=None, line=None)

    def _table(self) -> tuple[Row, ...]:
        """D: a row for each sample, with its largest value in colour."""
        scores, count = self.result.scores, len(self.result.weights)
        if count > _MOST_COLUMNS:  # too wide: only the contest between each sample's class and its best rival
            heading = [self.words("multiclass.own"), self.words("multiclass.rival")]
        else:
            heading = [colored("d", j) for j in range(count)]
        rows: list[Row] = [(prose(" "), *heading, prose(" "))]
        for sample, right in self.checked(_MOST_SCORES).items():
            own, row = int(self.classes[sample]), tuple(scores[sample].tolist())
            pair = sorted(self._leaders(row, own, 2), key=lambda j: j != own)
            columns = pair if count > _MOST_COLUMNS else range(count)
            decimals = decimals_apart(row, places(row, 3) if abs(scores).max() < 1000 else 0)
            cells = [math(number(row[j], decimals), j if row[j] == max(row) else "muted") for j in columns]
            rows.append((sample_name(sample, own), *cells, tick(right)))
        return tuple(rows)
