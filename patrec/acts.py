"""A part of a lecture to its act: the steps that tell it."""

from patrec import catalog
from patrec.look import Look
from patrec.story import cards
from patrec.story.comparison import compare
from patrec.story.outline import Card, Comparison, Lesson, TitleCard, traces_of
from patrec.story.timeline import Act


def act_of(part: TitleCard | Card | Lesson | Comparison, look: Look) -> Act:
    if not isinstance(part, Lesson | Comparison):
        return Act("card", part.title, (), cards.steps(part, look))
    traces = traces_of(part)
    story, name = catalog.story(algorithm := traces[0].algorithm), look.words(f"{algorithm}.title")
    if isinstance(part, Lesson):
        return Act(
            algorithm, part.title or str(name), traces, story(part.trace, look, part.brief).steps(part.remark)
        )
    steps = compare([story(trace, look) for trace in traces], look, part.remark)
    return Act("comparison", part.title or look.words.plain("title.comparison", name=name), traces, steps)
