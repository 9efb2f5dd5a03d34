"""A target and its options to the lecture that they describe."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from patrec import catalog, lectures, readers
from patrec.api.options import AlgorithmOptions, DataOptions, LookOptions, PathName, RunOptions, among, refuse
from patrec.api.saved import read_traces
from patrec.core.errors import InputError, suggestion
from patrec.core.trace import Trace
from patrec.lectures.settings import make_look
from patrec.story.outline import Comparison, Lecture, Lesson

Target = PathName | Trace[Any] | Comparison | Lecture

# A trace outlives the call that read its file, and that file must still never be overwritten.
_ORIGINS: WeakKeyDictionary[Trace[Any], Path] = WeakKeyDictionary()


class Each(tuple[Any, ...]):
    """The values of an algorithm's option, with a run for each."""


class Subject(NamedTuple):
    name: str
    lecture: Lecture
    inputs: tuple[Path, ...]


def resolve(target: Target, options: Mapping[str, Any]) -> Subject:
    look = among(options, LookOptions)
    if isinstance(target, str) and target in catalog.ALGORITHMS:
        return _subject(target, _lecture_of(_run(target, options)), look)
    path = _path(target)
    for_runs = [name for name in options if name in ("data", *RunOptions.__annotations__)]
    refuse(for_runs, "to a lecture or a finished trace, which has its own data and options")
    match target:
        case Lecture():
            return _subject("lecture", target, look)
        case Trace():
            return _subject(target.algorithm, _lecture_of([target]), look)
        case Comparison():
            return _subject(target.traces[0].algorithm, Lecture((target,)), look)
    if path and path.suffix.lower() == ".json":
        return _subject(path.stem, _lecture_of(_from(path, read_traces(path))), look)
    loaded = lectures.load(path or str(target), **look)
    _say(*loaded.summaries)
    return _subject(Path(target).stem, loaded.lecture, {}, *loaded.inputs)


def _path(target: object) -> Path | None:
    """The file that the target names, if it names one."""
    if isinstance(target, Lecture | Trace | Comparison):
        return None
    if not isinstance(target, str | PathLike):
        raise InputError(
            f"A target is a name, a path, a trace or a comparison, not a {type(target).__name__}."
        )
    if target in lectures.BUILT_IN:
        return None
    path = Path(target)
    if path.suffix.lower() in (".json", ".toml"):
        return path
    mend = suggestion(str(target), [*catalog.ALGORITHMS, *lectures.BUILT_IN])
    if path.is_file():
        mend = "To use it as data, name an algorithm, and give the file with --data."
    raise InputError(f"'{target}' is no algorithm, lecture (.toml) or saved trace (.json). {mend}")


def _run(algorithm: str, options: Mapping[str, Any]) -> Sequence[Trace[Any]]:
    source, reading = options.get("data"), among(options, DataOptions)
    values = {
        name: value if isinstance(value, Each) else [value]
        for name, value in among(options, AlgorithmOptions).items()
    }
    if source is None:
        refuse(reading, "without --data")
        return catalog.run_all(algorithm, None, values)
    dataset, summary = readers.read(source, supervised=catalog.ALGORITHMS[algorithm].supervised, **reading)
    traces = catalog.run_all(algorithm, dataset, values)
    _say(summary)
    return _from(Path(source), traces) if isinstance(source, str | PathLike) else traces


def _from(path: Path, traces: Sequence[Trace[Any]]) -> Sequence[Trace[Any]]:
    _ORIGINS.update(dict.fromkeys(traces, path.absolute()))
    return traces


def _lecture_of(traces: Sequence[Trace[Any]]) -> Lecture:
    return Lecture((Lesson(traces[0]) if len(traces) == 1 else Comparison(tuple(traces)),))


def _subject(name: str, lecture: Lecture, look: Mapping[str, Any], *inputs: Path) -> Subject:
    traces = lecture.traces
    asked = make_look([trace.data for trace in traces], **look)
    lecture = replace(lecture, look=replace(lecture.look, **{key: getattr(asked, key) for key in look}))
    return Subject(name, lecture, (*inputs, *(_ORIGINS[trace] for trace in traces if trace in _ORIGINS)))


def _say(*summaries: str) -> None:
    """What was read is always told, since a misread file gives a convincing lesson on the wrong data."""
    for summary in summaries:
        print(summary, file=sys.stderr)
