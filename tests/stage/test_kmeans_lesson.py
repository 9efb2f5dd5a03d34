"""The squares, bars and bowl of the k-means lesson against the run, and what its lecture claims."""

from itertools import pairwise

import numpy as np
import pytest

from patrec import catalog, lectures
from patrec.algorithms.kmeans import MoveCenters
from patrec.core.dataset import Dataset
from patrec.engine.painting import NoRenderer
from patrec.look import Look
from patrec.rendering.drawing import scene_class
from patrec.stage.actors import figures_of
from patrec.story.outline import Comparison, Lecture, Lesson
from patrec.tell import tell

SHAPES = {
    "plane": (24, (1, 1), {}),
    "line": (12, (1,), {}),
    "stretched": (20, (1, 50), {}),
    "rescaled": (27, (1, 50), {"scale": "standard"}),
    "space": (20, (1, 1, 1), {}),
    "projected": (25, (1,) * 6, {}),
}


class Told:
    def __init__(self, trace, **look):
        look = Look(**look)
        self.trace, self.timeline = trace, tell(Lecture((Lesson(trace),), look))
        act = self.timeline.acts[0]
        self.scene = scene_class(act)(act=act, look=look, renderer=NoRenderer())
        self.beats = [beat for step in act.steps for beat in step.beats]
        self.views = [beat.after for beat in self.beats]
        self.said = " ".join(str(step.says) for step in act.steps)

    def drawn(self, view, kind):
        figures = figures_of(self.scene.draw(view))
        return {int(key.split()[1]): each for key, each in figures.items() if key.startswith(f"{kind} ")}

    def squared_distances(self, view):
        return ((self.trace.samples.points - view.centers[view.labels]) ** 2).sum(axis=1)


def area(figure):
    x, y = np.transpose(figure.corners)
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def told_on(count, widths, options, **look):
    points = (np.random.default_rng(count).normal(size=(count, len(widths))) * widths).round(2)
    points = points[points[:, -1].argsort()]  # so that the first three are a poor start
    return Told(catalog.run("kmeans", Dataset(points), k=3, **options), **look)


@pytest.fixture(scope="module", params=SHAPES)
def told(request):
    return told_on(*SHAPES[request.param])


@pytest.fixture(scope="module")
def default():
    return Told(catalog.run("kmeans"))


def test_squares_and_slabs_are_in_proportion_to_the_squared_distances(told):
    views = [view for view in told.views if view.squared and view.graph and view.focus is None]
    assert len(views) > 4
    for view in views:
        true = told.squared_distances(view)
        bars = [datum.value for datum in view.graph.series[0] if datum.value is not None]
        assert bars[-1] == pytest.approx(true.sum())
        for kind in ("square", "slab"):
            figures = told.drawn(view, kind)
            areas = np.array([area(figures[sample]) for sample in range(len(true))])
            assert areas / areas.sum() == pytest.approx(true / true.sum(), abs=1e-6)


def test_the_bowl_is_the_total_area_all_through_a_slide(told):
    slides = [
        beat for beat in told.beats if beat.before and beat.before.slide and beat.after.slide and beat.move
    ]
    slides = [beat for beat in slides if beat.before.slide.at != beat.after.slide.at]
    assert len(slides) >= 3
    for beat in slides:
        before, after = (figures_of(told.scene.draw(view)) for view in (beat.before, beat.after))
        squares = [key for key in after if key.startswith("square ")]
        unit = sum(area(after[key]) for key in squares) / told.squared_distances(beat.after).sum()
        for t in (0, 0.3, 0.6, 1):
            bowl, *moving = (before[key].towards(after[key])(t) for key in ("bowl", *squares))
            assert bowl.least + bowl.weight * bowl.at**2 == pytest.approx(sum(map(area, moving)) / unit)


def test_the_bowl_is_lowest_at_the_mean_and_the_centre_stays_in_sight(told):
    views = [view for view in told.views if view.slide]
    lowest = min(views, key=lambda view: told.squared_distances(view).sum())
    center = lowest.slide.center
    assert lowest.centers[center] == pytest.approx(told.trace.samples.points[lowest.labels == center].mean(0))
    for view in views:
        plot = told.scene.samples(view).plot
        (x, y), (left, top, right, bottom) = plot.spots(view.centers)[center], plot.box
        assert left < x < right and top < y < bottom


