"""The base of every scene: it turns an act's beats into frames, given a picture for each view."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from manim import Camera, ManimColor, Scene, config, tempconfig

from patrec.engine.camera import ImageCamera
from patrec.engine.picture import Change, Picture
from patrec.engine.renderer import Shot
from patrec.engine.shapes import Shape
from patrec.look import THEMES, Look
from patrec.stage.brush import Brush
from patrec.stage.figures import Figures
from patrec.stage.motion import Tween
from patrec.story.outline import Lecture, Part
from patrec.story.tell import tell
from patrec.story.timeline import TICKS, Act, Beat, View


class Stage(Scene):
    """Under the `manim` command a scene has no arguments, and plays `default_part` in this look."""

    lang = "en"
    theme = "dark"
    style = "lesson"

    def __init__(self, act: Act | None = None, look: Look | None = None, **kwargs: Any) -> None:
        super().__init__(camera_class=ImageCamera, **kwargs)
        self.look = look or Look(self.lang, THEMES[self.theme], self.style)
        self.act = act or tell(Lecture((self.default_part(),), self.look)).acts[0]
        self.brush = Brush(self.look)
        self.picture: Callable[[View | None], Figures] = lru_cache(2)(
            lambda view: self.draw(view) if view else {}
        )

    def default_part(self) -> Part:
        raise NotImplementedError

    def draw(self, view: Any) -> Figures:
        """The picture of a view. It must depend on nothing that was drawn before."""
        raise NotImplementedError

    def motion(self, beat: Beat, swap: int, move: int) -> Callable[[int], Sequence[Shape]]:
        return Tween(self.picture(beat.before), self.picture(beat.after), swap, move).shapes_at

    def shots(self, beats: Iterable[Beat], fps: float) -> Iterator[Shot]:
        for beat in beats:
            swap, move, hold = (round(ticks * fps / TICKS) for ticks in (beat.swap, beat.move, beat.hold))
            moving = max(swap + move, 1)  # a cut takes the first frame of its hold
            yield Shot(self.motion(beat, swap, move), moving, max(swap + move + hold - moving, 0))

    def construct(self) -> None:
        assert isinstance(self.camera, Camera), "These scenes need the Cairo renderer."
        self.camera.background_color = ManimColor(self.look.theme.background)
        picture, chapter = Picture(), None
        self.add(picture)
        # Manim's cache cannot see what a Change will draw, and would take one for another.
        with tempconfig({"disable_caching": True}):
            for step in self.act.steps:
                if step.chapter != chapter:
                    self.next_section(chapter := step.chapter)
                if step.says:
                    self.add_subcaption(str(step.says), step.ticks / TICKS)
                for shapes_at, moving, held in self.shots(step.beats, config.frame_rate):
                    self.play(Change(picture, shapes_at, moving))
                    if held:
                        self.wait((held + 0.5) / config.frame_rate, frozen_frame=True)
