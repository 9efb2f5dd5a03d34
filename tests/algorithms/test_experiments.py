"""The lab reports' experiments and some edge cases, to the last digit."""

import json
from pathlib import Path

import numpy as np
import pytest

from patrec import catalog
from patrec.core.dataset import Dataset
from patrec.core.events import Assign, Correction, Farthest, MoveCenters

CASES = json.loads(Path(__file__).with_name("experiments.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['algorithm']}: {case['name']}")
def test_known_answer(case):
    classes = np.array(case["classes"]) if "classes" in case else None
    data = Dataset(np.array(case["points"], dtype=float), classes)
    result = catalog.run(case["algorithm"], data, **case["params"]).result
    assert {key: np.asarray(getattr(result, key)).tolist() for key in case["result"]} == case["result"]
    if printed := case.get("printed_in_report"):
        assert result.weights.tolist() == printed["weights"]
        assert result.scores.tolist() == printed["D"]


def test_default_lessons_are_the_reports_experiments():
    assert catalog.run("threshold").result.centers.tolist() == [[0, 0], [3, 8], [5, 3]]
    rounds = [(each.sample, each.distance, each.accepted) for each in catalog.run("maxmin").of(Farthest)]
    assert rounds == [(5, np.sqrt(80), True), (6, np.sqrt(29), True), (2, np.sqrt(8), False)]
    kmeans = catalog.run("kmeans")
    assert [type(event) for event in kmeans.events[:-1]] == [Assign, MoveCenters] * 3
    assert kmeans.result.centers.tolist() == [[1.25, 1.125], [23 / 3, 22 / 3]]
    assert catalog.run("perceptron").result.weights.tolist() == [0, -1, 3, 0]
    multiclass = catalog.run("multiclass")
    assert multiclass.result.weights[3].tolist() == [-11.6, -4.7, -10.6, -1]
    assert len(multiclass.of(Correction)) == 5
