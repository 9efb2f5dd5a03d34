"""The step tables of the two perceptrons: a row for each visit, and then for each pass of a long run."""

from collections.abc import Callable

import numpy as np

from patrec.core.dataset import classes_of
from patrec.core.events import Check, PassEnd, Visit
from patrec.core.trace import Classifier, Trace
from patrec.locales.numbers import indexed
from patrec.publish.table.cells import COLUMNS, GAP, LINES, ROWS, Cells, computed, ends
from patrec.publish.table.forms import Table


def perceptron(trace: Trace[Classifier], say: Cells) -> Table:
    def working(visit: Visit, own: int) -> list[str]:
        y = say.vector(np.append(trace.data.points[visit.sample], 1) * (-1 if own else 1), given=True)
        (score,) = computed(visit.scores)
        if isinstance(visit, Check):
            return [y, score, say("keep", test="wᵀy > 0"), ""]
        return [y, score, say("correct", test="wᵀy ≤ 0"), say.vectors("w", visit.after)]

    weights = f"w = {say.vector(trace.result.weights, most=LINES)}"
    return _table(trace, say, [say("negated"), "wᵀy"], working, [say("final_weights", weights=weights)])


def multiclass(trace: Trace[Classifier], say: Cells) -> Table:
    classes = len(trace.result.weights)
    say.note("scores", COLUMNS, classes)

    def working(visit: Visit, own: int) -> list[str]:
        x = say.vector(np.append(trace.data.points[visit.sample], 1), given=True)
        cells, mine = [x, *computed(visit.scores[:COLUMNS])], indexed("d", own)
        if isinstance(visit, Check):
            return [*cells, say("keep", test=say("largest", score=mine)), ""]
        rivals = say.listed([indexed("d", rival) for rival in visit.punished], COLUMNS)
        changed = [own, *visit.punished][: COLUMNS + 1]
        after = [f"{indexed('w', row)} = {say.vector(visit.after[row])}" for row in changed]
        return [*cells, say("correct", test=f"{mine} ≤ {rivals}"), say.listed(after, COLUMNS)]

    final = [
        say("final_weights", weights=f"{indexed('w', index)} = {say.vector(row, most=LINES)}")
        for index, row in enumerate(trace.result.weights[:LINES])
    ]
    say.note("classes", LINES, classes)
    columns = [say("augmented"), *(indexed("d", index) for index in range(min(classes, COLUMNS)))]
    return _table(trace, say, columns, working, final)


def outcome(trace: Trace[Classifier]) -> str:
    """The key of the words for how a run ended. At the limit, they say whether a solution exists."""
    if trace.stop.reason != "limit":
        return trace.stop.reason
    return "limit_separable" if trace.result.separable else "limit_inseparable"


def _table(
    trace: Trace[Classifier],
    say: Cells,
    columns: list[str],
    working: Callable[[Visit, int], list[str]],
    final: list[str],
) -> Table:
    data, result = trace.data, trace.result
    count, rows = len(data.points), []
    for position, visit in enumerate([event for event in trace.events if isinstance(event, Visit)][:ROWS]):
        if (visit.pass_index, visit.sample) != divmod(position, count):
            break  # the record has a gap here
        own = int(classes_of(data)[visit.sample])
        name = " ".join([indexed("ω", own), *data.class_names[own : own + 1]])
        rows.append([str(visit.pass_index + 1), indexed("x", visit.sample), name, *working(visit, own)])
    say.note("visits", len(rows), result.passes * count)

    unfinished = trace.of(PassEnd)[len(rows) // count :]
    for position, end in enumerate(ends(unfinished, LINES)):
        if not position or end is not unfinished[position]:
            rows.append([GAP])
        corrections = say("corrections_made", corrections=end.corrections)
        cells = [*[""] * (len(columns) + 1), corrections, say.vectors("w", end.weights)]
        rows.append([str(end.pass_index + 1), say("whole_pass"), *cells])

    ended = say(
        f"ended_{outcome(trace)}",
        passes=result.passes,
        corrections=result.updates,
        repeats=(trace.stop.repeats or 0) + 1,
    )
    errors = say("errors" if result.errors else "no_errors", errors=result.errors, samples=count)
    header = [say("pass"), say("sample"), say("class"), *columns, say("decision"), say("new_weights")]
    return say.steps(trace, header, rows, [ended, *final, errors], asks=4)
