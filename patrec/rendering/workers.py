"""Runs tasks in worker processes, none of which outlives the call or the calling process."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack
from multiprocessing.connection import Connection, wait
from types import ModuleType
from typing import cast

from patrec.core.errors import PatrecError

Work = Sequence[Callable[[], bytes]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(tasks: Work, jobs: int) -> Generator[tuple[int, bytes]]:
    """Starts the tasks in order, and yields each one's index and result as it finishes."""
    jobs = min(jobs, len(tasks))
    if jobs <= 1 or multiprocessing.current_process().daemon:  # a daemon may have no children
        yield from enumerate(task() for task in tasks)
        return
    with ExitStack() as stack:
        idle = [_start(tasks, stack) for _ in range(jobs)]
        waiting = list(reversed(range(len(tasks))))
        busy: dict[Connection, int] = {}
        while waiting or busy:
            try:
                while idle and waiting:
                    line = idle.pop()
                    busy[line] = waiting.pop()
                    line.send(busy[line])
                line = cast(Connection, wait(list(busy))[0])
                result = line.recv()
            except (EOFError, OSError) as error:
                raise PatrecError(
                    "A rendering process was killed, perhaps for lack of memory. "
                    "Run the command again, with fewer --jobs, to resume."
                ) from error
            if isinstance(result, PatrecError):
                raise result
            idle.append(line)
            yield busy.pop(line), result


def _start(tasks: Work, stack: ExitStack) -> Connection:
    """A forked worker starts with Manim loaded. Forking is safe only on Linux, and with no other thread."""
    forking = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork") if forking else multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    stack.enter_context(ours)
    worker = context.Process(target=_serve, args=(tasks, theirs), daemon=True)
    # A spawned worker would run the user's script again, unless there seems to be none.
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        with theirs:
            worker.start()
    finally:
        sys.modules["__main__"] = main
    stack.callback(worker.join)
    stack.callback(worker.kill)
    return ours


def _serve(tasks: Work, line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the parent answers it
    for number in signal.Signals:
        if callable(signal.getsignal(number)):  # the parent's handler, inherited by forking
            signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    gc.freeze()  # the collector would walk, and so copy, all that was inherited
    try:
        while True:
            try:
                line.send(tasks[line.recv()]())
            except PatrecError as error:
                line.send(error)
    except EOFError, ConnectionError:
        return


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
