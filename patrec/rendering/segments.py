"""Cuts a timeline into the pieces that are rendered, and cached, one by one."""

from itertools import accumulate, groupby
from math import ceil

from patrec.story.timeline import TICKS, Act, Beat, Step

# Shorter segments share out better among workers, but each starts with a keyframe, which costs bytes.
_MOVING_TICKS = 8 * TICKS


def effort(beats: tuple[Beat, ...]) -> int:
    """About how many ticks must be drawn. A hold is nearly free, however long."""
    return sum(beat.swap + beat.move + 1 for beat in beats)


def split(act: Act) -> list[tuple[Beat, ...]]:
    """Runs of whole steps. Each chapter starts one, and a long chapter is cut into runs of like effort."""
    chapters = [list(steps) for _, steps in groupby(act.steps, lambda step: step.chapter)]
    return [beats for steps in chapters for beats in _even_runs(steps)]


def _even_runs(steps: list[Step]) -> list[tuple[Beat, ...]]:
    efforts = [effort(step.beats) for step in steps]
    share = sum(efforts) / ceil(sum(efforts) / _MOVING_TICKS)
    runs: dict[int, tuple[Beat, ...]] = {}
    for step, own, so_far in zip(steps, efforts, accumulate(efforts), strict=True):
        run = int((so_far - own / 2) / share)
        runs[run] = runs.get(run, ()) + step.beats
    return list(runs.values())
