"""What an algorithm gives for its tables. Where it gives nothing, its events and its result are listed."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import NamedTuple

import numpy as np

from patrec.core.events import Record
from patrec.core.trace import Trace
from patrec.tables.cells import ROWS, Cells, computed
from patrec.tables.forms import Table

Columns = dict[str, list[str]]
"""The cells of each column, by its heading."""

NARROW, WIDE = 7, 24  # a blank column's width, in letters
ROUNDS = 5  # the passes, iterations or searches that a worksheet has room for
_BLANK_ROWS = 72  # long rounds are fewer, so as to keep within this


class Blanks(NamedTuple):
    """The table that a student fills in. Its size is not the run's, which would tell how the run ends."""

    title: str
    samples: str  # a word on the data, where the rows do not give it all
    given: tuple[str, ...]  # the headings of the columns that pose the question
    rows: list[tuple[str, ...]]  # their cells
    asked: list[tuple[str, int]]  # each blank column's heading and width


def in_rounds(sheet: Blanks, say: Cells) -> Blanks:
    """For a table whose first column counts the rounds: the first round's rows, over and over."""
    once = [cells for number, *cells in sheet.rows if number == "1"]
    numbers = range(1, 1 + max(1, min(ROUNDS, _BLANK_ROWS // len(once))))
    return sheet._replace(rows=[(str(number), *cells) for number in numbers for cells in once])


def _events(trace: Trace, say: Cells) -> Table:
    say.note("events", ROWS, len(trace.events))
    rows = [[str(n), event.kind(), _written(event, say)] for n, event in enumerate(trace.events[:ROWS], 1)]
    header = [say("step"), say("event"), say("details")]
    return say.steps(trace, header, rows, [_written(trace.result, say)], asks=2)


def _results(traces: Sequence[Trace], say: Cells) -> Columns:
    return {say("result"): [_written(trace.result, say) for trace in traces]}


def _written(record: Record, say: Cells) -> str:
    def value(name: str) -> str:
        given = getattr(record, name)
        if np.ndim(given):
            return say.listed([say.vector(row) for row in np.atleast_2d(given)[:9] if len(row)], 8)
        return (
            say.sample(given)
            if name == "sample"
            else computed([given])[0]
            if isinstance(given, float)
            else str(given)
        )

    return say("semicolon").join(f"{field.name} = {value(field.name)}" for field in fields(record))


class Tables(NamedTuple):
    steps: Callable[[Trace, Cells], Table] = _events
    results: Callable[[Sequence[Trace], Cells], Columns] = _results  # of a comparison
    blanks: Callable[[Blanks, Cells], Blanks] = lambda sheet, say: sheet  # from the step table, emptied
