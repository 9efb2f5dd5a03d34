import io

import numpy as np
import pytest
from scipy import sparse
from scipy.io import savemat

from patrec import readers
from patrec.core.errors import InputError

POINTS = [[0.1, 2.0], [3.0, -4.5], [5.0, 6.0]]
X = np.array(POINTS)


class Frame:
    """As much of a data frame as pandas and Polars share."""

    def __init__(self, columns):
        self._columns, self.columns = columns, list(columns)

    def __getitem__(self, name):
        return np.array(self._columns[name])


def saved(save, *arguments, **named):
    save(file := io.BytesIO(), *arguments, **named)
    return file.getvalue()


@pytest.mark.parametrize(
    "source",
    [
        X,
        X.astype(np.float32),
        X.astype(str),
        sparse.csr_array(X),
        POINTS,
        tuple(map(tuple, POINTS)),
        list(X.astype(np.float32)),
        [["x", "y"], *POINTS],
        {"x": X[:, 0], "y": [2, -4.5, 6]},
        [{"x": x, "y": y} for x, y in POINTS],
        Frame({"id": [1, 2, 3], "x": X[:, 0], "y": X[:, 1]}),
        np.rec.fromarrays(X.T, names="x,y"),
    ],
)
def test_every_container_gives_the_same_samples(source):
    assert readers.read(source).dataset.points.tolist() == POINTS


@pytest.mark.parametrize(
    "source",
    [
        (X, ["b", "a", "b"]),
        (POINTS, np.array([["b"], ["a"], ["b"]])),
        [[*point, label] for point, label in zip(POINTS, "bab", strict=True)],
        Frame({"x": X[:, 0], "kind": list("bab"), "y": X[:, 1]}),
    ],
)
def test_classes(source):
    dataset = readers.read(source, supervised=True).dataset
    assert (dataset.points.tolist(), dataset.classes.tolist(), dataset.class_names) == (
        POINTS,
        [0, 1, 0],
        ("b", "a"),
    )


def test_the_classes_of_a_pair_are_ordered_and_chosen():
    assert readers.read((X, [3, 1, 2]), supervised=True).dataset.classes.tolist() == [2, 0, 1]
    assert readers.read((X, np.array([0, 1, 0])), supervised=True).dataset.classes.tolist() == [1, 0, 1]
    dataset = readers.read((X, [3, 1, 2]), supervised=True, classes=[2, 3]).dataset
    assert (dataset.points.tolist(), dataset.class_names) == ([POINTS[0], POINTS[2]], ("2", "3"))
    assert dataset.classes.tolist() == [1, 0]


def test_gaps_in_a_pair():
    pair = np.array([[1, 2], [np.nan, 4], [5, 6], [7, 8]]), [1, 2, np.nan, 2]
    with pytest.raises(InputError, match=r"row 3.*no class.*--skip-incomplete"):
        readers.read(pair, supervised=True, columns=[1])
    assert readers.read(pair, supervised=True, skip_incomplete=True).dataset.points.tolist() == [
        [1, 2],
        [7, 8],
    ]


def test_a_matrix_for_each_class(read):
    content = saved(savemat, {"w2": X * 2, "w1": X[:2], "unused": X})
    dataset = read(content, "two.mat", sheet=["w2", "w1"], supervised=True).dataset
    assert dataset.points.tolist() == [*(X * 2).tolist(), *POINTS[:2]]
    assert (dataset.class_names, dataset.classes.tolist()) == (("w1", "w2"), [1, 1, 1, 0, 0])


def test_shapes():
    assert readers.read([1, 2, 3]).dataset.points.tolist() == [[1], [2], [3]]
    assert readers.read(np.arange(3)).dataset.points.tolist() == [[0], [1], [2]]
    assert readers.read([[0, 1], [3.5, 2.5]]).dataset.points.tolist() == [[0, 1], [3.5, 2.5]]
    assert readers.read(X.T, transpose=True).dataset.points.tolist() == POINTS
    assert readers.read([[0, 3, 4], [1, 1.5, 5]], transpose=True).dataset.points.tolist() == [
        [0, 1],
        [3, 1.5],
        [4, 5],
    ]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (np.array([[1, 2], [3, np.nan]]), "row 2, column 2: 'nan'"),
        (np.ma.array(X, mask=X == 3), "row 2, column 1"),
        ([[1, 2], [None, 4]], "row 2, column 1"),
        ([[1, 2], [3], [5, 6]], "row 2, column 2"),
        ([[2], [3, 4], [5, 6]], "one length"),
        ([1, None, 3], "every row must be a sample"),
        ((X, [1, 2]), "3 samples.*labels"),
        ({"x": [1, 2], "y": [1]}, "one length"),
        (X * 1j, "complex"),
        (np.zeros((2, 2, 2)), "3 dimensions"),
        ([[[1, 2]]], "3 dimensions"),
        (np.zeros((0, 2)), "empty"),
        ([], "empty"),
        ([{"a": 1}, 3], "row 1.*is no number"),
        (7, "not a"),
        (np.broadcast_to(1.0, (10**9, 2)), "limit of 2,000,000 samples"),
        (np.broadcast_to(1.0, (10**6, 100)), "limit of 20,000,000 values"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(InputError, match=message):
        readers.read(source)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("one.npy", saved(np.save, X)),
        ("one.npz", saved(np.savez_compressed, samples=X)),
        ("one.mat", saved(savemat, {"A": X, "n": 3})),
        ("old.mat", saved(savemat, {"A": X}, format="4")),
        ("vectors.mat", saved(savemat, {"x": X[:, 0], "y": X[:, 1]})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_matrix_files(read, name, content):
    assert read(content, name).dataset.points.tolist() == POINTS


@pytest.mark.parametrize(
    ("y", "names"),
    [
        (np.array([[-1], [1], [-1]]), ("1", "-1")),
        (np.array(["no", "yes", "no"], dtype=object), ("no", "yes")),
    ],
)
def test_y_gives_the_classes(read, y, names):
    dataset = read(saved(savemat, {"X": X, "y": y, "Xval": X * 2}), "data.mat", supervised=True).dataset
    assert (dataset.points.tolist(), dataset.class_names) == (POINTS, names)


def test_one_of_several_matrices_must_be_chosen(read):
    content = saved(savemat, {"A": X, "B": X * 2})
    with pytest.raises(InputError, match=r"A, B.*--sheet"):
        read(content, "two.mat")
    assert read(content, "two.mat", sheet="B").dataset.points.tolist() == (X * 2).tolist()


def test_nothing_is_unpickled(read, tmp_path):
    class Touch:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    with pytest.raises(InputError, match="pickled"):
        read(saved(np.save, np.array([Touch()])), "objects.npy")
    assert not (tmp_path / "ran").exists()


def test_bad_matrix_files(read):
    with pytest.raises(InputError, match="damaged"):
        read(saved(savemat, {"X": X})[:-9], "cut.mat")
    with pytest.raises(InputError, match="-v7"):
        read(b"MATLAB 7.3 MAT-file".ljust(200, b"\0"), "new.mat")
    with pytest.raises(InputError, match="limit"):
        read(saved(savemat, {"X": sparse.csc_array((10**6, 10**4))}, do_compression=True), "sparse.mat")
