import pytest

from patrec import readers


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Saves text or bytes as a file, and reads it."""
    monkeypatch.chdir(tmp_path)

    def read(content, name="data.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return readers.read(name, **options)

    return read
