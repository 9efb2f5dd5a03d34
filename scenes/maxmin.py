"""Max-min clustering: each sample tied to its nearest centre, beside a bar for each of those lengths."""

from patrec.stage.clusters import clusters, spokes
from patrec.stage.figures import Figures
from patrec.stage.lesson import LessonScene
from patrec.stage.samples import Samples
from patrec.story.clustering import ClusterView


class MaxMin(LessonScene):
    algorithm = "maxmin"
    chart_top = 610

    def draw_plot(self, view: ClusterView, samples: Samples) -> Figures:
        return spokes(view, samples) | clusters(view, samples)
