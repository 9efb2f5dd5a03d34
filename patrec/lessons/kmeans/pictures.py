"""The views of a run of k-means: its plot after any step, with the squares on its spokes."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from patrec.algorithms.clustering import Assign
from patrec.algorithms.kmeans import MoveCenters
from patrec.core.dataset import Floats
from patrec.lessons.clustering import story as clustering
from patrec.lessons.clustering.story import Labels, Link, center_name
from patrec.lessons.kmeans import trials, working
from patrec.lessons.kmeans.view import KMeansView
from patrec.locales.numbers import number
from patrec.locales.text import Text, math
from patrec.story.arithmetic import equals, equation, setting
from patrec.story.script import spread
from patrec.story.story import Story, side_by_side
from patrec.story.view import Camera, WorkRow

_MOST_SQUARES, _SOME_SQUARES, _MOST_TRAIL = 30, 16, 40
CHOOSE, ASSIGN, MOVE, UNTIL = 0, 2, 3, 4  # lines of the pseudocode


class Pictures(Story[trials.Run, KMeansView]):
    """Each iteration is two steps: 2i + 1 assigns, and 2i + 2 moves."""

    view = KMeansView

    @cached_property
    def assigns(self) -> list[Assign]:
        return self.trace.of(Assign)

    @cached_property
    def moves(self) -> list[MoveCenters]:
        return self.trace.of(MoveCenters)

    @cached_property
    def costs(self) -> list[float]:
        return [event.sse for pair in zip(self.assigns, self.moves, strict=True) for event in pair]

    @property
    def length(self) -> int:
        return 2 * len(self.moves)

    def state(self, step: int) -> KMeansView:
        trails, labels = trails_of(self.moves, step // 2), self.labels_after((step + 1) // 2)
        return replace(self.next, labels=labels, centers=trails[-1], trails=trails, regions=step > 0)

    def outcome(self) -> tuple[Text, KMeansView]:
        summary, view = clustering.outcome(self)
        return summary, replace(view, camera=self.camera)

    @property
    def true_lengths(self) -> bool:
        return self.dimensions in (1, 2) and not self.camera.stretched

    def labels_after(self, iterations: int) -> Labels:
        labels = clustering.unassigned(self)
        for assign in self.assigns[:iterations]:
            labels[assign.samples] = assign.labels
        return labels

    def after(self, step: int) -> KMeansView:
        """The plot with its squares, and J's bars."""
        status = side_by_side(self.status((step - 1) // 2), equation("J", self.costs[step - 1], decimals=2))
        view, graph = self.with_squares(self.state(step)), working.descent(self, self.costs, step)
        return replace(view, status=status, graph=graph, line=ASSIGN if step % 2 else MOVE, known=(CHOOSE,))

    def status(self, iteration: int) -> Text:
        return side_by_side(setting("k", self.trace.params.k), self.words("kmeans.progress", n=iteration + 1))

    @cached_property
    def squared(self) -> list[int]:
        """The samples whose squares are drawn: all, or some from every part of the result."""
        if (count := len(self.points)) <= _MOST_SQUARES:
            return list(range(count))
        ranked = np.argsort(self.trace.result.labels, kind="stable")
        return [int(ranked[(2 * n + 1) * count // (2 * _SOME_SQUARES)]) for n in range(_SOME_SQUARES)]

    def with_squares(self, view: KMeansView) -> KMeansView:
        assert view.labels is not None
        spokes = zip(self.squared, view.labels[self.squared].tolist(), strict=True)
        return replace(view, spokes=tuple(spokes), squared=True)

    @cached_property
    def track(self) -> trials.Track | None:
        return None if self.brief else trials.track(self.moves[0], self.projection)

    def pulled_back(self) -> Camera:
        """The plot comes close again only when the squares are put away, or they would seem to grow."""
        if not self.true_lengths:
            return self.camera
        labels, samples = self.labels_after(1)[self.squared], self.points[self.squared]
        holds = trials.room_for_squares(self.moves[0], self.track, samples, labels, self.projection)
        return replace(self.camera, holds=holds)

    def typical_sample(self) -> int:
        """One whose first square is large enough to see, and small enough to fit."""
        gaps = self.points[self.squared] - self.moves[0].before[self.labels_after(1)[self.squared]]
        wanted = np.ptp(self.points, axis=0).max() / 3
        return self.squared[np.abs(np.linalg.norm(gaps, axis=1) - wanted).argmin()]

    def one_square(self, view: KMeansView, sample: int, center: int, decimals: int = 2) -> KMeansView:
        """Its length travels from the spoke into the working."""
        assert view.centers is not None
        area = float(((self.points[sample] - view.centers[center]) ** 2).sum())
        side, exact = area**0.5, equals([area**0.5, area], decimals) == "="
        length = math(number(side, decimals)).named(f"distance {sample} {center}")
        name = math("‖") + self.name(sample) + math(" − ") + center_name(center) + math("‖²")
        sign, (opening, closing) = "=" if exact else "≈", "()" if "×" in str(length) else ("", "")
        row: WorkRow = (
            name
            + math(f" {sign} {opening}")
            + length.toned(center)
            + math(f"{closing}² {sign} ")
            + math(number(area, decimals), center),
        )
        links = (Link(center, length, strong=True),)
        return replace(view, focus=sample, links=links, spokes=((sample, center),), squared=True, work=(row,))


def trails_of(moves: list[MoveCenters], iterations: int) -> tuple[Floats, ...]:
    """Where the centres have stood, from their start to their present place."""
    stops = [moves[0].before, *(move.after for move in moves[:iterations])]
    return tuple(stops[i] for i in [0, *spread(range(1, len(stops)), _MOST_TRAIL, bend=2)])
