"""Speaks a timeline offline with Piper. Each sentence is synthesised once, and then kept in the cache."""

import hashlib
import json
import os
import wave
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from patrec import system
from patrec.core.errors import InputError, PatrecError
from patrec.core.files import cache_folder, replacing
from patrec.narration import voices
from patrec.narration.timing import with_sounds
from patrec.narration.wording import spoken
from patrec.story.timeline import Timeline

_CHINESE = ("cmn", "zh", "yue")
_FOR_CHINESE = "Give a Chinese Piper voice by name or file, or export the script and record it yourself."


def speak(timeline: Timeline, voice: str | None = None) -> Timeline:
    """`voice` is a Piper voice's name or file. None is the default English voice."""
    if not all(map(find_spec, voices.PACKAGES.values())):
        raise PatrecError(
            f"A voice needs the `voice` extra. Install it: {system.pip_command(*voices.PACKAGES)}"
        )
    from patrec.narration.pronunciation import pronounced

    words = timeline.look.words
    if words.lang == "zh" and voice is None:
        raise InputError(f"The default voice speaks only English. {_FOR_CHINESE}")
    model, settings = voices.find(voice or voices.DEFAULT)
    identity = hashlib.sha256(model.read_bytes() + settings.read_bytes() + words.lang.encode()).hexdigest()

    def entry(sentence: str) -> Path:
        return cache_folder() / "speech" / f"{hashlib.sha256((identity + sentence).encode()).hexdigest()}.wav"

    pinyin = _works_from_pinyin(settings)
    sentences = (pronounced(spoken(cue.step.says, words), words.lang, pinyin) for cue in timeline.cues)
    said = {index: text for index, text in enumerate(sentences) if text}
    if not said:
        raise InputError("This video has no sentences to speak.")
    if unheard := {text: entry(text) for text in said.values() if not _is_kept(entry(text))}:
        _synthesise(unheard, model, settings, words.lang)
    return with_sounds(timeline, {index: entry(text) for index, text in said.items()})


def _works_from_pinyin(settings: Path) -> bool:
    try:
        return bool(json.loads(settings.read_bytes())["phoneme_type"] == "pinyin")
    except ValueError, LookupError, TypeError:  # loading the voice tells of a damaged file
        return False


def _is_kept(path: Path) -> bool:
    try:
        os.utime(path)  # a full cache drops what was used longest ago
        with wave.open(str(path)) as file:
            size: int = file.getnframes() * file.getsampwidth()
            return len(file.readframes(size)) == size > 0
    except OSError, EOFError, wave.Error:
        return False


def _synthesise(paths: Mapping[str, Path], model: Path, settings: Path, lang: str) -> None:
    from piper_tts import PiperVoice, SynthesisConfig

    try:
        speaker = PiperVoice.load(model, settings, download_dir=cache_folder() / "voices")
    except Exception as error:  # ONNX Runtime's errors have no base class of their own
        raise InputError(f"{model} and {settings.name} are not a Piper voice: {error}") from error
    if lang == "zh" and not speaker.config.espeak_voice.startswith(_CHINESE):
        raise InputError(f"The voice {model.stem} does not speak Chinese. {_FOR_CHINESE}")
    # With no noise in the lengths of its sounds, a sentence always takes the same time.
    manner = SynthesisConfig(noise_w_scale=0)
    for sentence, path in paths.items():
        try:
            chunks = list(speaker.synthesize(sentence, manner))
        except ImportError as error:
            raise PatrecError(f"The voice {model.stem} needs one of Piper's own extras: {error}.") from error
        with replacing(path) as scratch, wave.open(str(scratch), "wb") as file:
            file.setparams((1, 2, speaker.config.sample_rate, 0, "NONE", ""))
            pause = bytes(2 * (speaker.config.sample_rate // 5))
            file.writeframes(pause.join(chunk.audio_int16_bytes for chunk in chunks) or pause)
