"""Each option of the command line, declared once, in the groups that commands take."""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

Command = TypeVar("Command", bound=Callable[..., None])
Group = dict[str, object]

DEFAULT_VOICE = "default"


def _option(kind: Any, metavar: str | None, help: str, *flags: str) -> object:
    return Annotated[kind | None, typer.Option(*flags, metavar=metavar, help=help, show_default=False)]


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
    """Shows Typer these options in place of the command's `**typed`, which receives them."""

    def decorate(command: Command) -> Command:
        signature = inspect.signature(command)
        *own, _ = signature.parameters.values()
        shared = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
            for group in groups
            for name, annotation in group.items()
        ]
        vars(command)["__signature__"] = signature.replace(parameters=[*own, *shared])
        return command

    return decorate


def for_api(typed: Mapping[str, Any]) -> dict[str, Any]:
    """What was typed, in the API's form."""
    from patrec.api.targets import Each
    from patrec.readers.options import parse

    options = {name: value for name, value in typed.items() if value is not None}
    for name, value in options.items():
        if name in ALGORITHM:
            options[name] = Each(parse(name, each) for each in value)
        elif name in DATA | AXES and isinstance(value, str):
            options[name] = parse(name, value)
    if "step" in options:
        options["step"] -= 1
    if options.get("voice") == DEFAULT_VOICE:
        options["voice"] = True
    if options.pop("no_cache", False):
        options["cache"] = False
    return options


def with_voice_named(arguments: list[str]) -> list[str]:
    """Typer has no option whose value may be left out, so a bare --voice is given one."""
    return [
        f"--voice={DEFAULT_VOICE}" if argument == "--voice" and following.startswith("-") else argument
        for argument, following in zip(arguments, [*arguments[1:], "-"], strict=False)
    ]
