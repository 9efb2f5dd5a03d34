"""Mobjects as the shapes that Manim's camera would draw for them."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from manim import Camera, Mobject, MultiCamera, PMobject, ThreeDCamera, VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP
from manim.mobject.types.image_mobject import AbstractImageMobject

from patrec.core.dataset import Floats
from patrec.engine.bitmaps import backdrop, drawn, draws_its_own_way
from patrec.engine.members import manim_length
from patrec.engine.shapes import HEIGHT, WIDTH, Curves, Gradient, Rgba, Shape, placement

type _Colors = list[list[float]]


class StandIn(Mobject):
    """Keeps the place of ready shapes among mobjects. Only `MobjectShapes` can show it."""

    def __init__(self, shapes: list[Shape], z_index: float) -> None:
        super().__init__(z_index=z_index)
        self.shapes, self.points = shapes, np.zeros((1, 3))


def appearance(leaf: Mobject) -> tuple[object, ...]:
    """All that a camera reads from a leaf. Manim alters arrays in place, so they are copied."""
    if isinstance(leaf, VMobject):
        return (
            leaf.points.tobytes(),
            leaf.get_fill_rgbas().tobytes(),
            leaf.get_stroke_rgbas().tobytes(),
            leaf.stroke_width,
            leaf.background_stroke_width
            and (leaf.background_stroke_width, leaf.get_stroke_rgbas(True).tobytes()),
            np.asarray(leaf.sheen_direction).tobytes(),
            leaf.joint_type,
            leaf.cap_style,
            leaf.shade_in_3d,
            leaf.background_image,
        )
    if isinstance(leaf, AbstractImageMobject):
        pixels = leaf.get_pixel_array()
        return leaf.points.tobytes(), pixels.tobytes(), pixels.shape, leaf.resampling_algorithm
    if isinstance(leaf, PMobject):
        return leaf.points.tobytes(), leaf.rgbas.tobytes(), leaf.stroke_width
    return ()


class _Seen(NamedTuple):
    state: object
    view: object
    shapes: list[Shape]
    colors: Sequence[_Colors] = ()  # of the background stroke, the fill and the stroke, once shaded


_UNSEEN = _Seen(None, None, [])


class MobjectShapes:
    """Gives shapes from back to front, and the very same ones for a leaf that is as in the last call."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._own_way = draws_its_own_way(camera)
        self._solid = camera if isinstance(camera, ThreeDCamera) else None
        self._seen: dict[Mobject | None, _Seen] = {}
        self._view: object = None

    def __call__(self, mobjects: Iterable[Mobject]) -> list[Shape]:
        camera, mobjects, last = self.camera, list(mobjects), self._seen
        self.look()
        if self.whole_frames:
            camera.reset().capture_mobjects(mobjects)
            old, pixels = last.get(None, _UNSEEN), camera.pixel_array.tobytes()
            self._seen = {
                None: old if old.state == pixels else _Seen(pixels, None, backdrop(camera.pixel_array))
            }
            return list(self._seen[None].shapes)
        if isinstance(camera, MultiCamera):
            _fill_displays(camera, mobjects)
        self._seen = seen = {}
        state_of = self._state_in_space if self._solid else appearance
        for kind, leaves in groupby(camera.get_mobjects_to_display(mobjects), _kind):
            if kind is VMobject:
                for leaf in leaves:
                    old, state = last.get(leaf, _UNSEEN), state_of(leaf)
                    if old.state != state or old.view is not self._view:
                        old = self._ready(leaf, state) or self._traced(leaf, state, old)
                    seen[leaf] = old
            elif isinstance(kind, StandIn):
                seen[kind] = _Seen(None, None, kind.shapes)
            else:
                first, *_ = batch = list(leaves)
                old, state = last.get(first, _UNSEEN), sum(map(state_of, batch), ())
                if old.state != state or old.view is not self._view:
                    old = self._ready(first, state) or _Seen(state, self._view, drawn(camera, batch))
                seen[first] = old
        return [shape for each in seen.values() for shape in each.shapes]

    def look(self) -> None:
        """Reads where the camera is. It is `at_rest` if it shows a Picture just as its shapes are."""
        camera = self.camera
        zoom, (left, top) = placement(camera.pixel_width, camera.pixel_height)
        matrix = camera.get_cairo_context(camera.pixel_array).get_matrix()
        unit, down = matrix.xx / zoom, matrix.yy / zoom
        x, y = (matrix.x0 - left) / zoom, (matrix.y0 - top) / zoom
        self._onto, self._offset = np.array([(unit, 0), (0, down), (0, 0)]), np.array([x, y])
        self._stroke_unit = unit * camera.cairo_line_width_multiple
        self.whole_frames = self._own_way or abs(unit + down) > unit / 100  # a stretched frame stretches pens
        self.at_rest = abs(manim_length(unit) - 1) + abs(x - WIDTH / 2) + abs(y - HEIGHT / 2) < 1e-6
        self.at_rest &= not (self.whole_frames or self._solid)
        view = [unit, down, x, y, self._stroke_unit, *camera.frame_center]
        if self._solid:
            self._solid.reset_rotation_matrix()
            view += [tracker.get_value() for tracker in self._solid.get_value_trackers()]
        if view != self._view:
            self._view = view

    def _state_in_space(self, leaf: Mobject) -> tuple[object, ...]:
        camera = self._solid
        assert camera
        center = camera.fixed_orientation_mobjects.get(leaf)
        light = camera.should_apply_shading and camera.light_source.points.tobytes()
        return *appearance(leaf), light, leaf in camera.fixed_in_frame_mobjects, center and tuple(center())

    def _ready(self, leaf: Mobject, state: object) -> _Seen | None:
        """The shape that a Picture made this leaf from, if nothing has altered it since."""
        shape, made = vars(leaf).get("made_from", (None, None))
        return _Seen(state, self._view, [shape]) if self.at_rest and made == state else None

    def _on_stage(self, leaf: Mobject, points: Any) -> Floats:
        placed: Floats = self.camera.transform_points_pre_display(leaf, points).dot(self._onto) + self._offset
        return placed

    def _traced(self, leaf: Any, state: object, old: _Seen) -> _Seen:
        camera, widths = self.camera, (leaf.get_stroke_width(True), leaf.get_stroke_width())
        colors = (old.state == state and old.colors) or (
            camera.get_stroke_rgbas(leaf, background=True).tolist() if widths[0] else [],
            camera.get_fill_rgbas(leaf).tolist(),
            camera.get_stroke_rgbas(leaf).tolist() if widths[1] else [],
        )
        points = self._on_stage(leaf, leaf.points)
        shapes = []
        if len(points) >= 4:
            # At this precision, a path that is interpolated with itself stays the same.
            data = points[: len(points) // 4 * 4].astype(np.float32).tobytes()
            form = old.shapes[0].form if old.shapes else None
            form = form if isinstance(form, Curves) and form.points == data else Curves(data)
            behind, fill, stroke = self._inks(leaf, colors)
            join, cap = LINE_JOIN_MAP[leaf.joint_type], CAP_STYLE_MAP[leaf.cap_style]
            for inside, edge, width in ((None, behind, widths[0]), (fill, stroke, widths[1])):
                if inside or edge:
                    width = float(width * self._stroke_unit) if edge else 0.0
                    shapes.append(Shape(form, inside, edge, width, join=join, cap=cap))
        return _Seen(state, self._view, shapes, colors)

    def _inks(self, leaf: VMobject, colors: Sequence[Any]) -> Iterable[Rgba | Gradient | None]:
        ends: list[Any] = []
        for rgbas in colors:
            if not rgbas or (rgbas[0][3] <= 0 and all(rgba[3] <= 0 for rgba in rgbas)):
                yield None
            elif rgbas.count(rgbas[0]) == len(rgbas):
                yield tuple(rgbas[0])
            else:
                ends = (
                    ends or self._on_stage(leaf, np.array(leaf.get_gradient_start_and_end_points())).tolist()
                )
                yield Gradient(tuple(ends[0]), tuple(ends[-1]), tuple(map(tuple, rgbas)))


def _kind(leaf: Mobject) -> object:
    """Neighbours of one kind are taken together, and an image is a kind of its own."""
    if isinstance(leaf, VMobject):
        return "coloured by an image" if leaf.background_image else VMobject
    return PMobject if isinstance(leaf, PMobject) else leaf


def _fill_displays(camera: MultiCamera, mobjects: list[Mobject]) -> None:
    """What MultiCamera does before it draws a frame."""
    camera.update_sub_cameras()
    for display in camera.image_mobjects_from_cameras:
        hidden = () if camera.allow_cameras_to_capture_their_own_display else display.get_family()
        display.camera.capture_mobjects([mobject for mobject in mobjects if mobject not in hidden])
