"""What is already at an output's place, or beside it, and names that the locale cannot spell."""

from pathlib import Path

import pytest

import patrec


@pytest.fixture
def render(folder):
    def rendered(name, title="Week 3", **options):
        Path("talk.toml").write_text(f'version = 1\npace = 4\ntitle = "{title}"\n[[part]]\nkind = "title"')
        drawn = {} if name.endswith((".vtt", ".srt")) else {"quality": "draft", "jobs": 1}
        return patrec.render("talk.toml", name, **drawn, **options)

    return rendered


@pytest.mark.parametrize("first", ["talk.mp4", "talk.vtt"])
def test_untouched_captions_are_renewed(render, capsys, first):
    render(first)
    assert render("talk.mp4", "Week 4").files == (Path("talk.mp4"), Path("talk.vtt"))
    assert "Week 4" in Path("talk.vtt").read_text()
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("talk.mp4", lambda old: old.replace(b"Week", b"Weak")),
        ("talk.webm", lambda old: old.replace(b"WEBVTT", b"WEBVTT - checked")),
        ("talk.mp4", lambda old: old + b"NOTE mine\n"),
        ("talk.mp4", lambda old: "WEBVTT\n\n字幕".encode("utf-16")),
        ("talk.mp4", lambda old: b""),
    ],
)
def test_corrected_captions_are_kept_unless_they_are_the_output(render, capsys, name, edit):
    captions = render(name).files[1]
    video, corrected = Path(name).read_bytes(), edit(captions.read_bytes())
    captions.write_bytes(corrected)
    assert render(name, "Week 4").files == (Path(name),)
    assert captions.read_bytes() == corrected
    assert Path(name).read_bytes() != video
    [said] = capsys.readouterr().err.splitlines()
    assert said.startswith("Kept talk.vtt")
    assert "Week 4" in render("talk.vtt", "Week 4").path.read_text()


def test_captions_saved_during_the_render_are_kept(render):
    render("talk.mp4", cache=False, progress=lambda *_: Path("talk.vtt").write_text("mine"))
    assert Path("talk.vtt").read_text() == "mine"
