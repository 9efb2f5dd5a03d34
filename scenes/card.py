"""A lecture's title, or a card of the lecturer's own words and formulas."""

from dataclasses import replace

from patrec.engine.shapes import HEIGHT, WIDTH
from patrec.locales.text import marked_up
from patrec.stage.brush import CENTER
from patrec.stage.figures import Figures, Label, stroke
from patrec.stage.scene import Stage
from patrec.stage.wrapping import wrap
from patrec.story import outline
from patrec.story.cards import CardView

_LEFT, _TOP, _BOTTOM = 190, 270, HEIGHT - 80
_SIZE, _COLUMNS = 56, 54  # of the text, before it shrinks to fit
_MARKS = 5


class Card(Stage):
    @classmethod
    def default_part(cls) -> outline.TitleCard:
        return outline.TitleCard("patrec")

    def draw(self, view: CardView) -> Figures:
        if isinstance(view.card, outline.TitleCard):
            return self._title(view.card, view.shown > 0)
        assert view.card
        title = self.brush.label(
            marked_up(view.card.title), (_LEFT - 50, 140), 68, room=WIDTH - 2 * _LEFT + 100
        )
        underline = stroke(
            (_LEFT - 50, 212), (_LEFT + 110, 212), color=self.brush.color(0), width=6, when="swap"
        )
        size = _SIZE
        while (items := self._items(view.card, size, _TOP))[1] > _BOTTOM:
            size -= 2
        figures: Figures = {"title": title, "underline": underline}
        for item in self._items(view.card, size, _TOP + (_BOTTOM - items[1]) * 0.3)[0][: view.shown]:
            figures |= item
        return figures

    def _items(self, card: outline.Card, size: float, y: float) -> tuple[list[Figures], float]:
        """The figures of each paragraph and formula, and where the last ends."""
        brush, room = self.brush, WIDTH - 2 * _LEFT
        items: list[Figures] = []
        for index, paragraph in enumerate(card.text):
            item: Figures = {f"bullet {index}": brush.mark(index, (_LEFT - 36, y + size * 0.7), size * 0.22)}
            for line in wrap(marked_up(paragraph), int(_COLUMNS * _SIZE / size)):
                item[f"line {y}"] = brush.label(
                    line, (_LEFT + 10, y + size * 0.7), size, room=room, when="move"
                )
                y += size * 1.4
            items.append(item)
            y += size * 0.7
        for formula in card.formulas:
            label = brush.label(
                brush.typesetter.formula(formula),
                (WIDTH / 2, 0),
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
        brush, x, room = self.brush, WIDTH / 2, WIDTH - 2 * _LEFT
        figures: Figures = {"title": brush.label(marked_up(card.title), (x, 420), 108, "ink", CENTER, room)}
        for index in range(_MARKS * shown):
            at, start = (x + (index - _MARKS // 2) * 84, 556), index / _MARKS / 2
            figures[f"mark {index}"] = brush.mark(index, at, 17, share=(start, start + 0.5))
        for text, y, size, tone in ((card.subtitle, 668, 52, "ink"), (card.lecturer, 780, 42, "muted")):
            if text and shown:
                figures[f"line {y}"] = brush.label(
                    marked_up(text), (x, y), size, tone, CENTER, room, when="move"
                )
        return figures


def _with_top(label: Label, top: float) -> Label:
    return replace(label, at=(label.at[0], label.at[1] + top - label.box[1]))
