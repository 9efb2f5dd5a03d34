import gc
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import manim as m
import pytest

from patrec.engine.recording import Caption, Play, Section, Sound


def slides(color):
    def construct(self):
        self.add(m.Text("key"), m.ImageMobject([[0, 255]]).scale(99))
        self.play((dot := m.Dot()).animate.shift(m.RIGHT), run_time=3)
        self.wait()
        self.play(dot.animate.set_color(color))

    return construct


def test_it_keeps_plays_captions_sections_sounds_and_notes(recorded):
    def construct(self):
        self.next_section("one")
        self.play(m.FadeIn(m.Dot()), subcaption="a dot")
        self.next_section("hidden", skip_animations=True)
        self.play(m.FadeIn(m.Square()), subcaption="unseen")
        self.next_section("two")
        self.add_subcaption("later", 2, offset=0.5)
        self.add_sound("ding", 0.25, gain=-3)
        self.renderer.note("here")
        self.wait(2)

    Path("ding.wav").touch()
    recording = recorded(construct)
    assert recording.frames == 15
    assert recording.plays == [Play(0, 5, False), Play(5, 15, True)]
    assert recording.captions == [Caption(0, 1, "a dot"), Caption(1.5, 3.5, "later")]
    assert recording.sections == [Section(0, "one"), Section(5, "two")]
    assert recording.sounds == [Sound(1.25, Path("ding.wav").absolute(), -3)]
    assert recording.notes == [(5, "here")]


def test_a_scene_with_no_play_has_its_final_picture_and_its_files_settings(recorded):
    settings = {"background_color": m.PURE_BLUE, "frame_width": 4, "pixel_width": 99}
    recording = recorded(lambda self: self.add(m.Square(2)), settings=settings)
    background, square = recording.take(0, 3).shapes_at(2)
    assert (recording.frames, background.fill, square.form.bounds) == (0, (0, 0, 1, 1), (480, 60, 1440, 1020))
    assert m.config.frame_width != 4


def test_the_settings_keep_a_files_tex_template(recorded):
    settings = {"tex_template": m.TexTemplateLibrary.ctex}
    recording = recorded(lambda self: self.renderer.note(m.config.tex_template), settings=settings)
    assert recording.notes == [(0, m.TexTemplateLibrary.ctex)]


def test_an_edit_changes_the_keys_of_just_the_takes_that_show_it(recorded):
    first, again, edited = (recorded(slides(color)) for color in (m.RED, m.RED, m.BLUE))
    assert first.take(0, 25) == again.take(0, 25) != edited.take(0, 25)
    assert first.take(0, 20) == edited.take(0, 20)
    assert first.take(0, 5) != first.take(1, 6)
    assert [first.take(*span).moving for span in [(0, 20), (15, 20), (18, 25)]] == [16, 1, 7]


def test_unchanged_shapes_stay_the_same_objects_across_chunks(recorded):
    take = recorded(slides(m.RED)).take(2, 15)
    *first, dot = take.shapes_at(0)
    for frame in range(1, 13):
        *rest, moved = take.shapes_at(frame)
        assert rest == first
        assert moved is not dot


def test_another_process_gets_the_same_key(recorded):
    script = f"""
import runpy, manim as m
from patrec.engine.recorder import Quality, record
scene = type("Other", (m.Scene,), {{"construct": runpy.run_path({__file__!r})["slides"](m.RED)}})
print(record(scene, Quality(480, 270, 5)).take(0, 25).digest)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert (done.stdout.strip(), done.stderr) == (recorded(slides(m.RED)).take(0, 25).digest, "")
    assert not list(Path().iterdir())


def test_the_frames_last_as_long_as_a_take_and_a_worker_reads_them_without_manim(recorded):
    take = recorded(slides(m.RED)).take(3, 9)
    gc.collect()
    script = (
        "import pickle, sys; print(len(pickle.load(sys.stdin.buffer).shapes_at(4)), 'manim' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(take)).split() == [
        b"6",
        b"False",
    ]
    folder = Path(take.folder)
    assert folder.exists()
    del take
    gc.collect()
    assert not folder.exists()


def test_an_error_keeps_its_line_and_leaves_nothing_behind(recorded):
    def construct(self):
        self.play(m.FadeIn(m.Dot()))
        raise KeyError("mine")

    before = (threading.enumerate(), m.config.frame_rate, m.Mobject.get_family)
    with pytest.raises(KeyError, match="mine") as caught:
        recorded(construct)
    assert caught.traceback[-1].name == "construct"
    assert (threading.enumerate(), m.config.frame_rate, m.Mobject.get_family) == before
