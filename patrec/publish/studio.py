"""What publishing asks of rendering. It is handed in, so that this package never loads Manim."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from patrec.look import Quality
from patrec.story.timeline import Timeline


class Studio(Protocol):
    def expect_movies(self) -> None:
        """A hint, as early as possible, that `movies` will be called."""

    def movies(self, orders: Sequence[tuple[Timeline, Path]], quality: Quality) -> None:
        """Writes an MP4 of each timeline, with its chapters and sound."""

    def stills(self, timeline: Timeline, steps: Sequence[int], quality: Quality) -> list[bytes]:
        """A PNG of the finished picture of each of these steps, by index among the cues."""

    def frames(self, timeline: Timeline, quality: Quality) -> Iterator[tuple[NDArray[np.uint8], int]]:
        """Each raw RGBA picture, valid until the next, with the number of frames for which it lasts."""
