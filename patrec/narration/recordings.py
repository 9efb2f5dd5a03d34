"""The lecturer's own voice: a script to read from, and a folder with a recording of each step."""

from collections.abc import Sequence
from pathlib import Path
from unicodedata import normalize

from patrec.core.errors import InputError
from patrec.narration.timing import with_sounds
from patrec.narration.wording import spoken
from patrec.story.timeline import Timeline

SUFFIXES = (".wav", ".mp3", ".m4a", ".aac", ".flac", ".ogg", ".opus", ".webm", ".aif", ".aiff", ".wma")
_MOST_NAMED = 8


def script(timeline: Timeline) -> str:
    """Every step with its number from 1, its time, its recording's name and its sentence."""
    words = timeline.look.words
    blocks, chapter = [f"{timeline.title}\n{words('script.how')}"], None
    for index, cue in enumerate(timeline.cues):
        if cue.step.chapter != chapter:
            chapter = cue.step.chapter
            blocks.append(f"== {chapter} ==")
        times = {"start": _clock(cue.start), "end": _clock(cue.end)}
        heading = words.plain("script.step", number=index + 1, file=f"{timeline.names[index]}.wav", **times)
        shown, said = str(cue.step.says), spoken(cue.step.says, words)
        lines = [heading, shown if said else words.plain("script.silent")]
        if said and _bare(said) != _bare(shown):
            lines.append(words.plain("script.read", wording=said))
        blocks.append("\n    ".join(lines))
    return "\n\n".join(blocks) + "\n"


def attach(timeline: Timeline, folder: Path) -> Timeline:
    """Gives each step its recording. Only a step that says nothing may go without."""
    cues, words = timeline.cues, timeline.look.words
    sounds = _recordings(folder, timeline.names)
    missing = [
        f"{timeline.names[index]}.wav"
        for index, cue in enumerate(cues)
        if index not in sounds and spoken(cue.step.says, words)
    ]
    if missing:
        more = f" and {len(missing) - _MOST_NAMED} more" if len(missing) > _MOST_NAMED else ""
        raise InputError(
            f"{folder} lacks {', '.join(missing[:_MOST_NAMED])}{more}. Record each step of the script, "
            f"in any of these formats: {' '.join(SUFFIXES)}."
        )
    return with_sounds(timeline, sounds)


def _recordings(folder: Path, names: Sequence[str]) -> dict[int, Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder} cannot be read as a folder of recordings: {error.strerror}.") from error
    sounds: dict[int, Path] = {}
    for path in paths:
        if path.suffix.lower() not in SUFFIXES or path.name.startswith("."):
            continue
        if (stem := path.stem.lower()).isdecimal():
            raise InputError(
                f"{path} is named by a number, and would play over the wrong step once a lesson changes. "
                "Run `patrec script` with the same options, give each recording the name that stands over "
                "its sentence, and record the sentences that are new."
            )
        if stem not in names:
            raise InputError(
                f"{path} belongs to none of the {len(names)} steps. "
                "Rename or move it, or export the script again if the lesson has changed."
            )
        if (index := names.index(stem)) in sounds:
            raise InputError(f"Step {index + 1} has two recordings, {sounds[index]} and {path}. Keep one.")
        sounds[index] = path
    return sounds


def _bare(sentence: str) -> str:
    """Without what no reader needs help with: spacing, and lowered digits."""
    return "".join(normalize("NFKC", sentence).split())


def _clock(seconds: float) -> str:
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
