"""The runs of an algorithm while one of its options goes from a low value to a high one."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, floor, inf, isclose, nextafter

from patrec.core.errors import InputError, flag
from patrec.core.options import Option
from patrec.core.rounding import round_step
from patrec.core.trace import Trace

_MOST_RUNS, _LEAST_RUNS = 240, 8
_MOST_SAMPLED = 50
_NUMBERS = 1_000_000  # in the samples of all the runs together, unless that leaves too few runs


@dataclass(frozen=True, eq=False)
class Swept:
    """If it is `exact`, each run is also the run of every value up to the next one's."""

    option: Option
    traces: tuple[Trace, ...]
    high: float
    exact: bool

    @property
    def values(self) -> list[float]:
        return [trace.params[self.option.name] for trace in self.traces]


def sweep(run: Callable[[float], Trace], option: Option, low: float, high: float) -> Swept:
    """Every run that there is, where they are few enough and the option tells them apart. Else some."""
    if not low < high:
        raise InputError(f"A sweep of {flag(option.name)} goes from a lower value to a higher one.")
    first, last = run(low), run(high)
    most = min(max(_NUMBERS // first.data.points.size, _LEAST_RUNS), _MOST_RUNS)
    if option.changes_at and most > _LEAST_RUNS and (traces := _every_run(run, option, first, high, most)):
        return Swept(option, tuple(traces), high, True)
    between = _round_values(low, high, min(most, _MOST_SAMPLED), option.kind is not float)
    return Swept(option, (first, *map(run, between), last), high, False)


def _every_run(
    run: Callable[[float], Trace], option: Option, first: Trace, high: float, most: int
) -> list[Trace]:
    assert option.changes_at
    traces = [first]
    for _ in range(2 * most):
        value, change = traces[-1].params[option.name], option.changes_at(traces[-1])
        if change is None or len(traces) > most:
            break
        if value == high or (change > high and not isclose(change, high, rel_tol=1e-14)):
            return traces
        change = min(max(change, nextafter(value, inf)), high)
        # The float nearest to a root may lie just below it, and then the run before has not changed yet.
        if len(traces) > 1 and isclose(value, change, rel_tol=1e-14):
            traces.pop()
        traces.append(run(change))
    return []


def _round_values(low: float, high: float, most: int, whole: bool) -> list[float]:
    """Those strictly between the two."""
    digit, power = round_step(max((high - low) / most, whole))
    step = digit * 10.0**power
    values = (float(f"{k * digit}e{power}") for k in range(floor(low / step), ceil(high / step) + 1))
    return [value for value in values if low < value < high]
