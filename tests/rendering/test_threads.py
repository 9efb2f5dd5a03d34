"""Renders at the same time, in a new process, where nothing is loaded or remembered yet."""

import subprocess
import sys

LECTURE = """
version = 1
title = "Week 3"
pace = 4

[[part]]
kind = "card"
title = "The criterion"
formulas = ['J = sum_j norm(x - Z_j)^2', 'sqrt(a / b)']

[[part]]
kind = "lesson"
algorithm = "maxmin"
points = [[0, 0], [1, 0], [5, 4]]
brief = true
"""
SCRIPT = """
import sys
from concurrent.futures import ThreadPoolExecutor

import patrec

def render(order):
    target, name, jobs = order
    patrec.render(target, f"{sys.argv[1]}/{name}", style="clip", quality="draft", jobs=jobs, cache=False)

sys.setswitchinterval(1e-5)
orders = [
    ("week3.toml", "a.pdf", 1), ("week3.toml", "b.mp4", 1), ("kmeans", "c.png", 1), ("threshold", "d.gif", 1),
    ("perceptron", "e.png", 1), ("week3.toml", "f.html", 2), ("week3.toml", "g.mp4", 2),
]
with ThreadPoolExecutor(int(sys.argv[1])) as threads:
    list(threads.map(render, orders))
"""


def test_threads_get_the_same_bytes_as_one_at_a_time(folder):
    (folder / "week3.toml").write_text(LECTURE)
    for threads in "17":
        subprocess.run([sys.executable, "-c", SCRIPT, threads], check=True, timeout=300)
    alone = {path.name: path.read_bytes() for path in (folder / "1").iterdir()}
    assert len(alone) == 9
    assert [name for name in alone if (folder / "7" / name).read_bytes() != alone[name]] == []
