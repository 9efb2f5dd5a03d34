"""The parts of the frame that hold words: heading, pseudocode, working and caption."""

from collections.abc import Sequence
from itertools import groupby

from patrec.engine.shapes import HEIGHT, WIDTH, Bounds
from patrec.locales.text import Text, prose
from patrec.stage.brush import CENTER, LARGE, LEFT, MEDIUM, RIGHT, Brush
from patrec.stage.figures import GRID, Figures, Mark, Polygon, Slab
from patrec.stage.symbols import CIRCLE
from patrec.stage.wrapping import wrap
from patrec.story.timeline import Row, View

MARGIN = 48
HEADING_Y = 54
BODY_TOP, BODY_BOTTOM = 104, 924
PANEL_LEFT, PANEL_RIGHT = 1128, WIDTH - MARGIN
CAPTION_TOP = 936
CAPTION_COLUMNS = {"en": 42, "zh": 48}
_CODE_PITCH, _WORK_PITCH, _CAPTION_PITCH = 46, 60, 54


def heading(brush: Brush, title: str, view: View) -> Figures:
    figures: Figures = {"title": brush.label(prose(title), (MARGIN, HEADING_Y), 44, room=900)}
    if view.status:
        figures["status"] = brush.label(view.status, (PANEL_RIGHT, HEADING_Y), MEDIUM, "ink", RIGHT, room=800)
    if view.hurried:
        for index, x in enumerate((PANEL_LEFT - 130, PANEL_LEFT - 106)):
            points = ((x, HEADING_Y - 15), (x + 24, HEADING_Y), (x, HEADING_Y + 15))
            figures[f"hurried {index}"] = Polygon(points=points, color=brush.color("focus"), when="swap")
    return figures


def caption(brush: Brush, view: View) -> Figures:
    strip = (0, CAPTION_TOP, WIDTH, HEIGHT)
    figures: Figures = {
        "strip": Slab(box=strip, radius=0, color=brush.color("grid"), opacity=0.4, when="swap")
    }
    width = CAPTION_COLUMNS[brush.words.lang]
    while len(lines := wrap(view.caption, width)) > 2:  # only a lecturer's own wording is this long
        width += width // 2
    y = (CAPTION_TOP + HEIGHT) / 2
    tone = "ink" if view.countdown is None else "focus"
    for index, line in enumerate(lines):
        at = (WIDTH / 2, y + (index - (len(lines) - 1) / 2) * _CAPTION_PITCH - 2)
        figures[f"caption {at}"] = brush.label(line, at, LARGE, tone, CENTER, room=1480)
    if view.countdown is not None:
        figures["predict"] = brush.label(brush.words("stage.predict"), (MARGIN, y), MEDIUM, "focus", room=160)
        for index in range(view.countdown):
            at = (PANEL_RIGHT - 12 - 40 * index, y)
            figures[f"countdown {index}"] = Mark(
                form=CIRCLE, at=at, radius=11, color=brush.color("focus"), when="swap"
            )
    return figures


def pseudocode_bottom(lines: Sequence[Text]) -> float:
    return BODY_TOP + len(lines) * _CODE_PITCH + 20


def pseudocode(brush: Brush, lines: Sequence[Text], current: int | None) -> Figures:
    box = (PANEL_LEFT, BODY_TOP, PANEL_RIGHT, pseudocode_bottom(lines))
    figures: Figures = {"code": Slab(box=box, radius=14, color=brush.color("grid"), opacity=0.4, layer=GRID)}
    for index, line in enumerate(lines):
        y = BODY_TOP + 10 + (index + 0.5) * _CODE_PITCH
        tone = "ink" if index == current else "muted"
        figures[f"code {index} number"] = brush.label(prose(str(index + 1)), (PANEL_LEFT + 24, y), 26, tone)
        figures[f"code {index}"] = brush.label(
            line, (PANEL_LEFT + 60, y), 30, tone, room=box[2] - box[0] - 76
        )
        if index == current:
            bar = (PANEL_LEFT + 8, y - 22, PANEL_RIGHT - 8, y + 22)
            figures["code bar"] = Slab(
                box=bar, radius=8, color=brush.color("focus"), opacity=0.17, when="swap"
            )
    return figures


def working(brush: Brush, rows: Sequence[Row], box: Bounds) -> Figures:
    """Rows from the top of the box. A table that is too wide or tall for it shrinks as a whole."""
    left, top, right, bottom = box
    pitch = min(_WORK_PITCH, (bottom - top) / max(len(rows), 1))
    size = min(LARGE, pitch / 1.38)
    figures: Figures = {}
    y = top + pitch / 2
    for cells, group in groupby(rows, len):
        neighbours = list(group)
        for table in [neighbours] if cells > 1 else [[row] for row in neighbours]:
            widths = [max(brush.width(cell, size) for cell in column) for column in zip(*table, strict=True)]
            even = [widths[0], *[max(widths[1:], default=0)] * (cells - 1)]
            widths = even if sum(even) + 44 * (cells - 1) < right - left else widths
            gap = min(44, max(20, (right - left - sum(widths)) / max(cells - 1, 1)))
            fit = min(1, (right - left) / max(sum(widths) + gap * (cells - 1), 1))
            for row in table:
                for column, cell in enumerate(row):
                    x = left + (sum(widths[: column + 1]) + gap * column) * fit if column else left
                    if cell:
                        label = brush.label(cell, (x, y), size * fit, align=RIGHT if column else LEFT)
                        figures[f"work {label.at} {label.scale}"] = label
                y += pitch
    return figures
