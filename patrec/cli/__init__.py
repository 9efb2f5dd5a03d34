"""The command line. Every failure ends here, as one message and an exit status."""

import gc
import os
import sys
from typing import NoReturn

import typer

from patrec.cli import app
from patrec.cli.console import accept_any_text
from patrec.cli.signals import Stopped, ignore_signals, stop_on_signals, stopped_by
from patrec.core.errors import InputError, PatrecError


def main() -> NoReturn:
    # The matrices are small, and BLAS's idle threads would spin on the cores that the workers need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # by default, loading Manim is interrupted by hundreds of collections
    accept_any_text()
    stop_on_signals()
    try:
        status = run(sys.argv[1:])
        ignore_signals()
    except Stopped as stop:
        ignore_signals()
        status = _fail("Interrupted.", 128 + stop.number)
    gc.freeze()  # spares Python taking every module apart on its way out
    sys.exit(status)


def run(arguments: list[str]) -> int:
    try:
        status = app.run(arguments or ["--help"])
        sys.stdout.flush()
    except Exception as error:
        if number := stopped_by(error):
            raise Stopped(number) from error
        return _explain(error)
    return status or 0


def _explain(error: Exception) -> int:
    match error:
        case typer.TyperException():
            return _fail(error.format_message(), error.exit_code)
        case PatrecError():
            return _fail(str(error), 2 if isinstance(error, InputError) else 1)
        case BrokenPipeError():  # `head` has seen enough, and the rest must not be flushed to it at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        case _ if os.environ.get("PATREC_DEBUG"):
            raise error
        case OSError(strerror=str(cause), filename=name):
            return _fail(f"{name}: {cause}." if name else f"{cause}.", 1)
    return _fail(f"{type(error).__name__}: {error}. Set PATREC_DEBUG=1 to see where.", 1)


def _fail(message: str, status: int) -> int:
    print(f"patrec: {message}", file=sys.stderr)
    return status
