"""Saved traces: what is written, what opens, and what `--verify` finds."""

import json
from pathlib import Path
from random import Random

import numpy as np
import pytest

import patrec
from patrec import catalog
from patrec.core import limits
from patrec.core.dataset import Dataset
from patrec.core.errors import InputError
from patrec.traces.reading import loads
from patrec.traces.writing import dumps

FROZEN = {
    path.stem: text
    for path in sorted(Path(__file__).with_name("stored").glob("traces/*.json"))
    if (text := path.read_text("utf-8")).startswith("{") and len(text) < 5_000
}
GONE = object()


def edited(name, path, value):
    saved = inner = json.loads(FROZEN[name])
    for key in path[:-1]:
        inner = inner[key]
    if value is GONE:
        del inner[path[-1]]
    else:
        inner[path[-1]] = value
    return json.dumps(saved)


def refusal(text):
    with pytest.raises(InputError) as caught:
        loads(text)
    return str(caught.value)


@pytest.fixture
def saved(tmp_path):
    def write(text):
        (tmp_path / "run.json").write_text(text, "utf-8")
        return tmp_path / "run.json"

    return write


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize("name", catalog.BUILT_IN)
def test_a_trace_opens_and_verifies_however_it_is_spaced_and_ordered(name, scale, saved):
    text = dumps([catalog.run(name, scale=scale)])
    resaved = json.dumps(json.loads(text.replace(".0,", ",")), indent=1, sort_keys=True).replace("\n", "\r\n")
    assert dumps([loads(text)]) == patrec.table(saved(resaved), ".json", verify=True) == text


def test_opening_runs_no_algorithm(monkeypatch):
    monkeypatch.setattr(type(catalog.find("kmeans")), "record", None)
    assert loads(FROZEN["v1-seeded"]).result.sse == 10.1


def test_names_survive():
    data = loads(FROZEN["v1-xor"]).data
    assert (data.feature_names, data.class_names) == (("密度", 'a "b"'), ("是", "</script>"))


@pytest.mark.parametrize("scale", [1e-70, 1e-9, 1, 1e9, 1e70])
def test_every_digit_round_trips(scale):
    points = np.random.default_rng(0).uniform(-9, 9, (30, 3)) * scale
    trace = catalog.run("kmeans", Dataset(points), k=3, init="random", seed=4)
    loaded = loads(dumps([trace]))
    assert np.array_equal(loaded.data.points, points) and loaded.params == trace.params


@pytest.mark.parametrize(
    ("name", "path", "value", "message"),
    [
        ("kmeans", ["version"], 2, "version 2, and this patrec reads up to 1. Upgrade"),
        ("kmeans", ["version"], "1", "mistake in version"),
        ("kmeans", ["version"], GONE, "missing required field `version`"),
        ("kmeans", ["evnets"], [], "unknown field `evnets`"),
        ("kmeans", ["algorithm"], "kmean", "Did you mean 'kmeans'?"),
        ("kmeans", ["params", "centres"], [], "Did you mean 'centers'?"),
        ("kmeans", ["data", "points"], [], "mistake in data.points"),
        ("kmeans", ["data", "points", 4], [1], "data.points[4]: Expected `array` of length >= 2"),
        ("kmeans", ["data", "points", 4, 1], "1", "data.points[4][1]: Expected `float`"),
        ("kmeans", ["data", "points", 4, 1], 1e300, "Sample 5 has 1e+300"),
        ("kmeans", ["data", "feature_names"], ["a"], "1 feature names for 2"),
        ("kmeans", ["events", 0, "samples", 0], 20, "events[0].samples[0]: Expected `int` <= 19"),
        ("kmeans", ["events", 1, "after", 1], GONE, "events[1].after: Expected `array` of length >= 2"),
        ("kmeans", ["events", 1, "kind"], "join", "events[1].kind: Invalid value 'join'"),
        ("kmeans", ["result", "labels", 3], 2, "result.labels[3]: Expected `int` <= 1"),
        ("kmeans", ["result", "labels", 19], GONE, "result.labels: Expected `array` of length >= 20"),
        ("kmeans", ["result", "sse"], -1, "result.sse: Expected `float` >= 0"),
        ("threshold", ["params", "first"], 10, "mistake in params: --first"),
        ("threshold", ["events", 2, "center"], 3, "events[2].center"),
        ("maxmin", ["events", 1, "distnace"], 1, "events[1]: Object contains unknown field `distnace`"),
        ("perceptron", ["data", "classes"], GONE, "needs each sample's class"),
        ("perceptron", ["data", "classes", 0], 10**30, "data.classes[0]"),
        ("perceptron", ["result", "weights", 0], GONE, "result.weights"),
        ("xor", ["data", "class_names", 1], GONE, "Each sample needs one class"),
    ],
)
def test_a_wrong_shape_or_range_is_refused_by_its_place(name, path, value, message):
    assert message in refusal(edited(f"v1-{name}", path, value))


