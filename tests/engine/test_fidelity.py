"""Every recorded frame, painted, against the frame from Manim's own renderer."""

import manim as m
import numpy as np
import pytest
from PIL import Image

from patrec.engine import picture as pictures
from patrec.engine.mobjects import MobjectShapes
from patrec.engine.picture import Change, Picture
from patrec.engine.shapes import Bitmap, Outline, Shape, Spray, polylines

RAMP = np.dstack([*np.meshgrid(np.arange(0, 256, 8), np.arange(0, 256, 16)), np.full((16, 32), 200)]).astype(
    "u1"
)
TRIANGLE = polylines([[(0, 0), (300, 0), (0, 300)]], closed=True)
WORD = Outline(lambda pen: (pen.arc(0, 0, 90, 0, 5), pen.close_path()), intricate=True)
CROWD = Spray(np.random.default_rng(0).uniform(600, 900, (300, 2)), TRIANGLE, 0.05, 0.5)


def paths(self):
    ring = m.Annulus(0.5, 1.2, color=m.BLUE).shift(3 * m.LEFT)
    word = m.Text("Bog 8").shift(2 * m.UP)
    self.play(m.Create(ring), m.Write(word), m.GrowArrow(m.Arrow(m.DOWN, 3 * m.RIGHT)))
    self.play(m.Transform(ring, m.Star(fill_opacity=0.5)), word.animate.set_color(m.RED))
    self.wait(0.5)
    self.play(m.FadeOut(word, shift=m.UP), m.Rotate(ring))


def gradients(self):
    box = (
        m.Square(3, fill_opacity=1, stroke_width=30)
        .set_fill([m.RED, m.BLUE, m.GREEN])
        .set_stroke([m.YELLOW, m.PINK])
    )
    disc = m.Circle(1.5, fill_opacity=1).set_sheen(0.8, m.DR).shift(4 * m.LEFT)
    self.add(disc.set_stroke(m.WHITE, 50, background=True))
    self.play(box.animate.shift(3 * m.RIGHT).set_sheen_direction(m.UP))


def corners(self):
    for row, (joint, cap) in enumerate(zip(m.LineJointType, m.CapStyleType, strict=True)):
        line = m.VMobject(joint_type=joint, cap_style=cap, stroke_width=60)
        self.add(
            line.set_points_as_corners([(-3, 0, 0), (0, 0.4, 0), (-3, 0.9, 0)]).shift((2 * row - 3.5) * m.UP)
        )
    self.play(m.Group(*self.mobjects).animate.shift(3 * m.RIGHT))


def order(self):
    red, blue = (m.Square(3, color=color, fill_opacity=0.7) for color in (m.RED, m.BLUE))
    self.add(red, blue, blue.copy(), m.Line().set_points(np.full((4, 3), np.nan)))
    self.wait(0.2)
    self.bring_to_front(red)
    self.wait(0.2)
    blue.set_z_index(1)
    self.camera.background_color = m.DARK_BROWN
    self.wait(0.2)


def updaters(self):
    dot = m.Dot(radius=0.5).add_updater(lambda dot, dt: dot.shift(3 * dt * m.RIGHT))
    self.add(dot, m.always_redraw(lambda: m.Line(m.UP, dot.get_center())))
    self.wait(5, stop_condition=lambda: dot.get_x() > 2)
    self.next_section(skip_animations=True)
    self.play(m.FadeIn(m.Square()))
    self.next_section()
    self.wait(0.7)


def images(self):
    image = m.ImageMobject(RAMP).scale_to_fit_height(3)
    self.add(m.Square(4, fill_opacity=1), image, m.Circle(fill_opacity=1))
    self.play(image.animate.rotate(0.5).shift(6 * m.RIGHT))
    self.play(m.FadeOut(image))


def clouds(self):
    Image.fromarray(RAMP).save("ramp.png")
    self.add(m.Square(3, fill_opacity=1).color_using_background_image("ramp.png"))
    self.play(m.PointCloudDot(radius=1, stroke_width=3).animate.shift(2 * m.RIGHT))


def background_image(self):
    Image.fromarray(RAMP).resize((480, 270)).save("ramp.png")
    self.camera.background_image = "ramp.png"
    self.camera.init_background()
    self.play(m.Create(m.Circle()))


def moving_camera(self):
    self.add(m.Square(stroke_width=20), m.ImageMobject(RAMP).scale(8))
    self.play(self.camera.frame.animate.scale(0.4).shift(m.RIGHT))
    self.play(self.camera.frame.animate.stretch(3, 0))


def solids(self):
    self.set_camera_orientation(phi=1.1, theta=0.5)
    self.add(m.Sphere(radius=2, resolution=6), m.Cube().shift(3 * m.UP), m.ImageMobject(RAMP).scale(30))
    self.add_fixed_in_frame_mobjects(m.Square().to_corner(m.UL))
    self.add_fixed_orientation_mobjects(m.Triangle().shift(3 * m.DOWN))
    self.move_camera(theta=2, zoom=1.3, frame_center=m.RIGHT)
    self.play(self.camera.light_source.animate.move_to((9, 9, 2)), m.Rotate(self.mobjects[0]))


