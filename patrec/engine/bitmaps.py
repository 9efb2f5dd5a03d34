"""What the painter cannot draw, drawn by Manim's own camera."""

from collections.abc import Sequence

import numpy as np
from manim import Camera, Mobject, MovingCamera, MultiCamera, PMobject, ThreeDCamera
from manim.typing import PixelArray
from PIL import Image

from patrec.engine.camera import ImageCamera
from patrec.engine.shapes import HEIGHT, WIDTH, Bitmap, Shape, placement, polylines

_FAMILIAR = (Camera, ImageCamera, MovingCamera, MultiCamera, ThreeDCamera)
_EVERYWHERE = polylines([[(0, -9 * HEIGHT), (WIDTH, -9 * HEIGHT), (WIDTH, 9 * HEIGHT), (0, 9 * HEIGHT)]])


def draws_its_own_way(camera: Camera) -> bool:
    return any(
        not name.startswith("_") and any(hasattr(known, name) for known in _FAMILIAR)
        for kind in type(camera).__mro__
        if kind not in _FAMILIAR
        for name in vars(kind)
    )


def backdrop(pixels: PixelArray) -> list[Shape]:
    """A camera's whole picture or background. Like a video, it ignores their alpha."""
    packed = np.ascontiguousarray(pixels).view(np.uint32)
    if (packed == packed[0, 0]).all():
        red, green, blue = (pixels[0, 0, :3] / 255).tolist()
        return [Shape(_EVERYWHERE, (red, green, blue, 1.0))]
    return _cropped(Image.fromarray(pixels).convert("RGB").convert("RGBA"))


def drawn(camera: Camera, leaves: Sequence[Mobject]) -> list[Shape]:
    """Leaves of one kind, as a bitmap."""
    pixels = np.zeros(camera.pixel_array.shape, camera.pixel_array.dtype)
    kind = camera.type_or_raise(leaves[0])
    camera.display_funcs[kind](list(leaves), pixels)
    if kind is PMobject:  # its points replace pixels, however faint they are
        pixels[pixels.view(np.uint32)[:, :, 0] > 0, 3] = 255
    return _cropped(Image.fromarray(pixels))


def _cropped(image: Image.Image) -> list[Shape]:
    if not (box := image.getbbox()):
        return []
    zoom, origin = placement(*image.size)
    left, top, right, bottom = ((edge - origin[axis % 2]) / zoom for axis, edge in enumerate(box))
    image = image.crop(box)
    return [Shape(Bitmap(image.tobytes(), image.size, (left, top, right, bottom)))]
