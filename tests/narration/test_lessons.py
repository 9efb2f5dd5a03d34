"""Narration of the real lessons and lectures, through the command line."""

import re
import subprocess
from pathlib import Path

import av
import numpy as np
import pytest

import patrec
from patrec import catalog, lectures
from patrec.narration.timing import BREATH
from patrec.narration.wording import spoken
from patrec.story.timeline import TICKS

TALK = """
version = 1
title = "Talk"
[[part]]
kind = "card"
title = "Signs"
text = ["Here wᵀy = −2.", "So correct it."]
formulas = ["w + c y"]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(line):
    return subprocess.check_output(["patrec", *line.split()], text=True)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("target", [*catalog.ALGORITHMS, *lectures.BUILT_IN])
def test_no_symbol_reaches_the_voice(target, lang):
    timeline = patrec.render(target, "captions.vtt", lang=lang).timeline
    said = " ".join(spoken(cue.step.says, timeline.look.words) for cue in timeline.cues)
    assert set(re.sub("[A-Za-z0-9\u4e00-\u9fff]", "", said)) <= set(" .,:;?!'-()，、：；。？“”（）")
    assert not re.search(r"-\d", said)


def test_a_card_is_heard_at_the_times_of_its_script_and_its_formula_is_silent():
    Path("talk.toml").write_text(TALK, "utf-8")
    times = re.findall(r"0:([\d.]+)–0:([\d.]+)", command("script talk.toml --pace 4 --voice"))
    command("render talk.toml --pace 4 --voice -q draft")
    with av.open("media/talk.mp4") as movie:
        sound = np.concatenate([frame.to_ndarray()[0] for frame in movie.decode(audio=0)])

    def loud(start, end):
        return abs(sound[round(start * 48000) : round(end * 48000)]).max() > 0.05

    steps = [(float(start), float(end)) for start, end in times]
    assert [loud(start, end - 0.1) for start, end in steps] == [True, True, False]
    assert [loud(end - 0.3, end - 0.1) for _, end in steps] == [False, False, False]


def test_the_countdown_waits_until_the_question_is_asked():
    Path("takes").mkdir()
    silent = patrec.render("threshold", "captions.vtt").timeline
    for name in silent.names:
        with av.open(f"takes/{name}.wav", "w") as file:
            frame = av.AudioFrame.from_ndarray(np.ones((1, 9 * 8000), np.int16), layout="mono")
            frame.sample_rate = 8000
            stream = file.add_stream("pcm_s16le", 8000)
            file.mux([*stream.encode(frame), *stream.encode()])
    narrated = patrec.render("threshold", "captions.vtt", recordings="takes").timeline
    before, after = ([cue.step for cue in each.cues if cue.step.question][1] for each in (silent, narrated))
    assert after.beats[0].ticks / TICKS == pytest.approx(9 + BREATH, abs=0.07)
    assert [beat.ticks for beat in after.beats[1:]] == [beat.ticks for beat in before.beats[1:]] != []
