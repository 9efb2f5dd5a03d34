import wave
from dataclasses import replace

import av
import numpy as np
import pytest

from patrec.core.errors import InputError
from patrec.engine.encoder import encode
from patrec.engine.frame import Frame
from patrec.look import Quality
from patrec.rendering.joining import join
from patrec.story.timeline import TICKS

SMALL = Quality(128, 72, 60)


@pytest.fixture
def timeline(timeline_of):
    return timeline_of(("问题 <1>", 0, 16), ("问题 <1>", 0, 7), ("End", 0, 20), title="聚类 & co")


def joined(timeline, path):
    """A segment for each step, each of a lighter grey."""
    packets = []
    for number, cue in enumerate(timeline.cues):
        pixels = np.full((SMALL.height, SMALL.width, 4), 100 * number, np.uint8)
        frames = cue.step.ticks * SMALL.fps // TICKS
        packets += encode([Frame(pixels, [(0, 0, SMALL.width, SMALL.height)], frames)], SMALL)
    join(packets, timeline, SMALL, path)
    return av.open(path)


def with_sound(timeline, step, path):
    return timeline.with_steps(lambda index, old: replace(old, sound=path) if index == step else old)


def test_each_segment_is_shown_for_its_time(timeline, tmp_path):
    with joined(timeline, tmp_path / "a: 视频.mp4") as movie:
        stream = movie.streams.video[0]
        assert stream.duration * stream.time_base * TICKS == 43
        assert movie.duration / av.time_base == pytest.approx(timeline.seconds, abs=1e-3)
        shown = [(round(frame.time * 60), frame.to_ndarray()[0, 0]) for frame in movie.decode(stream)]
        assert not movie.streams.audio
    starts = {grey: start for start, grey in reversed(shown)}
    assert starts == {16: 0, 102: 64, 188: 92}
    assert shown[-1] == (171, 188)


def test_it_is_tagged_and_plays_before_it_has_all_arrived(timeline, tmp_path):
    with joined(timeline, tmp_path / "a.mp4") as movie:
        codec = movie.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, codec.codec_tag) == ("h264", "yuv420p", "avc1")
        assert (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range) == (1, 1, 1, 1)
        assert movie.metadata["title"] == "聚类 & co"
        chapters = [
            (chapter["metadata"]["title"], round(chapter["start"] * chapter["time_base"] * TICKS))
            for chapter in movie.chapters()
        ]
    assert chapters == [("问题 <1>", 0), ("End", 23)]
    content = (tmp_path / "a.mp4").read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")


def test_a_stereo_recording_starts_with_its_step_at_its_own_loudness(timeline, tmp_path):
    tone = np.rint(0.8 * 32767 * np.cos(np.arange(4410) / 10)).astype("<i2")
    with wave.open(str(tmp_path / "tone.wav"), "wb") as file:
        file.setparams((2, 2, 22050, 0, "NONE", ""))
        file.writeframes(tone.repeat(2).tobytes())
    with joined(with_sound(timeline, 1, tmp_path / "tone.wav"), tmp_path / "a.mp4") as movie:
        (stream,) = movie.streams.audio
        assert stream.codec_context.name == "aac"
        assert movie.duration / av.time_base == pytest.approx(timeline.seconds, abs=1e-3)
        sound = np.concatenate([frame.to_ndarray()[0] for frame in movie.decode(stream)])
        loud = np.flatnonzero(np.abs(sound) > 0.3)
        assert loud[[0, -1]] / stream.codec_context.sample_rate == pytest.approx(
            [16 / TICKS, 16 / TICKS + 0.2], abs=0.003
        )
    assert np.sqrt(2 * np.mean(sound[loud[0] : loud[-1]] ** 2)) == pytest.approx(0.8, abs=0.05)


def test_a_failure_halfway_leaves_the_earlier_file(timeline, tmp_path):
    (tmp_path / "noise.wav").write_text("not a sound")
    (tmp_path / "a.mp4").write_text("earlier")
    with pytest.raises(InputError, match=r"noise\.wav"):
        joined(with_sound(timeline, 2, tmp_path / "noise.wav"), tmp_path / "a.mp4")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.mp4", "noise.wav"]
    assert (tmp_path / "a.mp4").read_text() == "earlier"
