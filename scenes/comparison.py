"""The samples, then the runs side by side, each drawn by its algorithm's own scene, and then their chart."""

from dataclasses import replace
from functools import cached_property, lru_cache
from statistics import geometric_mean
from typing import Any

from patrec import catalog
from patrec.engine.painting import NoRenderer
from patrec.engine.shapes import Bounds
from patrec.stage import panels
from patrec.stage.actors import Drawing, figures_of
from patrec.stage.brush import CENTER, MEDIUM, Brush, legible
from patrec.stage.figures import TINT, Figure, Figures, Label, Mark, polygon
from patrec.stage.geometry import corners, middle
from patrec.stage.grid import Cell, block, grid
from patrec.stage.lesson import LessonScene
from patrec.stage.scene import Stage
from patrec.stage.tally import Columns, Rows, tallied
from patrec.story import outline
from patrec.story.comparison import ComparisonView, Panel

_TINY = 190  # a plot narrower or lower than this shows its samples, and not its centres


class Comparison(Stage):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._scene, self._grid = lru_cache(32)(self._make_scene), lru_cache(self._make_grid)

    @classmethod
    def default_part(cls) -> outline.Comparison:
        return outline.Comparison(catalog.find("threshold").run_all(None, {"threshold": [1, 3, 6]}))

    def draw(self, view: ComparisonView) -> Drawing:
        figures = panels.heading(self.brush, self.act.title, view, self.layout)
        figures |= panels.caption(self.brush, view, self.layout)
        if not view.panels:
            return figures
        if view.opening is not None:
            return figures | self._samples(view.opening, view.panels[view.opening])
        if view.shows == "chart":
            figures |= self._tally.figures(view)
            cells = self._tally.cells
        else:
            cells = self._grid(view.alone or tuple(range(len(view.panels))))
        for run, cell in cells.items():
            for key, figure in self._panel(run, cell, view).items():
                origin = f"samples {key}" if view.dealt else figure.origin and f"run {run} {figure.origin}"
                figures[f"run {run} {key}"] = replace(figure, origin=origin) if origin else figure
        return figures

    def _samples(self, run: int, panel: Panel) -> Figures:
        samples = self._scene(run, self.layout.alone, True).samples(panel.view)
        classes = samples.data.classes if catalog.find(self.act.traces[run].algorithm).supervised else None
        figures = samples.plot.axes | samples.figures(classes)
        return {f"samples {key}": figure for key, figure in figures.items()}

    def _panel(self, run: int, cell: Cell, view: ComparisonView) -> Figures:
        brush, panel, small = self.brush, view.panels[run], view.shows == "chart"
        drawn = figures_of(self._scene(run, cell.plot, cell.labelled).plotted(panel.view))
        figures = {key: figure for key, figure in drawn.items() if _has_room(figure, cell, small)}
        if not small:
            figures |= block(brush, "title", panel.title, cell.title, cell.size, when="late")
            figures |= block(brush, "result", panel.result, cell.result, cell.size, when="late")
        elif not view.graph:
            figures["score"] = brush.label(
                panel.score, middle(cell.plot), MEDIUM, align=CENTER, when="late", backed=True, receives=True
            )
        if run in view.marked:
            figures["marked"] = polygon(
                corners(cell.box), color=brush.color("focus"), fill=0.05, width=3, layer=TINT - 1
            )
        return figures

    @cached_property
    def _ended(self) -> ComparisonView:
        """The last view of the runs. The panels are laid out for it, so that they stay put."""
        views = [beat.after for step in self.act.steps for beat in step.beats]
        return [view for view in views if isinstance(view, ComparisonView) and view.opening is None][-1]

    @cached_property
    def _aspect(self) -> float:
        unlike = {trace.params.scale: run for run, trace in enumerate(self.act.traces)}.values()
        return geometric_mean(
            self._scene(run, self.layout.alone, True).samples(self._ended.panels[run].view).plot.aspect
            for run in unlike
        )

    @cached_property
    def _tally(self) -> Columns | Rows:
        assert self._ended.tally
        theme = self.look.theme  # the first colours would be taken for those of the clusters
        plain = replace(theme, classes=(theme.ink, theme.muted, *theme.classes[::-1]))
        return tallied(
            Brush(replace(self.look, theme=plain)), self._ended.tally, self.layout.body, self._aspect
        )

    def _make_grid(self, runs: tuple[int, ...]) -> dict[int, Cell]:
        shown = [self._ended.panels[run] for run in runs]
        titles, results = [panel.title for panel in shown], [panel.result for panel in shown]
        paired = self._ended.paired and len(runs) > 2
        cells = grid(self.brush, self.layout.body, titles, results, self._aspect, paired)
        return dict(zip(runs, cells, strict=True))

    def _make_scene(self, run: int, box: Bounds, labelled: bool) -> LessonScene:
        """The other runs go with it, so that all have the same axes and the same viewpoint."""
        traces = self.act.traces
        scene: LessonScene = catalog.scene(traces[run].algorithm)(
            act=replace(self.act, traces=(traces[run], *traces)),
            look=self.look,
            layout=replace(self.layout, plot=box, alone=box, labelled=labelled, compared=True),
            renderer=NoRenderer(),
        )
        scene.brush = Brush(self.look, self._ended.panels[run].styles)
        if (first := [each.params.scale for each in traces].index(traces[run].params.scale)) != run:
            scene.aim = self._scene(first, self.layout.alone, True).aim  # type: ignore[method-assign]
        return scene


def _has_room(figure: Figure, cell: Cell, small: bool) -> bool:
    if isinstance(figure, Label):
        return cell.labelled and legible(figure)
    left, top, right, bottom = cell.plot
    tiny = small and min(right - left, bottom - top) < _TINY
    return not (tiny and isinstance(figure, Mark) and not figure.fill)
