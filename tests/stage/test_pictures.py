"""The pixels of each region, disc and boundary against the trace, and whole frames against references."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from patrec import catalog
from patrec.core.dataset import Dataset
from patrec.engine.canvas import Canvas
from patrec.engine.painting import NoRenderer
from patrec.engine.shapes import HEIGHT, WIDTH
from patrec.look import Look, Quality
from patrec.rendering import drawing
from patrec.stage.actors import figures_of
from patrec.stage.brush import manim_length, rgb
from patrec.stage.motion import shapes_of
from patrec.story.outline import Lecture, Lesson
from patrec.tell import tell

REFERENCES = Path(__file__).with_name("references")
LOOK = Look()
PLANE = np.array([[0.0, 0], [1, 3], [4, 1], [6, 7], [8, 5], [3, 8]])
each_shape = pytest.mark.parametrize(
    "points", [PLANE, PLANE * (1, 40), PLANE[:, :1]], ids=["plane", "stretched", "line"]
)


class Shown:
    """A lesson's scene, and what it paints at points of the data."""

    def __init__(self, name, points, classes=None, **options):
        self.trace = catalog.run(name, Dataset(points, classes and np.array(classes)), **options)
        act = tell(Lecture((Lesson(self.trace),), LOOK)).acts[0]
        self.scene = drawing.scene_class(act)(act=act, look=LOOK, renderer=NoRenderer())
        self.views = [beat.after for step in act.steps for beat in step.beats]
        self.probes = np.random.default_rng(0).uniform(
            points.min(axis=0), points.max(axis=0), (200, points.shape[1])
        )

    def at_probes(self, view, key):
        """The colours that the figures whose keys start so give the probes, on black."""
        figures = {
            name: each for name, each in figures_of(self.scene.draw(view)).items() if name.startswith(key)
        }
        canvas, self.scene.view = Canvas(WIDTH, HEIGHT, (0, 0, 0, 1)), view
        canvas.paint(shapes_of(figures))
        x, y, _ = np.transpose([self.scene.c2p(probe) for probe in self.probes]) / manim_length(1)
        return canvas.pixels[(HEIGHT / 2 - y).astype(int), (WIDTH / 2 + x).astype(int), :3].astype(float)

    def tints(self, view, count):
        """The class whose colour each probe has, of so many."""
        palette = np.array([rgb(LOOK.theme.color(index)) for index in range(count)])
        return (self.at_probes(view, "regions") @ (palette.T / np.linalg.norm(palette, axis=1))).argmax(
            axis=1
        )


@each_shape
def test_each_region_is_that_of_its_nearest_centre(points):
    shown = Shown("kmeans", points, k=3)
    views = [view for view in shown.views if view.regions]
    assert np.array_equal(views[-1].centers, shown.trace.result.centers)
    for view in (views[0], views[-1]):
        nearest = np.linalg.norm(shown.probes[:, None] - view.centers, axis=2).argmin(axis=1)
        assert np.mean(shown.tints(view, 3) == nearest) > 0.95


@each_shape
def test_each_disc_holds_what_is_within_the_threshold(points):
    shown = Shown("threshold", points, threshold=(limit := 0.4 * np.ptp(points, axis=0).min()))
    view = next(view for view in shown.views if view.reach == limit and view.labels.min() == 0)
    assert np.array_equal(view.centers, shown.trace.result.centers)
    for index, center in enumerate(view.centers):
        within = np.linalg.norm(shown.probes - center, axis=1) <= limit
        assert np.mean(shown.at_probes(view, f"disc {index}").any(axis=1) == within) > 0.97


@each_shape
@pytest.mark.parametrize(
    ("name", "classes"), [("perceptron", [0, 0, 0, 1, 1, 1]), ("multiclass", [0, 0, 1, 2, 2, 1])]
)
def test_each_decision_region_is_where_its_class_scores_highest(name, classes, points):
    shown = Shown(
        name, np.sort(points, axis=0) if points.shape[1] == 1 else points, sorted(classes), scale="standard"
    )
    weights, shown.probes = (
        shown.trace.result.weights,
        np.random.default_rng(0).uniform(-1.2, 1.2, shown.probes.shape),
    )
    view = [view for view in shown.views if np.array_equal(view.weights, weights)][-1]
    scores = shown.probes @ weights.T[:-1] + weights.T[-1]
    winners = scores < 0 if name == "perceptron" else scores.argmax(axis=1)
    assert np.mean(shown.tints(view, max(classes) + 1) == winners) > 0.95


def test_the_bias_moves_the_boundary():
    shown = Shown("perceptron", PLANE, [0, 0, 0, 1, 1, 1], weights=[-1, -1, 8])
    view = next(view for view in shown.views if view.weights is not None)
    assert np.mean(shown.tints(view, 2) == (shown.probes.sum(axis=1) > 8)) > 0.95


def test_the_sheet_in_three_dimensions_is_where_the_score_is_zero():
    points = np.array([[0.0, 0, 0], [4, 4, 4], [1, 3, 0], [3, 1, 4]])
    shown = Shown("perceptron", points, [1, 0, 1, 0], weights=[1, 0, 1, -3])
    shown.probes[:, 2] = 3 - shown.probes[:, 0].clip(0, 3)
    shown.probes[:, 0] = 3 - shown.probes[:, 2]
    view = replace(shown.views[-1], weights=shown.trace.result.weights)
    assert view.camera.turn == 1  # edge-on, so the sheet covers no point that is off it
    assert shown.at_probes(view, "sheet").any(axis=1).all()
    shown.probes[:, 2] += 0.5
    assert not shown.at_probes(view, "sheet").any()


@pytest.mark.parametrize("name", catalog.BUILT_IN)
def test_a_frame_is_as_it_was_when_last_looked_at(name, request):
    """After a change that is meant, run `pytest --new-references tests/stage`, and look at the files."""
    timeline, path = tell(Lecture((Lesson(catalog.run(name)),))), REFERENCES / f"{name}.png"
    cue = timeline.cues[len(timeline.cues) * 2 // 3]
    frame = Image.fromarray(
        drawing.still(cue.act, cue.step.picture, timeline.look, Quality(640, 360, 15))
    ).convert("RGB")
    if request.config.getoption("--new-references"):
        frame.save(path, optimize=True)
    assert np.mean(np.abs(np.asarray(frame, int) - Image.open(path)).max(axis=2) > 12) < 0.001
