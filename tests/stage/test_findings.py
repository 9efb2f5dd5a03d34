"""What a comparison concludes, against the lab reports' experiments."""

import numpy as np
import pytest

from patrec import catalog, examples, lectures
from patrec.core.dataset import Dataset
from patrec.core.partition import same_partition
from patrec.story.outline import Comparison, Lecture
from patrec.story.tell import tell

FIVE = [[0, 0], [2, 2], [5, 5], [7, 7], [9, 9]], [[1, 1], [3, 3], [6, 6], [7, 7], [8, 8]]
GROWING = [[0, 0]], [[0, 0], [9, 9]], [[0, 0], [5, 5], [9, 9]], [[0, 0], [2, 2], [7, 7], [9, 9]], FIVE[0]
XOR = Dataset(np.array([[0.0, 0], [1, 1], [0, 1], [1, 0]]), np.array([0, 0, 1, 1]))
EVEN = Dataset(np.eye(6))


@pytest.mark.parametrize(
    ("name", "data", "options", "found"),
    [
        (
            "threshold",
            None,
            {"threshold": [0.1, 1, 3, 6, 10], "first": [0, 7]},
            ["matters at T = 1", "x₅ and x₇ share", "10 to 1"],
        ),
        ("threshold", None, {"first": [0, 7]}, ["start makes no difference", "finds 3 clusters"]),
        ("maxmin", None, {"theta": [0.4, 0.5]}, ["the same clusters: θ = 0.4 and θ = 0.5"]),
        ("kmeans", None, {"centers": [[[0, 0], [1, 1]], [[9, 9], [3, 2]]]}, ["no difference", "same sum"]),
        ("kmeans", None, {"centers": FIVE}, ["The start matters", "with start 1: J ≈ 12.88"]),
        ("kmeans", None, {"centers": GROWING}, ["steeply up to k = 2"]),
        ("kmeans", None, {"k": [2, 3, 4]}, ["J rises from k = 3 to k = 4"]),
        ("kmeans", EVEN, {"k": [1, 2, 3, 4]}, ["alone cannot choose"]),
        ("kmeans", examples.TEN_SAMPLES, {"k": [3], "init": ["random"], "seed": [1, 2]}, ["the start"]),
        ("perceptron", None, {"rate": [0.1, 0.3, 1]}, ["every sample classified", "c = 1 needs the fewest"]),
        ("perceptron", None, {"max_passes": [1, 9]}, ["changing the limit on passes", "Only 1 of the 2"]),
        ("perceptron", XOR, {"rate": [1, 2]}, ["not separable"]),
        ("multiclass", None, {"rate": [1, 0.5, 0.1]}, ["the same 5 corrections"]),
    ],
)
def test_a_finding_follows_from_the_runs(inspect, name, data, options, found):
    timeline = inspect(Lecture((Comparison(catalog.run_all(name, data, options)),)))
    said = " ".join(str(cue.step.says) for cue in timeline.cues)
    assert [phrase for phrase in found if phrase not in said] == [], said


def test_the_runs_that_differ_are_the_marked_ones():
    runs = catalog.run_all("threshold", None, {"threshold": [0.1, 1, 3], "first": [0, 7]})
    views = [cue.step.picture for cue in tell(Lecture((Comparison(runs),))).cues]
    assert [view.marked for view in views if "start matters" in str(view.caption)] == [(2, 3)]
    assert [[datum.value for datum in series] for series in views[-1].graph.series] == [[10, 7, 3]] * 2


def test_the_remarks_of_the_built_in_lectures_are_true_of_their_runs():
    rows, stray, ring = (
        next(part for part in lectures.load(name).lecture.parts if getattr(part, "remark", ""))
        for name in ("lab-threshold", "lab-maxmin", "lab-kmeans")
    )
    assert not any(same_partition(run.result.labels, np.repeat([0, 1], 8)) for run in rows.traces)
    assert stray.trace.result.labels.tolist() == [0] * 10 + [1]
    assert all(len(set(run.result.labels[:12])) == 2 for run in ring.traces)
