"""Bar and line charts, with each number on the thing that it measures."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from patrec.engine.shapes import Bounds
from patrec.locales.text import EMPTY, Text, Tone
from patrec.stage.brush import CENTER, RIGHT, Brush
from patrec.stage.figures import GRID, MARKS, Figures, Label, Lines, Slab, Stroke
from patrec.stage.plot import spaced


class Datum(NamedTuple):
    name: Text
    value: float | None  # None keeps its place on the axis, for later
    tone: Tone
    shown: Text = EMPTY
    faint: bool = False


class Chart:
    """Evenly spaced categories along the bottom of a box, and a linear scale up it."""

    def __init__(self, brush: Brush, box: Bounds, title: Text, count: int, span: tuple[float, float], size: float = 30, aside: float = 0) -> None:
        """`aside` is the width kept on the right for the label of a rule."""
        self.brush, self.size, self.box = brush, size, box
        left, top, right, bottom = box
        self.right = right - aside
        self.slot = min((self.right - left) / count, size * 9)
        self.top = top + size * 2.7
        self.bottom = bottom - size * (2.6 if span[0] < 0 else 1.35)
        self.low, self.high = span if span[1] > span[0] else (span[0], span[0] + 1)
        zero = self.y(0)
        self._shapes: Figures = {"chart axis": Lines(lines=(((left, zero), (self.right, zero)),), color=brush.color("muted"), opacity=0.6, layer=GRID)}
        self._labels: list[tuple[str, Label]] = [("chart title", brush.label(title, (left, top + size * 0.5), size, "muted", room=right - left))]
        self._names: list[tuple[str, Label]] = []
        self._left = (left + self.right - self.slot * count) / 2

    def x(self, index: float) -> float:
        return self._left + (index + 0.5) * self.slot

    def y(self, value: float) -> float:
        return self.bottom - (value - self.low) / (self.high - self.low) * (self.bottom - self.top)

    def bars(self, data: Sequence[Datum]) -> "Chart":
        half, zero = min(self.slot * 0.36, self.size * 1.7), self.y(0)
        for index, datum in enumerate(data):
            self._name(index, datum)
            if datum.value is not None:
                x, y = self.x(index), self.y(datum.value)
                box = (x - half, min(y, zero) - 1, x + half, max(y, zero) + 1)
                opacity = 0.5 if datum.faint else 1.0
                self._shapes[f"bar {index}"] = Slab(box=box, base=zero, color=self.brush.color(datum.tone), opacity=opacity)
                self._value(f"bar {index}", datum, x, y + self.size * (0.7 if datum.value < 0 else -0.7))
        return self

    def line(self, data: Sequence[Datum], series: int = 0, symbol: int = -1, nudge: float = 0) -> "Chart":
        last = None
        for index, datum in enumerate(data):
            self._name(index, datum)
            if datum.value is None:
                continue
            key, at = f"series {series} {index}", (self.x(index) + nudge, self.y(datum.value))
            color = self.brush.color(datum.tone)
            mark = self.brush.mark(symbol, at, min(self.size * 0.3, self.slot * 0.45), layer=MARKS, share=(0.5, 1))
            self._shapes[key] = replace(mark, color=color)
            if last:
                self._shapes[f"{key} line"] = Stroke(points=(last, at), color=self.brush.color("muted" if symbol < 0 else symbol))
            self._value(key, datum, self.x(index), at[1] - self.size * 0.9)
            last = at
        return self

    def rule(self, value: float, text: Text) -> "Chart":
        y = self.y(value)
        ends = ((self.box[0], y), (self.right + 6, y))
        self._shapes["rule"] = Stroke(points=ends, color=self.brush.color("ink"), layer=MARKS)
        room = self.box[2] - self.right - 16
        self._labels.insert(1, ("rule value", self.brush.label(text, (self.box[2], y), self.size, "ink", RIGHT, room, when="late")))
        return self

    def _name(self, index: int, datum: Datum) -> None:
        if datum.name:
            at = (self.x(index), self.box[3] - self.size * 0.55)
            label = self.brush.label(datum.name, at, self.size, "muted", CENTER, max(self.slot - 12, 56))
            self._names.append((f"category {at}", label))

    def _value(self, key: str, datum: Datum, x: float, y: float) -> None:
        if datum.shown:
            room = max(self.slot - 12, self.size * 3.4)
            label = self.brush.label(datum.shown, (x, y), self.size, datum.tone, CENTER, room, when="late", backed=True)
            # The newest value matters most, where there is no room for all.
            self._labels.insert(1, (f"{key} value {label.at}", label))

    def figures(self) -> Figures:
        return self._shapes | spaced(self._labels + self._names)
