"""Runs side by side, each drawn by its algorithm's own scene, and then their chart."""

from dataclasses import replace
from functools import cached_property
from math import ceil

from patrec import catalog
from patrec.engine.painting import NoRenderer
from patrec.engine.shapes import Bounds
from patrec.stage import panels
from patrec.stage.actors import Drawing
from patrec.stage.brush import CENTER, LARGE, MEDIUM
from patrec.stage.charts import chart
from patrec.stage.figures import TINT, polygon
from patrec.stage.geometry import corners, middle
from patrec.stage.lesson import LessonScene
from patrec.stage.scene import Stage
from patrec.story import outline
from patrec.story.comparison import ComparisonView, Panel

_TEXT, _GAP = 54, 14  # the height of a panel's title or result, and the space around its plot
_LABELLED = 700  # the width from which a panel's axes have names and numbers


class Comparison(Stage):
    @classmethod
    def default_part(cls) -> outline.Comparison:
        return outline.Comparison(catalog.find("threshold").run_all(None, {"threshold": [1, 3, 6]}))

    def draw(self, view: ComparisonView) -> Drawing:
        brush, layout, (left, top, right, bottom) = self.brush, self.layout, self.layout.body
        figures = {
            **panels.heading(brush, self.act.title, view, layout),
            **panels.caption(brush, view, layout),
            **chart(brush, view.graph, (left + 152, top + 36, right - 152, bottom - 34), LARGE),
        }
        drawing, shown = dict[str, object](figures), view.alone or range(len(view.panels))
        for place, run in enumerate(shown):
            cell = self._cell(place, len(shown), view.paired and not view.alone)
            drawn = self._panel(run, view.panels[run], cell, run in view.marked)
            drawing |= {f"run {run} {key}": figure for key, figure in drawn.items()}
        return drawing  # type: ignore[return-value]

    def _cell(self, place: int, count: int, paired: bool) -> Bounds:
        left, top, right, bottom = self.layout.body
        rows = 1 if count <= 5 else 2
        columns = ceil(count / rows)
        row, column = (place % 2, place // 2) if paired else divmod(place, columns)
        width = (right - left) / columns
        height = min((bottom - top) / rows, width * 1.15 + 2 * _TEXT)
        width = min(width, height * 1.5)
        x = (left + right - width * min(columns, count - row * columns)) / 2 + width * column
        y = (top + bottom - height * rows) / 2 + height * row
        return x + 4, y + 4, x + width - 4, y + height - 4

    @cached_property
    def _scenes(self) -> dict[tuple[int, Bounds], LessonScene]:
        return {}

    def _scene(self, run: int, cell: Bounds) -> LessonScene:
        """The other runs go with it, so that all have the same axes."""
        if (run, cell) not in self._scenes:
            (left, top, right, bottom), traces = cell, self.act.traces
            labelled = right - left > _LABELLED
            across, down = (70, 54) if labelled else (0, 0)
            box = (left + _GAP + across, top + _TEXT + down, right - _GAP, bottom - _TEXT - down)
            self._scenes[run, cell] = catalog.scene(traces[run].algorithm)(
                act=replace(self.act, traces=(traces[run], *traces)),
                look=self.look,
                layout=replace(self.layout, plot=box, alone=box, labelled=labelled, compared=True),
                renderer=NoRenderer(),
            )
        return self._scenes[run, cell]

    def _panel(self, run: int, panel: Panel, cell: Bounds, marked: bool) -> Drawing:
        (left, top, right, bottom), brush, x = cell, self.brush, middle(cell)[0]
        room, figures = right - left - 2 * _GAP, dict(self._scene(run, cell).plotted(panel.view))
        size = MEDIUM if room < 500 else LARGE
        figures["title"] = brush.label(panel.title, (x, top + _TEXT / 2), size, "ink", CENTER, room)
        if panel.result:
            figures["result"] = brush.label(
                panel.result, (x, bottom - _TEXT / 2), size, "ink", CENTER, room, when="late"
            )
        if marked:
            figures["marked"] = polygon(
                corners(cell), color=brush.color("focus"), fill=0.05, width=3, layer=TINT - 1
            )
        return figures
