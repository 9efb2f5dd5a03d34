"""The perceptron's lesson against a hand calculation, and its pictures against the trace."""

import numpy as np
import pytest

from patrec import catalog, lectures
from patrec.algorithms.training import Correction
from patrec.core.dataset import Dataset
from patrec.engine.canvas import Canvas
from patrec.engine.painting import NoRenderer
from patrec.engine.shapes import HEIGHT, WIDTH
from patrec.lessons.perceptron.lifting import needs_bias
from patrec.lessons.perceptron.view import signed_scores
from patrec.look import Look
from patrec.rendering.drawing import scene_class
from patrec.stage.actors import figures_of
from patrec.stage.figures import Pointer
from patrec.story.outline import Lecture, Lesson
from patrec.tell import tell


def run(points, classes, **options):
    points = np.array(points, float).reshape(len(points), -1)
    return catalog.run("perceptron", Dataset(points, np.array(classes)), **options)


class Told:
    def __init__(self, trace=None, **look):
        self.trace, look = trace or catalog.run("perceptron"), Look(**look)
        (act,) = tell(Lecture((Lesson(self.trace),), look)).acts
        self.steps, self.scene = act.steps, scene_class(act)(act=act, look=look, renderer=NoRenderer())
        self.beats = [beat for step in act.steps for beat in step.beats]
        self.views = [beat.after for beat in self.beats]
        self.said = " ".join(str(step.says) for step in act.steps)
        data = self.trace.samples
        self.ys = np.column_stack([data.points, np.ones(len(data.points))]) * (1 - 2 * data.classes[:, None])

    def figures(self, view):
        return figures_of(self.scene.draw(view))

    def arrows(self, view):
        """Those in the plane, as complex tails and tips."""
        return {
            key.removeprefix("plane ").removesuffix(f" {view.focus}").split()[-1]: (
                complex(*each.tail),
                complex(*each.tip),
            )
            for key, each in self.figures(view).items()
            if isinstance(each, Pointer)
        }


@pytest.fixture(params=[1, 2, 3, 7], ids="{} features".format)
def told(request):
    random = np.random.default_rng(request.param)
    points, weights = random.integers(-4, 5, (6, request.param)), random.integers(1, 4, request.param + 1)
    return Told(run(points, [0, 1] * 3, weights=weights.tolist(), rate=0.5, max_passes=6))


def test_the_questions_have_the_answers_of_a_hand_calculation():
    asked = [(str(s.says), s.question.choices[s.question.answer]) for s in Told().steps if s.question]
    assert asked == [
        ("Why must a correction raise the score of its own y?", "It moves w the way that y points"),
        ("Will x₂ need a correction?", "No"),
    ]


def test_the_working_is_that_of_a_hand_calculation():
    told = Told()
    rows = {" ".join(map(str, row)) for view in told.views for row in view.work}
    assert {"wᵀy₃ = −1 − 1 + 0 − 1 = −3", "new w 0 0 1 0", "d(x) = −x⁽²⁾ + 3x⁽³⁾"} <= rows
    assert "rises from −3 to 0" in told.said
    assert {"yᵀy = 1 + 1 + 0 + 1 = 3", "(w + c·y)ᵀy = −3 + 3 = 0"} <= rows
    assert "x₁ and x₂ have gone wrong" in told.said
    assert "leaving out the feature x⁽²⁾" in told.said
    assert "start at w = (1, 1, 1, 1)" in told.said


def test_a_worked_score_travels_to_its_mark():
    told = Told()
    beats = [beat for beat in told.beats if beat.after.reading]
    assert [str(beat.after.reading) for beat in beats] == ["−3", "0", "1"]
    for beat in beats:
        label = told.figures(beat.after)["score reading"]
        assert label.receives
        assert label.terms == [beat.before.work[-1][0].spans[-1].term]


def test_the_sample_to_predict_is_off_the_line_of_scores_until_the_answer():
    told = Told()
    beat = next(beat for beat in told.beats if beat.before.predicting and not beat.after.predicting)
    for view, shown in ((beat.before, False), (beat.after, True)):
        keys = told.figures(view).keys()
        assert "score 0" in keys
        assert ["score 1" in keys, any(key.endswith(" sides") for key in keys)] == [shown] * 2


def test_each_correction_is_a_set_step_nearer_to_one_solution():
    told = Told(run([[3, 1], [4, 3], [1, 1], [1, 3], [-2, 2]], [0, 0, 1, 1, 1]))
    found, longest = told.trace.result.weights, (told.ys**2).sum(axis=1).max()
    solution = found * longest / (told.ys @ found).min()
    gains = [
        ((each.before - solution) ** 2).sum() - ((each.after - solution) ** 2).sum()
        for each in told.trace.of(Correction)
    ]
    assert min(gains) >= longest
    assert "provably finite" in told.said
    assert "provably finite" not in Told(run([1, 2, 3], [0, 1, 0])).said


@pytest.mark.parametrize(
    ("points", "classes", "needed"),
    [
        ([1, 2], [0, 1], True),
        ([-1, 2], [0, 1], False),
        ([0, 2], [0, 1], True),  # a sample at the origin would score 0
        ([[1, 1], [2, 2]], [0, 1], True),
        ([[1, 1], [2, 2.1]], [0, 1], False),
        ([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1], False),  # no bias would help
    ],
)
def test_the_origin_is_blamed_only_where_it_is_at_fault(points, classes, needed):
    assert needs_bias(trace := run(points, classes)) is needed
    assert ("No boundary through the origin" in Told(trace, detail="full").said) is needed


def test_the_default_samples_need_no_bias():
    assert "No boundary through the origin" not in Told().said


