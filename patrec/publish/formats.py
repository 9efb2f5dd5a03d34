"""The output's suffix picks its format. A format's libraries load only when it is written."""

import sys
from pathlib import Path
from typing import Literal

from patrec.core.errors import InputError, suggestion
from patrec.core.files import replace_bytes
from patrec.look import QUALITIES, Quality
from patrec.publish import captions
from patrec.rendering.renderer import Renderer
from patrec.story.timeline import Timeline

SUFFIXES = (".mp4", ".png", ".html", ".webm", ".gif", ".pptx", ".pdf", ".srt", ".vtt")
_USUAL_QUALITY = {".gif": Quality(640, 360, 15), ".pptx": QUALITIES["720p"], ".pdf": QUALITIES["720p"]}


def usual_quality(suffix: str) -> Quality:
    return _USUAL_QUALITY.get(suffix, QUALITIES["1080p"])


def outputs(path: Path) -> list[Path]:
    """The file, and those that are written beside it."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"The suffix of {path} names no format. {suggestion(suffix, SUFFIXES)}")
    return [path, *filter(captions.may_replace, _beside(path))]


def _beside(path: Path) -> list[Path]:
    return [path.with_suffix(".vtt")] if path.suffix.lower() in (".mp4", ".webm") else []


def publish(
    timeline: Timeline,
    path: Path,
    renderer: Renderer,
    quality: Quality,
    step: int | None = None,
    slides: Literal["step", "chapter"] | None = None,
    worksheet: bool = False,
) -> list[Path]:
    """Writes `outputs(path)`. `step` is for a PNG, `slides` for a deck and `worksheet` for a PDF."""
    suffix = outputs(path)[0].suffix.lower()
    count = len(timeline.cues)
    if step is not None and not 0 <= step < count:
        raise InputError(f"--step takes a number from 1 to {count}, the number of steps in this video.")
    match suffix:
        case ".mp4":
            renderer.movies([(timeline, path)], quality)
        case ".png":
            replace_bytes(path, renderer.stills(timeline, [count - 1 if step is None else step], quality)[0])
        case ".vtt":
            replace_bytes(path, captions.webvtt(timeline).encode())
        case ".srt":
            replace_bytes(path, captions.srt(timeline).encode())
        case ".html":
            from patrec.publish.pages import single_file

            page = single_file(timeline, path.name, renderer, quality)
            replace_bytes(path, page.encode(errors="surrogateescape"))  # it holds the file's name
        case ".webm":
            from patrec.publish.webm import write_webm

            write_webm(timeline, path, renderer, quality)
        case ".gif":
            from patrec.publish.gif import write_gif

            write_gif(timeline, path, renderer, quality)
        case ".pptx":
            from patrec.publish.deck import write_deck

            write_deck(timeline, path, renderer, quality, slides or "step")
        case ".pdf":
            from patrec.publish.handout import handout

            replace_bytes(path, handout(timeline, renderer, quality, worksheet))
    written = outputs(path)  # only now, since captions may be corrected while the video renders
    for beside in written[1:]:
        publish(timeline, beside, renderer, quality)
    for kept in set(_beside(path)) - set(written):
        print(
            f"Kept {kept}, which is not as patrec wrote it. For fresh captions, move it and render again.",
            file=sys.stderr,
        )
    return written
