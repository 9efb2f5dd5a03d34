"""Checks each algorithm's options, and resolves them into a trace's `params`."""

import reprlib
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

from patrec.algorithms.starts import SEEDED, STARTS, initial_centers
from patrec.algorithms.training import DEFAULT_PASSES
from patrec.core import limits
from patrec.core.checks import RANGE, out_of_range
from patrec.core.dataset import Dataset, Floats, classes_of
from patrec.core.errors import InputError, flag, suggestion

Options = Mapping[str, Any]
Params = dict[str, Any]


def threshold(data: Dataset, options: Options) -> Params:
    if "threshold" not in options:
        spread = float(np.sqrt(data.points.var(axis=0).sum())) or 1
        raise InputError(
            "threshold needs --threshold T: the farthest that a sample may be from its centre. "
            f"For this data, try --threshold {float(f'{spread:.2g}'):g}."
        )
    value = _number("threshold", options["threshold"], "a distance of 0 or more", lambda t: t >= 0)
    return {"threshold": value, "first": _first(data, options)}


def maxmin(data: Dataset, options: Options) -> Params:
    theta = _number(
        "theta", options.get("theta", 0.5), "a number above 0 and at most 1", lambda t: 0 < t <= 1
    )
    return {"theta": theta, "first": _first(data, options)}


def kmeans(data: Dataset, options: Options) -> Params:
    k = _whole("k", options["k"], 1, limits.CLUSTERS) if "k" in options else None
    init = options.get("init", "given" if "centers" in options else "first")
    if "centers" in options and init != "given":
        raise InputError("--centers and --init both choose the initial centres. Give only one of them.")
    if "centers" not in options and (not isinstance(init, str) or init not in STARTS):
        raise InputError(
            f"--init takes {', '.join(STARTS)}, not {reprlib.repr(init)}. {suggestion(str(init), STARTS)}"
        )
    seed = _whole("seed", options.get("seed", 0), 0, 2**53)
    if "centers" in options:
        centers = _centers(data, options["centers"], k)
    elif k is None:
        raise InputError(
            'kmeans needs the number of clusters, -k N, or the initial centres, --centers "0,0;1,1".'
        )
    else:
        centers = initial_centers(data.points, k, init, seed)
    return {"centers": centers.tolist(), "init": init, "seed": seed if init in SEEDED else None}


def perceptron(data: Dataset, options: Options) -> Params:
    if (classes := _class_count(data)) > 2:
        raise InputError(
            f"perceptron separates two classes, but the data has {classes}. "
            "Use multiclass, or pick two with --classes A,B."
        )
    return _training(options, _weights(data, options, rows=1)[0])


def multiclass(data: Dataset, options: Options) -> Params:
    return _training(options, _weights(data, options, rows=_class_count(data)))


def _class_count(data: Dataset) -> int:
    return int(classes_of(data).max()) + 1


def _first(data: Dataset, options: Options) -> int:
    first, count = options.get("first", 0), len(data.points)
    if not _is_whole(first) or not 0 <= first < count:
        raise InputError(
            f"--first takes a sample's number, from 1 to {count} "
            f"(Python and JSON count from 0 to {count - 1})."
        )
    return int(first)


def _centers(data: Dataset, given: Any, k: int | None) -> Floats:
    features = data.points.shape[1]
    takes = f"a row of {features} for each centre, one number for each feature, with ';' between rows"
    centers = _rows("centers", given, takes)
    if features == 1 and len(centers) == 1:  # on a line, "1,5" can only mean two centres
        centers = centers.T
    if centers.shape[1] != features:
        raise InputError(f"--centers takes {takes}, not rows of {centers.shape[1]}.")
    limits.check(len(centers), limits.CLUSTERS, "centres in --centers")
    if k not in (None, len(centers)):
        raise InputError(f"-k is {k}, but --centers gives {len(centers)}. Leave out -k.")
    return centers


def _weights(data: Dataset, options: Options, rows: int) -> Floats:
    width = data.points.shape[1] + 1
    takes = f"{width} numbers: one for each feature, and then the bias"
    if rows > 1:
        takes += f" (one row for every class, or {rows} rows with ';' between them)"
    weights = _rows("weights", options.get("weights", [0] * width), takes)
    if weights.shape not in ((1, width), (rows, width)):
        got = weights.shape[1] if len(weights) == 1 else "{} rows of {}".format(*weights.shape)
        raise InputError(f"--weights takes {takes}, not {got}.")
    return np.broadcast_to(weights, (rows, width))


def _training(options: Options, weights: Floats) -> Params:
    return {
        "weights": weights.tolist(),
        "rate": _number("rate", options.get("rate", 1), "a number above 0", lambda rate: rate > 0),
        "max_passes": _whole("max_passes", options.get("max_passes", DEFAULT_PASSES), 1, limits.PASSES),
    }


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _is_whole(value: Any) -> bool:
    return _is_number(value) and (isinstance(value, Integral) or float(value).is_integer())


def _refusal(option: str, takes: str, value: Any) -> InputError:
    shown = str(value).removesuffix(".0") if isinstance(value, float | np.number) else reprlib.repr(value)
    return InputError(f"{flag(option)} takes {takes}, not {shown}.")


def _whole(option: str, value: Any, least: int, most: int) -> int:
    if not _is_whole(value) or not least <= value <= most:
        raise _refusal(option, f"a whole number from {least} to the limit of {most:,}", value)
    return int(value)


def _number(option: str, value: Any, takes: str, allowed: Callable[[float], bool]) -> float:
    if not _is_number(value) or not allowed(value):
        raise _refusal(option, takes, value)
    return float(_rows(option, value, takes)[0, 0])


def _rows(option: str, value: Any, takes: str) -> Floats:
    cells = np.array(value.tolist() if isinstance(value, np.ndarray) else value, dtype=object, ndmin=2)
    if cells.ndim > 2 or not cells.size or not all(map(_is_number, cells.flat)):
        raise _refusal(option, takes, value)
    # Through text, so that a 32-bit 0.1 stays 0.1 and an enormous integer becomes inf.
    rows: Floats = np.array([float(str(cell)) for cell in cells.flat]).reshape(cells.shape) + 0.0
    if (place := out_of_range(rows)) is not None:
        raise InputError(f"{flag(option)} has {rows.flat[place]:g}. {RANGE}")
    return rows
