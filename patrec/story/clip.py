"""A lesson's steps as a clip: the moves alone, fitted to its length, and then back to the start."""

import pickle
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import inf

from patrec.look import Look
from patrec.story.timeline import TICKS, Beat, Step

_SHORTEST, _LONGEST = 13.0, 29.0  # seconds, at the usual pace
_OPENING, _PAUSE, _ENDING, _RETURN = 1.0, 0.5, 2.4, (0.27, 0.8)
_SLOWEST = 1.3  # a short clip gains the rest of its time by pausing
_TRIES = 6
_IN_THE_PANEL = {"caption", "work", "graph", "line", "known", "choices", "chosen"}


def as_clip(steps: Sequence[Step], look: Look) -> tuple[Step, ...]:
    """Rounding, and the rest after each step, do not scale. So the scale is found by trying."""
    scale, clip = 1.0, _scaled(steps, 1.0, look.pace)
    longest = min(_LONGEST / look.pace, look.length or inf) * TICKS
    shortest = min(_SHORTEST / look.pace * TICKS, longest - TICKS)
    for _ in range(_TRIES):
        ticks = sum(step.ticks for step in clip)
        if shortest <= ticks <= longest:
            break
        scale *= (min(max(ticks, shortest + TICKS / 2), longest - TICKS / 2) / ticks) ** 1.3
        clip = _scaled(steps, scale, look.pace)
    return clip


def _moves(beat: Beat) -> bool:
    """What moves only in the panel is lost on a clip that shows none."""
    if not beat.move or not beat.before or not beat.after or beat.after.shows != "plot":
        return bool(beat.move)
    before, after = vars(beat.before), vars(beat.after)
    changed = (name for name in after.keys() - _IN_THE_PANEL if before.get(name) is not after[name])
    return any(pickle.dumps(before.get(name)) != pickle.dumps(after[name]) for name in changed)


def _scaled(steps: Sequence[Step], scale: float, pace: float) -> tuple[Step, ...]:
    def ticks(seconds: float) -> int:
        return max(round(seconds * TICKS / pace), 1)

    every = [(step, beat) for step in steps for beat in step.beats]
    moves = [pair for pair in every[1:] if _moves(pair[1]) or pair is every[-1]]
    last = first = every[0][1].after
    kept = [replace(steps[0], beats=(Beat(first, first, 0, 0, ticks(_OPENING)),))]
    for step, pairs in groupby(moves, lambda pair: pair[0]):
        beats = []
        for _, beat in pairs:
            swap, move = (round(each * min(scale, _SLOWEST)) for each in (beat.swap, beat.move))
            whole = round((beat.move + beat.swap + min(beat.hold, ticks(_PAUSE))) * scale)
            beats.append(Beat(last, last := beat.after, swap, move, max(whole - swap - move, 1)))
        kept.append(replace(step, beats=tuple(beats)).rested())
    ending = kept[-1].lasting(kept[-1].ticks + ticks(_ENDING))
    back = Beat(last, first, ticks(_RETURN[0]), ticks(_RETURN[1]), 0)
    return (*kept[:-1], replace(ending, beats=(*ending.beats, back)))
