"""Ctrl-C, `kill` and a closed terminal unwind the work, which ends the workers and removes partial files."""

import signal
import sys
from _thread import interrupt_main
from threading import Timer

_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_REPEAT_SECONDS = 0.1


class Stopped(BaseException):
    def __init__(self, number: int) -> None:
        self.number = number


def stop_on_signals() -> None:
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under `nohup`
            signal.signal(number, _stop)


def ignore_signals() -> None:
    for number in _SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def _stop(number: int, _frame: object) -> None:
    # An exception is lost if it is raised in a finaliser, or in a library that catches everything.
    # So it is raised again and again until it arrives.
    sys.unraisablehook = lambda _: None
    again = Timer(_REPEAT_SECONDS, interrupt_main, [number])
    again.daemon = True
    again.start()
    if not stopped_by(sys.exception()):  # the cleaning must not be cut short
        raise Stopped(number)


def stopped_by(error: BaseException | None) -> int | None:
    """The signal behind an error, which a library may have turned into one of its own."""
    if isinstance(error, Stopped):
        return error.number
    return stopped_by(error.__context__) if error else None
