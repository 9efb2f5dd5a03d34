"""The keyword options of the API, in the groups that its functions take. None means not given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

from numpy.typing import ArrayLike

from patrec.core.errors import InputError, flag, suggestion

PathName = str | PathLike[str]


class DataOptions(TypedDict, total=False):
    columns: Sequence[str | int] | None
    label: str | int | None
    classes: Sequence[str] | None
    sheet: str | int | None
    header: bool | None
    transpose: bool | None


class AlgorithmOptions(TypedDict, total=False):
    threshold: float | None
    theta: float | None
    first: int | None
    k: int | None
    centers: ArrayLike | None
    init: str | None
    seed: int | None
    rate: float | None
    weights: ArrayLike | None
    max_passes: int | None


class RunOptions(DataOptions, AlgorithmOptions, total=False):
    pass


class TableOptions(RunOptions, total=False):
    data: object
    lang: str | None


class StyleOptions(TypedDict, total=False):
    theme: str | None
    style: str | None
    pace: float | None
    font: PathName | None


class LookOptions(StyleOptions, total=False):
    lang: str | None
    axes: Sequence[str | int] | None


class SoundOptions(TypedDict, total=False):
    voice: bool | PathName | None
    recordings: PathName | None


class MachineOptions(TypedDict, total=False):
    jobs: int | None
    cache: bool | None
    progress: Callable[[int, int], None] | None


class ScriptOptions(RunOptions, LookOptions, SoundOptions, total=False):
    data: object


class RenderOptions(ScriptOptions, MachineOptions, total=False):
    quality: str | None
    constant_rate: bool | None
    step: int | None
    slides: Literal["step", "chapter"] | None
    worksheet: bool | None


class SiteOptions(StyleOptions, MachineOptions, total=False):
    lang: str | Sequence[str] | None
    quality: str | None
    voice: bool | PathName | None


def given(options: Mapping[str, Any], allowed: type) -> dict[str, Any]:
    """The options that ask for something. A name that is not `allowed` is an error."""
    for name in options:
        if name not in allowed.__annotations__:
            raise InputError(f"There is no option '{name}' here. {suggestion(name, allowed.__annotations__)}")
    return {
        name: value
        for name, value in options.items()
        if value is not None and (value is not False or name in ("header", "cache"))
    }


def among(options: Mapping[str, Any], group: type) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name in group.__annotations__}


def refuse(names: Iterable[str], where: str) -> None:
    for name in names:
        raise InputError(f"{flag(name)} does not apply {where}.")


def check_choice(name: str, value: object, choices: Iterable[str]) -> None:
    if value not in list(choices):
        raise InputError(f"{flag(name)} cannot be '{value}'. {suggestion(str(value), choices)}")
