"""Runs a stored trace's algorithm again, to find values that were edited."""

import json
import math
import reprlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from patrec import catalog
from patrec.core.errors import InputError, PatrecError
from patrec.core.trace import Trace
from patrec.traces.reading import OPENED
from patrec.traces.writing import encoded, fields_of


def verify(traces: Sequence[Trace]) -> str:
    """A line that says what was verified. The first difference is an error."""
    if not (stored := [trace for trace in traces if trace in OPENED]):
        raise InputError("--verify applies only to a stored trace (.json).")
    for trace in stored:
        algorithm = catalog.find(trace.algorithm)
        true = algorithm.record(trace.data, algorithm.resolved(trace.data, trace.params.choices()))
        saved, fresh = (json.loads(encoded(_content(run))) for run in (trace, true))
        if difference := _difference(saved, fresh, "", algorithm.tolerance):
            raise InputError(f"{OPENED[trace]} differs from a fresh run: {difference}.")
    return f"Verified: a fresh run gives every value in {'; '.join(OPENED[trace] for trace in stored)}."


@contextmanager
def doubting(traces: Sequence[Trace]) -> Iterator[None]:
    """Edited events may each have the right shape, and still tell of no run."""
    try:
        yield
    except Exception as error:
        if isinstance(error, PatrecError) or not (names := [OPENED[run] for run in traces if run in OPENED]):
            raise
        raise InputError(
            f"The events in {names[0]} do not fit together. `patrec trace FILE --verify` finds the edit."
        ) from error


def _content(trace: Trace) -> dict[str, object]:
    events = [fields_of(event) for event in trace.events]
    return {"params": dict(trace.params), "events": events, "result": fields_of(trace.result)}


def _difference(saved: Any, true: Any, place: str, tolerance: float) -> str | None:
    if saved == true:
        return None
    if isinstance(saved, dict) and isinstance(true, dict):
        inner = (
            _difference(saved[key], true[key], f"{place}.{key}".lstrip("."), tolerance)
            for key in true
            if key in saved
        )
        return next(filter(None, inner), None)
    if isinstance(saved, list) and isinstance(true, list):
        pairs = enumerate(zip(saved, true, strict=False))
        found = next(
            filter(None, (_difference(*pair, f"{place}[{n}]", tolerance) for n, pair in pairs)), None
        )
        if found or len(saved) == len(true):
            return found
        return f"{place} has {len(saved):,} entries, but its data and params give {len(true):,}"
    if type(saved) is type(true) is float and math.isclose(saved, true, rel_tol=tolerance, abs_tol=tolerance):
        return None
    return f"{place} is {reprlib.repr(saved)}, but its data and params give {reprlib.repr(true)}"
