"""Makes each step last as long as its sound."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil
from pathlib import Path

from patrec.core.errors import InputError
from patrec.story.timeline import TICKS, Step, Timeline

BREATH = 0.4  # seconds of silence after a sentence


def seconds_of(sound: Path) -> float:
    """Counts the samples, since the length in a compressed file's header is often only an estimate."""
    import av

    try:
        with av.open(sound.absolute()) as file:
            frames = file.decode(file.streams.audio[0]) if file.streams.audio else ()
            seconds = sum(frame.samples / frame.sample_rate for frame in frames)
    except av.FFmpegError as error:
        raise InputError(f"{sound} cannot be read as sound: {error.strerror}.") from error
    if not seconds:
        raise InputError(f"{sound} holds no sound.")
    return seconds


def with_sounds(timeline: Timeline, sounds: Mapping[int, Path]) -> Timeline:
    """`sounds` are by index among the cues. No step becomes shorter."""

    def heard(index: int, step: Step) -> Step:
        if index not in sounds:
            return step
        # The beats after a question's first count down the time to think, so they wait until it is asked.
        count = 1 if step.question else len(step.beats)
        ticks = ceil((seconds_of(sounds[index]) + BREATH) * TICKS)
        speaking = replace(step, beats=step.beats[:count]).lasting(ticks)
        return replace(step, beats=speaking.beats + step.beats[count:], sound=sounds[index])

    return timeline.with_steps(heard)
