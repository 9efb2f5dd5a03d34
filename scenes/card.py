"""A lecture's title, or a card of the lecturer's own words and formulas."""

from dataclasses import replace

from patrec.engine.shapes import Bounds, Point
from patrec.locales.text import Text, marked_up
from patrec.stage.brush import CENTER, LEFT
from patrec.stage.figures import Figures, Label, stroke
from patrec.stage.geometry import middle
from patrec.stage.scene import Stage
from patrec.stage.wrapping import wrap
from patrec.story import outline
from patrec.story.cards import CardView

_SIZE = 56  # of the text, before it shrinks to fit
_COLUMN = 0.509  # a letter's usual width, as a share of its size
_MARKS = 5


class Card(Stage):
    @classmethod
    def default_part(cls) -> outline.TitleCard:
        return outline.TitleCard("patrec")

    @property
    def _page(self) -> Bounds:
        """Where the text stands."""
        left, top, right, bottom = self.layout.frame
        if self.layout.tall:
            return left + 110, top + 390, right - 60, bottom - 160
        return left + 190, top + 270, right - 190, bottom - 80

    def draw(self, view: CardView) -> Figures:
        if isinstance(view.card, outline.TitleCard):
            return self._title(view.card, view.shown > 0)
        assert view.card
        left, top, right, bottom = self._page
        title = self._heading(view.card.title, (left - 50, top - 130), 68, LEFT, right - left + 50)
        underline = stroke(
            (left - 50, top - 58), (left + 110, top - 58), color=self.brush.color(0), width=6, when="swap"
        )
        size = _SIZE
        while (items := self._items(view.card, size, top))[1] > bottom:
            size -= 2
        figures: Figures = {**title, "underline": underline}
        for item in self._items(view.card, size, top + (bottom - items[1]) * 0.3)[0][: view.shown]:
            figures |= item
        return figures

    def _items(self, card: outline.Card, size: float, y: float) -> tuple[list[Figures], float]:
        """The figures of each paragraph and formula, and where the last ends."""
        brush, (left, _, right, _) = self.brush, self._page
        room = right - left
        items: list[Figures] = []
        for index, paragraph in enumerate(card.text):
            item: Figures = {f"bullet {index}": brush.mark(index, (left - 36, y + size * 0.7), size * 0.22)}
            for line in wrap(marked_up(paragraph), int(room / _COLUMN / size)):
                item[f"line {y}"] = brush.label(
                    line, (left + 10, y + size * 0.7), size, room=room, when="move"
                )
                y += size * 1.4
            items.append(item)
            y += size * 0.7
        for formula in card.formulas:
            label = brush.label(
                brush.typesetter.formula(formula),
                (middle(self.layout.frame)[0], 0),
                size * 1.2,
                "focus",
                CENTER,
                room,
                when="move",
            )
            label = _with_top(label, y + size * 0.3)
            items.append({f"formula {y}": label})
            y = label.box[3] + size * 0.6
        return items, y

    def _title(self, card: outline.TitleCard, shown: bool) -> Figures:
        brush, (x, y), room = self.brush, middle(self.layout.frame), self._page[2] - self._page[0]
        figures = self._heading(card.title, (x, y - 120), 96 if self.layout.tall else 108, CENTER, room)
        for index in range(_MARKS * shown):
            at, start = (x + (index - _MARKS // 2) * 84, y + 16), index / _MARKS / 2
            figures[f"mark {index}"] = brush.mark(index, at, 17, share=(start, start + 0.5))
        y += 128
        for text, size, tone in ((card.subtitle, 52, "ink"), (card.lecturer, 42, "muted")):
            for line in self._lines(text, size, room) if shown else ():
                figures[f"line {y}"] = brush.label(line, (x, y), size, tone, CENTER, room, when="move")
                y += 72
            y += 40
        return figures

    def _heading(self, title: str, at: Point, size: float, align: float, room: float) -> Figures:
        """`at` is for its last line."""
        return {
            f"title {up}": self.brush.label(line, (at[0], at[1] - up * size * 1.3), size, "ink", align, room)
            for up, line in enumerate(reversed(self._lines(title, size, room)))
        }

    def _lines(self, words: str, size: float, room: float) -> list[Text]:
        """One in a wide frame, and up to three in a tall one. What is longer shrinks."""
        text, width = marked_up(words), int(room / _COLUMN / size)
        while len(lines := wrap(text, width)) > (3 if self.layout.tall else 1):
            width += width // 4
        return lines


def _with_top(label: Label, top: float) -> Label:
    return replace(label, at=(label.at[0], label.at[1] + top - label.box[1]))
