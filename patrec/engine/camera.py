"""Manim's camera, able to draw an image with Pillow 13."""

import numpy as np
from manim import Camera
from manim.mobject.types.image_mobject import AbstractImageMobject
from PIL import Image

from patrec.engine.frame import Pixels


class ImageCamera(Camera):
    """Manim 0.22 asks Pillow for a blank RGBA image made of floats, which Pillow 13 refuses."""

    def display_image_mobject(self, image_mobject: AbstractImageMobject, pixel_array: Pixels) -> None:
        image = Image.fromarray(image_mobject.get_pixel_array())
        corner, right, below, _ = self.points_to_subpixel_coords(image_mobject, image_mobject.points)
        onto = np.column_stack([(right - corner) / image.width, (below - corner) / image.height, corner])
        if np.linalg.det(onto[:, :2]):
            back = np.linalg.inv(np.vstack([onto, (0, 0, 1)]))[:2].ravel().tolist()
            size, how = (self.pixel_width, self.pixel_height), image_mobject.resampling_algorithm
            self.overlay_PIL_image(pixel_array, image.transform(size, Image.Transform.AFFINE, back, how))
