"""A looping GIF with one palette and no dither, so that only the pixels that move are stored."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from io import BytesIO
from pathlib import Path

import av
import numpy as np
from av.filter import Graph
from av.filter.context import FilterContext
from PIL import Image

from patrec.core.files import replacing
from patrec.look import Quality
from patrec.rendering.renderer import Renderer
from patrec.story.timeline import Timeline

_ROW = 256  # pixels
_SAMPLES = 24  # steps whose pictures choose the palette
_MOST_FPS = 30  # browsers slow down a GIF whose frames last under 0.02 s
_TICK = Fraction(1, 100)  # what a GIF counts in


def write_gif(timeline: Timeline, path: Path, renderer: Renderer, quality: Quality) -> None:
    quality = replace(quality.shaped(timeline.look), fps=min(quality.fps, _MOST_FPS))
    graph = Graph()
    pictures, palette = _source(graph, quality.width, quality.height), _source(graph, 16, 16)
    mapping = graph.add("paletteuse", dither="none", diff_mode="rectangle")
    pictures.link_to(mapping)
    palette.link_to(mapping, input_idx=1)
    graph.link_nodes(mapping, graph.add("buffersink")).configure()
    palette.push(_palette(timeline, renderer, quality))
    palette.push(None)
    with replacing(path) as scratch, av.open(f"file:{scratch}", "w", format="gif") as gif:
        stream = gif.add_stream("gif", 100, width=quality.width, height=quality.height, pix_fmt="pal8")
        for picture, ticks in _distinct(timeline, renderer, quality):
            pictures.push(picture)
            for packet in stream.encode(graph.vpull()):
                packet.duration = ticks
                gif.mux(packet)


def _source(graph: Graph, width: int, height: int) -> FilterContext:
    return graph.add_buffer(width=width, height=height, format=av.VideoFormat("rgba"), time_base=_TICK)


def _distinct(
    timeline: Timeline, renderer: Renderer, quality: Quality
) -> Iterator[tuple[av.VideoFrame, int]]:
    """Each picture that differs from the last, and how long it lasts."""
    shown, start, now = np.empty(0, np.uint8), 0, 0

    def held() -> tuple[av.VideoFrame, int]:
        picture = av.VideoFrame.from_ndarray(shown, "rgba")
        # Rounding each end, not each length, keeps the time from drifting.
        picture.pts, end = (round(at / _TICK / quality.fps) for at in (start, now))
        return picture, end - picture.pts

    for pixels, frames in renderer.frames(timeline, quality):
        if not np.array_equal(pixels, shown):
            if now:
                yield held()
            shown, start = pixels.copy(), now
        now += frames
    yield held()


def _palette(timeline: Timeline, renderer: Renderer, quality: Quality) -> av.VideoFrame:
    """The theme's own colours, and FFmpeg's choice for some steps' pictures, as they are and half faded."""
    theme = timeline.look.theme
    names = (theme.background, theme.ink, theme.muted, theme.focus, theme.good, theme.bad, *theme.classes)
    own = np.array([[*bytes.fromhex(name[1:]), 255] for name in names[:128]], np.uint8)
    steps = np.unique(np.linspace(0, len(timeline.cues) - 1, _SAMPLES).round().astype(int)).tolist()
    stills = [Image.open(BytesIO(png)).convert("RGBA") for png in renderer.stills(timeline, steps, quality)]
    faded = [Image.blend(still, Image.new("RGBA", still.size, theme.background), 0.5) for still in stills]
    seen, counts = np.unique(np.array(stills + faded).view(np.uint32), return_counts=True)
    # By their plain counts, the wide tints would leave no colours for the edges of small marks.
    repeated = np.repeat(seen, (counts**0.7).astype(int))
    weighed = np.resize(repeated, (len(repeated) // _ROW + 1, _ROW, 1)).view(np.uint8)
    graph = Graph()
    source = _source(graph, _ROW, len(weighed))
    choosing = graph.add("palettegen", max_colors=str(256 - len(own)))
    graph.link_nodes(source, choosing, graph.add("buffersink")).configure()
    source.push(av.VideoFrame.from_ndarray(weighed, "rgba"))
    source.push(None)
    colors = graph.vpull().to_ndarray(format="rgba").reshape(256, 4)
    colors[-1 - len(own) : -1] = own  # the last is transparent: it marks what has not changed
    palette = av.VideoFrame.from_ndarray(colors.reshape(16, 16, 4), "rgba")
    palette.pts = 0
    return palette
