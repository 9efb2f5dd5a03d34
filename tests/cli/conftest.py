import shlex

import pytest

from patrec.cli import run


@pytest.fixture(autouse=True)
def _apart(folder, cache_folder):
    """Every test here has a folder and a cache of its own."""


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process, and gives its status, its output and its messages."""
    return lambda *words: (run(shlex.split(" ".join(words))), *capsys.readouterr())
