"""Each option of the command line, declared once, in the groups that commands take."""

import inspect
from collections.abc import Callable
from functools import update_wrapper
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from patrec.core.errors import InputError, flag

DEFAULT_VOICE = "default"


class Option(NamedTuple):
    annotation: object
    repeats: bool


Command = Callable[..., None]
Group = dict[str, Option]


def _option(kind: Any, metavar: str | None, help: str, *flags: str) -> Option:
    """Every value is collected, so that one typed twice is not dropped in silence."""
    repeats = kind == list[str]
    collected = kind if repeats or kind is bool else list[kind]
    declaration = typer.Option(*flags, metavar=metavar, help=help, show_default=False)
    return Option(Annotated[collected | None, declaration], repeats)


DATA: Group = {
    "data": _option(Path, "FILE", "Samples: CSV, text, a workbook, .mat or .npy."),
    "columns": _option(str, "A,B", "The features to use, by name or number."),
    "label": _option(str, "COLUMN", "The column of class labels, by name or number."),
    "classes": _option(str, "A,B", "The classes to keep, in order."),
    "sheet": _option(str, "SHEET", "A workbook's sheet, by name or number."),
    "header": _option(bool, None, "Whether the first row holds names.", "--header/--no-header"),
    "transpose": _option(bool, None, "Samples are columns, not rows.", "--transpose"),
}
ALGORITHM: Group = {
    "threshold": _option(list[str], "T", "threshold: how far a sample may be from its centre."),
    "theta": _option(
        list[str],
        "FRACTION",
        "maxmin: the share of the first two centres' distance that a new one must exceed.",
    ),
    "first": _option(list[str], "N", "threshold, maxmin: the sample that is the first centre."),
    "k": _option(list[str], "N", "kmeans: the number of clusters.", "-k"),
    "centers": _option(list[str], '"0,0;1,1"', "kmeans: the initial centres."),
    "init": _option(list[str], "METHOD", "kmeans: first, maxmin, kmeans++ or random."),
    "seed": _option(list[str], "N", "kmeans: the seed of kmeans++ and random."),
    "rate": _option(list[str], "C", "perceptrons: the step of a correction."),
    "weights": _option(list[str], '"1,1,1"', "perceptrons: initial weights, bias last; ';' splits rows."),
    "max_passes": _option(list[str], "N", "perceptrons: the limit on passes."),
}
LANGUAGE: Group = {"lang": _option(str, "en|zh", "English (the default) or Chinese.")}
LANGUAGES: Group = {"lang": _option(list[str], "en|zh", "Repeat it for a site with a language switch.")}
TELLING: Group = {
    "style": _option(str, "lesson|clip", "A whole lesson (the default), or a short loop."),
    "pace": _option(float, "FACTOR", "2 plays twice as fast."),
}
AXES: Group = {"axes": _option(str, "A,B", "Two or three features to draw, by name or number.")}
PICTURE: Group = {
    "quality": _option(
        str, "QUALITY", "draft, 720p, 1080p (the default for video) or 4k.", "--quality", "-q"
    ),
    "theme": _option(str, "dark|light", "The colours; dark by default."),
    "font": _option(str, "FILE", "A font to try before the bundled ones."),
}
VOICE: Group = {
    "voice": _option(
        str, "[VOICE]", "Speak it: alone for the default voice, or a Piper voice's name or file."
    )
}
RECORDINGS: Group = {
    "recordings": _option(Path, "DIR", "Your own recording of each step of `patrec script`.")
}
FORMAT: Group = {
    "step": _option(int, "N", ".png: the step to show; the last by default."),
    "slides": _option(str, "step|chapter", ".pptx: what each slide plays."),
    "worksheet": _option(bool, None, ".pdf: leave the answers blank.", "--worksheet"),
    "constant_rate": _option(bool, None, "Encode every frame, for video editors.", "--constant-rate"),
}
MACHINE: Group = {
    "jobs": _option(int, "N", "Rendering processes; one for each core by default."),
    "no_cache": _option(bool, None, "Neither read nor keep rendered segments.", "--no-cache"),
}


def taking(*groups: Group) -> Callable[[Command], Command]:
    """Shows Typer these options in place of the command's `**options`, which gets them in the API's form."""
    shared = {name: option for group in groups for name, option in group.items()}

    def decorate(command: Command) -> Command:
        def parsing(**typed: Any) -> None:
            given = {name: value for name in shared if (value := typed.pop(name)) not in (None, [])}
            command(**typed, **dict(_for_api(name, shared[name], value) for name, value in given.items()))

        *own, _ = inspect.signature(command).parameters.values()
        added = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=option.annotation)
            for name, option in shared.items()
        ]
        vars(update_wrapper(parsing, command))["__signature__"] = inspect.Signature([*own, *added])
        return parsing

    return decorate


def _for_api(name: str, option: Option, value: Any) -> tuple[str, Any]:
    from patrec.api.targets import Each
    from patrec.readers.options import parse

    if isinstance(value, list) and not option.repeats:
        value, *others = dict.fromkeys(value)
        if others:
            raise InputError(f"{flag(name)} takes one value. Only an algorithm's options can be compared.")
    match name:
        case "step":
            return name, value - 1
        case "voice" if value == DEFAULT_VOICE:
            return name, True
        case "no_cache":
            return "cache", False
        case "columns" | "label" | "classes" | "sheet" | "axes":
            return name, parse(name, value)
    return name, Each(parse(name, each) for each in value) if name in ALGORITHM else value


def with_voice_named(arguments: list[str]) -> list[str]:
    """Typer has no option whose value may be left out, so a bare --voice is given one."""
    return [
        f"--voice={DEFAULT_VOICE}" if argument == "--voice" and following.startswith("-") else argument
        for argument, following in zip(arguments, [*arguments[1:], "-"], strict=False)
    ]
