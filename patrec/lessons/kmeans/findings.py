"""What a comparison of k-means runs shows. One run can be stuck, so k is judged on several starts."""

from collections.abc import Mapping
from itertools import pairwise

from patrec.algorithms.kmeans import kmeans
from patrec.core.errors import InputError
from patrec.core.trace import Trace
from patrec.lessons.clustering.findings import agreement, lowest
from patrec.locales.numbers import decimals_apart
from patrec.story.arithmetic import equation
from patrec.story.findings import Finding, Judgement, RunName
from patrec.story.runs import Runs

_ELBOW = 3  # J must fall this many times faster before an elbow than anywhere after it
_STUCK = 1.01  # a J this many times the best is worth a word
_SEEDED_STARTS, _NUMBERS = (2, 12), 200_000  # fewer starts are tried on more numbers than these, in all


def judge(runs: Runs) -> Judgement:
    findings, costs = list(agreement(runs)), [trace.result.sse for trace in runs.traces]
    if "scale" in runs.varying:
        return Judgement([*findings, lowest(runs)])
    if not runs.setting_varies:
        return Judgement([*findings, lowest(runs)], "cost", costs)
    ranked = sorted(runs.every, key=lambda run: (runs.settings[run], -costs[run]))
    leaders = {runs.settings[run]: run for run in ranked}  # for each k, the best of these runs
    best = {k: min(costs[run], _best_cost(runs.traces[run])) for k, run in leaders.items()}
    stuck = [run for k, run in leaders.items() if costs[run] > best[k] * _STUCK]
    if stuck:
        worst = max(stuck, key=lambda run: costs[run] - best[runs.settings[run]])
        pair = costs[worst], best[runs.settings[worst]]
        J, least = (equation("J", cost, decimals=decimals_apart(pair)) for cost in pair)
        findings.append(Finding("stuck", {"run": RunName(worst), "J": J, "best": least}, (worst,)))
    if (elbow := _elbow(best)) is not None:
        closing = Finding(
            "best_elbow" if stuck else "elbow", {"k": runs.setting_name(leaders[elbow])}, (leaders[elbow],)
        )
    else:
        closing = Finding("no_elbow") if stuck and len(best) > 2 else lowest(runs)
    return Judgement([*findings, closing], "cost", costs, best if stuck else {})


def _best_cost(trace: Trace) -> float:
    count = min(max(_NUMBERS // trace.data.points.size, _SEEDED_STARTS[0]), _SEEDED_STARTS[1])
    starts: list[dict[str, object]] = [
        {"init": "maxmin"},
        *({"init": "kmeans++", "seed": seed} for seed in range(count)),
    ]
    options = {"k": trace.params.k, "scale": trace.params.scale}
    try:
        return float(
            min(
                kmeans.record(trace.data, kmeans.resolved(trace.data, options | start)).result.sse
                for start in starts
            )
        )
    except InputError:  # there are fewer distinct samples than given centres, so each can have its own
        return 0.0


def _elbow(costs: Mapping[float, float]) -> float | None:
    falls = {b: (costs[a] - costs[b]) / (b - a) for a, b in pairwise(costs)}
    slopes = list(falls.values())
    bends = {
        k: slope / max(*slopes[index + 1 :], slope / 100)
        for index, (k, slope) in enumerate(list(falls.items())[:-1])
        if slope > 0 and slope >= max(slopes) / 10
    }
    return max(bends, key=bends.__getitem__) if bends and max(bends.values()) >= _ELBOW else None
