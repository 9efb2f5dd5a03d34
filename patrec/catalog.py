"""The algorithms by name, and the one way to run them."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from patrec import examples, options
from patrec.algorithms.kmeans import kmeans
from patrec.algorithms.maxmin import maxmin
from patrec.algorithms.multiclass import multiclass
from patrec.algorithms.perceptron import perceptron
from patrec.algorithms.starts import SEEDED
from patrec.algorithms.threshold import threshold
from patrec.core import limits
from patrec.core.checks import checked_data
from patrec.core.dataset import Dataset
from patrec.core.errors import InputError, flag, suggestion
from patrec.core.trace import Run, Trace
from patrec.options import Options, Params


@dataclass(frozen=True)
class Algorithm:
    name: str
    run: Callable[..., Run[Any]]
    options: tuple[str, ...]
    resolve: Callable[[Dataset, Options], Params]
    supervised: bool
    example: Dataset
    example_options: dict[str, Any]
    scene: str  # the class in scenes/NAME.py


_TRAINING = ("rate", "weights", "max_passes")
ALGORITHMS = {
    algorithm.name: algorithm
    for algorithm in (
        Algorithm(
            "threshold", threshold, ("threshold", "first"), options.threshold,
            False, examples.TEN_SAMPLES, {"threshold": 3}, "Threshold",
        ),
        Algorithm(
            "maxmin", maxmin, ("theta", "first"), options.maxmin,
            False, examples.TEN_SAMPLES, {"theta": 0.5}, "MaxMin",
        ),
        Algorithm(
            "kmeans", kmeans, ("k", "centers", "init", "seed"), options.kmeans,
            False, examples.TWENTY_SAMPLES, {"centers": [[0, 0], [1, 1]]}, "KMeans",
        ),
        Algorithm(
            "perceptron", perceptron, _TRAINING, options.perceptron,
            True, examples.TWO_CLASSES, {"weights": [1, 1, 1, 1]}, "Perceptron",
        ),
        Algorithm(
            "multiclass", multiclass, _TRAINING, options.multiclass,
            True, examples.FOUR_CLASSES, {"weights": [1, 1, 1, 1]}, "Multiclass",
        ),
    )
}  # fmt: skip


def find(name: str) -> Algorithm:
    if name not in ALGORITHMS:
        raise InputError(f"There is no algorithm called '{name}'. {suggestion(name, ALGORITHMS)}")
    return ALGORITHMS[name]


def run(name: str, data: Dataset | None = None, **options: Any) -> Trace[Any]:
    """With no data, the default lesson, whose options fill what is not given. Indices count from 0."""
    return run_all(name, data, {option: [value] for option, value in options.items() if value is not None})[0]


def run_all(name: str, data: Dataset | None, options: Mapping[str, Sequence[Any]]) -> tuple[Trace[Any], ...]:
    """A run for each combination of the options' values, the first option changing slowest."""
    algorithm = find(name)
    given = {option: values for option, values in options.items() if len(values)}
    _check_names(algorithm, given)
    limits.check(math.prod(map(len, given.values())), limits.RUNS, "runs in the comparison")
    if "seed" in given and not any(init in SEEDED for init in given.get("init", ())):
        raise InputError("--seed applies only with --init kmeans++ or --init random.")
    defaults = _example_options(algorithm, given) if data is None else {}
    samples = checked_data(data or algorithm.example, algorithm.supervised)
    combinations = (dict(zip(given, values, strict=True)) for values in product(*given.values()))
    # Every combination is checked before any is run.
    resolved = [algorithm.resolve(samples, defaults | chosen) for chosen in combinations]
    return tuple(record(algorithm, samples, params) for params in resolved)


def record(algorithm: Algorithm, data: Dataset, params: Params) -> Trace[Any]:
    """The trace of a run on checked data and resolved params."""
    # `init` and `seed` only tell where the centres came from.
    steps = algorithm.run(data, **{key: params[key] for key in params if key not in ("init", "seed")})
    events = []
    while True:
        try:
            events.append(next(steps))
        except StopIteration as end:
            return Trace(algorithm.name, params, data, tuple(events), end.value)


def _check_names(algorithm: Algorithm, given: Iterable[str]) -> None:
    for option in given:
        if option not in algorithm.options:
            takes = ", ".join(map(flag, algorithm.options))
            raise InputError(f"{flag(option)} does not apply to {algorithm.name}, which takes {takes}.")


def _example_options(algorithm: Algorithm, given: Options) -> dict[str, Any]:
    """Another way of choosing centres replaces the example's, and keeps only their number."""
    if ("k" in given or "init" in given) and "centers" not in given:
        return {"k": len(algorithm.example_options["centers"])}
    return algorithm.example_options
