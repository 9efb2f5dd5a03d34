"""The look's colours and fonts, ready to make figures with."""

from functools import cache
from typing import Any

from patrec.engine.shapes import Point
from patrec.locales.text import Text, Tone
from patrec.look import Look
from patrec.stage.figures import Label, Mark, Rgb
from patrec.stage.symbols import symbol
from patrec.stage.typeset import EM, Line, typesetter

LEFT, CENTER, RIGHT = 0.0, 0.5, 1.0
LARGE, MEDIUM, SMALL = 42, 34, 28  # type sizes. LARGE has capitals of over 30 units
_CAPITALS = 0.73  # of the type size


@cache
def rgb(color: str) -> Rgb:
    red, green, blue = bytes.fromhex(color[1:])
    return red / 255, green / 255, blue / 255


class Brush:
    def __init__(self, look: Look) -> None:
        self.words = look.words
        self.typesetter = typesetter(look.lang, look.font)
        self._theme = look.theme

    def color(self, tone: Tone) -> Rgb:
        return rgb(self._theme.color(tone))

    def width(self, text: Text, size: float) -> float:
        return self.typesetter.line(text).width * size / EM

    def label(
        self,
        text: Text | Line,
        at: Point,
        size: float,
        tone: Tone = "ink",
        align: float = LEFT,
        room: float = 1800,
        **style: Any,
    ) -> Label:
        """`at` is level with the middle of the capitals. Text wider than `room` shrinks to fit."""
        line = text if isinstance(text, Line) else self.typesetter.line(text)
        scale = min(size / EM, room / max(line.width, 1))
        return Label(
            line=line,
            at=(at[0] - align * line.width * scale, at[1] + _CAPITALS / 2 * EM * scale),
            scale=scale,
            colors=tuple(self.color(tone if own is None else own) for own, _ in line.runs),
            color=self.color("background"),
            **style,
        )

    def mark(self, index: int, at: Point, radius: float, **style: Any) -> Mark:
        """A sample of a class or cluster, or of none for −1."""
        color = self.color("muted" if index < 0 else index)
        rim = self.color("background")
        return Mark(form=symbol(index), at=at, radius=radius, color=color, rim=rim, width=1.5, **style)
