"""What the story of every algorithm has in common."""

from collections.abc import Sequence
from typing import Any, ClassVar

from patrec.core.trace import Classifier, Clustering, Trace
from patrec.locales.text import EMPTY, Text, prose
from patrec.look import Look
from patrec.story.script import FINAL_HOLD, Changes, Script
from patrec.story.sight import drawn_features, true_dimensions
from patrec.story.timeline import Step, View


class Teller[Result: (Clustering, Classifier), V: View]:
    """Tells one run as a lesson. `length` and `state` also let a comparison play it beside others."""

    view: type[V]
    setting: ClassVar[str]  # the parameter that shapes the result; any other only says where to start

    def __init__(self, trace: Trace[Result], look: Look, brief: bool = False) -> None:
        self.trace: Trace[Result] = trace
        self.result: Result = trace.result
        self.points, self.look, self.words, self.brief = trace.data.points, look, look.words, brief
        self.dimensions = true_dimensions(trace.data, look)
        self.script: Script[V] = Script(look, self.view())

    @property
    def length(self) -> int:
        """How many steps the run takes."""
        raise NotImplementedError

    def state(self, step: int) -> Changes:
        """The plot after so many steps."""
        raise NotImplementedError

    def outcome(self) -> tuple[Text, Changes]:
        """The result in a few words, and its plot."""
        raise NotImplementedError

    def write(self) -> None:
        raise NotImplementedError

    def steps(self, remark: str) -> tuple[Step, ...]:
        self.write()
        if remark:
            self.script.remark(prose(remark), FINAL_HOLD, work=self.script.view.work)
        return self.script.finish()

    def chapter(self, key: str, **fields: Any) -> None:
        self.script.chapter = self.words.plain(f"chapter.{key}", **fields)

    def open(self, question: Text, **picture: Any) -> None:
        self.chapter("question")
        self.script.say(question, move=1.2, **picture)
        if self.caveat:
            self.script.remark(self.caveat)

    def ask_whether(self, question: Text, answer: bool, **picture: Any) -> None:
        choices = [self.words("lesson.yes"), self.words("lesson.no")]
        self.script.ask(question, choices, int(not answer), **picture)

    def skim(self, table: str, pictures: Sequence[Changes]) -> None:
        """Steps that are not worked in full. One alone is no fast passage."""
        if len(pictures) > 1:
            self.script.hurry(self.words(f"{table}.hurry"), pictures)
        elif pictures:
            self.script.say(self.words(f"{table}.next"), **pictures[0])

    @property
    def caveat(self) -> Text:
        """What the plot leaves out of the data, if anything."""
        if self.dimensions is not None:
            return EMPTY
        key = "lesson.some_features" if drawn_features(self.trace.data, self.look) else "lesson.projected"
        return self.words(key, features=self.points.shape[1])


def side_by_side(*parts: Text) -> Text:
    return prose("  ·  ", "muted").join(part for part in parts if part)
