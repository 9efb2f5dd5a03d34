"""Runs any Cairo scene once, and keeps as shapes the frames that Manim would have written."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory
from threading import RLock
from types import ModuleType
from typing import Any
from unittest.mock import patch
from weakref import WeakKeyDictionary

from manim import Manager, Mobject, MovingCamera, Scene, Wait, config, tempconfig
from manim._config.utils import ManimConfig
from manim.renderer.cairo_renderer import CairoRenderer
from manim.utils.exceptions import EndSceneEarlyException
from manim.utils.iterables import list_update
from manim.utils.sounds import get_full_sound_file_path

from patrec.engine.bitmaps import backdrop
from patrec.engine.mobjects import MobjectShapes
from patrec.engine.picture import Change
from patrec.engine.recording import Caption, Play, Recording, Section, Sound
from patrec.engine.shapes import Shape
from patrec.engine.shortcuts import shortcuts
from patrec.engine.spool import Spool
from patrec.look import Quality

_lock = RLock()  # Manim's config is global
_settings: WeakKeyDictionary[ModuleType, ManimConfig] = WeakKeyDictionary()


def is_scene(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Scene)


@contextmanager
def _own_config() -> Iterator[None]:
    """Changes to Manim's config end with the block, and Text leaves no files in the user's folder."""
    with _lock, TemporaryDirectory(prefix="patrec-") as media, tempconfig({}), shortcuts():
        config.media_dir = config.text_dir = media
        yield


@contextmanager
def own_settings(module: ModuleType) -> Iterator[None]:
    """What a file sets in Manim's config as it loads holds for its own scenes, and for no others."""
    with _own_config():
        yield
        _settings[module] = config.copy()
        _settings[module].tex_template = config.tex_template  # which Manim's copy forgets


def record(scene_class: Callable[..., Scene], quality: Quality, **arguments: object) -> Recording:
    """The quality overrides any size and rate that the scene's file has set."""
    with _own_config():
        folders = {"media_dir": config.media_dir, "text_dir": config.text_dir}
        config.update(_settings.get(sys.modules.get(scene_class.__module__, sys), {}))
        config.update(folders)
        config.pixel_width, config.pixel_height, config.frame_rate = (
            quality.width,
            quality.height,
            quality.fps,
        )
        config.log_to_file = False
        recorder = Recorder(quality.fps)
        # A scene's own __init__ need not pass a renderer on.
        with patch("manim.scene.scene.CairoRenderer", lambda **_: recorder):
            scene = scene_class(**arguments)
        scene.setup()
        with suppress(EndSceneEarlyException):
            scene.construct()
        scene.tear_down()
        recorder.scene_finished(scene)
    return recorder.recording


class Recorder(CairoRenderer):
    """Follows CairoRenderer's `play`, and inherits `get_frame` and the like for scenes that call them."""

    def __init__(self, fps: int) -> None:
        self.recording = Recording(fps, Spool(fps))
        self.num_plays, self.time, self.static_image = 0, 0.0, None
        self._static: list[Shape] = []
        self._background: tuple[object, list[Shape]] = (None, [])

    def init_scene(self, scene: Scene, *_: object) -> None:
        self.camera = scene.camera_class()
        self.skip_animations = scene.skip_animations
        self._static_shapes, self._moving_shapes = MobjectShapes(self.camera), MobjectShapes(self.camera)
        _Clerk(scene).recording = self.recording

    def note(self, value: object) -> None:
        self.recording.notes.append((self.recording.frames, value))

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        scene.compile_animation_data(*args, **kwargs)
        assert scene.animations
        start = self.recording.frames
        for animation in scene.animations:
            if isinstance(animation, Change):
                animation.direct = self._needs_no_members(scene)
        if self.skip_animations:
            self.time += scene.duration
        scene.begin_animations()
        self._static = [] if self.skip_animations else self._static_shapes(scene.static_mobjects)
        if scene.is_current_animation_frozen_frame():
            self.render(scene, 0, scene.moving_mobjects, int(scene.duration / (1 / self.camera.frame_rate)))
        else:
            scene.play_internal()
        if self.recording.frames > start:
            is_wait = all(isinstance(animation, Wait) for animation in scene.animations)
            self.recording.plays.append(Play(start, self.recording.frames, is_wait))
        self.num_plays += 1

    def _needs_no_members(self, scene: Scene) -> bool:
        """Whether nothing can measure a Picture during this play, or look at it from elsewhere."""
        self._moving_shapes.look()
        camera = self.camera
        may_move = isinstance(camera, MovingCamera) and len(scene.animations or ()) > 1
        watched = scene.updaters or any(mobject.get_family_updaters() for mobject in scene.mobjects)
        zoomed = getattr(camera, "image_mobjects_from_cameras", None)
        return self._moving_shapes.at_rest and not (may_move or watched or zoomed)

    def render(
        self, scene: Scene, time: float, moving_mobjects: Iterable[Mobject] | None = None, frames: int = 1
    ) -> None:
        if frames and not self.skip_animations:
            self._show(scene, moving_mobjects)
            self.recording.frames += frames
            self.time += frames * (1 / self.camera.frame_rate)

    def _show(self, scene: Scene, moving: Iterable[Mobject] | None) -> None:
        if self._background[0] is not (pixels := self.camera.background) and pixels is not None:
            self._background = (pixels, backdrop(pixels))
        self._moving_shapes.look()
        if moving and not self._moving_shapes.whole_frames:
            shapes = self._static + self._moving_shapes(moving)
        else:
            shapes = self._moving_shapes(list_update(scene.mobjects, scene.foreground_mobjects))
        self.recording.spool.show(self.recording.frames, self._background[1] + shapes)

    def scene_finished(self, scene: Scene) -> None:
        self._show(scene, None)
        self.recording.spool.flush()


class _Clerk(Manager[Scene]):
    """Takes down what a scene would hand to Manim's file writer, timed by the frames that are kept."""

    recording: Recording

    @property
    def _now(self) -> float:
        return self.recording.frames / self.recording.fps

    def next_section(
        self, name: str = "unnamed", section_type: str = "", skip_animations: bool = False
    ) -> None:
        self.skip_animations = skip_animations or self.scene.skip_animations
        if not self.skip_animations:
            self.recording.sections.append(Section(self.recording.frames, name))

    def add_subcaption(self, content: str, duration: float = 1, offset: float = 0) -> None:
        if not self.skip_animations:
            # To the microsecond, as in Manim, which drops the error of adding up frames.
            start, end = (max(0.0, round(float(self._now + offset + more), 6)) for more in (0, duration))
            self.recording.captions.append(Caption(start, end, content))

    def add_sound(self, sound_file: str, time_offset: float = 0, gain: float | None = None, **_: Any) -> None:
        if not self.skip_animations:
            path = get_full_sound_file_path(sound_file, self.scene.file_writer_settings.assets_dir)
            self.recording.sounds.append(Sound(self._now + time_offset, path.absolute(), gain or 0.0))
