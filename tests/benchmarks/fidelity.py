"""How closely a finished video follows the raw frames."""

from pathlib import Path

import av
import numpy as np
from measure import SCRATCH

import patrec
from patrec.look import QUALITIES
from patrec.rendering.renderer import Renderer

_EVERY = 5  # of the stored pictures


def psnr(target, **options):
    """In decibels, over the Y, U and V planes, for a sample of the pictures."""
    quality = QUALITIES["1080p"]
    video = patrec.render(target, Path(SCRATCH.name, "fidelity.mp4"), cache=False, **options)
    raw, end, found = Renderer().frames(video.timeline, quality), 0, []
    with av.open(video.path) as file:
        for index, frame in enumerate(file.decode(video=0)):
            while end <= round(frame.time * quality.fps):
                pixels, frames = next(raw)
                end += frames
            if index % _EVERY == 0:
                exact = av.VideoFrame.from_ndarray(pixels, "rgba").reformat(
                    format="yuv420p", dst_colorspace="ITU709", interpolation="AREA"
                )
                error = np.mean((exact.to_ndarray().astype(np.float32) - frame.to_ndarray()) ** 2)
                found.append(10 * np.log10(255**2 / error))
    return found
