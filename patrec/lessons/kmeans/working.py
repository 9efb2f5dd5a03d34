"""The numbers beside the plot of k-means: the means worked out, and J's bars."""

from collections.abc import Sequence

from patrec.algorithms.kmeans import MoveCenters
from patrec.lessons.clustering.story import ClusterStory, center_name
from patrec.locales.numbers import decimals_apart, number
from patrec.locales.text import EMPTY, Text, math, prose
from patrec.story.arithmetic import equals, places, places_apart, point
from patrec.story.graph import Datum, Graph
from patrec.story.script import spread
from patrec.story.view import WorkRow

_MOST_ROWS, _MOST_BARS, _MOST_WORDED = 3, 24, 6


def mean_rows(story: ClusterStory, move: MoveCenters) -> tuple[WorkRow, ...]:
    return tuple(_mean_row(story, move, center) for center in range(min(len(move.sizes), _MOST_ROWS)))


def _mean_row(story: ClusterStory, move: MoveCenters, center: int) -> WorkRow:
    size, total, mean = int(move.sizes[center]), move.sums[center], move.after[center]
    if not size:
        return (center_name(center) + prose(" ") + story.words("kmeans.stays").toned("muted"),)
    decimals = places(mean, 3, places_apart(move.after, story.decimals, most=2))
    summed = places(total, 3, story.decimals)
    quotient, first = f"{point(total, summed)} / {size}", equals(total, summed)
    if len(quotient + point(mean, decimals)) > 38:
        quotient, first = f"Σx / {size}", "="
    second = equals(mean, decimals) if first == "=" else first
    return (
        center_name(center) + math(f" {first} {quotient} {second} ") + math(point(mean, decimals), center),
    )


def descent(story: ClusterStory, costs: Sequence[float], step: int) -> Graph:
    """A bar for J after each step so far. A long run keeps its first steps, some later ones, and this one."""
    kept = spread(range(len(costs)), _MOST_BARS, bend=3)
    past = [*(index for index in kept if index < step - 1), step - 1]

    def name(index: int) -> Text:
        if len(costs) <= _MOST_WORDED:
            return story.words("kmeans.bar_move" if index % 2 else "kmeans.bar_assign")
        return math(str(index // 2 + 1)) if index % 2 else EMPTY

    bars = [_bar(name(index), costs[index], 2, index == step - 1) for index in past]
    return Graph(story.words("kmeans.graph"), ((*bars, *[Datum()] * (len(kept) - len(past))),), costs[0])


def endings(story: ClusterStory, costs: Sequence[float], shown: int) -> Graph:
    """A bar for J at the end of each of the first few runs."""
    bars = [
        _bar(story.words("kmeans.bar_start", n=run + 1), cost, decimals_apart(costs), run == shown - 1)
        for run, cost in enumerate(costs[:shown])
    ]
    return Graph(
        story.words("kmeans.graph_endings"), ((*bars, *[Datum()] * (len(costs) - shown)),), max(costs)
    )


def _bar(name: Text, cost: float, decimals: int, newest: bool) -> Datum:
    return Datum(name, cost, "ink" if newest else "muted", math(number(cost, decimals)), faint=True)
