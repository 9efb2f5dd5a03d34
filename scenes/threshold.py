"""Threshold clustering. Each centre has a disc of radius T, which grows as the centre is founded.

The sample in focus is measured against every centre, and joins the nearest if it lies in that one's disc.
"""

from patrec.lessons.clustering.story import ClusterView
from patrec.stage.actors import Drawing
from patrec.stage.clusters import clusters
from patrec.stage.figures import Figures
from patrec.stage.lesson import LessonScene
from patrec.stage.plot import Plot
from patrec.stage.regions import Disc
from patrec.stage.samples import Samples

_MOST_DISCS = 60
_FARTHEST = 100_000  # a disc this large covers the plot, however its axes are stretched


class Threshold(LessonScene):
    algorithm = "threshold"

    def draw_plot(self, view: ClusterView, samples: Samples) -> Drawing:
        return self.discs(view, samples.plot) | clusters(view, samples)

    def discs(self, view: ClusterView, plot: Plot) -> Figures:
        """Only where the picture is true: in a projection, a disc would seem to hold too many samples."""
        if view.centers is None or view.reach is None or not plot.flat or len(view.centers) > _MOST_DISCS:
            return {}
        across, up = (view.reach * plot.scales[[0, -1]]).clip(max=_FARTHEST).tolist()
        return {
            f"disc {index}": Disc(at=at, radii=(across, up), within=plot.box, color=self.brush.color(index))
            for index, at in enumerate(plot.spots(view.centers))
        }
