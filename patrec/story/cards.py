"""Title cards, and cards with the lecturer's own words."""

from dataclasses import dataclass, replace

from patrec.locales.text import EMPTY, prose
from patrec.look import Look
from patrec.story.outline import Card, TitleCard
from patrec.story.script import Script
from patrec.story.timeline import Step, View


@dataclass(frozen=True, eq=False)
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


def steps(card: Card | TitleCard, look: Look) -> tuple[Step, ...]:
    # Words take as long to read in a clip.
    script = Script(replace(look, style="lesson"), CardView(card=card))
    script.chapter = card.title
    if isinstance(card, TitleCard) or not card.text + card.formulas:
        script.say(prose(card.title), move=1.2, hold=2.2, shown=1)
        return script.finish()
    for index, text in enumerate([*map(prose, card.text), *(EMPTY for _ in card.formulas)]):
        script.say(text, move=0.5, hold=1.5 if text else 3, shown=index + 1)
    return script.finish()