@pytest.mark.parametrize(
    ("name", "path", "value", "message"),
    [
        (
            "kmeans",
            ["params", "init"],
            "first",
            "params.centers[1][1] is 1.0, but its data and params give 0.0",
        ),
        ("kmeans", ["data", "points", 4, 1], 1.5, "events[0]"),
        ("kmeans", ["events", 6], GONE, "events has 6 entries, but its data and params give 7"),
        ("kmeans", ["result", "labels", 3], 1, "result.labels[3] is 1, but its data and params give 0"),
        ("threshold", ["params", "threshold"], 6, "events[4].kind is 'new_center'"),
        ("xor", ["result", "converged"], True, "result.converged is True"),
    ],
)
def test_an_edited_value_opens_and_verify_finds_it(name, path, value, message, saved):
    file = saved(edited(f"v1-{name}", path, value))
    assert patrec.trace(file).algorithm
    with pytest.raises(InputError) as caught:
        patrec.trace(file, verify=True)
    assert message in str(caught.value)


def test_events_that_tell_of_no_run_point_to_verify(saved):
    file = saved(edited("v1-kmeans", ["events", 0], GONE))
    for use in (patrec.table, patrec.script):
        with pytest.raises(InputError, match=r"run\.json do not fit together.*--verify"):
            use(file)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "damaged"),
        (FROZEN["v1-kmeans"][:900], "damaged"),
        ("x,y\n1,2", "not JSON"),
        ('"\ud800"', "damaged"),
        ('{"version": ' + "[" * 100_000, "damaged"),
        ("3", "Expected `object`"),
        ('{"cells": []}', "no trace"),
        ('{"version": 7, "steps": []}', "Upgrade"),
    ],
    ids=range(8),
)
def test_other_text_is_refused(text, message):
    assert message in refusal(text)


def test_too_many_samples_are_refused_before_they_are_read():
    rows = '["not read"],' * limits.SAMPLES
    assert "limit is 2,000,000" in refusal(FROZEN["v1-maxmin"].replace('"points":[', f'"points":[{rows}'))


def places(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield (*path, key)
        yield from places(value[key], (*path, key))


ODD = [
    GONE,
    None,
    True,
    -1,
    0,
    2,
    0.5,
    1e308,
    1e-320,
    10**400,
    "",
    "x",
    [],
    [[]],
    [1],
    [[1, 2], [3]],
    {},
    {"a": 1},
]


@pytest.mark.parametrize("name", FROZEN)
def test_damage_gives_a_message_or_a_table(name, saved):
    random, text = Random(name), FROZEN[name]
    paths = list(places(json.loads(text)))
    inputs = [path for path in paths if path[0] != "events" and len(path) < 4]
    damaged = [edited(name, random.choice(pool), random.choice(ODD)) for pool in [paths, inputs] * 40]
    for at in random.choices(range(len(text)), k=40):
        damaged.append(text[:at] + random.choice('019-.e,:"[]{}\\\0é') + text[at + random.randrange(3) :])
    refused = 0
    for each in damaged:
        try:
            patrec.table(saved(each))
        except InputError as error:
            refused += "run.json" in str(error)
    assert refused > 60
