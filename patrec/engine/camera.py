"""Manim's camera, able to draw an image with Pillow 13. Importing this mends every camera class."""

import numpy as np
from manim import Camera
from manim.mobject.types.image_mobject import AbstractImageMobject
from PIL import Image

from patrec.engine.frame import Pixels


class ImageCamera(Camera):
    """Manim 0.22 asks Pillow for a blank RGBA image made of floats, which Pillow 13 refuses."""

    def display_image_mobject(self, image_mobject: AbstractImageMobject, pixel_array: Pixels) -> None:
        image = Image.fromarray(np.asarray(image_mobject.get_pixel_array(), np.uint8))
        corners = self.points_to_subpixel_coords(image_mobject, image_mobject.points)
        box = np.clip([corners.min(axis=0), corners.max(axis=0)], 0, pixel_array.shape[1::-1]).astype(int)
        if not (patch := pixel_array[box[0, 1] : box[1, 1], box[0, 0] : box[1, 0]]).size:
            return
        sources = [(x, y) for y in (0, image.height) for x in (0, image.width)]
        equations = [
            row
            for (x, y), (u, v) in zip(corners - box[0], sources, strict=True)
            for row in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])
        ]
        try:
            back = np.linalg.solve(equations, np.ravel(sources)).tolist()
        except np.linalg.LinAlgError:  # seen edge on
            return
        how = image_mobject.resampling_algorithm
        warped = image.transform(patch.shape[1::-1], Image.Transform.PERSPECTIVE, back, how)
        patch[:] = np.asarray(Image.alpha_composite(Image.fromarray(patch), warped))


# Scenes choose their own camera classes, and ZoomedScene makes a second camera.
Camera.display_image_mobject = ImageCamera.display_image_mobject  # type: ignore[method-assign, assignment]
