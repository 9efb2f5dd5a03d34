"""Files that could pass for something else are refused, and not misread."""

import pytest

from patrec import readers
from patrec.core.errors import InputError


@pytest.mark.parametrize(
    "text", ["New York 40.7 74.0\nBoston 42.4 71.1\nMiami 25.8 80.2\n", "A,1,2\n3,4\n5,6\n"]
)
def test_a_first_sample_with_a_cell_too_many_is_no_title(tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    with pytest.raises(InputError, match="line 1"):
        readers.read(tmp_path / "a.txt")


@pytest.mark.parametrize("text", ["y,x1,x2\n1,0,0\n1,0,1\n0,1,0\n0,1,1\n", "1,0,0\n1,0,1\n-1,1,0\n-1,1,1\n"])
def test_a_first_column_that_looks_like_the_classes_needs_a_choice(tmp_path, text):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(InputError, match="--label"):
        readers.read(tmp_path / "a.csv", supervised=True)
    assert readers.read(tmp_path / "a.csv", supervised=True, label="1").dataset.classes.tolist() == [
        0,
        0,
        1,
        1,
    ]
