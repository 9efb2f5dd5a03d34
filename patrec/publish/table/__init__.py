"""Traces as tables: a run's steps, to check a hand calculation against, or a row for each of several runs."""

from collections.abc import Callable, Sequence
from typing import Any

from patrec.core.trace import Trace
from patrec.locales import Words
from patrec.publish.table import clustering, training
from patrec.publish.table.cells import Cells
from patrec.publish.table.forms import Table
from patrec.publish.table.summary import summary_table

__all__ = ["Table", "step_table", "summary_table", "table_of"]

_STEPS: dict[str, Callable[[Trace[Any], Cells], Table]] = {
    "threshold": clustering.threshold,
    "maxmin": clustering.maxmin,
    "kmeans": clustering.kmeans,
    "perceptron": training.perceptron,
    "multiclass": training.multiclass,
}


def step_table(trace: Trace[Any], words: Words) -> Table:
    """Every comparison is true as printed. A large run is cut short, and the footer says how."""
    return _STEPS[trace.algorithm](trace, Cells(words))


def table_of(traces: Sequence[Trace[Any]], words: Words) -> Table:
    """That of a lesson's one run, or of a comparison's several."""
    return step_table(traces[0], words) if len(traces) == 1 else summary_table(traces, words)
