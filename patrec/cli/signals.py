"""Ctrl-C, `kill` and a closed terminal unwind the work, which ends the workers and removes partial files."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class Stopped(BaseException):
    def __init__(self, number: int) -> None:
        self.number = number


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    received: list[int] = []

    def stop(number: int, _frame: object) -> None:
        received.append(number)
        if not isinstance(sys.exception(), Stopped):  # a second Ctrl-C must not cut the cleaning short
            raise Stopped(number)

    # What `nohup` has set to be ignored stays so.
    handled = [number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    earlier = {number: signal.signal(number, stop) for number in handled}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
        if received:  # a library that was loading may have turned Stopped into an error of its own
            raise Stopped(received[0])
