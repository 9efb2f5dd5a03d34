"""What users have stored. Release 0.1 wrote or opened each file in stored/, and none may ever be edited."""

import json
from pathlib import Path

import pytest

import patrec

STORED = Path(__file__).with_name("stored")
TRACES, LECTURES = sorted(STORED.glob("traces/*.json")), sorted(STORED.glob("lectures/*.toml"))


def holds(new, old):
    """Whether all that was stored is there, whatever has been added to it."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old, strict=False))
    return new == old


@pytest.mark.parametrize("path", TRACES, ids=lambda path: path.stem)
def test_a_stored_trace_opens_whole(path):
    assert holds(json.loads(patrec.table(path, ".json", verify=True)), json.loads(path.read_text("utf-8")))


@pytest.mark.parametrize("path", TRACES + LECTURES, ids=lambda path: path.stem)
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_stored_file_makes_a_picture(path, lang, tmp_path):
    assert patrec.render(path, tmp_path / "last.png", quality="draft", lang=lang).path.stat().st_size > 2_000


def test_stored_rewordings_are_shown():
    path = STORED / "lectures/reworded.toml"
    script, table = patrec.script(path), patrec.table(path)
    for words in ("The k-means method", "Here are 20 points.", "comes to J", "From 7 clusters down to 3."):
        assert words in script
    assert "Nothing moved in round 3." in table and "starting from (0, 0)" in table
    assert "准则函数为" in patrec.script(path, lang="zh")
