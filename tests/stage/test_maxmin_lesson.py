"""The max-min lesson: its spokes, bars and discs against distances that are measured afresh."""

from dataclasses import replace
from math import dist

import numpy as np
import pytest

from patrec import catalog, lectures
from patrec.core.dataset import Dataset
from patrec.engine.painting import NoRenderer
from patrec.locales import LANGUAGES
from patrec.look import Look
from patrec.rendering.drawing import scene_class
from patrec.stage.regions import Disc
from patrec.stage.standing import StandingBar
from patrec.story.outline import Lecture, Lesson
from patrec.story.story import Depth
from patrec.story.timeline import TICKS
from patrec.tell import tell


def run(points=None, **options):
    return catalog.run("maxmin", None if points is None else Dataset(np.array(points, float)), **options)


def scattered(seed, count=12, features=2):
    return np.random.default_rng(seed).uniform(0, 10, (count, features)).round(3)


def staged(trace, **look):
    timeline = tell(Lecture((Lesson(trace),), Look(**look)))
    (act,) = timeline.acts
    views = [beat.after for step in act.steps for beat in step.beats]
    return scene_class(act)(act=act, look=timeline.look, renderer=NoRenderer()), views


def drawn(scene, view, kind):
    return [figure for figure in scene.draw(view).values() if isinstance(figure, kind)]


def to_centers(points, view):
    return np.linalg.norm(points[:, None] - view.centers[: view.discless], axis=2)


def test_the_questions_have_the_answers_of_a_hand_calculation():
    asked = [step.question for step in staged(run())[0].act.steps if step.question]
    assert [each.choices[each.answer] for each in asked] == ["One near centre is all it needs", "x₇", "No"]


def test_the_working_is_that_of_a_hand_calculation():
    assert {" ".join(map(str, row)) for view in staged(run())[1] for row in view.work} >= {
        "d = √((4 − 0)² + (8 − 0)²) ≈ 8.94",
        "d₂ = √((7 − 4)² + (5 − 8)²) ≈ 4.24",
        "d = min(d₁, d₂) ≈ 4.24",
        "θ·‖Z₁ − Z₂‖ ≈ 0.5 × 8.94 ≈ 4.47",
        "5.39 > 4.47",
        "2.83 < 4.47",
    }


@pytest.mark.parametrize(("count", "features"), [(12, 1), (12, 2), (14, 5), (90, 2), (3_000, 2)])
def test_each_bar_is_its_samples_shortest_spoke(count, features):
    points = scattered(count, count, features)
    charted = [view for view in staged(run(points, theta=0.2))[1] if view.graph]
    assert len({len(view.centers) for view in charted}) > 2
    for view in charted:
        lengths, (samples, centers) = to_centers(points, view), map(list, zip(*view.kept, strict=True))
        (bars,) = view.graph.series
        assert centers == lengths[samples].argmin(axis=1).tolist() == [bar.tone for bar in bars]
        assert [bar.value for bar in bars] == pytest.approx(lengths[samples].min(axis=1))
        assert max(bar.value for bar in bars) == pytest.approx(lengths.min(axis=1).max())
        assert np.diff([0, *samples, count - 1]).max() <= count / 8


@pytest.mark.parametrize("seed", range(4))
def test_the_discs_hold_just_the_samples_that_are_coloured(seed):
    scene, views = staged(run(scattered(seed), theta=0.3))
    swept = [view for view in views if view.covered]
    assert len({view.reach for view in swept}) > 3
    for view in swept:
        discs, spots = drawn(scene, view, Disc), scene.samples(view).spots
        held = [any(dist(spot, disc.at) <= disc.radii[0] + 1e-6 for disc in discs) for spot in spots]
        assert np.flatnonzero(held).tolist() == [each.sample for each in view.covered]
        assert not view.graph or view.graph.rule.value == view.reach


