"""The frame that every algorithm's lesson shares: the plot, beside pseudocode, working and a chart."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from patrec import catalog, readers
from patrec.core.trace import Trace
from patrec.engine.shapes import HEIGHT, Bounds, Shape
from patrec.locales import sentences
from patrec.locales.text import Text
from patrec.stage import panels
from patrec.stage.charts import chart
from patrec.stage.cube import Cube
from patrec.stage.figures import Figures
from patrec.stage.motion import Tween, eased, shapes_of
from patrec.stage.plotting import plot_for
from patrec.stage.samples import Samples
from patrec.stage.scene import Stage
from patrec.story.outline import Lesson, Part
from patrec.story.timeline import Beat, View

_PLOT: Bounds = (116, 150, 1086, 876)
_CLIP_PLOT: Bounds = (116, 150, panels.PANEL_RIGHT, HEIGHT - 66)


class LessonScene(Stage):
    """Subclass a scene with your own `data` (a file, an array or lists) and `options` to run it on those."""

    algorithm: ClassVar[str]
    data: ClassVar[Any] = None
    options: ClassVar[Mapping[str, Any]] = {}
    chart_top = 690

    def default_part(self) -> Part:
        supervised = catalog.ALGORITHMS[self.algorithm].supervised
        data = None if self.data is None else readers.read(self.data, supervised=supervised).dataset
        return Lesson(catalog.run(self.algorithm, data, **self.options))

    def draw_plot(self, view: Any, samples: Samples) -> Figures:
        raise NotImplementedError

    @property
    def trace(self) -> Trace[Any]:
        return self.act.traces[0]

    @property
    def plot_box(self) -> Bounds:
        return _CLIP_PLOT if self.look.style == "clip" else _PLOT

    @cached_property
    def samples(self) -> Samples:
        return Samples(
            plot_for(self.brush, self.look, self.act.traces, self.plot_box), self.trace.data.points
        )

    @cached_property
    def code(self) -> list[Text]:
        keys = [key for key in sentences(self.look.lang) if key.startswith(f"code.{self.algorithm}")]
        return [self.brush.words(key) for key in keys]

    @cached_property
    def _turned_samples(self) -> Samples:
        return self._samples_at(1, labelled=True)

    def _samples_at(self, turn: float, labelled: bool) -> Samples:
        plot = self.samples.plot
        return (
            Samples(plot.turned(turn, labelled), self.samples.points)
            if isinstance(plot, Cube)
            else self.samples
        )

    def draw(self, view: View) -> Figures:
        return self._around_plot(view) | self._plot(
            view, self._turned_samples if view.turned else self.samples
        )

    def _plot(self, view: View, samples: Samples) -> Figures:
        return samples.plot.axes | self.draw_plot(view, samples)

    def _around_plot(self, view: View) -> Figures:
        figures = panels.heading(self.brush, self.act.title, view)
        if self.look.style == "clip":
            return figures
        left, right, bottom = panels.PANEL_LEFT + 12, panels.PANEL_RIGHT, panels.BODY_BOTTOM - 8
        figures |= chart(self.brush, view.graph, (left, self.chart_top, right, bottom))
        work = (
            left,
            panels.pseudocode_bottom(self.code) + 16,
            right,
            self.chart_top - 10 if view.graph else bottom,
        )
        figures |= panels.pseudocode(self.brush, self.code, view.line) | panels.caption(self.brush, view)
        return figures | panels.working(self.brush, view.work, work)

    def motion(self, beat: Beat, swap: int, move: int) -> Callable[[int], Sequence[Shape]]:
        """A turn is drawn afresh on each frame, without the labels, which would jump about."""
        before, after = beat.before, beat.after
        if not before or not after or before.turned == after.turned:
            return super().motion(beat, swap, move)
        around = self._around_plot(after)

        def bare(share: float) -> Figures:
            turn = share if after.turned else 1 - share
            return around | self._plot(after, self._samples_at(turn, labelled=False))

        turning = move * 7 // 8
        start = Tween(self.picture(before), bare(0), swap, 0)
        finish = Tween(bare(1), self.picture(after), move - turning, 0)

        def shapes_at(frame: int) -> Sequence[Shape]:
            if frame < swap:
                return start.shapes_at(frame)
            if frame < swap + turning:
                return shapes_of(bare(eased((frame - swap + 1) / turning)))
            return finish.shapes_at(frame - swap - turning)

        return shapes_at
