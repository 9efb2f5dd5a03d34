"""Bar and line charts, with each number on the thing that it measures."""

from collections.abc import Sequence
from dataclasses import replace

from patrec.engine.shapes import Bounds
from patrec.stage.brush import CENTER, RIGHT, Brush
from patrec.stage.figures import GRID, MARKS, Figures, Label, stroke
from patrec.stage.legend import legend
from patrec.stage.plot import spaced
from patrec.stage.staircase import staircase
from patrec.story.graph import Datum, Graph, Staircase


def chart(brush: Brush, graph: Graph | Staircase | None, box: Bounds, size: float = 30) -> Figures:
    """Charts with the same title are the same chart, and the one grows into the other."""
    if graph is None:
        return {}
    if isinstance(graph, Staircase):
        return staircase(brush, graph, box, size)
    return {
        f"{graph.title} {key}": figure for key, figure in _Chart(brush, graph, box, size).figures().items()
    }


class _Chart:
    """Evenly spaced categories along the bottom of a box, and a linear scale up it."""

    def __init__(self, brush: Brush, graph: Graph, box: Bounds, size: float) -> None:
        self.brush, self.graph, self.box, self.size = brush, graph, box, size
        left, top, right, bottom = box
        self.low, self.high = graph.span
        self.right = right - (size * 3.8 if graph.rule else 0)
        self.slot = min((self.right - left) / len(graph.series[0]), size * 9)
        self.left = (left + self.right - self.slot * len(graph.series[0])) / 2
        self.top = top + size * 2.6
        self.bottom = bottom - size * (2.6 if self.low < 0 else 1.5)
        self.shapes: Figures = {}
        self.values: list[tuple[str, Label]] = []

    def x(self, index: float) -> float:
        return self.left + (index + 0.5) * self.slot

    def y(self, value: float) -> float:
        return self.bottom - (value - self.low) / (self.high - self.low or 1) * (self.bottom - self.top)

    def figures(self) -> Figures:
        brush, graph, size, (left, top, right, bottom) = self.brush, self.graph, self.size, self.box
        axis = ((left, self.y(0)), (self.right, self.y(0)))
        self.shapes["axis"] = stroke(*axis, color=brush.color("muted"), width=2, opacity=0.6, layer=GRID)
        labels = [
            ("title", brush.label(graph.title, (left, top + size / 2), size, "muted", room=right - left))
        ]
        self.shapes |= legend(brush, graph.legend, ((left + right) / 2, right), top + size / 2, size)
        if graph.rule and graph.rule.value is not None:
            y = self.y(graph.rule.value)
            self.shapes["rule"] = stroke((left, y), (self.right, y), color=brush.color("ink"), layer=MARKS)
            room = right - self.right - 12
            labels.append(
                ("level", brush.label(graph.rule.shown, (right, y), size, "ink", RIGHT, room, when="move"))
            )
        for series, data in enumerate(graph.series):
            (self._line if graph.joined else self._bars)(series, data)
        names = []
        for index, datum in sorted(enumerate(graph.series[0]), key=lambda pair: pair[1].tone != "focus"):
            if datum.name:
                at = (self.x(index), bottom - size * 0.6)
                name = brush.label(datum.name, at, size, "muted", CENTER, max(self.slot - 12, size * 3))
                names.append((f"name {at}", name))
        # Where there is no room for all, the name in focus stays, and so do the last value and the first.
        crowded = len(spaced(self.values)) < len(self.values) and len(graph.series) == 1
        values = (
            [self.values[-1], self.values[0]]
            if crowded or (self.slot < size * 1.2 and self.values)
            else self.values
        )
        return (
            self.shapes
            | spaced(labels + values)
            | spaced(names, 5 if len(spaced(names)) == len(names) else size)
        )

    def _bars(self, series: int, data: Sequence[Datum]) -> None:
        count, zero = len(self.graph.series), self.y(0)
        half = min(self.slot * 0.36 / count, self.size * 1.7)
        for index, datum in enumerate(data):
            if datum.value is not None:
                x, y = self.x(index) + (2 * series + 1 - count) * half * 1.05, self.y(datum.value)
                lip = 1 if datum.value < 0 else -1  # so that a bar of 0 still shows
                color, opacity = self.brush.color(datum.tone), 0.55 if datum.faint else 1.0
                self.shapes[f"bar {series} {index}"] = stroke(
                    (x, zero - lip),
                    (x, y + lip),
                    width=2 * half,
                    blunt=True,
                    color=color,
                    opacity=opacity,
                    origin=datum.origin,
                )
                self._value(datum, x, y + self.size * (0.7 if datum.value < 0 else -0.7))

    def _line(self, series: int, data: Sequence[Datum]) -> None:
        count, radius = len(self.graph.series), min(self.size * 0.28, self.slot * 0.4)
        last = None
        for index, datum in enumerate(data):
            if datum.value is None:
                continue
            # Series that agree stand slightly apart, so that neither is hidden.
            at = (self.x(index) + (2 * series + 1 - count) * radius * 1.2, self.y(datum.value))
            mark = self.brush.mark(series, at, radius, layer=MARKS, share=(0.5, 1))
            self.shapes[f"dot {series} {index}"] = replace(mark, color=self.brush.color(datum.tone))
            if last:
                color = self.brush.color(series if count > 1 else "muted")
                self.shapes[f"line {series} {index}"] = stroke(last, at, color=color, width=self.size / 10)
            agreed = count > 1 and all(other[index].value == datum.value for other in self.graph.series)
            self._value(
                datum._replace(tone="ink") if agreed else datum, self.x(index), at[1] - self.size * 0.95
            )
            last = at

    def _value(self, datum: Datum, x: float, y: float) -> None:
        if datum.shown:
            room = max(self.slot - 12, self.size * 3.6)
            label = self.brush.label(
                datum.shown, (x, y), self.size, datum.tone, CENTER, room, when="late", backed=True
            )
            shift = max(self.box[0] - label.box[0], 0) + min(self.box[2] - label.box[2], 0)
            self.values.append((f"value {label.at}", replace(label, at=(label.at[0] + shift, label.at[1]))))
