"""Acts to pixels. Importing this module loads Manim."""

from collections.abc import Iterator, Sequence
from importlib import import_module

from patrec.catalog import ALGORITHMS
from patrec.engine.frame import Frame, Pixels
from patrec.engine.renderer import FastRenderer
from patrec.look import Look, Quality
from patrec.stage.brush import rgb
from patrec.stage.scene import Stage
from patrec.stage.typeset import DRAWING, typesetter
from patrec.story.cards import CardView
from patrec.story.timeline import Act, Beat, Timeline, View


def scene_class(act: Act) -> type[Stage]:
    name = ALGORITHMS[act.scene].scene if act.scene in ALGORITHMS else act.scene.title()
    found: type[Stage] = getattr(import_module(f"patrec.scenes.{act.scene}"), name)
    return found


def check(timeline: Timeline) -> None:
    """Refuses text that would be drawn wrongly, before any time is spent on drawing."""
    written, formulas = list(timeline.look.captions.values()), list[str]()
    for act in timeline.acts:
        written += [act.title, str(act.steps[-1].says)]
        for trace in act.traces[:1]:
            written += trace.data.class_names + trace.data.feature_names
        if isinstance(view := act.steps[-1].picture, CardView):
            written += view.written
            formulas += view.formulas
    typesetter(timeline.look.lang, timeline.look.font).check(written, formulas)


def frames(act: Act, beats: Sequence[Beat], look: Look, quality: Quality) -> Iterator[Frame]:
    renderer = FastRenderer(quality.width, quality.height, (*rgb(look.theme.background), 1.0))
    with DRAWING:
        scene = scene_class(act)(act, look, renderer=renderer)
    painted = renderer.frames(scene.shots(beats, quality.fps))

    def next_frame() -> Frame | None:
        with DRAWING:  # other threads get their turn while this frame is encoded
            return next(painted, None)

    return iter(next_frame, None)


def still(act: Act, view: View, look: Look, quality: Quality) -> Pixels:
    return next(frames(act, [Beat(view, view, 0, 0, 1)], look, quality)).pixels
