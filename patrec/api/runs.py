"""Running algorithms, and their traces as tables and files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

from patrec import catalog
from patrec.api.options import (
    AlgorithmOptions,
    PathName,
    RunOptions,
    TableOptions,
    among,
    given,
    refuse,
)
from patrec.api.outputs import write_text
from patrec.api.saved import dump_traces
from patrec.api.targets import Each, Subject, Target, resolve
from patrec.core.errors import InputError
from patrec.core.trace import Trace
from patrec.publish.table import Table, table_of
from patrec.readers.arrays import depth
from patrec.story.outline import Comparison, traces_of

_FORMS = {".txt": Table.text, ".csv": Table.csv, ".md": Table.markdown, ".html": Table.html}
_SUFFIXES = (".json", *_FORMS)


def trace(target: PathName, data: object = None, **options: Unpack[RunOptions]) -> Trace[Any]:
    """Runs an algorithm, or opens a saved trace.

    `data` is a file, an array, lists or a data frame. Without it, the default lesson is run.
    """
    traces = resolve(target, given(options, RunOptions) | _data(data)).lecture.traces
    if len(traces) != 1:
        raise InputError(f"{target} holds {len(traces)} runs. Pass it to table, save or render instead.")
    return traces[0]


def compare(algorithm: str, data: object = None, **options: Any) -> Comparison:
    """Runs every combination of the values that are listed for the algorithm's options."""
    catalog.find(algorithm)
    asked = given(options, RunOptions)
    single_depth = {"centers": 2, "weights": 1 if algorithm == "perceptron" else 2}
    for name, values in among(asked, AlgorithmOptions).items():
        if depth(values) > single_depth.get(name, 0):
            asked[name] = Each(values)
    traces = resolve(algorithm, asked | _data(data)).lecture.traces
    if len(traces) < 2:
        raise InputError("A comparison needs a list of two values or more for one of the options.")
    return Comparison(tuple(traces))


def table(target: Target, suffix: str = ".txt", **options: Unpack[TableOptions]) -> str:
    """What `save` writes to a file with this suffix: a run's steps, or a row for each of several runs."""
    return _text(_resolved(target, suffix, options), suffix)


def save(target: Target, output: PathName, **options: Unpack[TableOptions]) -> Path:
    """Writes the trace (.json) or its table (.txt, .csv, .md or .html)."""
    path = Path(output).expanduser()
    suffix = path.suffix.lower()
    subject = _resolved(target, suffix, options)
    # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
    return write_text(
        path, _text(subject, suffix), subject.inputs, "utf-8-sig" if suffix == ".csv" else "utf-8"
    )


def _data(data: object) -> dict[str, object]:
    return {} if data is None else {"data": data}


def _resolved(target: Target, suffix: str, options: Mapping[str, Any]) -> Subject:
    if suffix not in _SUFFIXES:
        raise InputError(f"A trace cannot be written as '{suffix}'. Choose from: {', '.join(_SUFFIXES)}.")
    asked = given(options, TableOptions)
    if suffix == ".json":
        refuse(asked.keys() & {"lang"}, "to JSON, which has no words")
    subject = resolve(target, asked)
    if not subject.lecture.traces:
        raise InputError(f"{subject.name} runs no algorithm, so it has no trace.")
    return subject


def _text(subject: Subject, suffix: str) -> str:
    if suffix == ".json":
        return dump_traces(subject.lecture.traces)
    words = subject.lecture.look.words
    tables = [table_of(traces, words) for traces in map(traces_of, subject.lecture.parts) if traces]
    return "\n".join(_FORMS[suffix](each).removesuffix("\n") + "\n" for each in tables)


# Jupyter looks for this method, and the layers that define these classes know nothing of tables.
for _shown in (Trace, Comparison):
    setattr(_shown, "_repr_html_", lambda self: table(self, ".html"))  # noqa: B010
