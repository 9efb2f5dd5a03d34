"""The command line. Every failure ends here, as one message and an exit status."""

import os
import signal
import sys
from typing import NoReturn

import typer

from patrec.cli.commands import app
from patrec.cli.console import accept_any_text
from patrec.cli.options import with_voice_named
from patrec.core.errors import InputError, PatrecError


class _Stopped(BaseException):
    """Unwinds the work, which ends the workers and removes partial files."""


def main() -> NoReturn:
    accept_any_text()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    try:
        return app(with_voice_named(arguments or ["--help"]), prog_name="patrec", standalone_mode=False) or 0
    except _Stopped as stop:
        return _fail("Interrupted.", 128 + stop.args[0])
    except typer.TyperException as error:
        return _fail(error.format_message(), error.exit_code)
    except PatrecError as error:
        return _fail(str(error), 2 if isinstance(error, InputError) else 1)
    except Exception as error:
        if os.environ.get("PATREC_DEBUG"):
            raise
        return _fail(f"{type(error).__name__}: {error}. Set PATREC_DEBUG=1 to see where.", 1)


def _stop(number: int, _frame: object) -> NoReturn:
    raise _Stopped(number)


def _fail(message: str, status: int) -> int:
    print(f"patrec: {message}", file=sys.stderr)
    return status
