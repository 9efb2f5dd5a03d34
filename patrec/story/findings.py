"""What a comparison shows, computed from its runs."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from patrec.core.dataset import Ints
from patrec.core.events import Correction
from patrec.core.partition import same_partition
from patrec.core.trace import Clustering
from patrec.locales.numbers import decimals_apart, number
from patrec.locales.text import Text, math
from patrec.story.arithmetic import as_typed, equation, sample_name
from patrec.story.graph import Datum, Graph
from patrec.story.runs import Runs

_ELBOW = 3  # J must fall this many times faster before an elbow than anywhere after it


class Finding(NamedTuple):
    text: Text
    runs: tuple[int, ...] = ()  # those that it is about
    samples: tuple[int, ...] = ()  # those to take a closer look at

    def singles_out(self, among: Runs) -> tuple[int, ...]:
        return self.runs if len(self.runs) < len(among.tellers) else ()


def findings(runs: Runs) -> list[Finding]:
    """The last goes with the closing chart."""
    if not isinstance(runs.tellers[0].result, Clustering):
        return [_correctness(runs), _effort(runs)]
    closing = _costs(runs) if runs.symbol == "k" else _counts(runs)
    details = [*_starts(runs), *_repeats(runs)]
    return [*details, *([] if runs.symbol == "k" else [_lowest(runs)]), closing]


def _measure(runs: Runs) -> tuple[str, list[float]]:
    results = [teller.result for teller in runs.tellers]
    if runs.symbol == "k":
        return "cost", [result.sse for result in results]
    if isinstance(results[0], Clustering):
        return "clusters", [len(result.centers) for result in results]
    return "corrections", [result.updates for result in results]


def closing_graph(runs: Runs, marked: Sequence[int]) -> Graph:
    measure, values = _measure(runs)
    decimals, every = decimals_apart(values), range(len(values))

    def datum(run: int, name: Text, tone: int | str) -> Datum:
        return Datum(
            name, values[run], "focus" if run in marked else tone, math(number(values[run], decimals))
        )

    title = runs.words(f"finding.graph_{measure}")
    cells = {(runs.starts[run], runs.settings[run]): run for run in every}
    settings, starts = sorted(set(runs.settings)), sorted(set(runs.starts))
    if not runs.setting_varies or not len(values) == len(cells) == len(settings) * len(starts):
        return Graph(title, (tuple(datum(run, runs.name(run), 0) for run in every),))
    series = tuple(
        tuple(datum(cells[start, value], runs.setting_name(cells[start, value]), start) for value in settings)
        for start in starts
    )
    legend = tuple(runs.start_name(runs.starts.index(start)) for start in starts if len(starts) > 1)
    return Graph(title, series, joined=len(settings) > 2 and measure != "corrections", legend=legend)


def _alike(runs: Runs, a: int, b: int) -> bool:
    return same_partition(runs.tellers[a].result.labels, runs.tellers[b].result.labels)


def _starts(runs: Runs) -> Iterator[Finding]:
    """Whether runs with the same setting end alike."""
    pairs = [
        (a, b) for a, b in combinations(range(len(runs.settings)), 2) if runs.settings[a] == runs.settings[b]
    ]
    differing = [pair for pair in pairs if not _alike(runs, *pair)]
    if differing:
        values = {runs.settings[a] for a, _ in differing}
        marked = tuple(run for run, value in enumerate(runs.settings) if value in values)
        key = "start_matters_once" if runs.setting_varies and len(values) == 1 else "start_matters"
        yield Finding(runs.words(f"finding.{key}", setting=runs.setting_name(marked[0])), marked)
        pair = _parted(*(runs.tellers[run].result.labels for run in differing[0]))
        yield Finding(
            runs.words("finding.apart", a=sample_name(pair[0]), b=sample_name(pair[1])), differing[0], pair
        )
    elif pairs:
        yield Finding(
            runs.words("finding.start_same"), tuple(sorted({run for pair in pairs for run in pair}))
        )


def _parted(a: Ints, b: Ints) -> tuple[int, int]:
    """Two samples that are together in just one of two different partitions."""
    _, firsts, clusters = np.unique(a, return_index=True, return_inverse=True)
    strays = np.flatnonzero(b[firsts[clusters]] != b)
    return (int(firsts[clusters[strays[0]]]), int(strays[0])) if len(strays) else _parted(b, a)


def _repeats(runs: Runs) -> Iterator[Finding]:
    """Whether different settings end alike."""
    pairs = [
        (a, b) for a, b in combinations(range(len(runs.settings)), 2) if runs.settings[a] != runs.settings[b]
    ]
    if same := next((pair for pair in pairs if _alike(runs, *pair)), None):
        yield Finding(runs.words("finding.same", a=runs.name(same[0]), b=runs.name(same[1])), same)
    elif (
        pairs
        and not runs.start_varies
        and len({len(t.result.centers) for t in runs.tellers}) < len(runs.tellers)
    ):
        yield Finding(runs.words("finding.all_differ"))


def _lowest(runs: Runs) -> Finding:
    costs = [teller.result.sse for teller in runs.tellers]
    counts = [len(teller.result.centers) for teller in runs.tellers]
    best = tuple(run for run, cost in enumerate(costs) if cost == min(costs))
    J = equation("J", min(costs), decimals=decimals_apart(costs))
    key = "cost_equal" if len(best) == len(costs) else "lowest" if len(best) == 1 else "lowest_shared"
    if key != "cost_equal" and min(counts) < min(counts[run] for run in best) == max(counts):
        key = "lowest_finest"
    return Finding(runs.words(f"finding.{key}", J=J, run=runs.name(best[0]), n=len(best)), best)


def _counts(runs: Runs) -> Finding:
    counts = [len(teller.result.centers) for teller in runs.tellers]
    if min(counts) == max(counts):
        return Finding(runs.words("finding.count_equal", clusters=counts[0]))
    ordered = [
        count for _, count in sorted(zip(runs.settings, counts, strict=True), key=lambda p: (p[0], -p[1]))
    ]
    falls = runs.setting_varies and ordered == sorted(ordered, reverse=True)
    low, high = (math(as_typed(value)) for value in (min(runs.settings), max(runs.settings)))
    fields = {"symbol": math(runs.symbol), "low": low, "high": high}
    key = "finding.count_falls" if falls else "finding.count_ranges"
    return Finding(runs.words(key, most=max(counts), least=min(counts), **fields))


def _costs(runs: Runs) -> Finding:
    """The elbow, if the best J for each k falls throughout and has one."""
    costs = [teller.result.sse for teller in runs.tellers]
    ranked = sorted(range(len(costs)), key=lambda run: (runs.settings[run], -costs[run]))
    best = list({runs.settings[run]: run for run in ranked}.values())
    slopes = [(costs[a] - costs[b]) / (runs.settings[b] - runs.settings[a]) for a, b in pairwise(best)]
    for (a, b), slope in zip(pairwise(best), slopes, strict=True):
        if slope < 0:
            return Finding(runs.words("finding.rises", a=runs.setting_name(a), b=runs.setting_name(b)), (b,))
    bends = {
        best[index + 1]: slope / max(*slopes[index + 1 :], slope / 100)
        for index, slope in enumerate(slopes[:-1])
        if slope > 0 and slope >= max(slopes) / 10
    }
    if not bends or max(bends.values()) < _ELBOW:
        return _lowest(runs)
    elbow = max(bends, key=bends.__getitem__)
    return Finding(runs.words("finding.elbow", k=runs.setting_name(elbow)), (elbow,))


def _correctness(runs: Runs) -> Finding:
    right = tuple(run for run, teller in enumerate(runs.tellers) if not teller.result.errors)
    key = "all_correct" if len(right) == len(runs.tellers) else "some_correct" if right else "none_correct"
    if not runs.tellers[0].result.separable:
        key = "inseparable"
    return Finding(runs.words(f"finding.{key}", n=len(right), runs=len(runs.tellers)), right)


def _effort(runs: Runs) -> Finding:
    updates = [teller.result.updates for teller in runs.tellers]
    made = {
        tuple((event.pass_index, event.sample, event.punished) for event in teller.trace.of(Correction))
        for teller in runs.tellers
    }
    if min(updates) == max(updates):
        same = len(made) == 1 and len(made.pop()) == updates[0] > 0
        return Finding(
            runs.words("finding.same_corrections" if same else "finding.as_many", updates=updates[0])
        )
    solved = [run for run, teller in enumerate(runs.tellers) if teller.result.converged]
    if len(solved) < len(updates):
        return Finding(runs.words("finding.effort_ranges", least=min(updates), most=max(updates)))
    best = tuple(run for run in solved if updates[run] == min(updates))
    key = "finding.fewest" if len(best) == 1 else "finding.fewest_shared"
    return Finding(runs.words(key, run=runs.name(best[0]), n=len(best), updates=min(updates)), best)
