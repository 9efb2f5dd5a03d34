import os

import pytest

from patrec.core.errors import InputError, PatrecError
from patrec.rendering import cache

A, B, C = ("a" * 64, "b" * 64, "c" * 64)


def entry(folder, key):
    return next(folder.rglob(f"{key}.*"))


def test_an_entry_comes_back_and_a_missing_one_does_not():
    cache.write(A, b"picture")
    assert (cache.read(A), cache.read(B)) == (b"picture", None)


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-1], lambda data: data + b"\0", lambda data: data[:-1] + b"?"],
    ids=["empty", "short", "long", "changed"],
)
def test_a_damaged_entry_is_a_missing_one(cache_folder, damage):
    cache.write(A, b"picture")
    path = entry(cache_folder, A)
    path.write_bytes(damage(path.read_bytes()))
    assert cache.read(A) is None


def test_an_entry_under_another_name_is_not_believed(cache_folder):
    cache.write(A, b"picture")
    entry(cache_folder, A).rename(entry(cache_folder, A).with_stem(B))
    assert cache.read(B) is None


def test_trimming_drops_what_was_used_longest_ago(cache_folder):
    for age, key in enumerate((A, B, C)):
        cache.write(key, bytes(1000))
        os.utime(entry(cache_folder, key), (age, age))
    cache.read(A)
    cache.trim(2500)
    assert [key for key in (A, B, C) if cache.read(key)] == [A, C]


def test_clearing_deletes_only_what_patrec_wrote(cache_folder):
    cache.write(A, b"picture")
    theirs = [cache_folder / "thesis.tex", entry(cache_folder, A).with_name("holiday.bin")]
    for path in theirs:
        path.write_text("mine")
    assert cache.usage().entries == 1
    cache.clear()
    assert {path for path in cache_folder.rglob("*") if path.is_file()} == set(theirs)


def test_the_limit_is_in_megabytes(monkeypatch):
    monkeypatch.setenv("PATREC_CACHE_MB", "5")
    assert cache.limit() == 5_000_000
    monkeypatch.setenv("PATREC_CACHE_MB", "5GB")
    with pytest.raises(InputError, match="PATREC_CACHE_MB"):
        cache.limit()


def test_a_folder_that_cannot_be_made_is_named_with_the_mend(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PATREC_CACHE_DIR", str(tmp_path / "file" / "cache"))
    with pytest.raises(PatrecError, match=r"Cannot write to .*cache: .*--no-cache"):
        cache.check_writable()
