"""Marks, each with what it stands for: a row, or a table where a row would be too long."""

from collections.abc import Sequence
from math import ceil

from patrec.locales.text import Text, prose
from patrec.stage.brush import SMALL, Brush
from patrec.stage.figures import TEXT, Figures

PITCH = 36
_MOST_ENTRIES = 15
_MARK = 1.7  # the room for a mark and the gap before it, in type sizes


def _shown(names: Sequence[Text]) -> Sequence[Text]:
    return [*names[: _MOST_ENTRIES - 1], prose("…")] if len(names) > _MOST_ENTRIES else names


def legend_rows(brush: Brush, names: Sequence[Text], room: float) -> int:
    widths = [brush.width(name, SMALL) + _MARK * SMALL for name in _shown(names)]
    return 1 if sum(widths) <= max(room, 0) else ceil(len(widths) / max(room // max(widths), 1))


def legend(
    brush: Brush, names: Sequence[Text], between: tuple[float, float], y: float, size: float = 32
) -> Figures:
    """It ends at the right. Its first row is level with `y`, and `legend_rows` says how many there are."""
    shown, (left, right) = _shown(names), between
    widths, rows = [brush.width(name, 1) + _MARK for name in shown], legend_rows(brush, names, right - left)
    columns = ceil(len(shown) / rows)
    widths = [max(widths[column::columns]) for column in range(columns)]
    size = SMALL if rows > 1 else min(size, (right - left) / (sum(widths) or 1))
    figures: Figures = {}
    for index, name in enumerate(shown):
        row, column = divmod(index, columns)
        x, level = right - (sum(widths[column:]) - _MARK) * size, y + row * PITCH
        figures[f"legend {index}"] = brush.label(name, (x, level), size)
        if name is names[index]:
            figures[f"legend {index} mark"] = brush.mark(
                index, (x - size * 0.65, level), size * 0.32, layer=TEXT, when="swap"
            )
    return figures
