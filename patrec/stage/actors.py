"""Manim's own mobjects and animations among the figures of a picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, cast

from manim import (
    Animation,
    AnimationGroup,
    Camera,
    FadeIn,
    FadeOut,
    Group,
    Mobject,
    Transform,
    VMobject,
    config,
    linear,
    smooth,
)
from manim.utils.rate_functions import smootherstep

from patrec.engine.mobjects import MobjectShapes, appearance
from patrec.engine.shapes import Shape
from patrec.stage.figures import CENTERS, Figure, Figures, Motion

type Drawing = Mapping[str, Figure | Mobject | Animation]
"""A picture as a scene gives it. An animation stands for its mobject, and is how that enters."""


@dataclass(frozen=True, kw_only=True)
class Actor(Figure):
    """A mobject that nothing alters any more. Two that look the same are equal."""

    mobject: Mobject = field(compare=False)
    looks: object
    entrance: Animation | None = field(default=None, compare=False)

    def shapes(self) -> list[Shape]:
        return _painter(config.pixel_width, config.pixel_height, config.frame_width)([self.mobject])

    def arriving(self) -> Motion:
        return self._played(self.entrance.copy() if self.entrance else FadeIn(self.mobject.copy()))

    def leaving(self) -> Motion:
        return self._played(FadeOut(self.mobject.copy(), rate_func=lambda t: t * t))

    def towards(self, end: Figure) -> Motion | None:
        if not isinstance(end, Actor) or _pictures(self.mobject) != _pictures(end.mobject):
            return None
        return end._played(Transform(self.mobject.copy(), end.mobject))

    def _played(self, animation: Animation) -> Motion:
        """Manim's usual easing gives way to the figures', so that all keep step."""
        ease = smootherstep if animation.rate_func is smooth else linear
        animation.rate_func = linear if animation.rate_func is smooth else animation.rate_func
        animation._setup_scene(None)  # type: ignore[arg-type]
        animation.begin()

        def at(t: float) -> Figure:
            animation.interpolate(ease(t))
            return replace(self, mobject=cast(Mobject, animation.mobject))

        return at


def actor(given: Mobject | Animation, **style: Any) -> Actor:
    entrance = given if isinstance(given, Animation) else None
    if isinstance(given, AnimationGroup):  # Manim leaves out of its group whatever is only now introduced
        vars(given).update(dict.fromkeys(("mobject", "group"), Group(*_animated(given))))
    mobject = cast(Mobject, entrance.mobject if entrance else given).copy()
    looks = tuple((leaf.z_index, appearance(leaf)) for leaf in mobject.family_members_with_points())
    style.setdefault("layer", CENTERS + 5 + mobject.z_index)
    return Actor(mobject=mobject, looks=looks, entrance=entrance, **style)


def _animated(animation: Animation) -> list[Mobject]:
    if isinstance(animation, AnimationGroup):
        return [mobject for each in animation.animations for mobject in _animated(each)]
    return [cast(Mobject, animation.mobject)]


def figures_of(drawing: Drawing) -> Figures:
    if strays := [key for key, each in drawing.items() if not isinstance(each, Figure | Mobject | Animation)]:
        raise TypeError(
            f"'{strays[0]}' is a {type(drawing[strays[0]]).__name__}, and no mobject or animation. "
            "Give each mobject where it should be: what has one key in two pictures moves."
        )
    return {str(key): each if isinstance(each, Figure) else actor(each) for key, each in drawing.items()}


def _pictures(mobject: Mobject) -> list[object]:
    """Manim transforms any paths into any others, but an image only into one of its size."""
    others = (leaf for leaf in mobject.family_members_with_points() if not isinstance(leaf, VMobject))
    return [getattr(leaf, "pixel_array", leaf.points).shape for leaf in others]


@cache
def _painter(width: int, height: int, _frame_width: float) -> MobjectShapes:
    return MobjectShapes(Camera(pixel_width=width, pixel_height=height))
