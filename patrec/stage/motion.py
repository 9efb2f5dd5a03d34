"""The frames between two pictures.

In a beat's swap, old text fades out and then new text fades in. In its move, the geometry changes,
and labels that wait for it come in at the end. So text never changes during the key move.
"""

from functools import lru_cache
from typing import NamedTuple

from patrec.engine.shapes import Shape
from patrec.stage.figures import Figure, Figures, Label, Motion

Window = tuple[float, float]  # in frames
type _Drawn = tuple[float, str, list[Shape]]


class _Track(NamedTuple):
    key: str
    start: Figure | None
    end: Figure | None
    window: Window
    motion: Motion


@lru_cache(maxsize=4096)
def _at_rest(key: str, figure: Figure) -> _Drawn:
    """The canvas knows an unchanged shape by its identity. The key makes the order of drawing total."""
    return figure.layer, key, figure.shapes() if figure.opacity else []


def _in_order(entries: list[_Drawn]) -> list[Shape]:
    return [shape for entry in sorted(entries, key=lambda entry: entry[:2]) for shape in entry[2]]


def shapes_of(figures: Figures) -> list[Shape]:
    return _in_order([_at_rest(key, figure) for key, figure in figures.items()])


class Tween:
    """`shapes_at(0)` is one frame on from `before`, and the last frame is exactly `after`.

    In a `rigid` move nothing takes its turn, since the whole picture moves and would seem to bend.
    """

    def __init__(self, before: Figures, after: Figures, swap: int, move: int, rigid: bool = False) -> None:
        self._before, self._swap, self._move = before, swap, move
        self._still: list[_Drawn] = []
        self._tracks: list[_Track] = []
        labels = [figure for figure in before.values() if isinstance(figure, Label)]
        self._terms = (
            {term: label for label in reversed(labels) for term in label.terms} if swap and move else {}
        )
        for key in before | after:
            old, new = before.get(key), after.get(key)
            if new and (old == new or not swap + move):
                self._still.append(_at_rest(key, new))
            elif old and new and (motion := old.towards(new)):
                window = (swap, swap + move) if rigid and move else self._changing(new)
                self._tracks.append(_Track(key, old, new, window, motion))
            elif swap + move:
                if old:
                    leaving = (
                        self._changing(new) if new and not isinstance(new, Label) else self._leaving(old)
                    )
                    self._tracks.append(_Track(key, old, None, leaving, old.leaving()))
                if new:
                    self._arrive(key, new)

    def _arrive(self, key: str, figure: Figure) -> None:
        """What is already in the picture, as a term or as a figure's origin, travels from there."""
        travel = self._swap + figure.share[0] * self._move, self._swap + figure.share[1] * self._move
        if isinstance(figure, Label) and figure.receives:
            for term in (terms := self._terms.keys() & figure.terms):
                end = figure.only(term.__eq__)
                if motion := end.over(self._terms[term].only(term.__eq__)).travelling(end):
                    self._tracks.append(_Track(f"{key} {term}", None, end, travel, motion))
            figure = figure.only(lambda term: term not in terms) if terms else figure
        if (
            self._move
            and (source := self._before.get(figure.origin))
            and (motion := source.travelling(figure))
        ):
            self._tracks.append(_Track(key, None, figure, travel, motion))
        else:
            self._tracks.append(_Track(key, None, figure, self._arriving(figure), figure.arriving()))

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
        for key, start, end, (begin, finish), motion in self._tracks:
            if begin < now < finish:
                figure = motion((now - begin) / (finish - begin))
                entries.append((figure.layer, key, figure.shapes()))
            elif resting := end if now >= finish else start:
                entries.append(_at_rest(key, resting))
        return _in_order(entries)
