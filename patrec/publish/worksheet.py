"""The table that a student fills in. Its size is not the run's, which would tell how the run ends."""

from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from patrec.core.trace import Clustering, Trace
from patrec.locales import Words
from patrec.locales.numbers import indexed
from patrec.publish.table import Table, step_table, summary_table
from patrec.publish.table.cells import GAP, Cells
from patrec.story.timeline import Act, Timeline

_ROUNDS = 5  # passes, iterations, or searches for a centre
_ROWS = 72  # long passes get fewer rounds, so as to keep within this
_SAMPLES = 60  # the most that are listed for a comparison
_NARROW, _WIDE = 7, 24  # a blank column's width, in letters


class Blanks(NamedTuple):
    title: str
    samples: str  # a word on the data, where the rows do not give it all
    given: tuple[str, ...]  # the headings of the columns that pose the question
    rows: list[tuple[str, ...]]  # their cells
    asked: list[tuple[str, int]]  # each blank column's heading and width


def exercises(timeline: Timeline) -> list[Act]:
    """The parts with runs, but for one that starts from the centres that an earlier one asks for."""
    chosen: list[Act] = []
    for act in (act for act in timeline.acts if act.traces):
        results = [trace.result for earlier in chosen for trace in earlier.traces]
        answers = [result.centers.tolist() for result in results if isinstance(result, Clustering)]
        if not any(np.asarray(trace.params.get("centers")).tolist() in answers for trace in act.traces):
            chosen.append(act)
    return chosen


def blanks(act: Act, words: Words) -> Blanks:
    first = act.traces[0]
    if len(act.traces) > 1:
        return _emptied(summary_table(act.traces, words))._replace(samples=_samples(first, words))
    sheet = _emptied(step_table(first, words))
    # Past a gap, a table has only the rows in which something happens.
    rows = list(takewhile(lambda row: row[0] != GAP, sheet.rows))
    given, total = {cell for row in rows for cell in row}, len(first.data.points)
    shown = next((sample for sample in range(total) if indexed("x", sample) not in given), total)
    if shown < total:
        sheet = sheet._replace(samples=Cells(words)("only_samples", shown=shown, total=total))
    match first.algorithm:
        case "threshold":
            distances = words.plain("handout.distances"), _WIDE
            return sheet._replace(rows=rows, asked=[distances, *sheet.asked[-2:]])
        case "maxmin":
            rounds = [Cells(words)("round", n=number + 1) for number in range(_ROUNDS)]
            return sheet._replace(asked=[(heading, _NARROW) for heading in (*rounds, sheet.asked[-1][0])])
    once = [cells for number, *cells in rows if number == "1"]
    numbers = range(1, 1 + max(1, min(_ROUNDS, _ROWS // len(once))))
    return sheet._replace(rows=[(str(number), *cells) for number in numbers for cells in once])


def _emptied(table: Table) -> Blanks:
    given = table.answers[0]
    longest = [max(len(row[column]) for row in table.rows) for column in table.answers]
    widths = [min(max(letters, _NARROW), _WIDE) for letters in longest]
    asked = list(zip(table.header[given:], widths, strict=True))
    return Blanks(table.title, "", table.header[:given], [row[:given] for row in table.rows], asked)


def _samples(trace: Trace[Any], words: Words) -> str:
    say, classes = Cells(words), trace.data.classes
    listed = [
        f"{indexed('x', sample)} = {say.vector(point, given=True)}"
        + ("" if classes is None else f" ∈ {indexed('ω', classes[sample])}")
        for sample, point in enumerate(trace.data.points[: _SAMPLES + 1])
    ]
    return words.plain("handout.samples", samples=say.listed(listed, _SAMPLES))
