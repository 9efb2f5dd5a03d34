"""What the renderer hands to an encoder, and gets back."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
PixelBox = tuple[int, int, int, int]
"""Left, top, right and bottom, on multiples of 16 or at the picture's edge."""


class Frame(NamedTuple):
    pixels: Pixels  # RGBA; the renderer draws the next frame into the same array
    damage: list[PixelBox]  # all that differs from the frame before
    frames: int  # how long the picture lasts


class Packet(NamedTuple):
    data: bytes
    is_keyframe: bool
    frames: int  # how long it is shown
