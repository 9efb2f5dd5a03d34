"""What a picture of the multi-class perceptron shows."""

from patrec.core.dataset import Floats
from patrec.lessons.multiclass.slices import Slice
from patrec.lessons.training.story import TrainingView
from patrec.story.view import fleeting

MOST_BARS = 4


class MulticlassView(TrainingView):
    cut: Slice | None = fleeting(None)  # the slice along which the scores are drawn as lines
    walked: float | None = fleeting(None)  # how far a walker has gone along it, showing the winners
    tinted: bool = True  # the regions are drawn
    filled: bool = fleeting(False)  # the chart fills the panel, where no working is to come
    scores: tuple[float, ...] = fleeting(())  # of the sample in focus
    measured: bool = fleeting(False)  # its heights are marked on the lines
    bars: tuple[int, ...] = fleeting(())  # the classes whose scores stand as bars
    coming: Floats | None = fleeting(None)  # the next weights, which the scale already has room for
    zoomed: bool = fleeting(False)  # and making that room has shrunk the picture
    imagined: tuple[int, float] | None = fleeting(None)  # a sample's class, and its place on the slice


def leaders(scores: tuple[float, ...], own: int, most: int = MOST_BARS) -> tuple[int, ...]:
    """The sample's own class and its strongest rivals."""
    return tuple(sorted(sorted(range(len(scores)), key=lambda j: (j != own, -scores[j]))[:most]))
