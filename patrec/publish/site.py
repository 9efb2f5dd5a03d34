"""A static course site: an index for each language, and LANG/NAME.html with its downloads beside it."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from patrec.look import Quality
from patrec.publish import captions, digest, pages
from patrec.publish.embed import address
from patrec.publish.handout import handout
from patrec.publish.ownership import OwnedFolder
from patrec.rendering.renderer import Renderer
from patrec.story.timeline import Timeline

_DOWNLOADS = {
    ".mp4": "video",
    ".handout.pdf": "handout",
    ".worksheet.pdf": "worksheet",
    ".png": "poster",
    ".vtt": "captions",
    ".srt": "captions",
}


@dataclass(frozen=True)
class Entry:
    name: str  # no other entry's, even in another case
    command: str  # renders it, but for --lang and -o
    timelines: Mapping[str, Timeline]  # by language

    def nearest(self, lang: str) -> str:
        return lang if lang in self.timelines else next(iter(self.timelines))

    def file(self, lang: str, ending: str) -> str:
        return f"{self.nearest(lang)}/{self.name}{ending}"

    def endings(self, lang: str) -> list[str]:
        """Those of its downloads. Cards alone leave nothing to work out."""
        has_runs = any(act.traces for act in self.timelines[lang].acts)
        return [ending for ending in _DOWNLOADS if has_runs or ending != ".worksheet.pdf"]


def build(entries: Sequence[Entry], folder: Path, renderer: Renderer, quality: Quality) -> Path:
    """Writes the site, and returns its index. The folder is not touched until every file is ready."""
    versions = [(entry, lang) for entry in entries for lang in entry.timelines]
    languages = dict.fromkeys(lang for _, lang in versions)
    indexes = {lang: f"index.{lang}.html" if place else "index.html" for place, lang in enumerate(languages)}
    names = [entry.file(lang, end) for entry, lang in versions for end in (".html", *entry.endings(lang))]
    site = OwnedFolder(folder, [*names, *indexes.values()])
    with TemporaryDirectory() as scratch:
        draft = Path(scratch)
        for lang, name in indexes.items():
            (draft / lang).mkdir()
            (draft / name).write_bytes(_index(entries, lang, indexes).encode(errors="surrogateescape"))
        orders = [(entry.timelines[lang], draft / entry.file(lang, ".mp4")) for entry, lang in versions]
        renderer.movies(orders, quality)
        for entry, lang in versions:
            links = _links(entries, entry, lang, indexes)
            for ending, content in _files(entry, lang, links, renderer, quality).items():
                (draft / entry.file(lang, ending)).write_bytes(content)
        site.update(draft)
    return folder / "index.html"


def _index(entries: Sequence[Entry], lang: str, indexes: Mapping[str, str]) -> str:
    cards = [
        pages.Card(
            entry.timelines[entry.nearest(lang)],
            address(entry.file(lang, ".html")),
            address(entry.file(lang, ".png")),
        )
        for entry in entries
    ]
    return pages.index_page(replace(cards[0].timeline.look, lang=lang), cards, pages.Links(indexes))


def _links(entries: Sequence[Entry], entry: Entry, lang: str, indexes: Mapping[str, str]) -> pages.Links:
    def link(to: Entry, lang: str) -> pages.Link:
        return pages.Link(to.timelines[to.nearest(lang)].title, "../" + address(to.file(lang, ".html")))

    place = entries.index(entry)
    return pages.Links(
        languages={other: link(entry, other).address for other in entry.timelines},
        index=f"../{indexes[lang]}",
        before=link(entries[place - 1], lang) if place else None,
        after=link(entries[place + 1], lang) if place + 1 < len(entries) else None,
    )


def _files(
    entry: Entry, lang: str, links: pages.Links, renderer: Renderer, quality: Quality
) -> dict[str, bytes]:
    """All of an entry's files but its video, by their endings."""
    timeline, name, endings = entry.timelines[lang], entry.name, entry.endings(lang)
    opening, poster = pages.posters(timeline, renderer, quality)
    downloads = [
        pages.Download(_DOWNLOADS[ending], name + ending, address(name + ending)) for ending in endings
    ]
    command = f"{entry.command} --lang {lang} -o {shlex.quote(name + '.mp4')}"
    page = pages.lesson_page(
        timeline, f"{name}.html", address(f"{name}.mp4"), opening, downloads, links, command
    )
    return {
        ".html": page.encode(errors="surrogateescape"),
        ".png": poster,
        ".vtt": captions.webvtt(timeline).encode(),
        ".srt": captions.srt(timeline).encode(),
        **{
            ending: handout(
                timeline, renderer, digest.at_most(quality, "720p"), worksheet=ending == ".worksheet.pdf"
            )
            for ending in endings
            if ending.endswith(".pdf")
        },
    }
