import multiprocessing
import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from patrec.core.errors import InputError, PatrecError
from patrec.rendering import cache, workers

FOR_EVER = partial(time.sleep, 600)


@pytest.mark.parametrize("jobs", [1, 2, 9])
def test_each_result_comes_with_its_index(jobs):
    results = workers.run([partial(bytes, size) for size in (300_000, 0, 5)], jobs)
    assert sorted(results) == [(0, bytes(300_000)), (1, b""), (2, bytes(5))]
    assert multiprocessing.active_children() == []


def test_the_work_is_done_in_as_many_other_processes_as_asked():
    processes = {process for _, process in workers.run(6 * [os.getpid], 2)}
    assert len(processes) == 2
    assert os.getpid() not in processes


def test_an_error_arrives_as_itself_and_ends_the_other_workers(monkeypatch):
    monkeypatch.setenv("PATREC_CACHE_MB", "lots")
    with pytest.raises(InputError, match="lots"):
        list(workers.run([FOR_EVER, cache.limit], 2))
    assert multiprocessing.active_children() == []


def test_a_killed_worker_is_reported_and_ends_the_others():
    with pytest.raises(PatrecError, match="killed"):
        list(workers.run([FOR_EVER, partial(signal.raise_signal, signal.SIGKILL)], 2))
    assert multiprocessing.active_children() == []


def test_a_script_with_threads_and_no_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import threading\n"
        "from patrec.rendering import workers\n"
        "threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "print(sorted(workers.run([bytes, bytes], 2)))\n"
    )
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (run.stdout, run.stderr) == ("[(0, b''), (1, b'')]\n", "")
