"""Runs side by side on equal axes, and then their chart."""

from functools import cached_property
from math import ceil

from patrec import catalog
from patrec.engine.shapes import HEIGHT, WIDTH, Bounds
from patrec.stage import panels
from patrec.stage.boundaries import classified
from patrec.stage.brush import CENTER, LARGE, MEDIUM
from patrec.stage.charts import chart
from patrec.stage.clusters import clusters, discs, trails, voronoi
from patrec.stage.figures import TINT, Figures, Polygon
from patrec.stage.geometry import corners, middle
from patrec.stage.plotting import plot_for
from patrec.stage.samples import Samples
from patrec.stage.scene import Stage
from patrec.story import outline
from patrec.story.clustering import ClusterView
from patrec.story.comparison import ComparisonView, Panel
from patrec.story.training import TrainingView

_CHART: Bounds = (200, 140, WIDTH - 200, 890)
_TEXT, _GAP = 54, 14  # the height of a panel's title or result, and the space around its plot


class Comparison(Stage):
    def default_part(self) -> outline.Part:
        return outline.Comparison(catalog.run_all("threshold", None, {"threshold": [1, 3, 6]}))

    def draw(self, view: ComparisonView) -> Figures:
        figures = panels.heading(self.brush, self.act.title, view) | chart(
            self.brush, view.graph, _CHART, LARGE
        )
        if self.look.style == "lesson":
            figures |= panels.caption(self.brush, view)
        shown = view.alone or range(len(view.panels))
        for place, run in enumerate(shown):
            cell = self._cell(place, len(shown), view.paired and not view.alone)
            drawn = self._panel(run, view.panels[run], cell)
            if run in view.marked:
                color = self.brush.color("focus")
                drawn["marked"] = Polygon(
                    points=tuple(corners(cell)), color=color, fill=0.05, width=3, layer=TINT - 1
                )
            figures |= {f"run {run} {key}": figure for key, figure in drawn.items()}
        return figures

    def _cell(self, place: int, count: int, paired: bool) -> Bounds:
        rows = 1 if count <= 5 else 2
        columns = ceil(count / rows)
        row, column = (place % 2, place // 2) if paired else divmod(place, columns)
        top, bottom = panels.BODY_TOP, panels.BODY_BOTTOM if self.look.style == "lesson" else HEIGHT - 24
        width = (WIDTH - 2 * panels.MARGIN) / columns
        height = min((bottom - top) / rows, width * 1.15 + 2 * _TEXT)
        width = min(width, height * 1.5)
        in_row = min(columns, count - row * columns)
        x, y = (
            (WIDTH - width * in_row) / 2 + width * column,
            (top + bottom - height * rows) / 2 + height * row,
        )
        return x + 4, y + 4, x + width - 4, y + height - 4

    @cached_property
    def _samples(self) -> dict[Bounds, Samples]:
        return {}

    def _panel(self, run: int, panel: Panel, cell: Bounds) -> Figures:
        left, top, right, bottom = cell
        data, room, x = self.act.traces[run].data, right - left - 2 * _GAP, middle(cell)[0]
        if cell not in self._samples:
            box = (left + _GAP, top + _TEXT, right - _GAP, bottom - _TEXT)
            self._samples[cell] = Samples(
                plot_for(self.brush, self.look, self.act.traces, box, False), data.points
            )
        samples, view = self._samples[cell], panel.view
        figures = dict(samples.plot.axes)
        if isinstance(view, ClusterView):
            figures |= discs(view, samples.plot) | voronoi(view, samples.plot) | trails(view, samples.plot)
            figures |= clusters(view, samples)
        elif isinstance(view, TrainingView):
            figures |= classified(view, samples, data)
        size = MEDIUM if room < 500 else LARGE
        figures["title"] = self.brush.label(panel.title, (x, top + _TEXT / 2), size, "ink", CENTER, room)
        if panel.result:
            at = (x, bottom - _TEXT / 2)
            figures["result"] = self.brush.label(panel.result, at, size, "ink", CENTER, room, when="late")
        return figures
