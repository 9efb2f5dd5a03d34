"""What a picture of k-means shows, beyond what every clustering does."""

from typing import NamedTuple

from patrec.core.dataset import Floats
from patrec.lessons.clustering.story import ClusterView
from patrec.locales.text import EMPTY, Text
from patrec.story.view import fleeting


class Slide(NamedTuple):
    """One centre on trial, at a signed distance t from its cluster's mean. There J = least + size · t²."""

    center: int
    size: int
    least: float
    span: tuple[float, float]  # all the t that it will take
    seen: tuple[float, float]  # those that it took before this move
    at: float
    named: bool = False  # the lowest point has been found, and is called the mean


class KMeansView(ClusterView):
    squared: bool = fleeting(False)  # each spoke carries its square
    area: Text = fleeting(EMPTY)  # written in the square of the sample in focus
    poured: bool = fleeting(False)  # the squares travel into J's bar
    left: int | None = fleeting(None)  # the centre that the sample in focus has just left
    targets: Floats | None = fleeting(None)  # means that their centres have yet to take
    slide: Slide | None = fleeting(None)
