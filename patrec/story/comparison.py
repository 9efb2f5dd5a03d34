"""Runs side by side: they move together, and close on a chart and what it shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

from patrec.locales.text import EMPTY, Text, prose
from patrec.look import Look
from patrec.story.findings import closing_graph, findings
from patrec.story.runs import Runs
from patrec.story.script import FINAL_HOLD, Changes, Script, spread
from patrec.story.teller import Teller
from patrec.story.timeline import Step, View

_MOST_PICTURES = 14


class Panel(NamedTuple):
    title: Text
    view: View
    result: Text = EMPTY


@dataclass(frozen=True, eq=False)
class ComparisonView(View):
    FLEETING: ClassVar = (*View.FLEETING, "marked", "alone")

    panels: tuple[Panel, ...] = ()
    paired: bool = False  # neighbouring runs differ only in a second option, and stand one above the other
    marked: tuple[int, ...] = ()
    alone: tuple[int, ...] = ()  # the runs that have the frame to themselves


def compare(tellers: Sequence[Teller[Any, Any]], look: Look, remark: str) -> tuple[Step, ...]:
    words, runs = look.words, Runs(tellers)

    def panels(step: int) -> Changes:
        """Every run after so many steps. One that has ended shows its result."""
        shown = []
        for teller, title in zip(tellers, runs.titles, strict=True):
            result, picture = teller.outcome() if step > teller.length else (EMPTY, teller.state(step))
            shown.append(Panel(title, teller.view(**picture), result))
        return {"panels": tuple(shown)}

    blank = tuple(Panel(title, teller.view()) for teller, title in zip(tellers, runs.titles, strict=True))
    script = Script(look, ComparisonView(panels=blank, paired=runs.paired))
    script.chapter = words.plain("chapter.runs")
    key = "comparison.question" if runs.varied else "comparison.repeated"
    script.say(words(key, n=len(tellers), varied=runs.varied), move=1.2, hold=2, **panels(0))
    if tellers[0].caveat:
        script.remark(tellers[0].caveat)
    longest = max(teller.length for teller in tellers)
    for index, step in enumerate(spread(range(1, longest + 1), _MOST_PICTURES, bend=2)):
        status = words("comparison.progress", step=step, n=longest)
        if index:
            script.then(0.6, 0.3, 0, status=status, **panels(step))
        else:
            script.say(words("comparison.play"), status=status, **panels(step))
    script.say(words("comparison.done"), hold=2.5, status=EMPTY, **panels(longest + 1))

    script.chapter = words.plain("chapter.findings")
    ended = script.view.panels
    *details, main = findings(runs)
    for finding in details:
        if finding.samples:
            closer: Changes = {"flagged": finding.samples, "centers": None, "trails": ()}
            flagged = tuple(panel._replace(view=replace(panel.view, **closer)) for panel in ended)
            script.say(finding.text, 1.2, 3.5, panels=flagged, alone=finding.runs)
        else:
            script.say(finding.text, 0.8, 3, panels=ended, marked=finding.singles_out(runs))
    if look.style == "lesson":
        script.say(
            main.text, 1.2, FINAL_HOLD + 2, panels=(), graph=closing_graph(runs, main.singles_out(runs))
        )
    if remark:
        script.say(prose(remark), hold=FINAL_HOLD, panels=ended, graph=None)
    return script.finish()