def test_each_sample_stands_where_its_vector_says(told):
    """One linear map takes the vectors to their marks, at each stage."""
    lifts = [view for view in told.views if view.lift]
    vectors, spots = [], []
    for view in lifts:
        figures, signs = told.figures(view), told.ys[:, -1:]
        shown = told.ys[:, [*view.lift.features, -1]] * (1 if view.lift.negated else signs)
        shown[:, -1] *= view.lift.raised
        vectors += shown.tolist()
        spots += [np.subtract(figures[f"sample {i}"].at, figures["origin"].at) for i in range(len(shown))]
    assert {(view.lift.raised, view.lift.negated) for view in lifts} == {(0, 0), (1, 0), (1, 1)}
    mapping, *_ = np.linalg.lstsq(vectors, spots)
    assert vectors @ mapping == pytest.approx(np.array(spots), abs=1e-6)
    assert mapping[-1, 1] < -100


def test_negating_brings_every_sample_to_the_first_class_s_side():
    told = Told(run([[3, 1], [4, 3], [1, 1], [1, 3], [-2, 2]], [0, 0, 1, 1, 1]))
    lifts = {view.lift.negated: view for view in told.views if view.lift}
    for negated, blue in ((False, [True, True, False, False, False]), (True, [True] * 5)):
        figures, canvas = told.figures(lifts[negated]), Canvas(WIDTH, HEIGHT, (0, 0, 0, 1))
        canvas.paint(figures["lifted sheet"].shapes()[: 2 + 2 * negated])
        x, y = np.array([figures[f"sample {i}"].at for i in range(5)]).astype(int).T
        assert (canvas.pixels[y, x, 2] > canvas.pixels[y, x, 0]).tolist() == blue


def test_a_label_is_negated_only_with_its_sample():
    tags = {(view.lift.raised, view.lift.negated): dict(view.tags) for view in Told().views if view.lift}
    assert [str(each[2]) for each in tags.values()] == [
        "x₃ = (1, 1, 0)",
        "(1, 1, 0, 1)",
        "y₃ = (−1, −1, 0, −1)",
    ]


def test_the_plane_has_the_true_lengths_and_angles(told):
    corrections = [view for view in told.views if view.ghost is not None and view.focus is not None]
    assert corrections
    for view in corrections:
        arrows, y = told.arrows(view), told.ys[view.focus]
        drawn = np.array([arrows[key][1] - arrows[key][0] for key in ("y", "ghost", "step", "w")])
        true = np.array([y, view.ghost, 0.5 * y, view.weights])
        products = (drawn[:, None] * drawn.conj()).real
        assert products * (y @ y) / products[0, 0] == pytest.approx(true @ true.T, abs=1e-6)
        assert (arrows["step"][0], arrows["step"][1]) == (arrows["ghost"][1], arrows["w"][1])


@pytest.mark.parametrize("style", ["lesson", "clip"])
def test_each_correction_is_laid_on_the_tip_before_w_moves(style):
    told = Told(style=style)
    turns = [beat for beat in told.beats if beat.before and beat.before.laid]
    assert [beat.after.weights.tolist() for beat in turns] == [
        event.after.tolist() for event in told.trace.of(Correction)
    ]
    for beat in turns:
        before, after = told.arrows(beat.before), told.arrows(beat.after)
        assert before["step"] == (before["w"][1], after["w"][1])


def test_the_line_of_scores_is_to_scale_and_rings_just_the_wrong(told):
    views = [view for view in told.views if view.scored and not view.predicting]
    assert views
    for view in views:
        figures, scores = told.figures(view), told.ys @ view.weights
        offsets = np.array([figures[f"score {i}"].at[0] for i in range(6)]) - figures["zero"].lines[0][0][0]
        assert offsets * np.abs(scores).max() == pytest.approx(scores * np.abs(offsets).max(), abs=1e-6)
        assert [bool(figures[f"score alarm {i}"].shapes()) for i in range(6)] == (scores <= 0).tolist()
        assert [f"alarm {i}" in figures for i in range(6)] == (scores <= 0).tolist()


def test_a_score_that_is_zero_but_for_rounding_is_zero():
    data = Dataset(np.array([[0.1, 0.2], [1, 1]]), np.array([0, 1]))
    assert signed_scores(data, np.array([1, 1, -0.3])).tolist() == [0, -1.7]


def test_what_the_lecture_says_of_its_runs():
    line, plane, sweep, experiment, xor = lectures.load("lab-perceptron").lecture.parts
    assert [part.trace.data.points.shape[1] for part in (line, plane, experiment)] == [1, 2, 3]
    assert needs_bias(line.trace)
    results = [trace.result for trace in sweep.swept.traces]
    assert all(result.converged for result in results)
    assert len({round(result.weights[0] / result.weights[1], 6) for result in results}) > 1
    assert experiment.trace.result.weights.tolist() == [0, -1, 3, 0]
    assert xor.trace.stop.reason == "cycle"


@pytest.mark.parametrize("aspect", ["16:9", "9:16"])
@pytest.mark.parametrize("features", [1, 2, 3, 5])
def test_long_names_and_large_numbers_stay_tidy(inspect, features, aspect):
    points = np.random.default_rng(features).integers(-99_999, 99_999, (6, features)).astype(float)
    names = tuple(f"a long name for the feature number {n}" for n in range(features))
    data = Dataset(points, np.arange(6) % 2, names, ("a long class name, first", "a long class name, last"))
    inspect(Lecture((Lesson(catalog.run("perceptron", data, max_passes=9)),), Look(aspect=aspect)))
