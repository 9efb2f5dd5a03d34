import av
import numpy as np
import pytest

from patrec import catalog
from patrec.core.errors import InputError
from patrec.look import Look
from patrec.narration import attach, script
from patrec.narration.timing import BREATH
from patrec.story.outline import Lecture, Lesson
from patrec.tell import tell

CODECS = {".wav": "pcm_s16le", ".mp3": "mp3", ".m4a": "aac", ".flac": "flac", ".ogg": "libopus"}


def record(path, seconds):
    tone = np.sin(np.arange(int(48000 * seconds), dtype=np.float32) / 20) / 2
    frame = av.AudioFrame.from_ndarray(tone[None], format="flt", layout="mono")
    frame.sample_rate = 48000
    with av.open(path, "w") as file:
        stream = file.add_stream(CODECS[path.suffix.lower()], rate=48000)
        file.mux([*stream.encode(frame), *stream.encode()])
    return path


def lengths(timeline):
    return [cue.end - cue.start for cue in timeline.cues]


def test_the_script_numbers_the_steps_with_their_times_and_files(saying):
    timeline = saying("Here is x₁.", "", "So w = −2.")
    first, silent, last = timeline.names
    assert script(timeline).split("\n\n")[1:] == [
        "== Start ==",
        f"Step 1   0:00.0–0:01.0   {first}.wav\n    Here is x₁.",
        f"Step 2   0:01.0–0:02.0   {silent}.wav\n    (No words: this recording may be left out.)",
        f"Step 3   0:02.0–0:03.0   {last}.wav\n    So w = −2.\n    Read as: So w equals minus 2.\n",
    ]


def test_the_script_is_in_the_language_of_the_lesson(saying):
    assert script(saying(*["得 −2。"] * 61, lang="zh")).endswith("-61.wav\n    得 −2。\n    读作：得负2。\n")


def test_a_recording_follows_its_step_to_another_place(saying, tmp_path):
    sounds = [record(tmp_path / f"{name}.wav", 0.1) for name in saying("One.", "Two.").names]
    assert [cue.step.sound for cue in attach(saying("Two.", "", "One."), tmp_path).cues] == [
        sounds[1],
        None,
        sounds[0],
    ]
    with pytest.raises(InputError, match="belongs to none"):
        attach(saying("One.", "Three."), tmp_path)


def test_a_name_outlives_a_rewording_but_not_other_numbers():
    def names(look=Look(), **options):  # noqa: B008
        return tell(Lecture((Lesson(catalog.run("threshold", **options)),), look)).names

    assert names() == names(Look(captions={"threshold.first": "We start at {x}."}))
    usual, other = ({name for name in names(**each) if "-first-" in name} for each in ({}, {"first": 1}))
    assert usual and other and usual.isdisjoint(other) and names()[0] == names(first=1)[0]
    assert len(set(names())) == len(names())


@pytest.mark.parametrize("suffix", [".wav", ".mp3", ".M4A", ".flac", ".ogg"])
def test_a_step_waits_for_its_recording(saying, tmp_path, suffix):
    silent = saying("One.")
    sound = record(tmp_path / f"{silent.names[0]}{suffix}", 3)
    timeline = attach(silent, tmp_path)
    assert timeline.cues[0].step.sound == sound
    assert 3 + BREATH <= timeline.seconds < 3.2 + BREATH


def test_no_step_is_shortened_and_other_files_are_ignored(saying, tmp_path):
    silent = saying("One.", "", "Three.")
    record(tmp_path / f"{silent.names[0]}.wav", 0.1)
    record(tmp_path / f"{silent.names[2]}.wav", 2)
    (tmp_path / "1.txt").write_text("notes")
    (tmp_path / "._001.wav").write_text("what macOS leaves on a memory stick")
    timeline = attach(silent, tmp_path)
    assert lengths(timeline) == pytest.approx([1, 1, 2 + BREATH], abs=0.07)
    assert timeline.cues[1].step.sound is None


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["{0}.wav"], "lacks {1}.wav"),
        (["{0}.wav", "{1}.wav", "third.wav"], "third.wav belongs to none of the 2 steps"),
        (["{0}.wav", "{0}.mp3", "{1}.wav"], "Step 1 has two recordings"),
        (["001.wav", "002.wav"], "001.wav is named by a number.*`patrec script`"),
        (["{0}.wav", "2.mp3"], "2.mp3 is named by a number"),
    ],
)
def test_missing_surplus_and_numbered_recordings_are_named(saying, tmp_path, files, message):
    silent = saying("One.", "Two.")
    for file in files:
        record(tmp_path / file.format(*silent.names), 0.1)
    with pytest.raises(InputError, match=message.format(*silent.names)):
        attach(silent, tmp_path)


@pytest.mark.parametrize("content", [b"", b"not sound"])
def test_a_damaged_recording_is_named(saying, tmp_path, content):
    silent = saying("One.")
    (tmp_path / (file := f"{silent.names[0]}.m4a")).write_bytes(content)
    with pytest.raises(InputError, match=f"{file}(?! is named| belongs)"):
        attach(silent, tmp_path)


def test_a_missing_folder_is_named(saying, tmp_path):
    with pytest.raises(InputError, match="takes cannot be read as a folder"):
        attach(saying("One."), tmp_path / "takes")
