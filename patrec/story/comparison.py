"""Runs side by side: they move together, and close on a chart and what it shows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from patrec.locales.numbers import decimals_apart, number
from patrec.locales.text import EMPTY, Text, Tone, marked_up, math, prose
from patrec.look import Look
from patrec.story.findings import Judgement
from patrec.story.graph import Datum, Graph
from patrec.story.runs import Runs
from patrec.story.script import FINAL_HOLD, Script, spread
from patrec.story.sight import feature_name
from patrec.story.story import Story
from patrec.story.timeline import Step
from patrec.story.view import Camera, View, WorkRow, fleeting

_MOST_PICTURES = 14


class Panel(NamedTuple):
    title: Text
    view: View
    result: Text = EMPTY


class ComparisonView(View):
    panels: tuple[Panel, ...] = ()
    paired: bool = False  # neighbouring runs differ only in a second option, and stand one above the other
    marked: tuple[int, ...] = fleeting(())
    alone: tuple[int, ...] = fleeting(())  # the runs that have the frame to themselves

    @property
    def notes(self) -> tuple[WorkRow, ...]:
        ended = all(panel.result for panel in self.panels)
        return tuple((panel.title + prose(": ") + panel.result,) for panel in self.panels if ended)


def compare(stories: Sequence[Story[Any, Any]], look: Look, intro: str, remark: str) -> tuple[Step, ...]:
    words = look.words
    runs = Runs([story.trace for story in stories], words)

    def after(step: int, status: Text = EMPTY) -> ComparisonView:
        """Every run after so many steps. One that has ended shows its result."""
        ends = [story.outcome() if step > story.length else (EMPTY, story.state(step)) for story in stories]
        panels = tuple(
            Panel(title, view, result) for title, (result, view) in zip(runs.titles, ends, strict=True)
        )
        return ComparisonView(panels=panels, paired=runs.paired, status=status)

    def changed(view: ComparisonView, **changes: Any) -> ComparisonView:
        return replace(
            view, panels=tuple(each._replace(view=replace(each.view, **changes)) for each in view.panels)
        )

    blank = tuple(Panel(title, story.next) for story, title in zip(stories, runs.titles, strict=True))
    script = Script(look, ComparisonView(panels=blank, paired=runs.paired))
    script.chapter = words.plain("chapter.runs")
    key = "comparison.question" if runs.varied else "comparison.repeated"
    script.say(words(key, n=len(stories), varied=runs.varied), after(0), 1.2, 2)
    script.add(intro)
    if stories[0].caveat:
        script.remark(stories[0].caveat)
    if thin := next((story for story in stories if story.camera.stretched), None):
        feature = thin.projection.dominant
        name = EMPTY if feature is None else feature_name(thin.trace.data, feature).toned("focus")
        flat = changed(after(0), camera=Camera())
        script.say(words("comparison.sliver" if name else "lesson.thin", feature=name), flat, 1.4, 1.4)
        script.say(words("comparison.stretch"), after(0), 1.4)
    longest = max(story.length for story in stories)
    for index, step in enumerate(spread(range(1, longest + 1), _MOST_PICTURES, bend=2)):
        view = after(step, words("comparison.progress", step=step, n=longest))
        if index:
            script.then(view, 0.6, 0.3, 0)
        else:
            script.say(words("comparison.play"), view)
    script.say(words("comparison.done"), ended := after(longest + 1), hold=2.5)

    script.chapter = words.plain("chapter.findings")
    judgement = stories[0].judge(runs)
    for finding in judgement.findings:
        text, marked = finding.worded(words, runs.name), finding.runs * (len(finding.runs) < len(stories))
        if finding.samples:
            script.say(text, replace(changed(ended, flagged=finding.samples), alone=finding.runs), 1.2, 3.5)
        elif finding is not judgement.findings[-1] or not judgement.values:
            script.say(text, replace(ended, marked=marked), 0.8, 3)
        elif look.style == "lesson":
            script.say(text, ComparisonView(graph=_chart(runs, judgement, marked)), 1.2, FINAL_HOLD + 2)
    for line in remark.splitlines():
        script.say(marked_up(line), ended, hold=FINAL_HOLD)
    return script.finish()


def _chart(runs: Runs, judgement: Judgement, marked: Sequence[int]) -> Graph:
    values, best, words = judgement.values, judgement.best, runs.words
    decimals, title = decimals_apart([*values, *best.values()]), words(f"finding.graph_{judgement.measure}")

    def datum(run: int, name: Text, tone: Tone, value: float) -> Datum:
        return Datum(name, value, "focus" if run in marked else tone, math(number(value, decimals)))

    cells = {(runs.variants[run], runs.settings[run]): run for run in runs.every}
    settings, variants = sorted(set(runs.settings)), sorted(set(runs.variants))
    if not runs.setting_varies or not len(values) == len(cells) == len(settings) * len(variants):
        return Graph(title, (tuple(datum(run, runs.name(run), 0, values[run]) for run in runs.every),))
    rows = [[cells[variant, each] for each in settings] for variant in variants]
    series = [
        tuple(datum(run, runs.setting_name(run), n, values[run]) for run in row) for n, row in enumerate(rows)
    ]
    legend = [runs.variant_name(row[0]) or words("finding.these_runs") for row in rows]
    if best:
        series = [tuple(each._replace(tone=n) for each in data) for n, data in enumerate(series)]
        series.append(tuple(datum(run, EMPTY, len(rows), best[runs.settings[run]]) for run in rows[0]))
        legend.append(words("finding.best_starts"))
    joined = len(settings) > 2 and judgement.trend
    return Graph(title, tuple(series), joined=joined, legend=tuple(legend) * (len(legend) > 1))
