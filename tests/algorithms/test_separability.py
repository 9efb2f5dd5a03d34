"""Answers that are known by construction, with few unknowns and with many."""

import numpy as np
import pytest

from patrec.algorithms import separability
from patrec.algorithms.augmented import Augmented
from patrec.core.dataset import Dataset


def answer(points, classes):
    data = Dataset(np.array(points, float).reshape(len(classes), -1), np.array(classes))
    return separability.is_separable(Augmented(data, negated=max(classes) == 1))


@pytest.mark.parametrize("far", [1e6, 1e15])
def test_points_on_a_line_can_each_have_a_class(far):
    assert answer([*range(1, 18), far], range(18)) is True


@pytest.mark.parametrize("features", [2, 40])
@pytest.mark.parametrize("power", [-60, -9, 0, 9, 60])
@pytest.mark.parametrize(("height", "expected"), [("1.00000000000001", True), ("1", False)])
def test_a_sample_a_hair_from_a_segment_or_on_it(features, power, height, expected):
    """Both ends and a sample below are one class, and (1, height) is the other."""
    rows = [("0", "0"), ("3", "3"), ("3", "0"), ("1", height)]
    points = [[float(f"{value}e{power}") for value in row] * (features // 2) for row in rows]
    assert answer(points, [0, 0, 0, 1]) is expected


@pytest.mark.parametrize(("features", "kinds"), [(2, 20), (10, 20), (50, 2), (120, 2)])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_large_data_by_nearest_centre_or_at_random(features, kinds, offset):
    random = np.random.default_rng(3)
    points = random.normal(size=(600, features))
    nearest = np.linalg.norm(points[:, None] - points[:kinds], axis=2).argmin(axis=1)
    assert answer(points + offset, nearest) is True
    assert answer(points + offset, random.permutation(600) % kinds) is False


def test_large_data_whose_features_depend_on_each_other():
    random = np.random.default_rng(4)
    indicators = np.eye(5)[random.integers(5, size=(600, 10))].reshape(600, 50)
    assert answer(indicators, random.permutation(600) % 2) is False


def test_a_margin_too_thin_for_floats_is_never_taken_for_no_solution(monkeypatch):
    monkeypatch.setattr(separability, "_MOST_WORK", 0)
    assert answer([*range(1, 18), 1e15], range(18)) is None


@pytest.mark.parametrize(("height", "expected"), [(-1, False), (0, False), (10**12, True)])
def test_the_check_of_a_guess_is_exact(height, expected):
    """Zero is in this triangle only if the base is below it."""
    one = 10**20
    corners = np.array([[[-one, -height]], [[one, -height]], [[0, one]]], dtype=object)
    assert separability._surround_zero(corners, one) is expected
