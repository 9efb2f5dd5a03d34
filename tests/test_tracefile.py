"""Saved traces. The files in traces/ are frozen: every later release must open them."""

import json
from hashlib import sha256
from pathlib import Path
from random import Random

import numpy as np
import pytest

from patrec import catalog, tracefile
from patrec.core import limits
from patrec.core.dataset import Dataset
from patrec.core.errors import InputError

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
    with pytest.raises(InputError, match=r"^run\.json cannot be opened") as caught:
        tracefile.loads(text, "run.json")
    return str(caught.value)


@pytest.mark.parametrize("name", catalog.ALGORITHMS)
def test_a_default_lesson_gives_its_frozen_bytes(name):
    assert tracefile.dumps(catalog.run(name)) == FROZEN[f"v1-{name}"]


@pytest.mark.parametrize("name", FROZEN)
def test_a_frozen_trace_opens_however_it_is_spaced_and_ordered(name):
    text = FROZEN[name]
    resaved = json.dumps(json.loads(text.replace(".0,", ",")), indent=1, sort_keys=True).replace("\n", "\r\n")
    assert tracefile.dumps(tracefile.loads(text)) == tracefile.dumps(tracefile.loads(resaved)) == text


def test_names_survive():
    data = tracefile.loads(FROZEN["v1-xor"]).data
    assert (data.feature_names, data.class_names) == (("密度", 'a "b"'), ("是", "</script>"))


@pytest.mark.parametrize(
    ("name", "classes", "options", "digest"),
    [
        ("threshold", 1, {"threshold": 0.6}, "7bcfa17fd301cc55"),
        ("maxmin", 1, {"theta": 0.2}, "2b9ff65f3043d502"),
        ("kmeans", 1, {"k": 120, "init": "kmeans++"}, "84430c72ef51452e"),
        ("perceptron", 2, {}, "84dfcbc74ee6b491"),
        ("multiclass", 20, {}, "d653f4b490f17289"),
    ],
)
def test_what_a_large_run_records_is_frozen_too(name, classes, options, digest):
    """Loading compares a file with a fresh run, so a change here would lock users out of their traces."""
    random = Random(0)
    points = np.array([[int(random.random() ** 2 * 1000) / 100 for _ in "xy"] for _ in range(3_000)])
    text = tracefile.dumps(catalog.run(name, Dataset(points, np.arange(3_000) % classes), **options))
    assert sha256(text.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("scale", [1e-70, 1e-9, 1, 1e9, 1e70])
def test_every_digit_round_trips(scale):
    points = np.random.default_rng(0).uniform(-9, 9, (30, 3)) * scale
    trace = catalog.run("kmeans", Dataset(points), k=3, init="random", seed=4)
    loaded = tracefile.loads(tracefile.dumps(trace))
    assert np.array_equal(loaded.data.points, points) and loaded.params == trace.params


@pytest.mark.parametrize(
    ("name", "path", "value", "message"),
    [
        ("kmeans", ["version"], 2, "version 2, and this patrec reads up to 1. Upgrade"),
        ("kmeans", ["version"], "1", "mistake in version"),
        ("kmeans", ["version"], GONE, "'version' is missing"),
        ("kmeans", ["evnets"], [], "'evnets' in the top level. Did you mean 'events'?"),
        ("kmeans", ["algorithm"], "kmean", "Did you mean 'kmeans'?"),
        ("kmeans", ["params", "centres"], [], "'centres' in params. Did you mean 'centers'?"),
        (
            "kmeans",
            ["params", "init"],
            "first",
            "params.centers[1][1] is 1.0, but its data and params give 0.0",
        ),
        ("kmeans", ["params", "init"], None, "--init takes"),
        ("kmeans", ["params", "seed"], 3, "params.seed is 3"),
        ("kmeans", ["data", "points"], [], "mistake in data.points"),
        ("kmeans", ["data", "points", 4], [1], "data.points[4]: Expected `array` of length >= 2"),
        ("kmeans", ["data", "points", 4, 1], "1", "data.points[4][1]: Expected `float`"),
        ("kmeans", ["data", "points", 4, 1], 1e300, "Sample 5 has 1e+300"),
        ("kmeans", ["data", "points", 4, 1], 1.5, "inconsistent: events[0]"),
        ("kmeans", ["data", "feature_names"], ["a"], "1 feature names for 2"),
        ("kmeans", ["events", 6], GONE, "it has 6 events, but its data and params give 7"),
        ("kmeans", ["events", 0], GONE, "events[0].kind is 'move_centers'"),
        ("kmeans", ["result", "labels", 3], 1, "result.labels[3] is 1, but its data and params give 0"),
        ("kmeans", ["result", "labels", 19], GONE, "result.labels has 19 entries"),
        ("threshold", ["params", "threshold"], 6, "inconsistent"),
        ("threshold", ["params", "first"], 10, "mistake in params: --first"),
        ("maxmin", ["events", 1, "distnace"], 1, "in events[1]. Did you mean 'distance'?"),
        ("perceptron", ["data", "classes"], GONE, "'classes' is missing from data"),
        ("perceptron", ["data", "classes", 0], 10**30, "data.classes[0]"),
        ("perceptron", ["data", "classes", 0], GONE, "Each sample needs one class"),
        ("xor", ["result", "converged"], True, "result.converged is True"),
        ("xor", ["data", "class_names", 1], GONE, "Each sample needs one class"),
    ],
)
def test_an_edit_is_refused_by_its_place(name, path, value, message):
    assert message in refusal(edited(f"v1-{name}", path, value))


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
def test_fuzz_is_refused_or_still_true(name):
    random, text = Random(name), FROZEN[name]
    paths = list(places(json.loads(text)))
    inputs = [path for path in paths if path[0] != "events" and len(path) < 4]
    damaged = [edited(name, random.choice(pool), random.choice(ODD)) for pool in [paths, inputs] * 150]
    for at in random.choices(range(len(text)), k=200):
        damaged.append(text[:at] + random.choice('019-.e,:"[]{}\\\0é') + text[at + random.randrange(3) :])
    refused = 0
    for each in damaged:
        try:
            trace = tracefile.loads(each)
        except InputError:
            refused += 1
        else:
            true, saved = json.loads(tracefile.dumps(trace)), json.loads(each)
            assert (true["events"], true["result"]) == (saved["events"], saved["result"])
    assert refused > 400
