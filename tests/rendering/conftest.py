import pytest

from patrec.locales.text import prose
from patrec.look import Look
from patrec.story.timeline import Act, Beat, Step, Timeline
from patrec.story.view import View


@pytest.fixture(autouse=True)
def _apart(cache_folder):
    """Every test here has a cache of its own."""


@pytest.fixture
def timeline_of():
    """A timeline with no scene, from each step's chapter and its ticks of motion and of hold."""

    def build(*steps, title="Title"):
        view = View()
        built = [Step(prose("Said"), name, (Beat(view, view, 0, move, hold),)) for name, move, hold in steps]
        return Timeline(title, Look(), (Act("none", title, (), tuple(built)),))

    return build
