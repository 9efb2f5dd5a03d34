"""A row of marks, each with what it stands for."""

from collections.abc import Sequence

from patrec.locales.text import Text, prose
from patrec.stage.brush import Brush
from patrec.stage.figures import TEXT, Figures

_MOST_ENTRIES = 6


def legend(
    brush: Brush, names: Sequence[Text], between: tuple[float, float], y: float, size: float = 32
) -> Figures:
    """It ends at the right, and shrinks to fit."""
    shown = [*names[: _MOST_ENTRIES - 1], prose("…")] if len(names) > _MOST_ENTRIES else names
    widths = [brush.width(name, 1) + 1.7 for name in shown]
    size = min(size, (between[1] - between[0]) / (sum(widths) or 1))
    figures: Figures = {}
    for index, name in enumerate(shown):
        x = between[1] - (sum(widths[index:]) - 1.7) * size
        figures[f"legend {index}"] = brush.label(name, (x, y), size)
        if name is names[index]:
            figures[f"legend {index} mark"] = brush.mark(
                index, (x - size * 0.6, y), size * 0.3, layer=TEXT, when="swap"
            )
    return figures
