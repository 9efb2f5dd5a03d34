"""k-means. Each centre owns the region that is nearest to it, and the regions move as the centres do.

Spokes tie the samples to their centres while J is summed, and each centre leaves a trail.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from patrec.algorithms.kmeans import MoveCenters
from patrec.core.dataset import Floats
from patrec.core.trace import Trace
from patrec.lessons.clustering.story import ClusterView
from patrec.stage.actors import Drawing
from patrec.stage.brush import dashes
from patrec.stage.clusters import clusters, spokes
from patrec.stage.figures import CENTERS, Figures, Mark
from patrec.stage.geometry import Form
from patrec.stage.lesson import LessonScene
from patrec.stage.plot import Plot
from patrec.stage.regions import MOST_REGIONS, Regions
from patrec.stage.samples import Samples
from patrec.stage.symbols import CIRCLE


class KMeans(LessonScene):
    algorithm = "kmeans"

    def in_sight(self, trace: Trace) -> list[Floats]:
        """A first guess may lie far from the samples."""
        return [trace.of(MoveCenters)[0].before]

    def draw_plot(self, view: ClusterView, samples: Samples) -> Drawing:
        plot = samples.plot
        return (
            self.regions(view, plot)
            | self.trails(view, plot)
            | spokes(view, samples)
            | clusters(view, samples)
        )

    def regions(self, view: ClusterView, plot: Plot) -> Figures:
        """Only where the picture is true: in a projection, a sample could seem to lie in another's region."""
        if view.centers is None or not view.regions or not plot.flat or len(view.centers) > MOST_REGIONS:
            return {}
        centers, tints = (
            tuple(plot.spots(view.centers)),
            tuple(map(self.brush.color, range(len(view.centers)))),
        )
        return {"regions": Nearest(forms=centers, plot=plot, tints=tints, color=self.brush.color("muted"))}

    def trails(self, view: ClusterView, plot: Plot) -> Figures:
        """Each leg grows as its centre travels it, from a dot where the centre stood."""
        figures: Figures = {}
        for starts, ends in pairwise(plot.spots(stop[:MOST_REGIONS]) for stop in view.trails):
            for index, (start, end) in enumerate(zip(starts, ends, strict=True)):
                if start != end:
                    color, layer = self.brush.color(index), CENTERS - 1
                    figures[f"trail {index} {end}"] = dashes(start, end, color, 3.5, layer=layer)
                    figures[f"stop {index} {start}"] = Mark(
                        form=CIRCLE, at=start, radius=4, color=color, layer=layer, share=(0, 0.2)
                    )
        return figures


@dataclass(frozen=True, kw_only=True)
class Nearest(Regions):
    """Its `forms` are the centres' spots. The nearest centre Z is the one with the largest Zᵀx − ‖Z‖²/2."""

    def functions(self) -> Sequence[Form]:
        u, v = (self.plot.scales[0] / self.plot.scales[[0, -1]]) ** 2  # undoes a stretch of the axes
        # Of centres that coincide, the first takes every sample.
        late = [self.forms.index(center) < index for index, center in enumerate(self.forms)]
        return [
            (u * x, v * y, -(u * x * x + v * y * y) / 2 - repeat)
            for (x, y), repeat in zip(self.forms, late, strict=True)
        ]
