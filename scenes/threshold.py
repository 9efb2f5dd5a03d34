"""Threshold clustering: a disc of radius T around each centre."""

from patrec.stage.clusters import clusters, discs
from patrec.stage.figures import Figures
from patrec.stage.lesson import LessonScene
from patrec.stage.samples import Samples
from patrec.story.clustering import ClusterView


class Threshold(LessonScene):
    algorithm = "threshold"
    chart_top = 640

    def draw_plot(self, view: ClusterView, samples: Samples) -> Figures:
        return discs(view, samples.plot) | clusters(view, samples)
