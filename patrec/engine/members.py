"""Shapes as mobjects, for any of Manim's cameras to draw and any of its animations to move."""

from functools import lru_cache

import cairo
import numpy as np
from manim import RESAMPLING_ALGORITHMS, ImageMobject, Mobject, VMobject, config
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP

from patrec.core.dataset import Floats
from patrec.engine.frame import Pixels
from patrec.engine.shapes import (
    HEIGHT,
    WIDTH,
    Bitmap,
    Curves,
    Gradient,
    Outline,
    Shape,
    Spray,
    opacity,
    placement,
    units_across,
)

_CLEAR = (0.0, 0.0, 0.0, 0.0)
_STROKE_UNITS = 100  # in one unit of Manim's frame
_JOINTS = {join: joint for joint, join in LINE_JOIN_MAP.items()}
_CAPS = {cap: style for style, cap in CAP_STYLE_MAP.items()}


class _Path(VMobject):
    ends = np.zeros((2, 3))  # of its gradient, in units of its own size, so that they follow it

    def size(self) -> Floats:
        return np.asarray(np.ptp(self.points, axis=0) + 1e-9)

    def get_gradient_start_and_end_points(self) -> tuple[Floats, Floats]:
        start, end = self.get_center() + self.ends * self.size()
        return start, end


def manim_length(length: float) -> float:
    return length * config.frame_width / units_across(config.pixel_width, config.pixel_height)


def as_mobject(shape: Shape) -> Mobject:
    form = shape.form
    zoom, origin = placement(config.pixel_width, config.pixel_height)
    if isinstance(form, Spray):
        coverage, left, top = form.coverage(zoom, origin)
        rgba = np.full((*coverage.shape, 4), shape.fill or _CLEAR, float)
        rgba[:, :, 3] *= coverage
        box = np.array([(left, top), (left + rgba.shape[1], top + rgba.shape[0])])
        return _image(np.rint(rgba * 255).astype(np.uint8), box)
    if isinstance(form, Bitmap):
        pixels = np.frombuffer(form.data, np.uint8).reshape(*form.size[::-1], 4) * (1, 1, 1, opacity(shape))
        box = np.rint((np.reshape(form.bounds, (2, 2)) * shape.scale + shape.at) * zoom + origin)
        return _image(pixels.astype(np.uint8), box)
    path = _Path(joint_type=_JOINTS[shape.join], cap_style=_CAPS[shape.cap])
    path.points = _in_manim_frame(_beziers(form) * shape.scale + shape.at)
    path.stroke_width = manim_length(shape.width) * _STROKE_UNITS
    for name, ink in (("fill_rgbas", shape.fill), ("stroke_rgbas", shape.stroke)):
        setattr(path, name, np.array(ink.colors if isinstance(ink, Gradient) else [ink or _CLEAR], float))
        if isinstance(ink, Gradient):
            ends = _in_manim_frame(np.array(ink[:2]) * shape.scale + shape.at)
            path.ends = (ends - path.get_center()) / path.size()
    return path


def _in_manim_frame(points: Floats) -> Floats:
    unit = manim_length(1)
    return np.column_stack([(points - (WIDTH / 2, HEIGHT / 2)) * (unit, -unit), np.zeros(len(points))])


def _image(pixels: Pixels, box: Floats) -> Mobject:
    zoom, origin = placement(config.pixel_width, config.pixel_height)
    image = ImageMobject(pixels)
    if tuple(box[1] - box[0]) == pixels.shape[1::-1]:
        image.set_resampling_algorithm(RESAMPLING_ALGORITHMS["nearest"])
    # Manim truncates the corners to whole pixels, so they sit just inside the ones that are meant.
    corners = np.array([(x, y) for y in box[:, 1] for x in box[:, 0]]) + 1e-3
    image.points = _in_manim_frame((corners - origin) / zoom)
    return image


@lru_cache(maxsize=512)
def _beziers(outline: Outline) -> Floats:
    """Manim's form of a path: four points for each cubic curve."""
    if isinstance(outline, Curves):
        return np.frombuffer(outline.points, np.float32).reshape(-1, 2).astype(float)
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
