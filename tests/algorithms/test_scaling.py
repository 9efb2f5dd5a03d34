"""Rescaled runs against scikit-learn's scalers, and their ties against exact arithmetic."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from patrec import catalog
from patrec.algorithms.training import Check, Correction
from patrec.core.dataset import Dataset

SCALERS = {"standard": StandardScaler, "minmax": MinMaxScaler}
each_scale = pytest.mark.parametrize("scale", SCALERS)


@each_scale
@pytest.mark.parametrize("count", [30, 1500])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("threshold", {"threshold": 0.7}),
        ("maxmin", {"theta": 0.4}),
        ("kmeans", {"k": 3, "init": "maxmin"}),
        ("perceptron", {"weights": [1, -1, 2, 0.5], "max_passes": 3}),
        ("multiclass", {"weights": [1, -1, 2, 0.5], "max_passes": 3}),
    ],
)
def test_it_is_the_run_on_rescaled_samples(name, options, count, scale):
    random = np.random.default_rng(count)
    points = np.column_stack(
        [random.normal(170, 9, count), random.normal(4e4, 1e4, count), np.full(count, 7)]
    ).round(2)
    classes = (points[:, 0] > 170).astype(int)
    ours = catalog.run(name, Dataset(points, classes), scale=scale, **options)
    plain = catalog.run(name, Dataset(SCALERS[scale]().fit_transform(points), classes), **options)
    assert np.array_equal(ours.data.points, points) and not ours.samples.points[:, 2].any()
    assert len(ours.events) == len(plain.events)
    for mine, theirs in zip((*ours.events, ours.result), (*plain.events, plain.result), strict=True):
        for key, value in vars(theirs).items():
            assert getattr(mine, key) == pytest.approx(value, abs=1e-8), key


def test_centres_are_given_and_kept_in_the_units_of_the_data():
    trace = catalog.run(
        "kmeans", Dataset(np.array([[10.0], [20], [90], [110]])), centers=[10, 20], scale="minmax"
    )
    assert (trace.params.centers, trace.result.centers.tolist()) == ([[10], [20]], [[0.05], [0.9]])


def exact(points, scale):
    """Each feature less its offset, and the square of its spread."""
    columns = [[Fraction(value) for value in column] for column in zip(*points, strict=True)]
    offsets = [sum(each) / len(each) if scale == "standard" else min(each) for each in columns]
    moved = [[value - offset for value in each] for each, offset in zip(columns, offsets, strict=True)]
    squares = [
        sum(v * v for v in each) / len(each) if scale == "standard" else max(each) ** 2 for each in moved
    ]
    return list(zip(*moved, strict=True)), [square or Fraction(1) for square in squares]


def dot(a, b, squares):
    return sum(p * q / square for p, q, square in zip(a, b, squares, strict=True))


@each_scale
def test_ties_stay_ties(scale):
    ties = zeros = 0
    for seed in range(150):
        random = Random(seed)
        points = [[random.randint(0, 3), 7 * random.randint(0, 2)] for _ in range(random.randint(3, 7))]
        moved, squares = exact(points, scale)
        data = Dataset(np.array(points, float), np.arange(len(points)) % 2)

        centers, labels = [moved[0]], []
        for x in moved:
            gaps = [dot(gap := [p - q for p, q in zip(x, z, strict=True)], gap, squares) for z in centers]
            ties += min(gaps) == 1 or gaps.count(min(gaps)) > 1
            labels.append(gaps.index(min(gaps)) if min(gaps) <= 1 else len(centers))
            centers += [x] * (min(gaps) > 1)
        assert catalog.run("threshold", data, threshold=1, scale=scale).result.labels.tolist() == labels

        w = [0, 0, 0]
        for event in catalog.run("perceptron", data, scale=scale, max_passes=4).events:
            if isinstance(event, Check | Correction):
                y = [value * (-1) ** event.sample for value in (*moved[event.sample], 1)]
                score = dot(w, y, [*squares, Fraction(1)])
                assert (event.scores[0], isinstance(event, Check)) == (float(score), score > 0)
                zeros += score == 0 and any(w)
                w = w if score > 0 else [p + q for p, q in zip(w, y, strict=True)]
    assert ties > 5 and zeros > 5


def test_widely_spaced_classes_are_separable():
    points = np.array([*range(1, 18), 1_000_000], float)[:, None]
    assert catalog.run("multiclass", Dataset(points, np.arange(18)), max_passes=2).result.separable is True
