"""Work that Manim is spared while a scene is recorded. None of it changes a picture."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from typing import Any
from unittest.mock import patch

import numpy as np
import svgelements
from manim import CapStyleType, LineJointType, ManimColor, Mobject, VMobject, interpolate, logger
from manim.scene import scene

# Never altered once made. Most of the cost of copying a text is the parsed SVG that each glyph keeps.
_SHARED = {
    type(None),
    bool,
    int,
    float,
    str,
    np.float64,
    CapStyleType,
    LineJointType,
    ManimColor,
    svgelements.Path,
}
_BLENDED = (
    *("points", "fill_rgbas", "stroke_rgbas", "background_stroke_rgbas", "sheen_direction"),
    *("stroke_width", "background_stroke_width", "sheen_factor"),
)
_get_family = Mobject.get_family


def _copy(self: Mobject, memo: dict[int, Any]) -> Mobject:
    twin = memo[id(self)] = type(self).__new__(type(self))
    vars(twin).update(
        {
            name: value if type(value) in _SHARED else deepcopy(value, memo)
            for name, value in vars(self).items()
        },
        original_id=str(id(self)),
    )
    return twin


def _family(self: Mobject, recurse: bool = True) -> list[Mobject]:
    if not self.submobjects:
        return [self]
    family, waiting = dict[Mobject, None](), [self]
    while waiting:
        if (member := waiting.pop()) in family:  # Manim has rules for one that is there twice
            return _get_family(self)
        family[member] = None
        waiting += member.submobjects[::-1]
    return list(family)


def _with_points(self: Mobject) -> list[Mobject]:
    return [member for member in self.get_family() if len(member.points)]


def _blend(
    self: VMobject, start: VMobject, end: VMobject, alpha: float, path_func: Any = interpolate
) -> VMobject:
    """Blends only what differs, so that rounding does not make a leaf that stays seem to change."""
    ordinary = type(self).interpolate_color is VMobject.interpolate_color
    if alpha == 1 or path_func is not interpolate or not ordinary:
        return Mobject.interpolate(self, start, end, alpha, path_func)
    for name in _BLENDED:
        old, new = getattr(start, name), getattr(end, name)
        if type(old) is type(new) is np.ndarray and old.tobytes() == new.tobytes():
            setattr(self, name, old.astype(float))
        else:
            setattr(
                self, name, old if type(old) in _SHARED and old == new else (1 - alpha) * old + alpha * new
            )
    return self


class _Times(list[float]):
    """In place of a progress bar, which starts a thread even if it is hidden."""

    def __init__(self, times: list[float], **_: object) -> None:
        super().__init__(times)

    def close(self) -> None:
        pass


@contextmanager
def shortcuts() -> Iterator[None]:
    with ExitStack() as stack:
        for owner, name, value in [
            (logger, "disabled", True),
            (scene, "tqdm", _Times),
            (Mobject, "__deepcopy__", _copy),
            (Mobject, "get_family", _family),
            (Mobject, "family_members_with_points", _with_points),
            (VMobject, "interpolate", _blend),
        ]:
            stack.enter_context(patch.object(owner, name, value))
        yield
