from pathlib import Path

import pytest

from patrec import readers
from patrec.core.errors import InputError


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def files(**texts):
        for stem, text in texts.items():
            Path(f"{stem}.txt").write_text(text)
        return [f"{stem}.txt" for stem in texts]

    return files


def test_each_file_is_a_class(files):
    paths = files(pears="x,y\n0,0\n0,1", apples="5 5\n", plums="x;y\n7;8,5")
    dataset = readers.read(paths, supervised=True).dataset
    assert (dataset.points.tolist(), dataset.feature_names) == (
        [[0, 0], [0, 1], [5, 5], [7, 8.5]],
        ("x", "y"),
    )
    assert (dataset.class_names, dataset.classes.tolist()) == (("pears", "apples", "plums"), [0, 0, 1, 2])
    assert readers.read(paths, classes="plums,pears").dataset.classes.tolist() == [1, 1, 0]
    clustered = readers.read(tuple(paths)).dataset
    assert clustered.points.tolist() == dataset.points.tolist() and clustered.classes is None
    assert readers.read(paths[:1]).summary == readers.read(paths[0]).summary


def test_a_label_in_the_files_is_no_feature(files):
    paths = files(a="1 1:5\n-1 1:6", b="1 1:7")
    dataset = readers.read(paths, supervised=True).dataset
    assert (dataset.points.tolist(), dataset.class_names) == ([[5], [6], [7]], ("a", "b"))
    assert readers.read(paths, supervised=True, label="label").dataset.classes.tolist() == [0, 1, 0]


def test_files_of_one_name_are_told_apart(files):
    Path("more").mkdir()
    Path("more/a.txt").write_text("3,4")
    dataset = readers.read([*files(a="1,2"), "more/a.txt"], supervised=True).dataset
    assert dataset.class_names == ("a.txt", str(Path("more/a.txt")))


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ("x,y\n1,2", "y,x\n3,4", "b.txt has y, x, but a.txt has x, y"),
        ("1,2", "3,4,5", "columns differ"),
        ("1,2", "3,4\n5,?", r"^b\.txt, line 2, column 2.*--skip-incomplete"),
        ("5,2,1\n7,3,1", "3,4,2\n5,8,2", "column 3 may hold classes"),
    ],
)
def test_refusals(files, first, second, message):
    with pytest.raises(InputError, match=message):
        readers.read(files(a=first, b=second), supervised=True)


def test_a_file_is_not_two_classes(files):
    with pytest.raises(InputError, match="twice"):
        readers.read(files(a="1,2") * 2, supervised=True)
