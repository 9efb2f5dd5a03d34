"""An option glides, the picture follows it from run to run, and a staircase is drawn as it goes."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import groupby, pairwise
from math import floor, log10
from typing import Any, NamedTuple

from patrec.core import limits
from patrec.core.options import Index
from patrec.core.sweeping import Swept
from patrec.locales import Words
from patrec.locales.numbers import decimals_apart, number
from patrec.locales.text import EMPTY, Text, math, prose
from patrec.look import Look
from patrec.story.arithmetic import equals
from patrec.story.graph import Stair, Staircase
from patrec.story.runs import Runs
from patrec.story.script import FINAL_HOLD, Script
from patrec.story.story import Story
from patrec.story.timeline import Step
from patrec.story.view import View

_LONG = 0.7  # of the longest step
_GLIDE = (7.0, 12.0)  # seconds: the least, and the most for many stairs


class _Stop(NamedTuple):
    """A run's picture where its stair begins and where it ends, and its result in words."""

    first: View
    last: View | None
    summary: Text


@dataclass(frozen=True, eq=False)
class Sweep:
    """It holds no trace, since each view on the way holds it."""

    chart: Staircase
    starts: tuple[float, ...]
    stops: tuple[_Stop, ...]
    exact: bool
    decimals: int  # of the value while it moves

    def at(self, value: float, around: View) -> Any:
        """The run at this value, within the frame and words of another view."""
        index = max(bisect_right(self.starts, value) - 1, 0)
        first, last, summary = self.stops[index]
        start, end = (*self.starts, self.chart.high)[index : index + 2]
        shown = value if self.exact else start
        share = (shown - start) / (end - start or 1)
        following: dict[str, Any] = {
            each.name: a + (getattr(last or first, each.name) - a) * share
            for each in fields(first)
            if isinstance(a := getattr(first, each.name), float)
        }
        reached = (
            around.graph.reached if around.sweep is self and isinstance(around.graph, Staircase) else shown
        )
        own = {name: getattr(around, name) for name in ("caption", "shows", "known", "camera")}
        own["sweep_at"] = value
        return replace(
            first,
            **following | own,
            line=None,
            status=EMPTY,
            work=((self.named(shown).toned("focus"),), (summary,)),
            graph=replace(self.chart, reached=max(shown, reached), value=shown),
            sweep=self,
        )

    def named(self, value: float) -> Text:
        places = max(self.decimals + floor(log10(abs(value))), 0) if 0 < abs(value) < 1 else self.decimals
        return self.chart.symbol + math(f" {equals([value], places)} {number(value, places)}")


def sweep_of(swept: Swept, stories: Sequence[Story[Any, Any]]) -> Sweep:
    """`stories` are those of its runs."""
    option, words, offset = swept.option, stories[0].words, swept.option.kind == Index
    starts, high = [value + offset for value in swept.values], swept.high + offset
    judgements = [story.judge(Runs([story.trace], words)) for story in stories]
    heights = [(each.values or [story.length])[0] for each, story in zip(judgements, stories, strict=True)]
    stops = [
        _Stop(
            story.state(story.length),
            _with(story, option.name, end).state(story.length) if swept.exact else None,
            story.outcome()[0],
        )
        for story, end in zip(stories, [*starts[1:], high], strict=True)
    ]
    levels = list(zip(starts, heights, strict=True))
    if swept.exact:
        levels = [next(same) for _, same in groupby(levels, lambda level: level[1])]
    across, up = (
        decimals_apart(start for start, _ in levels),
        decimals_apart(heights, 0 if max(heights) > 99 else 1),
    )
    stairs = [Stair(x, y, math(number(x, across)), math(number(y, up))) for x, y in levels]
    title = words(f"finding.graph_{judgements[0].measure or 'steps'}")
    symbol = math(option.symbol) if option.symbol else prose(option.name.replace("_", " "))
    chart = Staircase(title, symbol, tuple(stairs), high, starts[0], swept.exact, starts[0])
    decimals = max(2 - floor(log10(high - starts[0]) + 0.3), 0)
    return Sweep(chart, tuple(starts), tuple(stops), swept.exact, decimals if swept.exact else 12)


def _with(story: Story[Any, Any], name: str, value: float) -> Story[Any, Any]:
    """The same run, under another value that gives it."""
    return type(story)(replace(story.trace, params=replace(story.trace.params, **{name: value})), story.look)


