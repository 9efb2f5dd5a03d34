"""Every run ends, says why, and leaves a trace of bounded size."""

import numpy as np
import pytest
from scipy.optimize import linprog

from patrec import catalog
from patrec.algorithms.augmented import Augmented
from patrec.algorithms.clustering import NewCenter
from patrec.algorithms.separability import is_separable
from patrec.algorithms.threshold import Join, JoinRun
from patrec.algorithms.training import PassEnd
from patrec.core.dataset import Dataset

XOR = Dataset(np.array([[0.0, 0], [1, 1], [0, 1], [1, 0]]), np.array([0, 0, 1, 1]))
SLOW = Dataset(np.array([[20.0, 0], [21, 0]]), np.array([0, 1]))


@pytest.mark.parametrize("name", ["perceptron", "multiclass"])
def test_xor_ends_in_a_cycle(name):
    trace = catalog.run(name, XOR)
    began = [trace.params["weights"], *(end.weights.tolist() for end in trace.of(PassEnd))]
    assert trace.stop.reason == "cycle"
    assert trace.stop.repeats < trace.result.passes
    assert began[trace.stop.repeats] == began[-1]
    assert not trace.result.converged and not trace.result.separable


@pytest.mark.parametrize(("data", "separable"), [(SLOW, True), (XOR, False)])
def test_the_limit_on_passes_proves_nothing(data, separable):
    trace = catalog.run("perceptron", data, weights=[5, 7, 9], max_passes=1)
    assert (trace.stop.reason, trace.result.converged, trace.result.separable) == ("limit", False, separable)


@pytest.mark.parametrize(
    ("name", "features", "classes"), [("perceptron", 2, 2), ("perceptron", 60, 2), ("multiclass", 2, 30)]
)
def test_a_large_inseparable_run_stops_early(name, features, classes):
    random = np.random.default_rng(0)
    trace = catalog.run(
        name, Dataset(random.random((20_000, features)).round(2), np.arange(20_000) % classes)
    )
    assert (trace.stop.reason, trace.result.passes, trace.result.separable) == ("inseparable", 1, False)
    assert len(trace.events) < 5_000


@pytest.mark.parametrize("features", [2, 40])
def test_one_stray_sample_makes_a_large_set_inseparable(features):
    points = np.random.default_rng(1).integers(-50, 50, (3_000, features)) / 10
    classes = (points.sum(axis=1) > 0.05).astype(int)
    assert is_separable(Augmented(Dataset(points, classes), negated=True))
    stray = Dataset(np.vstack([points, points[:1]]), np.append(classes, 1 - classes[0]))
    assert not is_separable(Augmented(stray, negated=True))


def test_separability_agrees_with_the_whole_linear_program():
    answers = []
    for seed in range(150):
        random = np.random.default_rng(seed)
        kinds, features = random.integers(2, 5), random.integers(1, 4)
        points = random.integers(-2, 3, (kinds + random.integers(0, 6), features))
        classes, unit = np.arange(len(points)) % kinds, np.eye(kinds)
        constraints = [
            np.outer(unit[rival] - unit[own], [*x, 1]).ravel()
            for x, own in zip(points, classes, strict=True)
            for rival in range(kinds)
            if rival != own
        ]
        costs, bounds = np.zeros(kinds * (features + 1)), -np.ones(len(constraints))
        answers.append(linprog(costs, constraints, bounds, bounds=(None, None)).success)
        data = Dataset(points / 10.0 ** random.integers(0, 10), classes)
        assert is_separable(Augmented(data, negated=bool(kinds == 2 and seed % 2))) == answers[-1]
    assert 30 < sum(answers) < 120


@pytest.mark.parametrize("first", [0, 199, 200, 201, 4_999])
def test_the_events_of_a_large_run_cover_each_sample_once(first):
    data = Dataset(np.random.default_rng(2).normal(size=(5_000, 2)))
    trace = catalog.run("threshold", data, threshold=1.5, first=first)
    singly = [event.sample for event in trace.of(Join) + trace.of(NewCenter)]
    in_runs = [sample for event in trace.of(JoinRun) for sample in range(event.start, event.stop)]
    assert sorted(singly + in_runs) == list(range(5_000))
    assert len(trace.events) < 300


@pytest.mark.parametrize("points", [[[3.0]], [[0.0, 0.0]] * 4], ids=["one sample", "equal samples"])
@pytest.mark.parametrize(
    ("name", "options"), [("threshold", {"threshold": 0}), ("maxmin", {}), ("kmeans", {"k": 1})]
)
def test_one_distinct_sample_is_one_cluster(name, options, points):
    result = catalog.run(name, Dataset(np.array(points)), **options).result
    assert (result.centers.tolist(), result.labels.any(), result.sse) == (points[:1], False, 0)
