"""What the renderer hands to an encoder."""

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
