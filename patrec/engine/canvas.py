"""Paints shapes as Manim's camera does, but only where they differ from the last frame's."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from math import ceil, floor

import cairo
import numpy as np
from PIL import Image

from patrec.engine.frame import PixelBox, Pixels
from patrec.engine.shapes import Bitmap, Gradient, Outline, Pen, Point, Rgba, Shape, Spray, opacity, placement

BLOCK = 16  # H.264's macroblock
_MERGE_SLACK = 128 * 128  # pixels that cost about as much to repaint as another box does to set up
_SMALL = 112 * 112
_MITER_LIMIT = 10  # Cairo's, in widths of the stroke

Mask = tuple[cairo.ImageSurface, int, int]
Nib = tuple[float, cairo.LineJoin, cairo.LineCap]


class Canvas:
    def __init__(self, width: int, height: int, background: Rgba) -> None:
        self.pixels: Pixels = np.empty((height, width, 4), np.uint8)
        self._size = (width, height)
        self._background = background
        self._zoom, self._origin = placement(width, height)
        surface = cairo.ImageSurface.create_for_data(self.pixels.data, cairo.FORMAT_ARGB32, width, height)
        self._pen = cairo.Context(surface)
        self._order: list[Shape] = []
        self._shown: dict[Shape, PixelBox] = {}
        self._pending: list[PixelBox] = [(0, 0, width, height)]

    def paint(self, shapes: Sequence[Shape]) -> list[PixelBox]:
        """Shows these shapes, from back to front, and returns the boxes that were repainted."""
        last = self._shown
        self._shown = shown = {shape: last.get(shape) or self._box(shape) for shape in shapes}
        changed = {shown.get(shape) or last[shape] for shape in shown.keys() ^ last.keys()}
        stayed = [shape for shape in self._order if shape in shown]
        self._order = list(shapes)
        if stayed != (staying := [shape for shape in shapes if shape in last]):
            swaps = (pair for pair in zip_longest(stayed, staying) if pair[0] is not pair[1])
            changed |= {shown[shape] for pair in swaps for shape in pair if shape}
        boxed = [(shape, shown[shape]) for shape in shapes]
        damage = self._pending or _merged([box for box in changed if box[0] < box[2] and box[1] < box[3]])
        self._pending = []
        pen = self._pen
        for left, top, right, bottom in damage:
            pen.reset_clip()
            pen.rectangle(left, top, right - left, bottom - top)
            pen.clip()
            self._dip(self._background)
            pen.paint()
            for shape, box in boxed:
                if box[0] < right and box[2] > left and box[1] < bottom and box[3] > top:
                    # A small thing that stands still is painted over and over, as others pass it.
                    inside = box[0] > 0 and box[1] > 0 and box[2] < self._size[0] and box[3] < self._size[1]
                    self._draw(shape, shape in last and inside and _area(box) <= _SMALL)
        return damage

    def _dip(self, ink: Rgba | Gradient) -> None:
        """Cairo stores BGRA, and the picture is RGBA."""
        if isinstance(ink, Gradient):
            pattern = cairo.LinearGradient(*ink.start, *ink.end)
            for index, (red, green, blue, alpha) in enumerate(ink.colors):
                pattern.add_color_stop_rgba(index / (len(ink.colors) - 1), blue, green, red, alpha)
            self._pen.set_source(pattern)
        else:
            self._pen.set_source_rgba(ink[2], ink[1], ink[0], ink[3])

    def _position(self, shape: Shape) -> Point:
        return shape.at[0] * self._zoom + self._origin[0], shape.at[1] * self._zoom + self._origin[1]

    def _box(self, shape: Shape) -> PixelBox:
        if isinstance(shape.form, Spray):
            mask, x, y = _spray_mask(shape.form, self._zoom, self._origin)
            edges: Sequence[float] = (x, y, x + mask.get_width(), y + mask.get_height())
        else:
            (at_x, at_y), scale = self._position(shape), shape.scale * self._zoom
            left, top, right, bottom = shape.form.bounds
            pad = _reach((shape.width * self._zoom, shape.join, shape.cap)) + 1
            edges = (
                *(at_x + left * scale - pad, at_y + top * scale - pad),
                *(at_x + right * scale + pad, at_y + bottom * scale + pad),
            )
        return (
            max(0, floor(edges[0] / BLOCK) * BLOCK),
            max(0, floor(edges[1] / BLOCK) * BLOCK),
            min(self._size[0], ceil(edges[2] / BLOCK) * BLOCK),
            min(self._size[1], ceil(edges[3] / BLOCK) * BLOCK),
        )

    def _draw(self, shape: Shape, stencilled: bool) -> None:
        pen, form, scale = self._pen, shape.form, shape.scale * self._zoom
        if isinstance(form, Spray):
            self._stencil(_spray_mask(form, self._zoom, self._origin), shape.fill)
        elif isinstance(form, Bitmap):
            self._paste(form, shape)
        elif stencilled or (form.intricate and not shape.stroke):
            at = self._position(shape)
            if shape.fill:
                self._stencil(_outline_mask(form, at, scale), shape.fill)
            if shape.stroke:
                nib = shape.width * self._zoom, shape.join, shape.cap
                self._stencil(_outline_mask(form, at, scale, nib), shape.stroke)
        else:
            pen.set_matrix(cairo.Matrix(scale, 0, 0, scale, *self._position(shape)))
            pen.append_path(form.path)
            if shape.fill:
                self._dip(shape.fill)
                pen.fill_preserve()
            if shape.stroke:
                self._dip(shape.stroke)
                _stroke(pen, (shape.width * self._zoom, shape.join, shape.cap))
            pen.identity_matrix()
            pen.new_path()

    def _paste(self, bitmap: Bitmap, shape: Shape) -> None:
        at, scale = self._position(shape) * 2, shape.scale * self._zoom
        left, top, right, bottom = (round(edge * scale + at[i]) for i, edge in enumerate(bitmap.bounds))
        if left < right and top < bottom:
            self._pen.set_source_surface(_bitmap_surface(bitmap, right - left, bottom - top), left, top)
            self._pen.paint_with_alpha(opacity(shape))

    def _stencil(self, mask: Mask, ink: Rgba | Gradient | None) -> None:
        assert ink
        self._dip(ink)
        self._pen.mask_surface(*mask)


def _stroke(pen: Pen, nib: Nib) -> None:
    pen.identity_matrix()
    pen.set_line_width(nib[0])
    pen.set_line_join(nib[1])
    pen.set_line_cap(nib[2])
    pen.stroke()


def _reach(nib: Nib) -> float:
    """How far a stroke can lie from its path."""
    width, join, cap = nib
    return (
        width
        / 2
        * (_MITER_LIMIT if join == cairo.LineJoin.MITER else 2 if cap == cairo.LineCap.SQUARE else 1)
    )


@lru_cache(maxsize=1024)
def _outline_mask(outline: Outline, at: Point, scale: float, nib: Nib | None = None) -> Mask:
    """Of its fill, or of its stroke with this nib."""
    left, top, right, bottom = (edge * scale + at[axis % 2] for axis, edge in enumerate(outline.bounds))
    pad = _reach(nib) if nib else 0
    x, y = floor(left - pad), floor(top - pad)
    surface = cairo.ImageSurface(cairo.FORMAT_A8, ceil(right + pad) - x + 1, ceil(bottom + pad) - y + 1)
    pen = cairo.Context(surface)
    pen.set_matrix(cairo.Matrix(scale, 0, 0, scale, at[0] - x, at[1] - y))
    pen.append_path(outline.path)
    _stroke(pen, nib) if nib else pen.fill()
    return surface, x, y


@lru_cache(maxsize=64)
def _spray_mask(spray: Spray, zoom: float, origin: Point) -> Mask:
    coverage, x, y = spray.coverage(zoom, origin)
    height, width = coverage.shape
    surface = cairo.ImageSurface(cairo.FORMAT_A8, width, height)
    np.asarray(surface.get_data()).reshape(height, -1)[:, :width] = coverage * 255 + 0.5
    surface.mark_dirty()
    return surface, x, y


@lru_cache(maxsize=16)
def _bitmap_surface(bitmap: Bitmap, width: int, height: int) -> cairo.ImageSurface:
    image = Image.frombytes("RGBA", bitmap.size, bitmap.data).convert("RGBa").resize((width, height))
    data = memoryview(bytearray(image.tobytes()))
    return cairo.ImageSurface.create_for_data(data, cairo.FORMAT_ARGB32, width, height)


def _area(box: PixelBox) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


def _merged(boxes: list[PixelBox]) -> list[PixelBox]:
    """Fewer boxes that cover these. They may overlap, since each is repainted from the background up."""
    merged: list[PixelBox] = []
    for box in sorted(boxes, key=lambda box: (-_area(box), box)):
        for index, other in enumerate(merged):
            both = (
                min(box[0], other[0]),
                min(box[1], other[1]),
                max(box[2], other[2]),
                max(box[3], other[3]),
            )
            if _area(both) <= _area(box) + _area(other) + _MERGE_SLACK:
                merged[index] = both
                break
        else:
            merged.append(box)
    return merged if len(merged) == len(boxes) else _merged(merged)
