import wave
from pathlib import Path

import av
import pytest
from PIL import Image

import patrec
from patrec.rendering import cache

QUICK = {"style": "clip", "quality": "draft"}


def test_a_saved_trace_renders_to_the_same_video(folder):
    first = patrec.render("maxmin", theta=0.3, cache=False, **QUICK)
    assert first.files == (Path("media/maxmin.mp4"), Path("media/maxmin.vtt"))
    assert {path.relative_to(folder) for path in folder.rglob("*")} == {Path("media"), *first.files}
    second = patrec.render(patrec.save("maxmin", "run.json", theta=0.3), cache=False, **QUICK)
    assert Path(second) == Path("media/run.mp4")
    assert Path(second).read_bytes() == Path(first).read_bytes()
    assert "<video" in second._repr_html_()


def test_a_picture_has_the_step_theme_and_axes_that_were_asked_for():
    def picture(**options):
        return Image.open(patrec.render("perceptron", "step.png", quality="draft", **options).path).copy()

    last = len(patrec.render("perceptron", "captions.srt").timeline.cues) - 1
    assert picture() == picture(step=last) != picture(step=0)
    assert picture(axes=[0, 2]) == picture(axes=["1", "3"]) != picture()
    assert picture(theme="light").getpixel((0, 0)) == (255, 255, 255)


def test_recordings_lengthen_the_video_and_are_heard():
    silent = patrec.render("maxmin", "silent.vtt", style="clip").timeline
    Path("takes").mkdir()
    for number, name in enumerate(silent.names, 1):
        with wave.open(f"takes/{name}.wav", "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes(bytes(range(256)) * (600 if number == 2 else 10))
    video = patrec.render("maxmin", recordings="takes", **QUICK)
    assert video.timeline.seconds > silent.seconds + 5
    with av.open(video.path) as movie:
        lengths = [float(stream.duration * stream.time_base) for stream in movie.streams[:2]]
        assert lengths == pytest.approx(2 * [video.timeline.seconds], abs=0.001)
        assert max(frame.to_ndarray().max() for frame in movie.decode(audio=0)) > 0.5


def test_the_captions_beside_a_video_never_replace_its_data():
    Path("samples.vtt").write_text("0,0\n1,0\n8,8\n")
    patrec.render("kmeans", "samples.mp4", data="samples.vtt", k=2, style="clip", quality="draft")
    assert Path("samples.vtt").read_text() == "0,0\n1,0\n8,8\n"


def test_a_render_keeps_the_cache_within_its_limit(monkeypatch, tmp_path):
    monkeypatch.setenv("PATREC_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PATREC_CACHE_MB", "1")
    cache.write("0" * 64, bytes(999_000))
    patrec.render("kmeans", "step.png", quality="draft")
    assert (cache.read("0" * 64), cache.usage().entries) == (None, 1)


@pytest.mark.parametrize(
    "options", [{"step": 1.5}, {"step": "2"}, {"jobs": 0}, {"jobs": "2"}, {"quality": 720}]
)
def test_a_value_of_the_wrong_kind_is_named(folder, options):
    with pytest.raises(patrec.InputError, match=f"--{next(iter(options))}"):
        patrec.render("kmeans", "new/step.png", **options)
    assert list(folder.iterdir()) == []
