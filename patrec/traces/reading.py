"""Opens stored traces as they stand. No algorithm is run, so they outlive changes in what a run records."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any
from weakref import WeakKeyDictionary

import msgspec
import numpy as np
from msgspec import Meta, Raw

from patrec import catalog
from patrec.core import limits
from patrec.core.checks import checked_data
from patrec.core.dataset import Dataset, Floats
from patrec.core.errors import InputError
from patrec.core.trace import Trace
from patrec.readers.text import read_text
from patrec.traces.records import Sizes, decoded, events_of, result_of
from patrec.traces.writing import VERSION

OPENED: WeakKeyDictionary[Trace, str] = WeakKeyDictionary()
"""The traces that came from files, each with its name for messages."""


class _Data(msgspec.Struct, forbid_unknown_fields=True):
    points: Raw
    classes: list[Annotated[int, Meta(ge=0, lt=limits.CLASSES)]] | None = None
    feature_names: tuple[str, ...] = ()
    class_names: tuple[str, ...] = ()
    sample_names: tuple[str, ...] = ()


class _Trace(msgspec.Struct, forbid_unknown_fields=True):
    version: int
    algorithm: str
    params: dict[str, Any]
    data: _Data
    events: Raw
    result: Raw


def read_traces(path: Path) -> tuple[Trace, ...]:
    """One run, or those of one comparison."""
    text = read_text(path)
    try:
        if not text.lstrip().startswith("["):
            runs = [text]
        else:
            runs = decoded(text, Annotated[list[Raw], Meta(min_length=1, max_length=limits.RUNS)], "its runs")
        traces = tuple(map(loads, runs))
    except InputError as error:
        raise InputError(f"{path} cannot be opened. {error}") from error
    OPENED.update({run: f"{path}, run {n}" if traces[1:] else str(path) for n, run in enumerate(traces, 1)})
    inputs = {
        (run.algorithm, run.data.points.tobytes(), np.asarray(run.data.classes, float).tobytes())
        for run in traces
    }
    if len(inputs) > 1:
        raise InputError(f"{path} is no comparison: its runs differ in their algorithm or their data.")
    return traces


def loads(text: Raw | str) -> Trace:
    """Spacing, the order of keys and 1 for 1.0 do not matter."""
    keys = decoded(text, dict[str, Raw], "")
    if not keys.keys() & _Trace.__struct_fields__:
        raise InputError("It is JSON, but no trace. `patrec trace -o FILE.json` writes one.")
    # The version comes first, because a later one may have other keys.
    if (version := decoded(keys.get("version", "1"), Annotated[int, Meta(ge=1)], "version")) > VERSION:
        raise InputError(f"It has version {version}, and this patrec reads up to {VERSION}. Upgrade patrec.")
    saved: _Trace = decoded(text, _Trace, "")
    algorithm, names = catalog.find(saved.algorithm), msgspec.structs.asdict(saved.data)
    points, classes = _points(names.pop("points")), names.pop("classes")
    data = checked_data(Dataset(points, classes and np.array(classes), **names), algorithm.supervised)
    try:
        params = algorithm.resolved(data, saved.params)
    except InputError as error:
        raise InputError(f"There is a mistake in params: {error}") from error
    sizes: Sizes = {"samples": points.shape[:1], "features": points.shape[1:], **params.sizes()}
    events, result = algorithm.records
    outcome = result_of(saved.result, result, sizes)
    return Trace(algorithm.name, params, data, events_of(saved.events, events, sizes), outcome)


def _points(json: Raw) -> Floats:
    """The limits are checked on the text, before its numbers take up memory."""
    limits.check(bytes(json).count(b"[") - 1, limits.SAMPLES, "samples")
    limits.check(bytes(json).count(b",") + 1, limits.VALUES, "values (samples × features)")
    rows = decoded(json, Annotated[list[Raw], Meta(min_length=1)], "data.points")
    width = len(decoded(rows[0], Annotated[list[float], Meta(min_length=1)], "data.points[0]"))
    row = Annotated[list[float], Meta(min_length=width, max_length=width)]
    decode = msgspec.json.Decoder(row).decode

    def numbers() -> Iterator[float]:
        for index, each in enumerate(rows):
            try:
                yield from decode(each)
            except msgspec.DecodeError:
                decoded(each, row, f"data.points[{index}]")  # fails again, naming the place

    return np.fromiter(numbers(), np.float64).reshape(-1, width)
