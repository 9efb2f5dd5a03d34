"""The command line. Every failure ends here, as one message and an exit status."""

import gc
import os
import sys
from typing import NoReturn

import typer

from patrec.cli.commands import app
from patrec.cli.console import accept_any_text
from patrec.cli.options import with_voice_named
from patrec.cli.signals import Stopped, stopping_on_signals
from patrec.core.errors import InputError, PatrecError


def main() -> NoReturn:
    # The matrices are small, and BLAS's idle threads would spin on the cores that the workers need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # by default, loading Manim is interrupted by hundreds of collections
    accept_any_text()
    status = run(sys.argv[1:])
    gc.freeze()  # spares Python taking every module apart on its way out
    sys.exit(status)


def run(arguments: list[str]) -> int:
    try:
        with stopping_on_signals():
            status = app(with_voice_named(arguments or ["--help"]), prog_name="patrec", standalone_mode=False)
            sys.stdout.flush()
        return status or 0
    except Stopped as stop:
        return _fail("Interrupted.", 128 + stop.number)
    except typer.TyperException as error:
        return _fail(error.format_message(), error.exit_code)
    except PatrecError as error:
        return _fail(str(error), 2 if isinstance(error, InputError) else 1)
    except Exception as error:
        if os.environ.get("PATREC_DEBUG"):
            raise
        return _fail(f"{type(error).__name__}: {error}. Set PATREC_DEBUG=1 to see where.", 1)


def _fail(message: str, status: int) -> int:
    print(f"patrec: {message}", file=sys.stderr)
    return status
