"""The parts of the frame that hold words: heading, pseudocode, working and caption."""

from collections.abc import Sequence
from itertools import groupby

from patrec.engine.shapes import Bounds
from patrec.locales.text import Text, marked_up, prose
from patrec.stage.brush import CENTER, LARGE, LEFT, MEDIUM, RIGHT, Brush, rounded
from patrec.stage.figures import GRID, Figures, Mark, polygon
from patrec.stage.geometry import corners, middle
from patrec.stage.layout import Layout
from patrec.stage.symbols import CIRCLE
from patrec.stage.wrapping import wrap
from patrec.story.view import View, WorkRow

CAPTION_COLUMNS = {"en": 42, "zh": 48}
_CODE_PITCH, _WORK_PITCH, _CAPTION_PITCH = 46, 60, 54


def heading(brush: Brush, title: str, view: View, layout: Layout) -> Figures:
    (left, _, right, _), (x, y) = layout.heading, middle(layout.heading)
    figures: Figures = {"title": brush.label(marked_up(title), (left, y), 44, room=x - left - 12)}
    if view.status:
        figures["status"] = brush.label(view.status, (right, y), MEDIUM, "ink", RIGHT, room=right - x - 112)
    for index, at in enumerate((x + 38, x + 62) if view.hurried else ()):
        points = [(at, y - 15), (at + 24, y), (at, y + 15)]
        figures[f"hurried {index}"] = polygon(points, color=brush.color("focus"), when="swap")
    return figures


def caption(brush: Brush, view: View, layout: Layout) -> Figures:
    if not layout.caption:
        return {}
    figures: Figures = {
        "strip": polygon(corners(layout.caption), color=brush.color("grid"), opacity=0.4, when="swap")
    }
    width, (x, y), (left, _, right, _) = (
        CAPTION_COLUMNS[brush.words.lang],
        middle(layout.caption),
        layout.heading,
    )
    while len(lines := wrap(view.caption, width)) > 2:  # only a lecturer's own wording is this long
        width += width // 2
    tone = "ink" if view.countdown is None else "focus"
    for index, line in enumerate(lines):
        at = (x, y + (index - (len(lines) - 1) / 2) * _CAPTION_PITCH - 2)
        figures[f"caption {at}"] = brush.label(line, at, LARGE, tone, CENTER, room=right - left - 344)
    if view.countdown is not None:
        figures["predict"] = brush.label(brush.words("stage.predict"), (left, y), MEDIUM, "focus", room=160)
        for index in range(view.countdown):
            at, color = (right - 12 - 40 * index, y), brush.color("focus")
            figures[f"countdown {index}"] = Mark(form=CIRCLE, at=at, radius=11, color=color, when="swap")
    return figures


def pseudocode(
    brush: Brush, lines: Sequence[Text], current: int | None, box: Bounds
) -> tuple[Figures, float]:
    """From the top of the box, and where it ends."""
    left, top, right, _ = box
    if not lines:
        return {}, top
    bottom = top + len(lines) * _CODE_PITCH + 20
    figures: Figures = {"code": rounded((left, top, right, bottom), 14, brush.color("grid"), 0.4, layer=GRID)}
    for index, line in enumerate(lines):
        y, tone = top + 10 + (index + 0.5) * _CODE_PITCH, "ink" if index == current else "muted"
        figures[f"code {index} number"] = brush.label(prose(str(index + 1)), (left + 24, y), 26, tone)
        figures[f"code {index}"] = brush.label(line, (left + 60, y), 30, tone, room=right - left - 76)
        if index == current:
            bar = (left + 8, y - 22, right - 8, y + 22)
            figures["code bar"] = rounded(bar, 8, brush.color("focus"), 0.17, layer=GRID + 1, when="swap")
    return figures, bottom


def working(brush: Brush, rows: Sequence[WorkRow], box: Bounds) -> Figures:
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
                        label = brush.label(
                            cell, (x, y), size * fit, align=RIGHT if column else LEFT, receives=True
                        )
                        figures[f"work {label.at} {label.scale}"] = label
                y += pitch
    return figures
