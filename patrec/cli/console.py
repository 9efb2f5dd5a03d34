"""Printing on any console, and progress on a terminal."""

import codecs
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper

_SUPERSCRIPTS = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹ᵀ]+")
_IN_ASCII = str.maketrans(
    {"−": "-", "‖": "||", "≤": "<=", "≥": ">=", "≈": "~", "×": "x", "·": "*", "√": "sqrt", "→": "->"}
    | {"←": "<-", "─": "-", "—": "-", "ω": "omega", "θ": "theta"}
)


def accept_any_text() -> None:
    """On a console that is not UTF-8, what it cannot show is spelt out: x₁ as x1, and −3² as -3^2."""
    codecs.register_error("spell", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="spell")


def _spell(error: UnicodeError) -> tuple[str | bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    with suppress(UnicodeError):  # the bytes of a file's name that is in another encoding
        return codecs.lookup_error("surrogateescape")(error)
    text = _SUPERSCRIPTS.sub(r"^\g<0>", error.object[error.start : error.end])
    spelt = unicodedata.normalize("NFKC", text).translate(_IN_ASCII)
    return spelt.encode("ascii", "backslashreplace").decode(), error.end


def print_columns(rows: list[tuple[str, str]]) -> None:
    width = max(len(name) for name, _ in rows)
    for name, text in rows:
        print(f"  {name:{width}}  {text}")


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False)
    task = bar.add_task("Rendering")

    def show(done: int, total: int) -> None:
        bar.start()
        bar.update(task, completed=done, total=total, refresh=True)

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