def test_a_square_that_changes_centre_shrinks_on_every_frame(told):
    (beat,) = [beat for beat in told.beats if beat.after.left is not None]
    old, new = (told.drawn(view, "square")[beat.after.focus] for view in (beat.before, beat.after))
    areas = [area(old.towards(new)(t)) for t in np.linspace(0, 1, 9)]
    assert all(a > b for a, b in pairwise(areas))
    assert [areas[0], areas[-1]] == pytest.approx([area(old), area(new)])


@pytest.mark.parametrize("axes", [(), (1, 0)])
def test_the_first_squares_are_seen_whole_and_travel_into_the_bar(axes):
    told = Told(catalog.run("kmeans"), axes=axes)
    (beat,) = [beat for beat in told.beats if beat.after.poured]
    slabs = told.drawn(beat.after, "slab")
    for view in (view for view in told.views if view.slide or view.poured):
        corners = np.vstack([each.corners for each in told.drawn(view, "square").values()])
        box = told.scene.plot_box(view)
        assert (corners > box[:2]).all() and (corners < box[2:]).all()
    assert [slabs[sample].origin for sample in range(20)] == [f"square {sample}" for sample in range(20)]


def test_of_many_samples_a_few_have_squares_and_the_lesson_says_so():
    told = told_on(3000, (1, 1), {})
    assert max(len(view.spokes) for view in told.views) == 16 and "here are 16" in told.said
    for view in (view for view in told.views if view.slide):
        slide = view.slide
        assert slide.least + slide.size * slide.at**2 == pytest.approx(told.squared_distances(view).sum())


def test_the_questions_have_the_answers_of_a_hand_calculation(default):
    asked = [cue.step for cue in default.timeline.cues if cue.step.question]
    assert [step.question.choices[step.question.answer] for step in asked] == [
        "The other squares grew by more",
        "Z₁",
        "No grouping can come back",
    ]
    assert "x₇" in str(asked[1].says)


def test_the_working_is_that_of_a_hand_calculation(default):
    assert {
        "Z₁ = (10, 9) / 8 = (1.25, 1.125)",
        "Z₂ = (92, 88) / 12 ≈ (7.67, 7.33)",
        "‖x₇ − Z₂‖² ≈ 5.37² ≈ 28.83",
        "‖x₇ − Z₁‖² ≈ 2.36² ≈ 5.56",
    } <= {" ".join(map(str, row)) for view in default.views for row in view.work}


CORNERS = Dataset(np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]]))


@pytest.mark.parametrize(
    ("centers", "sentence"),
    [([[2, 0], [2, 1]], "Our J = 16 loses to J = 1."), ([[0, 0], [4, 0]], "gets stuck at J = 16.")],
)
def test_another_start_is_shown_with_its_true_ending(centers, sentence):
    assert sentence in Told(catalog.run("kmeans", CORNERS, centers=centers)).said


def test_no_other_ending_is_shown_where_there_is_none():
    told = Told(catalog.run("kmeans", Dataset(np.array([[0.0], [1], [9]])), k=2))
    assert "Another start could end elsewhere" in told.said and "Back to our own" not in told.said


def test_the_clip_shows_the_squares_the_bar_and_the_slide():
    told = Told(catalog.run("kmeans"), style="clip")
    assert all(any(getattr(view, name) for view in told.views) for name in ("poured", "slide", "regions"))


def test_the_lectures_remarks_are_true():
    lesson, two, five, counts, ring = lectures.load("lab-kmeans").lecture.parts
    assert isinstance(lesson, Lesson) and isinstance(ring, Comparison)
    assert all(sorted(run.result.sizes) == [8, 12] for run in two.traces)
    assert [round(run.result.sse, 2) for run in five.traces] == [12.88, 13.67]
    assert not any(run.of(MoveCenters)[-1].moved for run in five.traces)
    assert round(counts.traces[1].result.sse / counts.traces[0].result.sse, 1) == 0.1
    assert all(not set(run.result.labels[:8]) & set(run.result.labels[8:]) for run in counts.traces[1:])
    assert all(len(set(run.result.labels[:12])) == 2 for run in ring.traces)
