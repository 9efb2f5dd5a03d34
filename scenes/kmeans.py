"""k-means: regions that move with the centres, which leave trails."""

from patrec.stage.clusters import clusters, spokes, trails, voronoi
from patrec.stage.figures import Figures
from patrec.stage.lesson import LessonScene
from patrec.stage.samples import Samples
from patrec.story.clustering import ClusterView


class KMeans(LessonScene):
    algorithm = "kmeans"
    chart_top = 650

    def draw_plot(self, view: ClusterView, samples: Samples) -> Figures:
        return (
            voronoi(view, samples.plot)
            | trails(view, samples.plot)
            | spokes(view, samples)
            | clusters(view, samples)
        )
