"""What to paste into a course page, and what a notebook shows."""

import re
from base64 import b64encode
from html import escape
from pathlib import Path
from urllib.parse import quote

from patrec.story.timeline import Timeline

_MEDIA_TYPES = {
    ".mp4": "video/mp4",
    ".webm": "video/webm",
    ".png": "image/png",
    ".gif": "image/gif",
    ".vtt": "text/vtt;charset=utf-8",
}
# The least height leaves room for the controls and a question at a phone's width.
_FRAMES = {
    "16:9": 'width="960" height="640" '
    'style="width:100%;height:auto;aspect-ratio:3/2;min-height:480px;border:0"',
    "9:16": 'width="400" height="820" style="max-width:100%;border:0"',
}
_IMAGES = {"16:9": 'style="max-width:100%"', "9:16": 'style="max-width:min(100%,400px)"'}
_WIDTHS = {"16:9": 960, "9:16": 400}


def address(name: str) -> str:
    """A file's name for a link. Bytes that the locale could not decode go in as they are."""
    return quote(name, errors="surrogateescape")


def data_address(suffix: str, content: bytes) -> str:
    return f"data:{_MEDIA_TYPES[suffix]};base64,{b64encode(content).decode()}"


def snippets(timeline: Timeline, path: Path) -> dict[str, str]:
    """Snippets for an output, by label. They name files that lie beside the course page."""
    say, suffix = timeline.look.words.plain, path.suffix.lower()
    title, poster = escape(timeline.title), path.with_suffix(".png").name
    if suffix == ".html":
        files = ", ".join(path.with_suffix(other).name for other in (".mp4", ".png", ".vtt"))
        player, video, markdown = page_snippets(timeline, path.name).items()
        return dict([player, (say("embed.save", label=video[0], files=files), video[1]), markdown])
    if suffix in (".mp4", ".webm"):
        return {
            say("embed.poster", label=say("embed.video"), file=poster): _video(timeline, path.name, ""),
            say("embed.markdown"): f"[{_markdown_image(timeline, address(poster))}]({address(path.name)})",
        }
    if suffix in (".gif", ".png"):
        size = _IMAGES[timeline.look.aspect]
        return {
            say("embed.image"): f'<img src="{address(path.name)}" alt="{title}" {size}>',
            say("embed.markdown"): _markdown_image(timeline, address(path.name)),
        }
    return {}


def page_snippets(timeline: Timeline, name: str, folder: str = "") -> dict[str, str]:
    """Those of the player's page. `folder` goes before each address."""
    say = timeline.look.words.plain
    page, poster = folder + address(name), folder + _beside(name, ".png")
    size = _FRAMES[timeline.look.aspect]
    frame = f'<iframe src="{page}?embed" title="{escape(timeline.title)}" {size} allowfullscreen></iframe>'
    return {
        say("embed.iframe"): frame,
        say("embed.video"): _video(timeline, Path(name).with_suffix(".mp4").name, folder),
        say("embed.markdown"): f"[{_markdown_image(timeline, poster)}]({page})",
    }


def notebook_html(path: Path, aspect: str) -> str:
    """The output itself, inside the HTML: a notebook's server shows no file from outside its own folder."""
    suffix, name = path.suffix.lower(), escape(path.name)
    if suffix == ".html":
        page = escape(path.read_text(encoding="utf-8"))
        return f'<iframe srcdoc="{page}" title="{name}" {_FRAMES[aspect]} allowfullscreen></iframe>'
    if suffix in (".mp4", ".webm"):
        source = data_address(suffix, path.read_bytes())
        size = f'width="{_WIDTHS[aspect]}" style="max-width:100%"'
        return f'<video controls playsinline {size} src="{source}"></video>'
    if suffix in (".gif", ".png"):
        return f'<img alt="{name}" {_IMAGES[aspect]} src="{data_address(suffix, path.read_bytes())}">'
    return f"<code>{escape(str(path))}</code>"


def _video(timeline: Timeline, name: str, folder: str) -> str:
    look = timeline.look
    loop = " loop" if look.style == "clip" else ""
    return (
        f'<video controls playsinline{loop} preload="metadata" width="{_WIDTHS[look.aspect]}"'
        f' style="max-width:100%" title="{escape(timeline.title)}" src="{folder}{address(name)}"'
        f' poster="{folder}{_beside(name, ".png")}">\n'
        f'  <track kind="captions" src="{folder}{_beside(name, ".vtt")}" srclang="{look.lang}"'
        f' label="{look.words.plain("page.language")}">\n'
        "</video>"
    )


def _beside(name: str, suffix: str) -> str:
    return address(Path(name).with_suffix(suffix).name)


def _markdown_image(timeline: Timeline, link: str) -> str:
    # Every Markdown reads character references, whereas they differ in what a backslash escapes.
    title = re.sub(r"[\\`*_\[\]<>&$~|{}\n]", lambda found: f"&#{ord(found[0])};", timeline.title)
    return f"![{title}]({link})"
