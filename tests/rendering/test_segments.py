import random
from itertools import accumulate

from patrec.rendering.segments import effort, split
from patrec.story.timeline import TICKS


def test_segments_hold_every_beat_in_order_and_each_chapter_starts_one(timeline_of):
    draw = random.Random(1)
    for _ in range(100):
        steps = [(draw.choice("aaaab"), draw.randrange(200), draw.randrange(3, 90)) for _ in range(30)]
        timeline = timeline_of(*steps)
        segments = split(timeline.acts[0])
        assert sum(segments, ()) == tuple(beat for cue in timeline.cues for beat in cue.step.beats)
        starts = accumulate((sum(beat.ticks for beat in beats) for beats in segments), initial=0)
        assert {round(chapter.start * TICKS) for chapter in timeline.chapters} <= set(starts)


def test_a_long_chapter_is_shared_out_evenly(timeline_of):
    efforts = list(map(effort, split(timeline_of(*50 * [("a", 14, 30)]).acts[0])))
    assert len(efforts) > 4
    assert max(efforts) - min(efforts) <= 15


def test_holds_are_not_worth_a_keyframe(timeline_of):
    assert len(split(timeline_of(*10 * [("a", 2, 600)]).acts[0])) == 1
