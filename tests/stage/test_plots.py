"""Plots stay legible with many classes, long names, long numbers and crowds."""

from itertools import combinations

import numpy as np
import pytest

from patrec import catalog
from patrec.core.dataset import Dataset
from patrec.engine.painting import NoRenderer
from patrec.locales.text import columns, prose
from patrec.look import THEMES, Look
from patrec.rendering.drawing import scene_class
from patrec.stage.actors import figures_of
from patrec.stage.brush import Brush, rgb
from patrec.stage.cube import Cube
from patrec.stage.figures import Label
from patrec.stage.layout import LAYOUTS
from patrec.stage.plot import Plot
from patrec.stage.samples import Samples
from patrec.story.outline import Lecture, Lesson
from patrec.story.sight import projection, shortened
from patrec.tell import tell

LAYOUT, BRUSH = LAYOUTS["lesson", "16:9"], Brush(Look())
CLASSES = tuple(f"Iris germanica, cultivar {n} of the northern field" for n in range(101, 116))
FEATURES = (
    "Mean annual temperature at the surface (°C)",
    "Precipitation in the wettest quarter of the year",
    "WIND SPEED, MAXIMUM, MEASURED AT 10 M",
)


def linear(color):
    return np.array([c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb(color)])


def oklab(color):
    cones = [[0.41222, 0.53633, 0.05145], [0.2119, 0.6807, 0.1074], [0.0883, 0.28172, 0.62998]]
    axes = [[0.21045, 0.79362, -0.00407], [1.978, -2.42859, 0.45059], [0.0259, 0.78277, -0.80868]]
    return axes @ np.cbrt(cones @ linear(color))


def apart(a, b):
    return np.linalg.norm(oklab(a) - oklab(b))


def capitals(label):
    return label.scale * 73


def plot_of(points, box, kind=Plot, **names):
    data = Dataset(np.array(points, float), **names)
    return kind(BRUSH, data, projection(data, "none", ()), data.points, box, True, True)


def labels_of(figures, start=""):
    return [each for key, each in figures.items() if isinstance(each, Label) and key.startswith(start)]


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_fifteen_colours_can_be_told_apart(theme):
    """In OKLab, 0.02 can just be noticed."""
    colors = [theme.color(index) for index in range(15)]
    assert min(apart(a, b) for a, b in combinations(colors, 2)) > 0.12
    assert min(apart(color, other) for color in colors for other in (theme.focus, theme.muted)) > 0.095
    for color in colors:
        low, high = sorted(linear(c) @ (0.2126, 0.7152, 0.0722) + 0.05 for c in (color, theme.background))
        assert high / low >= 4.5


def test_shapes_differ_too_and_change_when_the_colours_repeat():
    marks = [BRUSH.mark(index, (0, 0), 10) for index in range(60)]
    assert len({mark.form for mark in marks[:15]}) == 15
    assert len({(mark.form, mark.color) for mark in marks}) == 60


@pytest.mark.parametrize(
    "names",
    [
        CLASSES,
        (*CLASSES, "another kind altogether"),
        tuple(f"samplefromthenorth{c}fieldinlatesummer" for c in "abc"),
        tuple(f"华北平原冬小麦试验田第{c}号地块的样本" for c in "一二三"),
    ],
)
def test_shortened_names_are_short_and_distinct(names):
    short = [shortened(name, 12, names) for name in names]
    assert len(set(short)) == len(names)
    assert max(map(columns, short)) <= 12


def test_a_shortened_name_keeps_the_words_that_are_its_own():
    assert shortened(CLASSES[2], 12, CLASSES) == "…103…"


def test_the_legend_holds_fifteen_long_names(inspect):
    points = np.array([[np.cos(turn), np.sin(turn)] for turn in np.arange(15) * 0.4]).round(2)
    trace = catalog.run("multiclass", Dataset(points, np.arange(15), class_names=CLASSES), max_passes=2)
    timeline = tell(Lecture((Lesson(trace),)))
    scene = scene_class(timeline.acts[0])(act=timeline.acts[0], look=timeline.look, renderer=NoRenderer())
    for view in {cue.step.picture.shows: cue.step.picture for cue in timeline.cues}.values():
        figures = figures_of(scene.draw(view))
        assert [capitals(label) >= 20 for label in labels_of(figures, "legend")] == [True] * 15
        assert not list(inspect.faults_of_picture(figures))


@pytest.mark.parametrize("box", [LAYOUT.alone, LAYOUT.plot])
@pytest.mark.parametrize("seed", range(6))
def test_three_long_feature_names_can_all_be_read(inspect, box, seed):
    points = np.random.default_rng(seed).normal(size=(9, 3)) + np.array([0, 12_000, 116])
    cube = plot_of(points, box, Cube, feature_names=FEATURES)
    cube.aim(points)
    for axes in (cube.axes, cube.turned(1, False).axes):
        assert len(labels_of(axes, "axis")) == 3
        assert min(map(capitals, labels_of(axes))) >= 20
        assert all(each.box[2] < box[2] + 42 and each.box[3] < LAYOUT.caption[1] for each in labels_of(axes))
        assert not list(inspect.faults_of_picture(axes))


def test_the_plot_makes_room_for_long_numbers(inspect):
    axes = plot_of([[39.9071, 116.3912], [39.9075, 116.3915]], LAYOUT.plot, feature_names=FEATURES[1:]).axes
    assert len(labels_of(axes, "tick y")) >= 3 and len(labels_of(axes, "axis")) == 2
    assert min(map(capitals, labels_of(axes))) >= 20
    assert not list(inspect.faults_of_picture(axes))


def test_a_label_gives_way_before_it_is_too_small():
    data = Dataset(np.eye(2))
    placer = Samples(plot_of(data.points, LAYOUT.plot), data).placer()
    placer.at_top("long", prose("word " * 16), "ink")
    placer.at_top("short", prose("word " * 8), "ink")
    assert list(placer.figures) == ["short"]


@pytest.mark.parametrize("width", [1, 1.5, 2, 4])
def test_a_lone_plot_is_filled_by_its_samples(width):
    plot = plot_of(points := np.array([[0, 0], [width, 1]]), LAYOUT.alone)
    across, up = np.ptp(plot.at(points), axis=0)
    assert across / up == pytest.approx(width)
    shares = across / (plot.box[2] - plot.box[0]), up / (plot.box[3] - plot.box[1])
    assert max(shares) > 0.84 and min(shares) > 0.5


def test_in_a_crowd_a_stray_sample_shows_and_so_does_density():
    data = Dataset(np.vstack([np.random.default_rng(0).normal(size=(99_999, 2)), [[9, 9]]]))
    (crowd,) = Samples(plot_of(data.points, LAYOUT.alone), data).figures().values()
    cover, _, _ = crowd.spray.coverage(1, (0, 0))
    assert cover[:9, -9:].max() > 0.25
    assert 0.05 < (cover > 0.9).sum() / (cover > 0.1).sum() < 0.5
