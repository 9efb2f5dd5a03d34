"""The frames between two pictures.

In a beat's swap, old text fades out and then new text fades in. In its move, the geometry changes,
and labels that wait for it come in at the end. So text never changes during the key move.
"""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any, NamedTuple

from patrec.engine.shapes import Shape
from patrec.stage.figures import Figure, Figures, Label

Window = tuple[float, float]  # in frames


class Track(NamedTuple):
    key: str
    start: Figure
    end: Figure
    window: Window
    blends: dict[str, Callable[[float], Any]]


def eased(t: float) -> float:
    return t**3 * (10 + t * (6 * t - 15))


def _blend(a: Any, b: Any) -> Callable[[float], Any] | None:
    """Numbers blend, and so do tuples of them that have one shape."""
    if isinstance(a, int | float) and isinstance(b, int | float):
        return lambda t: a + (b - a) * t
    if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b):
        parts = list(filter(None, map(_blend, a, b, strict=False)))
        return (lambda t: tuple([part(t) for part in parts])) if len(parts) == len(a) else None
    return None


def _track(key: str, start: Figure, end: Figure, window: Window) -> Track | None:
    """None where the two are different things, and not one thing in two states."""
    if type(start) is not type(end):
        return None
    blends = {}
    for field in fields(end):
        a, b = getattr(start, field.name), getattr(end, field.name)
        if a != b and field.name not in ("when", "share"):
            if (blend := _blend(a, b)) is None:
                return None
            blends[field.name] = blend
    return Track(key, start, end, window, blends)


@lru_cache(maxsize=4096)
def _at_rest(key: str, figure: Figure) -> tuple[float, str, list[Shape]]:
    """The canvas knows an unchanged shape by its identity. The key makes the order of drawing total."""
    return figure.layer, key, figure.shapes() if figure.opacity else []


def _in_order(entries: list[tuple[float, str, list[Shape]]]) -> list[Shape]:
    return [shape for entry in sorted(entries, key=lambda entry: entry[:2]) for shape in entry[2]]


def shapes_of(figures: Figures) -> list[Shape]:
    return _in_order([_at_rest(key, figure) for key, figure in figures.items()])


class Tween:
    """`shapes_at(0)` is one frame on from `before`, and the last frame is exactly `after`."""

    def __init__(self, before: Figures, after: Figures, swap: int, move: int) -> None:
        self._swap, self._move = swap, move
        self._still = [_at_rest(key, figure) for key, figure in after.items() if before.get(key) == figure]
        tracks: list[Track | None] = []
        for key in before | after:
            old, new = before.get(key), after.get(key)
            if old == new:
                continue
            if old and new and (track := _track(key, old, new, self._changing(new))):
                tracks.append(track)
                continue
            if old:
                leaving = self._changing(new) if new and not isinstance(new, Label) else self._leaving(old)
                tracks.append(_track(key, old, replace(old, opacity=0.0), leaving))
            if new:
                tracks.append(_track(key, new.unborn(), new, self._arriving(new)))
        self._tracks = list(filter(None, tracks))

    def _changing(self, figure: Figure) -> Window:
        if figure.when == "swap" or not self._move:
            return 0, self._swap
        return self._swap + figure.share[0] * self._move, self._swap + figure.share[1] * self._move

    def _leaving(self, figure: Figure) -> Window:
        return 0, self._swap / 2 if self._swap or isinstance(figure, Label) else self._move / 2

    def _arriving(self, figure: Figure) -> Window:
        # With no swap, as in a fast passage, text cuts like the digits of a counter.
        if figure.when == "swap" or not self._move or (figure.when == "late" and not self._swap):
            return self._swap / 2, self._swap
        if figure.when == "late":
            return self._swap + self._move * 0.75, self._swap + self._move
        return self._changing(figure)

    def shapes_at(self, frame: int) -> list[Shape]:
        now = frame + 1
        entries = list(self._still)
        for key, start, end, (begin, finish), blends in self._tracks:
            if now >= finish or now <= begin:
                entries.append(_at_rest(key, end if now >= finish else start))
                continue
            t = (now - begin) / (finish - begin)
            # What leaves goes briskly at the last: the encoder would miss a gentle end, and keep a ghost.
            t = eased(t) if end.opacity else t * t
            figure = replace(end, **{name: blend(t) for name, blend in blends.items()})
            entries.append((figure.layer, key, figure.shapes()))
        return _in_order(entries)
