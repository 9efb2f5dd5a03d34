"""Max-min clustering. A spoke ties each sample to its nearest centre, and the chart has a bar for each spoke.

When a centre is added, the spokes that it shortens swing over to it, and their bars sink.
"""

from patrec.lessons.clustering.story import ClusterView
from patrec.stage.actors import Drawing
from patrec.stage.clusters import clusters, spokes
from patrec.stage.lesson import LessonScene
from patrec.stage.samples import Samples


class MaxMin(LessonScene):
    algorithm = "maxmin"
    chart_height = 306

    def draw_plot(self, view: ClusterView, samples: Samples) -> Drawing:
        return spokes(view, samples) | clusters(view, samples)
