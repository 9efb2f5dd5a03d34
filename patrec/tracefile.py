"""A trace as versioned JSON. docs/trace-format.md describes it.

Loading trusts only the inputs. It runs the algorithm on them again and accepts the file if it tells of
that very run, so no damage or edit can become a false lesson.
"""

import re
import reprlib
from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Raw

from patrec import catalog
from patrec.core import limits
from patrec.core.blocks import blocks
from patrec.core.checks import checked_data
from patrec.core.dataset import Dataset, Floats
from patrec.core.errors import InputError, suggestion
from patrec.core.events import Event
from patrec.core.trace import Trace
from patrec.options import Params

VERSION = 1
_KEYS = ("version", "algorithm", "params", "data", "events", "result")
_NAMES = ("feature_names", "class_names")
_Class = Annotated[int, Meta(ge=0, lt=limits.CLASSES)]


def dumps(trace: Trace[Any]) -> str:
    """The same trace always gives the same text, with one event on each line."""
    events = ",\n    ".join(_json(_fields(event)).decode() for event in trace.events)
    values = (
        str(VERSION),
        _json(trace.algorithm).decode(),
        _json(dict(trace.params)).decode(),
        _json(_data_fields(trace.data)).decode(),
        f"[\n    {events}\n  ]",
        _json(vars(trace.result)).decode(),
    )
    return (
        "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in zip(_KEYS, values, strict=True)) + "\n}\n"
    )


def loads(text: str, source: str = "The trace") -> Trace[Any]:
    """`source` names the text in messages. Spacing, the order of keys and 1 for 1.0 do not matter."""
    try:
        return _replayed(text)
    except InputError as error:
        raise InputError(f"{source} cannot be opened. {error}") from error


def _fields(event: Event) -> dict[str, Any]:
    return {"kind": re.sub(r"\B(?=[A-Z])", "_", type(event).__name__).lower(), **vars(event)}


def _data_fields(data: Dataset) -> dict[str, Any]:
    return {key: value for key, value in vars(data).items() if value is not None and len(value)}


def _array(array: np.ndarray) -> Raw:
    """Block by block, since a million rows as Python lists would take many times the array's memory."""
    parts = (_json(array[part].tolist())[1:-1] for part in blocks(len(array), array[:1].size or 1))
    return Raw(b"[" + b",".join(parts) + b"]")


_json = msgspec.json.Encoder(enc_hook=_array).encode


