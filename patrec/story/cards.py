"""Title cards, and cards with the lecturer's own words."""

from dataclasses import replace

from patrec.locales.text import EMPTY, marked_up
from patrec.look import Look
from patrec.story.outline import Card, TitleCard
from patrec.story.script import Script
from patrec.story.timeline import Step
from patrec.story.view import View, WorkRow


class CardView(View):
    card: Card | TitleCard | None = None
    shown: int = 0  # how many of its paragraphs and formulas have appeared

    @property
    def formulas(self) -> tuple[str, ...]:
        return self.card.formulas if isinstance(self.card, Card) else ()

    @property
    def written(self) -> tuple[str, ...]:
        if isinstance(self.card, TitleCard):
            return self.card.subtitle, self.card.lecturer
        return self.card.text if self.card else ()

    @property
    def notes(self) -> tuple[WorkRow, ...]:
        return tuple((marked_up(line),) for line in self.written if line and isinstance(self.card, TitleCard))


def steps(card: Card | TitleCard, look: Look) -> tuple[Step, ...]:
    # Words take as long to read in a clip.
    script = Script(replace(look, style="lesson"), CardView(card=card))
    script.chapter = card.title
    if isinstance(card, TitleCard) or not card.text + card.formulas:
        script.say(marked_up(card.title), CardView(card=card, shown=1), 1.2, 2.2)
        return script.finish()
    for index, text in enumerate([*map(marked_up, card.text), *(EMPTY for _ in card.formulas)]):
        script.say(text, CardView(card=card, shown=index + 1), 0.5, 1.5 if text else 3)
    return script.finish()
