"""The story of the multi-class perceptron: the true class is rewarded, and each rival punished."""

from patrec.core.dataset import Floats
from patrec.core.events import Correction
from patrec.locales.numbers import decimals_apart, indexed, number
from patrec.locales.text import EMPTY, math, prose
from patrec.story.arithmetic import compared, dot_row, places, sample_name, setting, vector_row
from patrec.story.graph import Datum, Graph
from patrec.story.script import FINAL_HOLD, Changes
from patrec.story.timeline import Row
from patrec.story.training import TrainingTeller, Visit, class_symbol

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
        work = self._weight_rows(self.start, list(range(count)))
        script.say(words("multiclass.weights"), 0.6, 1.2, weights=self.start, line=None, work=work)
        script.remark(words("multiclass.goal"), work=work, status=setting("c", self.rate))

    def _weight_rows(self, weights: Floats, classes: list[int]) -> tuple[Row, ...]:
        return tuple(vector_row(math(indexed("w", j), j), weights[j]) for j in classes[:_MOST_ROWS])

    def _leaders(self, scores: tuple[float, ...], own: int, most: int) -> list[int]:
        """The sample's own class and its strongest rivals."""
        return sorted(sorted(range(len(scores)), key=lambda j: (j != own, -scores[j]))[:most])

    def _decimals(self, visit: Visit) -> int:
        return decimals_apart(visit.scores, places(visit.scores, 3))

    def measuring(self, visit: Visit, weights: Floats, rows: bool = True) -> Changes:
        own, x, decimals = (
            int(self.classes[visit.sample]),
            self.augmented(visit.sample),
            self._decimals(visit),
        )
        work = tuple(
            dot_row(math(indexed("d", j), j), weights[j], x, visit.scores[j], decimals)
            for j in self._leaders(visit.scores, own, _MOST_ROWS)
        )
        if not rows:
            return {"focus": visit.sample, "work": work}
        bars = tuple(
            Datum(
                math(indexed("d", j), j),
                visit.scores[j],
                j,
                math(number(visit.scores[j], decimals)),
                j != own,
            )
            for j in self._leaders(visit.scores, own, _MOST_BARS)
        )
        title = self.words("multiclass.graph", x=sample_name(visit.sample), own=class_symbol(own))
        tag = (visit.sample, sample_name(visit.sample) + math(" ∈ ", "focus") + class_symbol(own))
        return {"focus": visit.sample, "work": work, "graph": Graph(title, (bars,)), "tags": (tag,)}

    def work(self, visit: Visit, weights: Floats, ask: bool) -> None:
        script, words, own = self.script, self.words, int(self.classes[visit.sample])
        rival = max((j for j in range(len(weights)) if j != own), key=visit.scores.__getitem__)
        names = {"x": sample_name(visit.sample), "own": class_symbol(own), "rival": class_symbol(rival)}
        measuring = {**self.progress(decided=False), "weights": weights, "ghost": None, "line": 2}
        measuring |= self.measuring(visit, weights)
        wrong = isinstance(visit, Correction)
        if ask:
            choices = [words("lesson.yes"), words("lesson.no")]
            script.ask(words("multiclass.ask", **names), choices, int(not wrong), **measuring)
        else:
            script.say(words("multiclass.measure", **names), hold=2, **measuring)
        key = "right" if not wrong else "tie" if visit.scores[own] == visit.scores[rival] else "wrong"
        test = compared(
            visit.scores[own], visit.scores[rival], self._decimals(visit), "bad" if wrong else "good"
        )
        script.remark(words(f"multiclass.{key}", test=test, **names), 1.6, **{**measuring, "line": 3})
        if isinstance(visit, Correction):
            self._correct(visit, own, measuring)

    def _correct(self, visit: Correction, own: int, measuring: Changes) -> None:
        step, rows = self.times_rate(indexed("x", visit.sample)), []
        for j in self._leaders(visit.scores, own, _MOST_ROWS):
            change = math(f" + {step}", "good") if j == own else math(f" − {step}", "bad")
            changed = j == own or j in visit.punished
            name = math(indexed("w", j), j) + (change if changed else EMPTY)
            rows.append(vector_row(name, visit.after[j], None if changed else "muted"))
        text = self.words(
            "multiclass.update", step=math(step), own=math(indexed("w", own), own), n=len(visit.punished)
        )
        self.script.remark(text, 1.4, **{**measuring, "work": tuple(rows), "line": 4})
        self.script.then(1.6, 1.4, 0, weights=visit.after, status=self.progress()["status"])

    def present(self) -> None:
        script, words, result = self.script, self.words, self.result
        every = list(range(len(result.weights)))
        text = words("multiclass.regions" if self.dimensions else "multiclass.final")
        turn = self.dimensions == 3
        work = self._weight_rows(result.weights, every)
        script.say(text, 2.6 if turn else 0, 2, work=work, line=None, turned=turn)
        script.remark(
            words("multiclass.table" if not result.errors else "multiclass.last"),
            FINAL_HOLD + 1.5,
            work=self._table(),
            graph=None,
        )

    def _table(self) -> tuple[Row, ...]:
        """D: a row for each sample, with its largest value in colour."""
        scores, count = self.result.scores, len(self.result.weights)
        samples = self.examples(_MOST_SCORES)
        if count > _MOST_COLUMNS:  # too wide: only the contest between each sample's class and its best rival
            heading = [self.words("multiclass.own"), self.words("multiclass.rival")]
        else:
            heading = [math(indexed("d", j), j) for j in range(count)]
        rows: list[Row] = [(prose(" "), *heading, prose(" "))]
        for sample in samples:
            own, row = int(self.classes[sample]), tuple(scores[sample].tolist())
            pair = sorted(self._leaders(row, own, 2), key=lambda j: j != own)
            columns = pair if count > _MOST_COLUMNS else range(count)
            decimals = decimals_apart(row, places(row, 3))
            cells = [math(number(row[j], decimals), j if row[j] == max(row) else "muted") for j in columns]
            rows.append((sample_name(sample, own), *cells, self.verdict(row[own] > row[pair[1]])))
        return tuple(rows)
