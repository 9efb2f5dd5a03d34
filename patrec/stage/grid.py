"""Several plots in one box, each with a title above it and a result below."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from math import ceil, inf
from typing import NamedTuple

from patrec.engine.shapes import Bounds
from patrec.locales.text import Span, Text, columns
from patrec.stage.brush import CENTER, LARGE, MEDIUM, SMALL, Brush, legible
from patrec.stage.figures import Figures
from patrec.stage.geometry import middle
from patrec.stage.wrapping import wrap

GAP, PITCH = 10, 1.3  # around a plot, and of lines in type sizes
_LABELLED, _AXES = 760, (100, 50)  # the width from which a plot's axes have labels, and the room for them
_SLACK = 1.7  # how much wider or taller a plot may be than its samples


class Cell(NamedTuple):
    box: Bounds
    plot: Bounds
    title: Bounds
    result: Bounds
    size: float
    labelled: bool = False


def _is_dot(span: Span) -> bool:
    return span.text.strip() == "·"


@lru_cache(maxsize=512)
def lines_of(brush: Brush, text: Text, room: float) -> list[Text]:
    """The fewest lines that can be read in that room. It breaks first at the dots between its parts."""
    text = Text(tuple(replace(span, text=" · ") if _is_dot(span) else span for span in text.spans))
    if (width := brush.width(text, SMALL)) <= room:
        return [text]
    parts = [Text(tuple(spans)) for dot, spans in groupby(text.spans, _is_dot) if not dot]
    if len(parts) > 1:
        return [line for part in parts for line in lines_of(brush, part, room)]
    return wrap(text, max(int(columns(str(text)) * room / width * 0.92), 1))


def block(
    brush: Brush, key: str, text: Text, box: Bounds, size: float, align: float = CENTER, **style: object
) -> Figures:
    """Text in the middle of a box's height, on as many lines as it needs."""
    room, y = box[2] - box[0], middle(box)[1]
    lines = lines_of(brush, text, room) if text else []
    size = min(size, (box[3] - box[1]) / (len(lines) or 1) / PITCH)
    labels = [
        brush.label(
            line, (box[0] + room * align, y + level * size * PITCH), size, "ink", align, room, **style
        )
        for level, line in ((index - (len(lines) - 1) / 2, line) for index, line in enumerate(lines))
    ]
    return {f"{key} {index}": label for index, label in enumerate(labels) if legible(label)}


def grid(
    brush: Brush, box: Bounds, titles: Sequence[Text], results: Sequence[Text], aspect: float, paired: bool
) -> list[Cell]:
    """The rows and columns that give the largest plots. `paired` neighbours stay next to each other."""
    count, (x, y), width, height = len(titles), middle(box), box[2] - box[0], box[3] - box[1]
    widest = [
        max(brush.width(lines_of(brush, text, inf)[0], SMALL) for text in texts)
        for texts in (titles, results)
    ]
    least = max(widest) + 2 * GAP

    def measured(across: int) -> tuple[float, float, float, list[float], float]:
        """The merit, a plot's width and height, the heights of its title and result, and their type size."""
        rows, room = ceil(count / across), width / across - 2 * GAP
        size: float = LARGE if room > 560 and rows == 1 else MEDIUM if room > 300 else SMALL
        size = max(min(size, SMALL * room / (least + GAP)), SMALL)
        wrapped = [ceil(each / room) for each in widest]
        bands = [(size if lines < 2 else lines * SMALL) * PITCH + 8 for lines in wrapped]
        tall = max(height / rows - sum(bands) - GAP, 1)
        merit = min(room / aspect, tall) * (1 - 0.04 * (rows * across - count))
        return (
            merit,
            min(room, max(tall * aspect * _SLACK, least)),
            min(tall, room / aspect * _SLACK),
            bands,
            size,
        )

    options = [n for n in range(1, count + 1) if not paired or n == count // 2 or n == 2 or n % 2 == 0]
    across = max(options, key=lambda n: measured(n)[0])
    _, wide, tall, bands, size = measured(across)
    needs = [max(len(lines_of(brush, text, wide)) for text in texts) for texts in (titles, results)]
    above, below = (max(band, n * SMALL * PITCH + 8) for band, n in zip(bands, needs, strict=True))
    rows, labelled = ceil(count / across), wide > _LABELLED and tall > min(_LABELLED / 2, 1500 / aspect + 60)
    tall = min(tall, height / rows - above - below - GAP)
    pitch, drop = wide + 2 * GAP, tall + above + below + GAP
    inset, margin = _AXES if labelled else (0, 0)
    cells = []
    for place in range(count):
        row, column = (place % 2, place // 2) if paired and rows == 2 else divmod(place, across)
        left = x + pitch * (column - min(across, count - row * across) / 2) + GAP
        top, right = y + drop * (row - rows / 2) + GAP / 2 + above, left + wide
        bottom = top + tall
        cells.append(
            Cell(
                (left - GAP + 3, top - above, right + GAP - 3, bottom + below),
                (left + inset, top + margin, right, bottom - margin),
                (left, top - above, right, top),
                (left, bottom, right, bottom + below),
                size,
                labelled,
            )
        )
    return cells
