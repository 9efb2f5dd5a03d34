"""A PDF to print. handout.typ lays it out, and gets every word as JSON, so that none is read as markup."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import typst
from noto_cjk_sans_otc import FONT_PATH

from patrec.core.errors import InputError
from patrec.look import QUALITIES, THEMES, Quality
from patrec.publish import digest
from patrec.publish.studio import Studio
from patrec.publish.table import Table
from patrec.story.timeline import Act, Timeline

_PICTURES = 8  # the most for one part: a page of them


def handout(timeline: Timeline, studio: Studio, quality: Quality, worksheet: bool = False) -> bytes:
    """Each part's key pictures and its table. A worksheet has only the opening picture, and blanks."""
    if digest.is_dark(timeline.look.theme):
        timeline = replace(timeline, look=replace(timeline.look, theme=THEMES["light"]))
    look = timeline.look
    acts = [act for act in timeline.acts if act.traces or not worksheet]
    if not acts:
        raise InputError("A worksheet needs a lesson or a comparison, and this lecture has only cards.")
    chosen = {act: _key_steps(timeline, act)[: 1 if worksheet else None] for act in acts}
    steps = [step for steps in chosen.values() for step in steps]
    content = {
        "title": timeline.title,
        "lang": look.lang,
        "worksheet": worksheet,
        "words": {
            key: look.words.plain(f"handout.{key}") for key in ("worksheet", "name", "date", "task", "result")
        },
        "parts": [
            {
                "title": act.title,
                "pictures": [_picture(timeline, step) for step in chosen[act]],
                "table": _table(digest.table_of(act, look.words), worksheet),
            }
            for act in acts
        ],
    }
    size = min(quality, QUALITIES["1080p"], key=lambda each: each.width)
    with TemporaryDirectory() as scratch:
        for step, png in zip(steps, studio.stills(timeline, steps, size), strict=True):
            Path(scratch, f"{step}.png").write_bytes(png)
        layout = Path(shutil.copy(Path(__file__).with_suffix(".typ"), scratch))
        fonts = typst.Fonts(False, True, [*filter(None, [look.font]), str(FONT_PATH)])
        return typst.compile(layout, font_paths=fonts, sys_inputs={"content": json.dumps(content)})


def _key_steps(timeline: Timeline, act: Act) -> list[int]:
    """The opening, the result, and then by turns each chapter's fullest working and its last picture."""
    cues = timeline.cues
    chapters = [section.steps for section in digest.sections(timeline) if cues[section.steps[0]].act is act]
    first, last = chapters[0][0], chapters[-1][-1]
    if not act.traces:
        return [last]
    worked = [max(steps, key=lambda step: len(digest.new_work(timeline, step))) for steps in chapters]
    ranked = dict.fromkeys([first, last, *worked, *(steps[-1] for steps in chapters)])
    return sorted(list(ranked)[:_PICTURES])


def _picture(timeline: Timeline, index: int) -> dict[str, object]:
    step = timeline.cues[index].step
    return {"file": f"{index}.png", "chapter": step.chapter, "says": str(step.says)}


def _table(table: Table | None, worksheet: bool) -> dict[str, object] | None:
    if table is None:
        return None
    blank = table.answers if worksheet else ()
    return {
        "title": table.title,
        "header": table.header,
        "rows": [
            [None if column in blank else cell for column, cell in enumerate(row)] for row in table.rows
        ],
        "footer": () if worksheet else table.footer,
    }