def test_samples_are_swallowed_in_order_of_distance_and_the_next_centre_last():
    scene, views = staged(run())
    figures = scene.draw(next(view for view in views if view.covered and view.graph))
    order = sorted([1, 2, 3, 4, 6, 7, 8, 9], key=lambda sample: figures[f"sample {sample}"].share)
    assert [sample + 1 for sample in order] == [2, 4, 3, 8, 10, 9, 5, 7]


@pytest.mark.parametrize("style", ["lesson", "clip"])
def test_a_bar_starts_as_its_spoke_and_keeps_its_length_as_it_turns(style):
    scene, views = staged(run(), style=style)
    view = next(view for view in views if view.graph)
    bar, spots = drawn(scene, view, StandingBar)[6], scene.samples(view).spots
    lines = np.array([bar.arriving()(time).lines[0] for time in np.linspace(0, 1, 21)])
    assert lines[0] == pytest.approx(spots[[5, 6]])
    assert lines[-1] == pytest.approx(np.array(bar.lines[0]))
    lengths = [dist(*line) for line in lines]
    assert min(lengths) == pytest.approx(min(lengths[0], lengths[-1]))


@pytest.mark.parametrize("features", [3, 5])
def test_no_disc_is_drawn_or_spoken_of_where_it_would_be_false(features):
    scene, views = staged(run(scattered(0, features=features)))
    assert not any(drawn(scene, view, Disc) or "disc" in str(view.caption) for view in views)


@pytest.mark.parametrize("theta", [0.15, 0.3, 0.4, 0.5])
def test_the_cautions_are_true_of_real_runs(theta):
    points = scattered(1)
    views = staged(run(points, theta=theta), length=900)[1]
    strayed = [view for view in views if view.stray][-1]
    result = run([*points, strayed.stray], theta=theta).result
    assert np.array_equal(strayed.centers, result.centers)
    assert [*(each.center for each in strayed.covered), 1] == result.labels.tolist()
    larger, smaller = (
        next(view for view in views if words in str(view.caption) and view.covered and not view.graph)
        for words in ("would be enough", "would go on")
    )
    counts = [run(points, theta=float(str(view.status)[4:])).result.clusters for view in (larger, smaller)]
    assert counts[0] == 2
    assert counts[1] > len(smaller.centers)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_depth_adds_to_the_one_before(lang):
    told = [catalog.story("maxmin")(run(), Look(lang), depth).steps() for depth in list(Depth)[:4]]
    seconds = [sum(step.ticks for step in steps) / TICKS for steps in told]
    assert seconds == sorted(set(seconds))
    assert np.less(seconds, [30, 60, 120, 170]).all()


def test_a_centre_shares_one_label_with_its_sample():
    scene, views = staged(run())
    names = [key.split(" (")[0] for key in scene.draw(views[1]) if "name" in key]
    assert names == ["center 0 name", *(f"name {sample}" for sample in range(1, 10))]


def test_a_crowd_is_dimmed_round_the_sample_in_focus():
    scene, views = staged(run(scattered(0, 90)))
    view = next(view for view in views if view.focus is not None)
    for shown, bright in ((view, 1), (replace(view, focus=None), 90)):
        assert sum(scene.draw(shown)[f"sample {sample}"].opacity == 1 for sample in range(90)) == bright


def test_the_lectures_remarks_are_true():
    lesson, _, thetas, starts, stray = lectures.load("lab-maxmin").lecture.parts
    longest = thetas.traces[0].result.centers
    assert all(np.array_equal(each.result.centers, longest[: each.result.clusters]) for each in thetas.traces)
    apart, crowded = (each.result for each in starts.traces)
    assert apart.sse < crowded.sse
    assert np.array_equal(stray.trace.data.points[:-1], lesson.trace.data.points)
    assert stray.trace.result.labels.tolist() == [0] * 10 + [1]


def test_a_verdict_ends_on_the_picture_of_its_own_sample():
    trace = run([[1], [2], [2.5], [6], [7], [7.4], [12], [13], [19], [20]], theta=0.2)
    verdicts = [step for step in staged(trace)[0].act.steps if "becomes centre" in str(step.says)]
    assert [step.picture.focus for step in verdicts] == [6, 3]
