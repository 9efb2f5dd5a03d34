import sys
from types import ModuleType

import manim as m
import numpy as np
import pytest
from manim.renderer.cairo_renderer import CairoRenderer

from patrec.engine.canvas import Canvas
from patrec.engine.recorder import own_settings, record
from patrec.look import Quality

SMALL = Quality(480, 270, 5)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def recorded(monkeypatch):
    """Records a function as the `construct` of a scene."""

    def run(construct, base=m.Scene, quality=SMALL, settings=None, **given):
        monkeypatch.setitem(sys.modules, "tried", module := ModuleType("tried"))
        with own_settings(module):
            for name, value in (settings or {}).items():
                setattr(m.config, name, value)
        return record(
            type("Tried", (base,), {"construct": construct, "__module__": "tried"}), quality, **given
        )

    return run


@pytest.fixture
def manims(monkeypatch):
    """The frames that Manim's own renderer hands to its file writer."""

    def run(construct, base=m.Scene, **given):
        frames = []
        settings = {"pixel_width": SMALL.width, "pixel_height": SMALL.height, "frame_rate": SMALL.fps}
        with m.tempconfig(settings | {"dry_run": True, "disable_caching": True, "progress_bar": "none"}):
            scene = type("Tried", (base,), {"construct": construct})(**given)
            assert type(scene.renderer) is CairoRenderer
            scene.renderer.file_writer.write_frame = lambda frame, repeat=1: frames.extend([frame] * repeat)
            scene.render()
        return frames

    return run


@pytest.fixture
def painted():
    def run(recording, width=SMALL.width, height=SMALL.height):
        canvas, take = Canvas(width, height, (1, 0, 1, 1)), recording.take(0, recording.frames)
        frames = []
        for frame in range(take.length):
            canvas.paint(take.shapes_at(frame))
            frames.append(canvas.pixels.copy())
        return frames

    return run


@pytest.fixture
def worst_psnr():
    def run(ours, theirs):
        assert len(ours) == len(theirs) > 0
        errors = [
            np.mean((a[..., :3] - b[..., :3].astype(float)) ** 2) for a, b in zip(ours, theirs, strict=True)
        ]
        return 10 * np.log10(255**2 / max(*errors, 1e-9))

    return run
