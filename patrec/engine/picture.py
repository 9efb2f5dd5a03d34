"""Shapes as a Manim mobject and animation, so that any Manim renderer can play a lesson."""

from collections.abc import Callable, Sequence

from manim import Animation, Group, Mobject, config

from patrec.engine.members import as_mobject
from patrec.engine.mobjects import StandIn, appearance
from patrec.engine.shapes import Shape


class Picture(Group):
    """A whole picture as one mobject: a member for each shape, from back to front."""

    def __init__(self) -> None:
        super().__init__()
        self._members: dict[Shape, Mobject] = {}

    def hold(self, shapes: Sequence[Shape]) -> None:
        self._members = {shape: self._members.get(shape) or _member(shape) for shape in shapes}
        self.submobjects = list(self._members.values())
        for member in self.submobjects:
            member.z_index = self.z_index

    def release(self) -> None:
        """Empties it, and forgets the members that an animation has altered."""
        self.submobjects = []
        self._members = {
            shape: member
            for shape, member in self._members.items()
            if vars(member)["made_from"][1] == appearance(member)
        }


def _member(shape: Shape) -> Mobject:
    member = as_mobject(shape)
    return member.set(made_from=(shape, appearance(member)))


class Change(Animation):
    """Plays `shapes_at(frame)` for an exact number of frames, copying nothing."""

    direct = False  # set by a renderer that paints shapes, and so needs no members until the end

    def __init__(self, picture: Picture, shapes_at: Callable[[int], Sequence[Shape]], frames: int) -> None:
        # Manim starts a frame at each multiple of 1/fps below the run time. The half guards its rounding.
        super().__init__(picture, run_time=max(frames - 0.5, 1) / config.frame_rate)
        self.picture, self.shapes_at, self.frames = picture, shapes_at, frames
        self._frame, self._shapes = -1, list[Shape]()

    def begin(self) -> None:
        self.picture.release()  # Manim would go on drawing the members that it finds at the start

    def interpolate(self, alpha: float) -> None:
        frame = min(round(alpha * self.run_time * config.frame_rate), self.frames - 1)
        if frame != self._frame:
            self._frame, self._shapes = frame, list(self.shapes_at(frame))
        if self.direct:
            self.picture.submobjects = [StandIn(self._shapes, self.picture.z_index)]
        else:
            self.picture.hold(self._shapes)

    def finish(self) -> None:
        self.direct = False
        super().finish()
