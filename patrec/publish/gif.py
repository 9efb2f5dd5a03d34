"""A looping GIF with one palette and no dither, so that only the pixels that move are stored."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from io import BytesIO
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from patrec.look import Quality
from patrec.publish.studio import Studio
from patrec.story.timeline import Timeline

Colors = NDArray[np.uint8]  # a row of red, green and blue for each

_COLORS = 255  # the last index is transparent: it marks what has not changed
_FLAT = 48  # so many of the commonest colours are kept exactly
_SAMPLES = 16  # steps whose pictures choose the palette
_MOST_FPS = 30  # browsers slow down a GIF whose frames last under 0.02 s


def write_gif(timeline: Timeline, path: Path, studio: Studio, quality: Quality) -> None:
    quality = replace(quality, fps=min(quality.fps, _MOST_FPS))
    colors = _palette(timeline, studio, quality)
    argb = np.zeros((256, 4), np.uint8)
    argb[: len(colors)] = np.insert(colors, 0, 255, axis=1)
    with av.open(f"file:{path}", "w", format="gif") as gif:
        stream = gif.add_stream("gif", 100, width=quality.width, height=quality.height, pix_fmt="pal8")
        start = 0
        for indices, frames in _pictures(timeline, studio, quality, colors):
            picture = av.VideoFrame.from_ndarray((indices, argb), format="pal8")
            # A GIF counts hundredths of a second. Rounding each end, not each length, keeps it from drifting.
            picture.pts, end = (round(100 * at / quality.fps) for at in (start, start + frames))
            picture.time_base = Fraction(1, 100)
            for packet in stream.encode(picture):
                packet.duration = end - picture.pts
                gif.mux(packet)
            start += frames


def _pictures(
    timeline: Timeline, studio: Studio, quality: Quality, colors: Colors
) -> Iterator[tuple[NDArray[np.uint8], int]]:
    """Each distinct picture as indices into the palette, with the frames for which it lasts."""
    nearest = np.full(1 << 24, _COLORS, np.uint8)  # by colour, filled in as colours turn up
    palette = colors.astype(np.float32)
    shown = np.full((quality.height, quality.width), 1 << 24, np.uint32)
    indices, held = np.zeros(shown.shape, np.uint8), 0
    for pixels, frames in studio.frames(timeline, quality):
        packed = _packed(pixels)
        changed = packed != shown
        fresh = packed[changed]
        if fresh.size and held:
            yield indices, held
            held = 0
        unknown = np.unique(fresh[nearest[fresh] == _COLORS])
        distances = (palette**2).sum(axis=1) - 2 * (_unpacked(unknown) @ palette.T)
        nearest[unknown] = distances.argmin(axis=1)
        indices[changed], shown = nearest[fresh], packed
        held += frames
    yield indices, held


def _palette(timeline: Timeline, studio: Studio, quality: Quality) -> Colors:
    """The theme's colours, the flat areas' and a median cut of the rest, as they are and half faded."""
    steps = np.unique(np.linspace(0, len(timeline.cues) - 1, _SAMPLES).round().astype(int)).tolist()
    stills = [
        np.asarray(Image.open(BytesIO(png)).convert("RGBA"))
        for png in studio.stills(timeline, steps, quality)
    ]
    packed, counts = np.unique(_packed(np.stack(stills)), return_counts=True)
    seen, theme = _unpacked(packed), timeline.look.theme
    names = (theme.background, theme.ink, theme.muted, theme.focus, theme.good, theme.bad, *theme.classes)
    own = np.array([list(bytes.fromhex(name[1:])) for name in names], np.uint8)
    exact = np.unique(np.concatenate([own, seen[np.argsort(-counts)[:_FLAT]]]), axis=0)[: _COLORS // 2]
    # Weights by the root of the count let a small mark's edges compete with the text's.
    weighted = np.repeat(seen, np.sqrt(counts).astype(int), axis=0)
    faded = ((weighted[::2].astype(int) + own[0]) // 2).astype(np.uint8)
    rest = Image.fromarray(np.concatenate([weighted, faded])[None]).quantize(_COLORS - len(exact), kmeans=1)
    return np.concatenate([exact, np.array(rest.getpalette(), np.uint8).reshape(-1, 3)])[:_COLORS]


def _packed(pixels: NDArray[np.uint8]) -> NDArray[np.uint32]:
    words: NDArray[np.uint32] = np.ascontiguousarray(pixels).view("<u4")[..., 0]
    return words & np.uint32(0xFFFFFF)


def _unpacked(packed: NDArray[np.uint32]) -> Colors:
    return packed.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
