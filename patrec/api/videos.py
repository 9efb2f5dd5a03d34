"""Videos, pages, slides and sites."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

from patrec import catalog, lectures
from patrec.api.options import Pictures, RenderOptions, ScriptOptions, SiteOptions, parted
from patrec.api.outputs import check_outputs, producing, write_text
from patrec.api.targets import PathName, Subject, Target, resolve
from patrec.core.errors import InputError, PatrecError, flag
from patrec.core.files import probe, writing
from patrec.core.options import Options, refuse
from patrec.look import QUALITIES, Quality
from patrec.publish import formats
from patrec.rendering import cache
from patrec.rendering.renderer import Renderer
from patrec.story.outline import Lecture, OwnScene
from patrec.story.timeline import Timeline
from patrec.tell import tell

_DRAWN = set(formats.SUFFIXES) - {".srt", ".vtt"}
_TIMED = set(formats.SUFFIXES) - {".png", ".pdf"}
_ONLY_FOR = {
    "step": {".png"},
    "slides": {".pptx"},
    "worksheet": {".pdf"},
    "constant_rate": {".mp4", ".html", ".pptx"},
    **dict.fromkeys(("quality", "theme", "aspect", "font", "jobs"), _DRAWN),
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

        return embed.notebook_html(self.path, self.timeline.look.aspect)


def render(target: Target, output: PathName | None = None, **options: Any) -> Video:
    """Writes a lesson, comparison, lecture or scene to `output` (media/NAME.mp4), in its suffix's format."""
    asked, for_runs = parted(RenderOptions, options, target)
    suffix = ".mp4" if output is None else formats.outputs(Path(output))[0].suffix.lower()
    for name in asked.given(RenderOptions):
        if suffix not in _ONLY_FOR.get(name, [suffix]):
            refuse([name], f"to a {suffix} file, only to {', '.join(sorted(_ONLY_FOR[name]))}")
    quality = QUALITIES[asked.quality] if asked.quality else formats.usual_quality(suffix)
    with _renderer(asked) as renderer:
        if suffix in (".mp4", ".html", ".webm", ".pptx"):
            renderer.expect_movies()
        subject = resolve(target, asked, for_runs)
        path = Path("media", f"{subject.name}.mp4") if output is None else Path(output).expanduser()
        check_outputs(formats.outputs(path), _inputs(subject, asked))
        if suffix == ".pdf":
            subject = subject._replace(
                lecture=replace(subject.lecture, look=subject.lecture.look.for_print())
            )
        timeline = _timeline(subject, asked, quality)
        with producing(path):
            files = formats.publish(
                timeline, path, renderer, quality, asked.step, asked.slides, asked.worksheet
            )
    return Video(path, tuple(files), timeline)


def script(target: Target, output: PathName | None = None, **options: Any) -> str:
    """The timed script to record a narration from. It is also written to `output`, if that is given."""
    from patrec import narration

    asked, for_runs = parted(ScriptOptions, options, target)
    if output is not None and Path(output).suffix.lower() != ".txt":
        raise InputError(f"A script is plain text, so {output} must end in .txt.")
    subject = resolve(target, asked, for_runs)
    text = narration.script(_timeline(subject, asked, formats.usual_quality(".mp4")))
    if output is not None:
        write_text(Path(output).expanduser(), text, _inputs(subject, asked))
    return text


def site(targets: Sequence[PathName] | PathName, output: PathName, **options: Any) -> Path:
    """Builds a course site in the folder `output`, and gives its index. No targets means all lectures."""
    from patrec.publish.site import Entry, build

    targets = ([targets] if isinstance(targets, str | PathLike) else targets) or list(lectures.BUILT_IN)
    asked, folder = parted(SiteOptions, options, *targets)[0], Path(output).expanduser()
    quality = QUALITIES[asked.quality or "1080p"]
    languages = asked["lang"] if isinstance(asked["lang"], list) else [asked.lang]
    with _renderer(asked) as renderer:
        with writing(folder):
            if folder.is_file():
                raise InputError(f"{folder} is a file. Give the name of a folder for the site.")
            probe(folder)
        entries: dict[str, Entry] = {}
        for target in targets:
            subjects = [
                resolve(target, replace(asked, lang=lang), {}) for lang in dict.fromkeys(languages or [None])
            ]
            name = subjects[0].name
            if name.casefold() in entries:
                raise InputError(f"Two targets are called '{name}', and each page needs a name of its own.")
            timelines = {
                subject.lecture.look.lang: _timeline(subject, asked, quality) for subject in subjects
            }
            entries[name.casefold()] = Entry(name, _command(target, subjects[0].lecture, asked), timelines)
        with producing(folder):
            return build(list(entries.values()), folder, renderer, quality)


def _command(target: PathName, lecture: Lecture, asked: SiteOptions) -> str:
    """It is published, so it names files without their folders, and none that only other pages need."""
    shown = {part.scene for part in lecture.parts if isinstance(part, OwnScene)}
    outside = any(trace.algorithm in catalog.OUTSIDE for trace in lecture.traces)
    words = ["patrec", "render", name := Path(target).name]
    for key, value in asked.given(SiteOptions).items():
        if key == "scenes":
            words += [
                word
                for file in value
                if not name.startswith(file.path.name) and (outside or shown & {*file.scenes.values()})
                for word in (flag(key), file.path.name)
            ]
        elif key not in ("lang", "jobs", "cache", "progress"):
            words += [flag(key)] if value is True else [flag(key), Path(str(value)).name]
    return shlex.join(words)


def _inputs(subject: Subject, asked: ScriptOptions) -> list[Path]:
    names = [subject.lecture.look.font, asked.voice, *(file.path for file in asked.scenes)]
    recordings = Path(asked.recordings).expanduser().glob("*") if asked.recordings else ()
    sounds = [
        path for path in recordings if path.suffix.lower() == ".webm"
    ]  # no other format is an output too
    return [*subject.inputs, *sounds, *(Path(name) for name in names if name and name is not True)]


def _timeline(subject: Subject, asked: Options, quality: Quality) -> Timeline:
    voice, recordings = asked["voice"], asked.get("recordings")
    if voice and recordings:
        refuse(["voice"], "together with --recordings")
    timeline = tell(subject.lecture, quality)
    if not voice and not recordings:
        return timeline
    from patrec import narration

    if recordings:
        return narration.attach(timeline, Path(recordings).expanduser())
    return narration.speak(timeline, None if voice is True else voice)


@contextmanager
def _renderer(asked: Pictures) -> Iterator[Renderer]:
    """The cache is trimmed only afterwards, when the speech in it is no longer needed."""
    limit = cache.limit()
    yield Renderer(asked.jobs, asked.cache, asked.get("constant_rate", False), asked.progress)
    if asked.cache:
        with suppress(PatrecError):  # a cache that can only be read has still served
            cache.trim(limit)
