"""Options, comparisons and limits."""

import numpy as np
import pytest

from patrec import catalog
from patrec.core import limits
from patrec.core.dataset import Dataset
from patrec.core.errors import InputError


def data(points, classes=None, **names):
    return Dataset(np.array(points, dtype=float), None if classes is None else np.array(classes), **names)


def zeros(*shape):
    """Takes no memory, so a limit that is checked late would show."""
    return Dataset(np.broadcast_to(0.0, shape))


LINE = data(np.arange(limits.CLUSTERS + 1)[:, None])


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("kmean", {}, "Did you mean 'kmeans'"),
        ("kmeans", {"theta": 0.5}, "--theta does not apply to kmeans, which takes -k, --centers"),
        ("threshold", {"threshold": -1}, "--threshold takes a number that is at least 0, not -1"),
        ("threshold", {"threshold": float("nan")}, "--threshold has nan"),
        ("threshold", {"threshold": float("inf")}, "--threshold has inf"),
        ("threshold", {"threshold": "3"}, "--threshold takes"),
        ("threshold", {"threshold": True}, "--threshold takes"),
        ("threshold", {"first": -1}, "--first takes a sample's number, from 1 to 10"),
        ("maxmin", {"first": 10}, "from 1 to 10"),
        ("maxmin", {"first": 1.5}, "--first takes"),
        ("maxmin", {"theta": 0}, "--theta takes a number that is above 0 and at most 1"),
        ("maxmin", {"theta": 1.01}, "--theta takes"),
        ("kmeans", {"k": 0}, "-k takes a whole number that is at least 1"),
        ("kmeans", {"k": 1001}, "at most 1,000"),
        ("kmeans", {"k": 21}, "only 20 distinct samples"),
        ("kmeans", {"k": 3, "centers": [[0, 0]]}, "-k is 3, but --centers gives 1"),
        ("kmeans", {"centers": [[0, 0, 0]]}, "--centers takes a row of 2"),
        ("kmeans", {"centers": [[0, 0], [1]]}, "--centers takes rows of numbers, all of one length"),
        ("kmeans", {"centers": []}, "--centers takes"),
        ("kmeans", {"centers": [[0, 0]] * 1001}, "limit is 1,000"),
        ("kmeans", {"centers": [[0, 0]], "init": "first"}, "Give only one"),
        ("kmeans", {"init": "kmeans+"}, "Did you mean 'kmeans++'"),
        ("kmeans", {"seed": 1}, "--seed applies only with"),
        ("kmeans", {"init": "random", "seed": -1}, "--seed takes"),
        ("kmeans", {"scale": "standardd"}, "Did you mean 'standard'"),
        ("perceptron", {"rate": 0}, "--rate takes a number that is above 0"),
        ("perceptron", {"rate": 10**400}, "--rate has inf"),
        ("perceptron", {"weights": [1, 1, 1]}, "--weights takes 4 numbers"),
        ("perceptron", {"max_passes": 0}, "--max-passes takes"),
        ("perceptron", {"max_passes": limits.PASSES + 1}, "at most 100,000"),
        ("multiclass", {"weights": [[1] * 4] * 2}, "not 2 rows of 4"),
    ],
)
def test_a_bad_option_is_named(name, options, message):
    with pytest.raises(InputError) as refusal:
        catalog.run(name, **options)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "samples", "options", "message"),
    [
        ("maxmin", zeros(0, 2), {}, "at least one sample"),
        ("maxmin", zeros(10**12, 1), {}, "samples, and the limit is 2,000,000"),
        ("maxmin", zeros(2, 1001), {}, "features, and the limit is 1,000"),
        ("maxmin", zeros(10**6, 1000), {}, "limit is 20,000,000"),
        ("maxmin", data([[1, 2], [3, np.nan]]), {}, "Sample 2 has nan for feature 2"),
        ("maxmin", data([[0]] * 70_000 + [[1e200]]), {}, "Sample 70001 has 1e+200"),
        ("maxmin", data([[1e-200]]), {}, "Rescale"),
        ("maxmin", data([[1, 2]], feature_names=("a",)), {}, "1 feature names for 2 features"),
        ("maxmin", LINE, {"theta": 1e-6}, "1,000 clusters. Raise --theta"),
        ("threshold", LINE, {"threshold": 0}, "1,000 clusters. Raise --threshold"),
        ("threshold", data([[0], [4]]), {}, "try --threshold 2"),
        ("kmeans", data([[0], [4]]), {}, "-k N"),
        ("kmeans", data([[0], [4], [0]]), {"k": 3}, "only 2 distinct samples"),
        ("perceptron", data([[0], [1]]), {}, "--label"),
        ("perceptron", data([[0], [1]], [0, 0]), {}, "the same class"),
        ("perceptron", data([[0], [1], [2]], [0, 1, 2]), {}, "Use multiclass, or pick two with --classes"),
        ("perceptron", data([[0], [1]], [0, 1], class_names=("a", "a")), {}, "the same name"),
        ("multiclass", data([[0], [1]], [0, 2]), {}, "each class needs a sample"),
        ("multiclass", data(LINE.points[:101], range(101)), {}, "101 classes, and the limit is 100"),
    ],
)
def test_unfit_data_is_refused(name, samples, options, message):
    with pytest.raises(InputError) as refusal:
        catalog.run(name, samples, **options)
    assert message in str(refusal.value)


def test_a_comparison_runs_every_combination():
    traces = catalog.find("threshold").run_all(None, {"threshold": [1, 3], "first": [0, 7]})
    assert [(trace.params.threshold, trace.params.first) for trace in traces] == [
        (1, 0),
        (1, 7),
        (3, 0),
        (3, 7),
    ]
    assert not traces[0].result.matches(traces[1].result) and traces[2].result.matches(traces[3].result)
    with pytest.raises(InputError, match="12 runs"):
        catalog.find("threshold").run_all(None, {"threshold": [1, 2, 3, 4], "first": [0, 1, 2]})


def test_the_ways_to_choose_centres():
    samples = data([[0], [0], [1], [9], [5]])
    assert catalog.run("kmeans", samples, k=3).params["centers"] == [[0], [1], [9]]
    assert catalog.run("kmeans", samples, k=3, init="maxmin").params["centers"] == [[0], [9], [5]]
    for init in ("random", "kmeans++"):
        runs = catalog.find("kmeans").run_all(samples, {"k": [4], "init": [init], "seed": [0, 0, 1, 2, 3]})
        starts = [run.params["centers"] for run in runs]
        assert starts[0] == starts[1] and any(start != starts[0] for start in starts)
        assert all(sorted(start) == [[0], [1], [5], [9]] for start in starts)


def test_a_trace_cannot_be_changed_through_its_arrays():
    samples = data([[0], [1]])
    trace = catalog.run("kmeans", samples, k=2)
    samples.points[0] = 5
    assert trace.data.points.tolist() == [[0], [1]]
    for array in (trace.data.points, trace.result.labels, trace.events[0].distances):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
