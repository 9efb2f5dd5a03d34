"""What is missing from an installation, and the command that mends it."""

import subprocess
import sys
from dataclasses import dataclass
from tempfile import TemporaryFile

from patrec import system
from patrec.core.files import cache_folder
from patrec.narration import voices

# Each probe runs in a process of its own, since a broken compiled library can crash the one that loads it.
_GRAPHICS = """
import cairo, manimpango
print(f"Cairo {cairo.cairo_version_string()}, Pango {manimpango.pango_version()}")
"""
_MANIM = "import manim; print(manim.__version__)"
_ENCODERS = """
import av
print(", ".join(av.Codec(name, "w").name for name in ("libx264", "libvpx-vp9", "gif", "aac", "libopus")))
"""
_TYPESETTING = """
import noto_cjk_sans_otc, typst
fonts = typst.Fonts(include_system_fonts=False, font_paths=[noto_cjk_sans_otc.FONT_PATH.parent])
assert "Noto Sans CJK SC" in fonts.families(), "the font Noto Sans CJK SC is missing"
print(f"Typst {typst.__version__}, Noto Sans CJK SC")
"""
_READERS = "import chardet, python_calamine, scipy.io; print('text, workbooks, MATLAB')"
_PUBLISHING = "import jinja2, pptx; print('HTML, PowerPoint')"
_SPEECH = f"import {', '.join(voices.PACKAGES.values())}; print('Piper')"


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str
    mend: str  # what to do if it is not ok
    required: bool = True


def findings() -> list[Finding]:
    def reinstall(*packages: str) -> str:
        return system.pip_command(*packages, options="--force-reinstall --no-deps --no-cache-dir")

    libraries = system.install_command(["graphics"]) or "install Cairo and Pango"
    return [
        _probe("Graphics", _GRAPHICS, f"{libraries}; {reinstall('pycairo', 'manimpango')}"),
        _probe("Manim", _MANIM, system.pip_command("manim")),
        _probe("Encoders", _ENCODERS, reinstall("av")),
        _probe("Typesetting", _TYPESETTING, reinstall("typst", "noto-cjk-sans-otc")),
        _probe("Data files", _READERS, reinstall("chardet", "python-calamine", "scipy")),
        _probe("Pages and slides", _PUBLISHING, system.pip_command("jinja2", "python-pptx")),
        _cache(),
        _probe("Narration", _SPEECH, system.pip_command(*voices.PACKAGES), required=False),
    ]


def _probe(name: str, code: str, mend: str, required: bool = True) -> Finding:
    run = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True, errors="replace")
    said = (run.stderr if run.returncode else run.stdout).strip() or f"ended with status {run.returncode}"
    return Finding(name, not run.returncode, said.splitlines()[-1], mend, required)


def _cache() -> Finding:
    folder, mend = cache_folder(), "set PATREC_CACHE_DIR to a folder that you can write to"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        return Finding("Cache", False, f"{folder}: {error.strerror}", mend)
    return Finding("Cache", True, str(folder), mend)
