"""The scene that the two perceptrons share."""

from patrec.engine.shapes import Bounds
from patrec.stage.boundaries import class_legend, classified
from patrec.stage.figures import Figures
from patrec.stage.lesson import LessonScene
from patrec.stage.samples import Samples
from patrec.stage.scores import score_strip
from patrec.story.sight import true_dimensions
from patrec.story.training import TrainingView

_STRIP = 290  # the height that the scores take from a projection


class TrainingScene(LessonScene):
    @property
    def projected(self) -> bool:
        return true_dimensions(self.trace.data, self.look) is None

    @property
    def plot_box(self) -> Bounds:
        left, top, right, bottom = super().plot_box
        return left, top, right, bottom - _STRIP * self.projected

    def draw_plot(self, view: TrainingView, samples: Samples) -> Figures:
        data, (left, _, right, bottom) = self.trace.data, self.plot_box
        figures = classified(view, samples, data) | class_legend(samples.plot, data, self.plot_box)
        if self.projected:
            figures |= score_strip(self.brush, view, data, (left, bottom + 62, right, bottom + _STRIP + 40))
        return figures
