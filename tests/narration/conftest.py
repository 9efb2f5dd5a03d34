import pytest

from patrec.locales.text import prose
from patrec.look import Look
from patrec.story.timeline import TICKS, Act, Beat, Step, Timeline
from patrec.story.view import View


@pytest.fixture
def saying():
    """Makes a timeline with a step of one second for each sentence."""

    def step(sentence):
        view = View(caption=prose(sentence))
        return Step(view.caption, "Start", (Beat(view, view, 0, 0, TICKS),))

    def timeline(*sentences, lang="en"):
        return Timeline("Talk", Look(lang=lang), (Act("card", "Talk", (), tuple(map(step, sentences))),))

    return timeline
