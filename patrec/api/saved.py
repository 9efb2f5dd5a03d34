"""A saved run is a JSON trace, and several are a JSON array of traces."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from patrec import tracefile
from patrec.core import limits
from patrec.core.errors import InputError
from patrec.core.trace import Trace
from patrec.readers.text import read_text


def dump_traces(traces: Sequence[Trace[Any]]) -> str:
    texts = [tracefile.dumps(trace).rstrip() for trace in traces]
    return (texts[0] if len(texts) == 1 else "[\n" + ",\n".join(texts) + "\n]") + "\n"


def read_traces(path: Path) -> list[Trace[Any]]:
    """One run, or those of one comparison."""
    text = read_text(path)
    if not text.lstrip().startswith("["):
        return [tracefile.loads(text, str(path))]
    try:
        runs = msgspec.json.decode(text, type=list[msgspec.Raw])
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path} is damaged: {error}.") from error
    if not 1 <= len(runs) <= limits.RUNS:
        raise InputError(f"{path} holds {len(runs)} runs, and a comparison takes 1 to {limits.RUNS}.")
    traces = [tracefile.loads(bytes(run).decode(), f"{path}, run {n}") for n, run in enumerate(runs, 1)]
    if not all(_comparable(traces[0], trace) for trace in traces):
        raise InputError(f"{path} is no comparison: its runs differ in their algorithm or their data.")
    return traces


def _comparable(one: Trace[Any], other: Trace[Any]) -> bool:
    return (
        one.algorithm == other.algorithm
        and np.array_equal(one.data.points, other.data.points)
        and np.array_equal(np.asarray(one.data.classes), np.asarray(other.data.classes))
    )