def _decoded(json: Raw | str | bytes, shape: Any, place: str) -> Any:
    try:
        return msgspec.json.decode(json, type=shape)
    except msgspec.ValidationError as error:
        problem, _, inside = str(error).partition(" - at `$")
        raise InputError(f"There is a mistake in {place}{inside.rstrip('`')}: {problem}.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"It is damaged, or is not JSON: {error}.") from error


def _check_keys(
    found: Collection[str], required: Collection[str], place: str, optional: Collection[str] = ()
) -> None:
    valid = [*required, *optional]
    for key in found:
        if key not in valid:
            raise InputError(
                f"There is an unknown key {reprlib.repr(key)} in {place}. {suggestion(key, valid)}"
            )
    for key in required:
        if key not in found:
            raise InputError(f"The key '{key}' is missing from {place}.")


def _replayed(text: str) -> Trace[Any]:
    saved = _decoded(text, dict[str, Raw], "the top level")
    if not saved.keys() & _KEYS:
        raise InputError("It is JSON, but no trace. `patrec trace -o FILE.json` writes one.")
    # The version comes first, because a later one may have other keys.
    version = _decoded(saved.get("version", "1"), Annotated[int, Meta(ge=1)], "version")
    if version > VERSION:
        raise InputError(f"It has version {version}, and this patrec reads up to {VERSION}. Upgrade patrec.")
    _check_keys(saved, _KEYS, "the top level")
    algorithm = catalog.find(_decoded(saved["algorithm"], str, "algorithm"))
    data = checked_data(_data(saved["data"], algorithm.supervised), algorithm.supervised)
    params = _params(saved["params"], algorithm, data)
    events = _decoded(saved["events"], list[Raw], "events")

    trace = catalog.record(algorithm, data, params)
    for index, (event, true) in enumerate(zip(events, trace.events, strict=False)):
        _check_same(event, _fields(true), f"events[{index}]")
    if len(events) != len(trace.events):
        raise _inconsistent(f"it has {len(events):,} events", f"{len(trace.events):,}")
    _check_same(saved["result"], vars(trace.result), "result")
    return trace


def _data(json: Raw, supervised: bool) -> Dataset:
    saved = _decoded(json, dict[str, Raw], "data")
    required, optional = (("points", "classes"), _NAMES) if supervised else (("points",), _NAMES[:1])
    _check_keys(saved, required, "data", optional)
    classes = np.array(_decoded(saved["classes"], list[_Class], "data.classes")) if supervised else None
    features, names = (_decoded(saved.get(key, "[]"), tuple[str, ...], f"data.{key}") for key in _NAMES)
    return Dataset(_points(saved["points"]), classes, features, names)


def _points(json: Raw) -> Floats:
    """The limits are checked on the text, before its numbers take up memory."""
    limits.check(bytes(json).count(b"[") - 1, limits.SAMPLES, "samples")
    limits.check(bytes(json).count(b",") + 1, limits.VALUES, "values (samples × features)")
    rows = _decoded(json, Annotated[list[Raw], Meta(min_length=1)], "data.points")
    width = len(_decoded(rows[0], Annotated[list[float], Meta(min_length=1)], "data.points[0]"))
    row = Annotated[list[float], Meta(min_length=width, max_length=width)]
    decode = msgspec.json.Decoder(row).decode

    def numbers() -> Iterator[float]:
        for index, each in enumerate(rows):
            try:
                yield from decode(each)
            except msgspec.DecodeError:
                _decoded(each, row, f"data.points[{index}]")  # fails again, naming the place

    return np.fromiter(numbers(), np.float64).reshape(-1, width)


def _params(json: Raw, algorithm: catalog.Algorithm, data: Dataset) -> Params:
    saved = _decoded(json, dict[str, Any], "params")
    _check_keys(saved, [option for option in algorithm.options if option != "k"], "params")
    options = {key: value for key, value in saved.items() if (key, value) != ("seed", None)}
    try:
        params = algorithm.resolve(data, options | ({"init": "given"} if "init" in options else {}))
        if options.get("init", "given") != "given":  # chosen centres are chosen again
            del options["centers"]
            params = algorithm.resolve(data, options | {"k": len(params["centers"])})
    except InputError as error:
        raise InputError(f"There is a mistake in params: {error}") from error
    _check_same(json, params, "params")
    return params


def _check_same(json: Raw, true: Mapping[str, Any], place: str) -> None:
    expected = _json(true)
    if bytes(json) != expected:
        _compare(_decoded(json, Any, place), msgspec.json.decode(expected), place)


def _compare(saved: Any, true: Any, place: str) -> None:
    """Refuses the first difference, by its place."""
    if saved == true:
        return
    if isinstance(saved, dict) and isinstance(true, dict):
        if saved.get("kind", true.get("kind")) != true.get("kind") and "kind" in true:
            _compare(saved["kind"], true["kind"], f"{place}.kind")
        _check_keys(saved, true, place)
        for key in true:
            _compare(saved[key], true[key], f"{place}.{key}")
    if isinstance(saved, list) and isinstance(true, list):
        for index, pair in enumerate(zip(saved, true, strict=False)):
            _compare(*pair, f"{place}[{index}]")
        raise _inconsistent(f"{place} has {len(saved):,} entries", f"{len(true):,}")
    raise _inconsistent(f"{place} is {reprlib.repr(saved)}", reprlib.repr(true))


def _inconsistent(found: str, true: str) -> InputError:
    return InputError(
        f"It is inconsistent: {found}, but its data and params give {true}. "
        "To change a run, trace it again with other options."
    )
