"""The threshold lesson says what a hand calculation gives, and its pictures bear out its claims."""

from math import dist

import numpy as np
import pytest

import patrec
from patrec import catalog, lectures
from patrec.core.dataset import Dataset
from patrec.core.errors import InputError
from patrec.look import Look
from patrec.story.outline import Lecture, Lesson
from patrec.tell import tell


def steps_of(data=None, threshold=3, **look):
    lesson = Lesson(catalog.run("threshold", data, threshold=threshold))
    return [cue.step for cue in tell(Lecture((lesson,), Look(**look))).cues]


def said(steps, key):
    return [step for step in steps if step.says.origin.split()[0] == f"threshold.{key}"]


def test_the_questions_have_the_answers_of_a_hand_calculation():
    answers = [step.question.choices[step.question.answer] for step in steps_of() if step.question]
    assert answers == [
        "If it is too long, they all are",
        "It starts a new cluster",
        "A disc must reach another centre",
    ]


def test_the_working_is_that_of_a_hand_calculation():
    rows = {str(row[0]) for step in steps_of() for beat in step.beats for row in beat.after.work}
    assert {"d₁ = √((3 − 0)² + (8 − 0)²) ≈ 8.54", "J = 4 + 0.5 + 5.6 = 10.1"} <= rows


def test_the_plot_starts_alone_and_pseudocode_follows_its_actions():
    views = [beat.after for step in steps_of() for beat in step.beats]
    assert [view.shows for view in views[:4]] == ["plot"] * 4
    assert list(dict.fromkeys(view.known for view in views))[:3] == [(), (0, 2), (0, 2, 3, 4)]


@pytest.mark.parametrize("seed", range(8))
def test_the_jump_and_the_other_order_are_true(seed):
    points = np.random.default_rng(seed).integers(0, 12, (9, 2)).astype(float)
    steps = steps_of(Dataset(points), 4, detail="full")
    for because, jump in zip(
        said(steps, "why_steps_because"), said(steps, "jump") + said(steps, "replaced"), strict=True
    ):
        view, after = because.picture, jump.picture
        assert dist(points[view.focus], view.centers[view.links[0].center]) == pytest.approx(after.reach)
        assert (len(after.centers) < len(view.centers)) == ("count drops" in str(jump.says))
        assert after.labels[view.focus] == view.links[0].center
    first, second = (
        said(steps, a) + said(steps, b) for a, b in (("together", "now_together"), ("apart", "now_apart"))
    )
    assert len(first) == len(second) == 1
    for step, clusters in ((first[0], 1), (second[0], 2)):
        assert len(set(step.picture.labels[list(step.picture.flagged)])) == clusters


def test_no_run_of_the_lecture_finds_the_two_rows():
    for trace in lectures.load("lab-threshold").lecture.parts[-1].traces:
        assert trace.result.labels.tolist() != [0] * 8 + [1] * 8


@pytest.mark.parametrize("name", catalog.BUILT_IN)
def test_detail_and_length_choose_how_much_is_told(name):
    def seconds(**look):
        return tell(Lecture((Lesson(catalog.run(name)),), Look(**look))).seconds

    assert seconds(detail="brief") < seconds() <= seconds(detail="full")
    assert seconds(length=60) <= 60 < seconds(length=130) <= 130
    assert 10 <= seconds(style="clip", length=15) <= 15
    with pytest.raises(InputError, match=r"takes at least \d+ s"):
        patrec.script(name, length=10)
