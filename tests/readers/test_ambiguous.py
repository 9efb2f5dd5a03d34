"""Files that could pass for something else are refused, and not misread."""

import pytest

from patrec import readers
from patrec.core.errors import InputError


@pytest.mark.parametrize(
    "text",
    [
        "New York 40.7 74.0\nBoston 42.4 71.1\nMiami 25.8 80.2\n",
        "A,1,2\n3,4\n5,6\n",
        "up,1,,2\nup,3,4\ndown,5,6",
    ],
)
def test_a_first_sample_with_a_cell_too_many_is_no_title(tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    with pytest.raises(InputError, match="line 1"):
        readers.read(tmp_path / "a.txt")


@pytest.mark.parametrize(
    "text", ["1 0 0\n1 0 1\n2 1 0\n2 1 1\n", "1,0,0\n1,0,1\n-1,1,0\n-1,1,1\n", "1,5,0\n1,6,1\n0,7,0\n0,9,1\n"]
)
@pytest.mark.parametrize("copies", [1, 50])
def test_classes_at_either_end_need_a_choice(read, text, copies):
    with pytest.raises(InputError, match=r"column 1 or column 3.*--label"):
        read(text * copies, supervised=True)
    assert read(text * copies, supervised=True, label="1").dataset.classes.tolist() == [0, 0, 1, 1] * copies


@pytest.mark.parametrize("classes", [2, 3, 7, 15])
@pytest.mark.parametrize("each", [2, 40])
@pytest.mark.parametrize(("row", "column"), [("{x},{y},{c}\n", 3), ("{c},{x},{y}\n", 1)])
def test_clustering_asks_about_numbered_classes(read, classes, each, row, column):
    text = "".join(row.format(x=n / 4, y=n * n, c=n // each + 1) for n in range(classes * each))
    with pytest.raises(InputError, match=f"column {column} may hold classes.*--label {column}.*--columns"):
        read(text)
    assert read(text, label=str(column)).dataset.points.shape == (classes * each, 2)
    assert read(text, columns="1,2,3").dataset.points.shape == (classes * each, 3)


@pytest.mark.parametrize(
    "text", ["1,0,1\n0,1,1\n1,1,0\n0,1,0", "x,y,z\n5,3,0\n7,2,1\n9,9,1", "x1,x2,x3\n1,5,2\n2,8,3\n3,1,9"]
)
def test_small_whole_coordinates_are_features(read, text):
    assert read(text).dataset.points.shape[1] == 3


def test_every_column_of_an_array_is_a_feature():
    assert readers.read([[1, 5.5, 0], [2, 7, 1], [3, 9, 1]]).dataset.points.shape == (3, 3)


@pytest.mark.parametrize(("head", "title"), [("", "column 1"), ("pupil,a,b\n", "pupil")])
@pytest.mark.parametrize("count", [2, 300])
def test_a_column_that_counts_up_needs_a_choice(read, head, title, count):
    text = head + "".join(f"{n},{n * n + 0.5},{n / 8}\n" for n in range(1, count + 1))
    with pytest.raises(InputError, match=f"{title} may only number the samples.*--columns"):
        read(text)
    assert read(text, columns="2,3").dataset.points[1].tolist() == [4.5, 0.25]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x1=(0,0), x2=(3,8, x3=(2,2), x4=(5,5)", r"line 1: the bracket of '\(3,8' is not closed"),
        ("(0,0)\n(3,8\n(2,2)", r"line 2: the bracket of '\(3,8' is not closed"),
        ("[[0, 0], [3, 8, [2, 2]]", r"the bracket of '\[3, 8' is not closed"),
        ("x1=(0,0), x2=3,8), x3=(2,2)", "a number outside the brackets"),
        ("(0,0), 3,8)", "a number outside the brackets"),
        ("(0,0), (1,1), 3,8", "a number outside the brackets"),
    ],
)
def test_a_lost_bracket_invents_no_samples(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
