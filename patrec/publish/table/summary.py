"""The table of a comparison: a row for each run, and the findings."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from patrec.core.partition import same_partition
from patrec.core.trace import Classifier, Clustering, Trace
from patrec.locales import Words
from patrec.publish.table.cells import COLUMNS, Cells, computed
from patrec.publish.table.forms import Table
from patrec.publish.table.training import outcome

Columns = dict[str, list[str]]
"""The cells of each column, by the key of its heading."""


def summary_table(traces: Sequence[Trace[Any]], words: Words) -> Table:
    """The params that differ get a column each, and the others go in the title."""
    say, first = Cells(words), traces[0]
    fixed = {
        name: value
        for name, value in first.params.items()
        if all(trace.params[name] == value for trace in traces)
    }
    asked = {"run": [str(number) for number in range(1, len(traces) + 1)]} | {
        f"setting_{name}": [say.setting(name, trace.params[name]) for trace in traces]
        for name in first.params
        if name not in fixed
    }
    results, findings = (_clusterings if isinstance(first.result, Clustering) else _classifiers)(traces, say)
    columns = asked | results
    rows = zip(*columns.values(), strict=True)
    return say.table(say.title(first.algorithm, fixed), list(map(say, columns)), rows, findings, len(asked))


def _clusterings(traces: Sequence[Trace[Clustering]], say: Cells) -> tuple[Columns, list[str]]:
    results = [trace.result for trace in traces]
    sizes = [np.bincount(result.labels, minlength=len(result.centers)) for result in results]
    twins = [
        next(index for index, other in enumerate(results) if same_partition(other.labels, result.labels))
        for result in results
    ]
    criteria = computed([result.sse for result in results])
    columns = {
        "clusters": [str(len(each)) for each in sizes],
        "sizes": [say.listed([str(size) for size in each], COLUMNS + 2) for each in sizes],
        "iterations": [str(result.iterations) for result in results],
        "criterion": criteria,
        "same_as": [say("run_number", n=twin + 1) if twin < run else "" for run, twin in enumerate(twins)],
    }
    if traces[0].algorithm != "kmeans":
        del columns["iterations"]
    if not any(twins):
        return columns, [say("one_partition", runs=len(traces))]
    least = min(result.sse for result in results)
    best = [run for run, result in enumerate(results) if result.sse == least]
    findings = [
        say("partitions", runs=len(traces), partitions=len(set(twins))),
        say("lowest", sse=criteria[best[0]], runs=_runs(best, say)),
    ]
    if len({np.count_nonzero(each) for each in sizes}) > 1:
        findings.append(say("more_clusters"))
    return columns, findings


def _classifiers(traces: Sequence[Trace[Classifier]], say: Cells) -> tuple[Columns, list[str]]:
    results = [trace.result for trace in traces]
    columns = {
        "passes": [str(result.passes) for result in results],
        "corrections": [str(result.updates) for result in results],
        "misclassified": [str(result.errors) for result in results],
        "outcome": [say(f"outcome_{outcome(trace)}") for trace in traces],
        "weights": [say.vectors("w", result.weights) for result in results],
    }
    right = [run for run, result in enumerate(results) if not result.errors]
    if len(right) == len(results):
        return columns, [say("all_right")]
    return columns, [say("some_right", runs=_runs(right, say)) if right else say("none_right")]


def _runs(runs: list[int], say: Cells) -> str:
    return say(
        "run_number" if len(runs) == 1 else "run_numbers", n=say.listed([str(run + 1) for run in runs])
    )
