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

    @property
    def tall(self) -> bool:
        """The frame is a phone's: the heading has two rows, and the panel is under the plot."""
        return self.frame[3] - self.frame[1] > self.frame[2] - self.frame[0]


_LESSON = Layout(
    frame=(0, 0, WIDTH, HEIGHT),
    heading=(48, 20, WIDTH - 48, 88),
    body=(48, 104, WIDTH - 48, 924),
    alone=(116, 150, WIDTH - 48, 876),
    plot=(116, 150, 1086, 876),
    panel=(1128, 104, WIDTH - 48, 916),
    caption=(0, 936, WIDTH, HEIGHT),
)


def _upright(left: float, top: float, right: float, bottom: float) -> Bounds:
    """Measured from the corner of the tall frame, which has the same centre as the wide one."""
    shift = (WIDTH - HEIGHT) // 2
    return left + shift, top - shift, right + shift, bottom - shift


# A phone lays its own controls over the last 130 units.
_TALL_LESSON = Layout(
    frame=_upright(0, 0, HEIGHT, WIDTH),
    heading=_upright(36, 36, 1044, 156),
    body=_upright(36, 164, 1044, 1588),
    alone=_upright(116, 210, 1044, 1540),
    plot=_upright(116, 210, 1044, 940),
    panel=_upright(36, 996, 1044, 1588),
    caption=_upright(0, 1600, HEIGHT, 1790),
)
LAYOUTS = {
    ("lesson", "16:9"): _LESSON,
    ("lesson", "9:16"): _TALL_LESSON,
    ("clip", "9:16"): replace(
        _TALL_LESSON,
        body=_upright(36, 164, 1044, 1790),
        alone=_upright(116, 210, 1044, 1742),
        plot=_upright(116, 210, 1044, 1142),
        panel=_upright(36, 1198, 1044, 1790),
        caption=None,
    ),
    ("clip", "16:9"): replace(
        _LESSON,
        body=(48, 104, WIDTH - 48, HEIGHT - 24),
        alone=(116, 150, WIDTH - 48, HEIGHT - 66),
        plot=(116, 150, 1086, HEIGHT - 66),
        panel=(1128, 104, WIDTH - 48, HEIGHT - 26),
        caption=None,
    ),
}
