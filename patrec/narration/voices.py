"""Finds a Piper voice: a file, or a name on the model hub, which is downloaded once."""

import os
import re
from pathlib import Path

from patrec.core.errors import InputError, PatrecError

PACKAGES = {"piper-tts": "piper_tts", "huggingface-hub": "huggingface_hub", "unicode-rbnf": "unicode_rbnf"}
DEFAULT = "en_US-ljspeech-medium"
REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]+)_[A-Z]+)-(?P<speaker>\w+)-(?P<quality>\w+)")

# ONNX Runtime, on which Piper runs, otherwise reports its use to its makers over the network.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def find(voice: str) -> tuple[Path, Path]:
    """The voice's model and its settings."""
    if name := _NAME.fullmatch(voice):
        model = "/".join([*name.group("language", "locale", "speaker", "quality"), f"{voice}.onnx"])
        return _from_hub(voice, model), _from_hub(voice, f"{model}.json")
    if not voice.lower().endswith(".onnx"):
        raise InputError(
            f"'{voice}' is neither the name of a Piper voice, like {DEFAULT}, nor an .onnx file."
        )
    files = Path(voice).expanduser(), Path(f"{voice}.json").expanduser()
    for file in files:
        if not file.is_file():
            raise InputError(f"There is no file {file}. A Piper voice is NAME.onnx and NAME.onnx.json.")
    return files


def _from_hub(voice: str, file: str) -> Path:
    import huggingface_hub as hub

    # Left to itself, the hub's client would ask for a newer version at every use.
    if isinstance(kept := hub.try_to_load_from_cache(REPOSITORY, file), str):
        return Path(kept)
    try:
        return Path(hub.hf_hub_download(REPOSITORY, file, token=False))
    except Exception as error:  # the client lets through the errors of whichever transport it uses
        raise PatrecError(
            f"The voice {voice} could not be downloaded from {REPOSITORY} on the Hugging Face hub "
            f"({type(error).__name__}). Check its name and the network, or give the path of its .onnx file."
        ) from error
