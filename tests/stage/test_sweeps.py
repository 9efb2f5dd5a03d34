"""An option glides: each picture is a true run, and a staircase has its exact breakpoints."""

from math import nextafter, sqrt

import numpy as np
import pytest

import patrec
from patrec import catalog, lectures
from patrec.core.dataset import Dataset
from patrec.core.errors import InputError
from patrec.locales import LANGUAGES
from patrec.look import Look
from patrec.story.outline import Lecture, Sweep
from patrec.tell import tell

RANGES = {
    "threshold": ("T", 0, 10),
    "maxmin": ("θ", 0.1, 1),
    "kmeans": ("k", 1, 6),
    "perceptron": ("rate", 0.1, 2),
    "multiclass": ("max_passes", 1, 9),
}


def swept(name, data=None):
    option, *ends = RANGES[name]
    return catalog.find(name).sweep(data, {}, option, ends)


def glide_of(timeline):
    beats = (beat for cue in timeline.cues for beat in cue.step.beats)
    return max(beats, key=lambda beat: beat.move)


def test_the_reports_samples_have_the_staircase_of_a_hand_calculation():
    stairs = glide_of(tell(Lecture((Sweep(swept("threshold")),)))).after.graph.stairs
    assert [stair.height for stair in stairs] == [10, 7, 5, 3, 2, 1]
    assert [stair.start for stair in stairs] == pytest.approx([0, 1, sqrt(2), sqrt(8), sqrt(34), sqrt(80)])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", ["threshold", "maxmin"])
def test_a_run_holds_exactly_up_to_the_next_breakpoint(name, seed):
    data = Dataset(np.random.default_rng(seed).integers(0, 9, (14, 2)).astype(float))
    runs = swept(name, data)
    assert runs.exact and len(runs.traces) > 2
    for trace, end in zip(runs.traces, runs.values[1:], strict=False):
        before, at = (catalog.run(name, data, **{runs.option.name: v}) for v in (end * (1 - 1e-13), end))
        assert np.array_equal(before.result.centers, trace.result.centers)
        assert not np.array_equal(at.result.centers, trace.result.centers)


def test_a_breakpoint_at_the_end_of_the_range_counts():
    def last(high):
        return catalog.find("threshold").sweep(Dataset(np.array([[0.1], [0.4]])), {}, "T", [0, high])

    assert [last(high).traces[-1].result.clusters for high in (0.3, nextafter(0.3, 0))] == [1, 2]


def test_every_frame_of_the_glide_is_the_run_of_its_value():
    beat = glide_of(tell(Lecture((Sweep(swept("threshold")),))))
    for share in np.linspace(0, 1, 41):
        view = beat.after.glided_from(beat.before, share)
        assert view.reach == pytest.approx(10 * share) == view.graph.reached
        assert np.array_equal(view.labels, catalog.run("threshold", threshold=view.sweep_at).result.labels)


def test_too_many_stairs_give_way_to_round_values():
    runs = swept("threshold", Dataset(np.random.default_rng(0).normal(size=(400, 2)).round(3) * 3))
    assert not runs.exact
    assert runs.values == pytest.approx(np.linspace(0, 10, 51))


def test_a_count_that_rises_is_pointed_out(inspect):
    data = Dataset(np.array([[0, 0], [2, 0], [3, 1.5], [3, -1.5]]))
    timeline = inspect(Lecture((Sweep(swept("threshold", data)),)))
    assert "It can rise too: from 2 to 3, where T passes 2." in [str(cue.step.says) for cue in timeline.cues]


@pytest.mark.parametrize("look", [*map(Look, LANGUAGES), Look(style="clip"), Look(aspect="9:16")])
@pytest.mark.parametrize("name", RANGES)
def test_any_algorithm_is_swept(inspect, name, look):
    assert 10 <= inspect(Lecture((Sweep(swept(name)),), look)).seconds <= 60


def test_the_api_and_a_lecture_file_take_a_range(tmp_path):
    path = tmp_path / "sweep.toml"
    path.write_text(
        'version = 1\n[[part]]\nkind = "sweep"\nalgorithm = "maxmin"\nsweep = { first = [1, 10] }'
    )
    assert lectures.load(path).lecture.parts[0].swept.values == list(range(10))
    typed, given = (patrec.script("maxmin", sweep=each) for each in ("first＝1：10", {"first": (0, 9)}))
    assert typed == given == patrec.script(path)


@pytest.mark.parametrize(
    ("target", "options", "message"),
    [
        ("threshold", {"sweep": "threshold"}, "one option and its range"),
        ("threshold", {"sweep": "scale=1:2"}, "Choose from: threshold, first"),
        ("threshold", {"sweep": "T=3:1"}, "from a lower value to a higher"),
        ("threshold", {"sweep": "T=1:3", "threshold": 2}, "sets --threshold itself"),
        ("maxmin", {"sweep": "theta=0.5:2"}, "at most 1"),
        ("kmeans", {"sweep": {"k": [1, 2, 3]}}, "two ends"),
        ("threshold", {"sweep": "T=1:3", "detail": "full"}, "only to a lesson"),
        ("lab-kmeans", {"sweep": "k=1:3"}, "only to an algorithm's name"),
    ],
)
def test_a_bad_sweep_is_refused(target, options, message):
    with pytest.raises(InputError, match=message):
        patrec.script(target, **options)
