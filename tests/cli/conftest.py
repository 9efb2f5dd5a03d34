import shlex

import pytest

from patrec.cli import run


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The user's folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("PATREC_CACHE_DIR", str(folder))
    return folder


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process, and gives its status, its output and its messages."""
    return lambda *words: (run(shlex.split(" ".join(words))), *capsys.readouterr())