def zoomed(self):
    self.add(dot := m.Dot(color=m.RED))
    self.activate_zooming(animate=False)
    self.play(dot.animate.shift(0.2 * m.RIGHT))


class Negative(m.Camera):
    def capture_mobjects(self, mobjects, **kwargs):
        super().capture_mobjects(mobjects, **kwargs)
        self.pixel_array[:100, :, :3] ^= 255


def own_camera(self):
    self.play(m.GrowFromCenter(m.Circle(3, fill_opacity=1)))


def lesson(self):
    def shapes_at(frame):
        return [*still, Shape(TRIANGLE, (1, 0, 0, 0.8), (1, 1, 1, 1), 12, at=(300 + 100 * frame, 400))]

    still = [Shape(WORD, (1, 1, 0, 1), at=(1300, 300)), Shape(CROWD, (0, 1, 1, 1))]
    self.add(picture := Picture(), m.Circle(fill_opacity=0.5))
    self.play(Change(picture, shapes_at, 4))
    self.wait(0.4, frozen_frame=True)
    self.play(picture.animate.scale(0.5))
    self.play(Change(picture, shapes_at, 2))
    if isinstance(self, m.MovingCameraScene):
        self.play(Change(picture, shapes_at, 5), self.camera.frame.animate.scale(0.7))
        self.play(Change(picture, shapes_at, 2))
    self.add(m.always_redraw(lambda: m.Dot(picture.get_right(), 0.4)))
    self.play(Change(picture, shapes_at, 3))
    self.play(m.FadeOut(picture))


@pytest.mark.parametrize(
    ("construct", "given"),
    [
        *(
            (each, {})
            for each in (paths, gradients, corners, order, updaters, images, clouds, background_image)
        ),
        (moving_camera, {"base": m.MovingCameraScene}),
        (solids, {"base": m.ThreeDScene}),
        (zoomed, {"base": m.ZoomedScene}),
        (own_camera, {"camera_class": Negative}),
        (lesson, {}),
        (lesson, {"base": m.MovingCameraScene}),
    ],
)
def test_each_frame_is_manims(construct, given, recorded, painted, manims, worst_psnr):
    assert worst_psnr(painted(recorded(construct, **given)), manims(construct, **given)) > 50


@pytest.mark.parametrize("construct", [gradients, corners, images])
def test_a_picture_holds_any_shape(construct, recorded, manims, worst_psnr):
    take = recorded(construct).take(0, 5)

    def replay(self):
        self.play(Change(Picture(), take.shapes_at, 5))

    assert worst_psnr(manims(replay), manims(construct)[:5]) > 50


def test_a_change_is_recorded_without_members_until_it_ends(recorded, monkeypatch):
    made, make = [], pictures.as_mobject
    monkeypatch.setattr(pictures, "as_mobject", lambda shape: made.append(shape.at) or make(shape))

    def construct(self):
        self.play(Change(Picture(), lambda frame: [Shape(WORD, (1, 1, 1, 1), at=(frame, 0))], 5))
        self.wait()

    assert recorded(construct).take(0, 10).moving == 5
    assert made == [(4, 0)]


def test_a_bitmap_is_painted_at_any_size(recorded, painted, worst_psnr):
    recording = recorded(images)
    halved = [np.asarray(Image.fromarray(frame).reduce(2)) for frame in painted(recording, 960, 540)]
    assert worst_psnr(halved, painted(recording)) > 33


def test_only_a_leaf_that_changed_gets_new_shapes():
    dot, square, image = m.Dot(), m.Square(), m.ImageMobject(RAMP)
    shapes_of = MobjectShapes(m.Camera())
    before = shapes_of([dot, square, image])
    square.points[0, 0] += 1
    after = shapes_of([dot, square, image])
    assert [old is new for old, new in zip(before, after, strict=True)] == [True, False, True]
    assert isinstance(after[2].form, Bitmap)
    assert after[2].form.size == (32, 16)


def test_an_image_lands_where_it_lies():
    camera = type("Mine", (m.MovingCamera,), {})(pixel_width=160, pixel_height=90, frame_width=16)
    image = m.ImageMobject(np.array([[(255, 0, 0), (0, 0, 255)]], np.uint8)).scale_to_fit_width(4)
    image.set_resampling_algorithm(m.RESAMPLING_ALGORITHMS["nearest"])
    camera.capture_mobjects([image.shift((0.001, -0.001, 0))])
    expected = np.zeros((90, 160, 3))
    expected[35:55, 60:80, 0] = expected[35:55, 80:100, 2] = 255
    assert (camera.pixel_array[..., :3] == expected).all()
