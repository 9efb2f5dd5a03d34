"""What several formats take from a timeline: its chapters' steps, arithmetic, cover and tables."""

from typing import NamedTuple

from patrec.locales import Words
from patrec.look import Theme
from patrec.publish.table import Table, step_table, summary_table
from patrec.story.timeline import Act, Row, Timeline


class Section(NamedTuple):
    """A chapter, with the indices of its cues."""

    title: str
    start: float
    end: float
    steps: range


def sections(timeline: Timeline) -> list[Section]:
    starts = [cue.start for cue in timeline.cues] + [timeline.seconds]
    return [
        Section(
            chapter.title,
            chapter.start,
            chapter.end,
            range(starts.index(chapter.start), starts.index(chapter.end)),
        )
        for chapter in timeline.chapters
    ]


def new_work(timeline: Timeline, index: int) -> tuple[Row, ...]:
    """A step's arithmetic, less the rows that it only carries on from the step before."""
    work = timeline.cues[index].step.picture.work
    before = timeline.cues[index - 1].step.picture.work if index else ()
    return work[len(before) :] if _lines(work[: len(before)]) == _lines(before) else work


def _lines(rows: tuple[Row, ...]) -> list[str]:
    return [line_of(row) for row in rows]


def line_of(row: Row) -> str:
    return " ".join(str(cell) for cell in row if cell)


def cover(timeline: Timeline) -> int:
    """The step that makes the poster: the result of the first lesson, since a lecture may end on a card."""
    act = next((act for act in timeline.acts if act.traces), timeline.acts[0])
    return max(index for index, cue in enumerate(timeline.cues) if cue.act is act)


def table_of(act: Act, words: Words) -> Table | None:
    if not act.traces:
        return None
    return summary_table(act.traces, words) if len(act.traces) > 1 else step_table(act.traces[0], words)


def is_dark(theme: Theme) -> bool:
    return sum(bytes.fromhex(theme.background[1:])) < sum(bytes.fromhex(theme.ink[1:]))
