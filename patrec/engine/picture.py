"""Shapes as a Manim mobject and animation, so that any Manim renderer can play a lesson."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import cairo
import numpy as np
from manim import (
    RESAMPLING_ALGORITHMS,
    Animation,
    CapStyleType,
    Group,
    ImageMobject,
    LineJointType,
    Mobject,
    VMobject,
    config,
)

from patrec.core.dataset import Floats
from patrec.engine.shapes import HEIGHT, WIDTH, Outline, Shape, Spray, placement

_CLEAR = (0.0, 0.0, 0.0, 0.0)
_STROKE_UNITS = 100  # in one unit of Manim's frame


class Picture(Group):
    """A whole picture as one mobject: a member for each shape, from back to front."""

    def __init__(self) -> None:
        super().__init__()
        self._members: dict[Shape, Mobject] = {}

    def hold(self, shapes: Sequence[Shape]) -> None:
        self._members = {shape: self._members.get(shape) or _mobject(shape) for shape in shapes}
        self.submobjects = list(self._members.values())


class Change(Animation):
    """Plays `shapes_at(frame)` for an exact number of frames, copying nothing."""

    def __init__(self, picture: Picture, shapes_at: Callable[[int], Sequence[Shape]], frames: int) -> None:
        # Manim starts a frame at each multiple of 1/fps below the run time. The half guards its rounding.
        super().__init__(picture, run_time=max(frames - 0.5, 1) / config.frame_rate)
        self.picture, self.shapes_at, self.frames = picture, shapes_at, frames

    def begin(self) -> None:
        # Manim would go on drawing the members that it finds at the start.
        self.picture.submobjects = []

    def interpolate(self, alpha: float) -> None:
        frame = round(alpha * self.run_time * config.frame_rate)
        self.picture.hold(self.shapes_at(min(frame, self.frames - 1)))


def _in_manim_frame(points: Floats) -> Floats:
    unit = config.frame_width / WIDTH
    return np.column_stack([(points - (WIDTH / 2, HEIGHT / 2)) * (unit, -unit), np.zeros(len(points))])


def _mobject(shape: Shape) -> Mobject:
    if isinstance(shape.form, Spray):
        return _image(shape.form, shape)
    mobject = VMobject(joint_type=LineJointType.ROUND, cap_style=CapStyleType.ROUND)
    mobject.points = _in_manim_frame(_beziers(shape.form) * shape.scale + shape.at)
    mobject.fill_rgbas = np.array([shape.fill or _CLEAR])
    mobject.stroke_rgbas = np.array([shape.stroke or _CLEAR])
    mobject.stroke_width = shape.width * _STROKE_UNITS * config.frame_width / WIDTH
    return mobject


def _image(spray: Spray, shape: Shape) -> Mobject:
    zoom, origin = placement(config.pixel_width, config.pixel_height)
    coverage, left, top = spray.coverage(zoom, origin)
    height, width = coverage.shape
    rgba = np.full((height, width, 4), shape.fill or _CLEAR)
    rgba[:, :, 3] *= coverage
    image = ImageMobject(np.rint(rgba * 255).astype(np.uint8))
    image.set_resampling_algorithm(RESAMPLING_ALGORITHMS["nearest"])
    # Manim truncates the corners to whole pixels, so they sit just inside the ones that are meant.
    corners = np.array([(0, 0), (width, 0), (0, height), (width, height)]) + np.array([left, top]) + 1e-3
    image.points = _in_manim_frame((corners - origin) / zoom)
    return image


@lru_cache(maxsize=512)
def _beziers(outline: Outline) -> Floats:
    """Manim's form of a path: four points for each cubic curve."""
    points: list[complex] = []
    start = here = 0j
    for command, values in outline.path:
        given = [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=True)]
        if command == cairo.PathDataType.MOVE_TO:
            start = here = given[0]
            continue
        end = given[-1] if given else start
        points += [here, *given] if len(given) == 3 else [here + (end - here) * k / 3 for k in range(4)]
        here = end
    return np.array(points, np.complex128).view(np.float64).reshape(-1, 2)
