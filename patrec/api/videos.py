"""Videos, pages, slides and sites."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from patrec import lectures
from patrec.api.options import (
    MachineOptions,
    PathName,
    RenderOptions,
    ScriptOptions,
    SiteOptions,
    StyleOptions,
    among,
    check_choice,
    given,
    refuse,
)
from patrec.api.outputs import check_outputs, producing, write_text
from patrec.api.targets import Subject, Target, resolve
from patrec.core.errors import InputError, PatrecError, flag
from patrec.core.files import probe, writing
from patrec.look import QUALITIES, Quality
from patrec.publish import formats
from patrec.publish.studio import Studio
from patrec.rendering import cache
from patrec.story.timeline import Timeline

_DRAWN = set(formats.SUFFIXES) - {".srt", ".vtt"}
_TIMED = set(formats.SUFFIXES) - {".png", ".pdf"}
_ONLY_FOR = {
    "step": {".png"},
    "slides": {".pptx"},
    "worksheet": {".pdf"},
    "constant_rate": {".mp4", ".html", ".pptx"},
    **dict.fromkeys(("quality", "theme", "font", "jobs"), _DRAWN),
    **dict.fromkeys(("voice", "recordings"), _TIMED - {".gif"}),
    "pace": _TIMED,
}


@dataclass(frozen=True)
class Video:
    """What `render` wrote: `path`, which is the first of `files`. It plays in a Jupyter cell."""

    path: Path
    files: tuple[Path, ...]
    timeline: Timeline = field(repr=False)

    @property
    def snippets(self) -> dict[str, str]:
        """What to paste into a course page, by where it goes."""
        from patrec.publish import embed

        return embed.snippets(self.timeline, self.path)

    def __fspath__(self) -> str:
        return str(self.path)

    def _repr_html_(self) -> str:
        from patrec.publish import embed

        return embed.notebook_html(self.path)


def render(target: Target, output: PathName | None = None, **options: Unpack[RenderOptions]) -> Video:
    """Writes a lesson, comparison or lecture to `output` (media/NAME.mp4), in the format of its suffix."""
    asked = given(options, RenderOptions)
    suffix = ".mp4" if output is None else formats.outputs(Path(output))[0].suffix.lower()
    for name, suffixes in _ONLY_FOR.items():
        if name in asked and suffix not in suffixes:
            refuse([name], f"to a {suffix} file, only to {', '.join(sorted(suffixes))}")
    check_choice("slides", asked.get("slides", "step"), ("step", "chapter"))
    if not isinstance(asked.get("step", 0), Integral):
        raise InputError(f"--step takes a whole number, not {asked['step']!r}.")
    quality = _quality(asked)
    with _studio(asked) as studio:
        if suffix in (".mp4", ".html", ".webm", ".pptx"):
            studio.expect_movies()
        subject = resolve(target, asked)
        path = Path("media", f"{subject.name}.mp4") if output is None else Path(output).expanduser()
        check_outputs(formats.outputs(path), _inputs(subject, asked))
        timeline = _timeline(subject, asked)
        details = {name: asked[name] for name in ("step", "slides", "worksheet") if name in asked}
        with producing(path):
            files = formats.publish(timeline, path, studio, quality, **details)
    return Video(path, tuple(files), timeline)


def script(target: Target, output: PathName | None = None, **options: Unpack[ScriptOptions]) -> str:
    """The timed script to record a narration from. It is also written to `output`, if that is given."""
    from patrec import narration

    asked = given(options, ScriptOptions)
    if output is not None and Path(output).suffix.lower() != ".txt":
        raise InputError(f"A script is plain text, so {output} must end in .txt.")
    subject = resolve(target, asked)
    text = narration.script(_timeline(subject, asked))
    if output is not None:
        write_text(Path(output).expanduser(), text, _inputs(subject, asked))
    return text


def site(targets: Sequence[PathName] | PathName, output: PathName, **options: Unpack[SiteOptions]) -> Path:
    """Builds a course site in the folder `output`, and gives its index. No targets means all lectures."""
    from patrec.publish.site import Entry, build

    asked, folder = given(options, SiteOptions), Path(output).expanduser()
    languages = asked.pop("lang", None) or [None]
    quality = _quality(asked)
    with _studio(asked) as studio:
        with writing(folder):
            if folder.is_file():
                raise InputError(f"{folder} is a file. Give the name of a folder for the site.")
            probe(folder)
        entries: dict[str, Entry] = {}
        for target in ([targets] if isinstance(targets, str | PathLike) else targets) or lectures.BUILT_IN:
            subjects = [
                resolve(target, asked | ({"lang": lang} if lang else {}))
                for lang in ([languages] if isinstance(languages, str) else dict.fromkeys(languages))
            ]
            name = subjects[0].name
            if name.casefold() in entries:
                raise InputError(f"Two targets are called '{name}', and each page needs a name of its own.")
            timelines = {subject.lecture.look.lang: _timeline(subject, asked) for subject in subjects}
            entries[name.casefold()] = Entry(name, _command(target, asked), timelines)
        with producing(folder):
            return build(list(entries.values()), folder, studio, quality)


def _command(target: PathName, options: Mapping[str, Any]) -> str:
    """It is published, so it names files without their folders."""
    words = ["patrec", "render", Path(target).name]
    for name, value in options.items():
        if name in ("quality", "voice", *StyleOptions.__annotations__):
            words += [flag(name)] if value is True else [flag(name), Path(str(value)).name]
    return shlex.join(words)


def _quality(options: Mapping[str, Any]) -> Quality | None:
    if "quality" not in options:
        return None
    check_choice("quality", options["quality"], QUALITIES)
    return QUALITIES[options["quality"]]


def _inputs(subject: Subject, options: Mapping[str, Any]) -> list[Path]:
    names = [subject.lecture.look.font, options.get("voice")]
    recordings = Path(options["recordings"]).glob("*") if "recordings" in options else ()
    sounds = [path for path in recordings if path.stem.isdecimal()]
    return [*subject.inputs, *sounds, *(Path(name) for name in names if name and name is not True)]


def _timeline(subject: Subject, options: Mapping[str, Any]) -> Timeline:
    from patrec.story.tell import tell

    timeline = tell(subject.lecture)
    if not options.keys() & {"voice", "recordings"}:
        return timeline
    from patrec import narration

    if "recordings" in options:
        refuse(options.keys() & {"voice"}, "together with --recordings")
        return narration.attach(timeline, Path(options["recordings"]))
    return narration.speak(timeline, None if options["voice"] is True else str(options["voice"]))


@contextmanager
def _studio(options: Mapping[str, Any]) -> Iterator[Studio]:
    """The cache is trimmed only afterwards, when the speech in it is no longer needed."""
    from patrec.rendering.studio import Renderer

    jobs = options.get("jobs", 1)
    if not isinstance(jobs, int) or jobs < 1:
        raise InputError(f"--jobs takes a whole number from 1, not {jobs!r}.")
    renderer = Renderer(**among(options, MachineOptions), constant_rate="constant_rate" in options)
    limit = cache.limit()
    yield renderer
    if renderer.cache:
        with suppress(PatrecError):  # a cache that can only be read has still served
            cache.trim(limit)
