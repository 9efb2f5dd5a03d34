"""Where the parts of a frame stand, in units of a pixel at 1080p, with y pointing down."""

from dataclasses import dataclass, replace

from patrec.engine.shapes import HEIGHT, WIDTH, Bounds


@dataclass(frozen=True)
class Layout:
    frame: Bounds
    heading: Bounds
    body: Bounds  # all between the heading and the caption
    alone: Bounds  # the plot, inside its axes' labels, while it has the frame to itself
    plot: Bounds  # the same, when it shares the frame with the panel
    panel: Bounds  # for pseudocode, working and a chart
    caption: Bounds | None
    labelled: bool = True  # the plot has room for its axes' labels
    compared: bool = False  # it is one of several plots


_LESSON = Layout(
    frame=(0, 0, WIDTH, HEIGHT),
    heading=(48, 20, WIDTH - 48, 88),
    body=(48, 104, WIDTH - 48, 924),
    alone=(116, 150, WIDTH - 48, 876),
    plot=(116, 150, 1086, 876),
    panel=(1128, 104, WIDTH - 48, 916),
    caption=(0, 936, WIDTH, HEIGHT),
)
LAYOUTS = {
    "lesson": _LESSON,
    "clip": replace(
        _LESSON,
        body=(48, 104, WIDTH - 48, HEIGHT - 24),
        alone=(116, 150, WIDTH - 48, HEIGHT - 66),
        plot=(116, 150, 1086, HEIGHT - 66),
        panel=(1128, 104, WIDTH - 48, HEIGHT - 26),
        caption=None,
    ),
}