def glide(script: Script[Any], words: Words, sweep: Sweep) -> None:
    """From the picture of the low end to that of the high end."""
    chart, script.shows = sweep.chart, "chart"
    seconds = min(max(0.6 * len(chart.stairs), _GLIDE[0]), _GLIDE[1])
    text = words("sweep.glide" if sweep.exact else "sweep.tried", symbol=chart.symbol, n=len(sweep.stops))
    script.say(text, sweep.at(chart.high, script.view), seconds, 1)


def long_steps(chart: Staircase) -> list[int]:
    """The first and the last are cut off by the range, so their lengths say nothing."""
    lengths = {index: b.start - a.start for index, (a, b) in enumerate(pairwise(chart.stairs)) if index}
    long = [index for index, length in lengths.items() if length >= _LONG * max(lengths.values())]
    return long if chart.exact and len(long) <= 2 and len(long) < len(lengths) else []


def findings(script: Script[Any], words: Words, sweep: Sweep) -> Iterator[tuple[Text, Any]]:
    """What the staircase shows, each with the picture of a value that bears it out."""
    chart, stairs = sweep.chart, sweep.chart.stairs

    def showing(index: int) -> Any:
        view = sweep.at(0.85 * stairs[index].start + 0.15 * ends[index], script.view)
        return replace(view, graph=replace(view.graph, marked=(index,)))

    ends = [*(stair.start for stair in stairs[1:]), chart.high]
    rises = [n for n in range(1, len(stairs)) if stairs[n].height > stairs[n - 1].height]
    if chart.exact and rises and stairs[-1].height < stairs[0].height:
        n = max(rises, key=lambda n: ends[n] - stairs[n].start)
        at, before, after = stairs[n].at, stairs[n - 1].shown, stairs[n].shown
        text = words("sweep.rises", symbol=chart.symbol, at=at, before=before, after=after)
        yield text, showing(n)
    for place, n in enumerate(long_steps(chart)):
        span = {"low": stairs[n].at, "high": stairs[n + 1].at, "height": stairs[n].shown}
        text = words("sweep.also_long" if place else "sweep.long", symbol=chart.symbol, **span)
        yield text, showing(n)


def tell(
    swept: Swept, stories: Sequence[Story[Any, Any]], look: Look, intro: str, remark: str
) -> tuple[Step, ...]:
    words, sweep, first = look.words, sweep_of(swept, stories), stories[0]
    chart, script = sweep.chart, Script(look, first.next, "plot")
    script.chapter = words.plain("chapter.sweep", symbol=chart.symbol)
    script.say(words("sweep.question", symbol=chart.symbol), first.state(0), 1.2)
    script.add(intro)
    if first.caveat:
        script.remark(first.caveat)
    if first.camera.stretched:
        script.remark(words("comparison.stretch"))
    script.shows = "chart"
    script.say(words("sweep.start", setting=sweep.named(chart.low)), sweep.at(chart.low, script.view), 1.2)
    glide(script, words, sweep)
    script.remark(_trend(swept, stories, chart), script.view, FINAL_HOLD)
    for text, view in findings(script, words, sweep):
        script.say(text, view, 1.6, FINAL_HOLD)
    script.add(remark, FINAL_HOLD)
    return script.finish()


def _trend(swept: Swept, stories: Sequence[Story[Any, Any]], chart: Staircase) -> Text:
    """A few whole values are a comparison, and have its finding."""
    words, heights = stories[0].words, [stair.height for stair in chart.stairs]
    if swept.option.kind is int and swept.option.symbol and len(stories) <= limits.RUNS:
        runs = Runs(swept.traces, words)
        judged = stories[0].judge(runs)
        if judged.findings and not judged.best:
            return judged.findings[-1].worded(words, runs.name)
    least, most = (pick(chart.stairs, key=lambda stair: stair.height).shown for pick in (min, max))
    key = "level" if len(set(heights)) == 1 else "ranges"
    if key == "ranges" and heights in (sorted(heights), sorted(heights, reverse=True)):
        key = "grows" if heights[0] < heights[-1] else "falls"
    return words(f"sweep.{key}", what=chart.title, symbol=chart.symbol, least=least, most=most)
