"""What comes with patrec: its algorithms, its lectures and its sentences."""

from pathlib import Path

from patrec import catalog, lectures
from patrec.api.outputs import write_text
from patrec.api.targets import PathName
from patrec.core.errors import InputError, suggestion
from patrec.lectures.settings import make_look
from patrec.locales import sentences

Listing = dict[str, list[tuple[str, str]]]
"""Under each heading, names with what they stand for."""


def targets(lang: str | None) -> Listing:
    words = make_look(lang=lang).words
    return {
        "Algorithms": [(name, words.plain(f"{name}.title")) for name in catalog.ALGORITHMS],
        "Lectures": [(name, lectures.title(name, words.lang)) for name in lectures.BUILT_IN],
    }


def captions(lang: str | None) -> Listing:
    listing: Listing = {}
    for key, sentence in sentences(make_look(lang=lang).lang).items():
        listing.setdefault(key.partition(".")[0], []).append((key, " ".join(sentence.split())))
    return listing


def new(lecture: str, output: PathName | None = None) -> Path:
    """Writes out a built-in lecture. It never replaces a file, which may hold a lecturer's edits."""
    if lecture not in lectures.BUILT_IN:
        raise InputError(f"'{lecture}' is no built-in lecture. {suggestion(lecture, lectures.BUILT_IN)}")
    path = Path(output or f"{lecture}.toml").expanduser()
    if path.suffix.lower() != ".toml":
        raise InputError(f"A lecture file ends in .toml, and {path} does not.")
    if path.exists():
        raise InputError(f"{path} exists already. Choose another name with -o.")
    return write_text(path, lectures.source(lecture), ())
