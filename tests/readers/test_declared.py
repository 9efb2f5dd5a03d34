import pytest

from patrec.core.errors import InputError

ARFF = """% Made up, 2 of each
@RELATION seeds
@attribute id numeric
@ATTRIBUTE 'seed length' REAL
@attribute width numeric
@attribute {label}
@data
1,0.5,2,{0}
% a remark
2,1.5,3,{1} % checked
3,?,1,{1}
"""


@pytest.mark.parametrize("supervised", [False, True])
@pytest.mark.parametrize(
    ("label", "cells", "names", "classes"),
    [
        ("class {0,1}", "01", ("1", "0"), [1, 0]),
        ("grade{7, 3}", "73", ("3", "7"), [1, 0]),
        ("sort {'wild, red','it\\'s'}", ["'wild, red'", "'it\\'s'"], ("wild, red", "it's"), [0, 1]),
    ],
)
def test_arff(read, supervised, label, cells, names, classes):
    dataset = read(ARFF.format(*cells, label=label), supervised=supervised, skip_incomplete=True).dataset
    assert (dataset.points.tolist(), dataset.feature_names) == (
        [[0.5, 2], [1.5, 3]],
        ("seed length", "width"),
    )
    assert (dataset.class_names, dataset.classes.tolist()) == (names, classes)


@pytest.mark.parametrize("supervised", [False, True])
@pytest.mark.parametrize(
    "text", ["-1\n+1 1:0.5 3:2 \n-1 2:-1e1 # checked\n", "# from 0\n-1\n1 0:.5 2:2\n\n-1\t1:-10"]
)
def test_libsvm(read, text, supervised):
    dataset = read(text, supervised=supervised).dataset
    assert dataset.points.tolist() == [[0, 0, 0], [0.5, 0, 2], [0, -10, 0]]
    assert (dataset.class_names, dataset.classes.tolist()) == (("1", "-1"), [1, 0, 1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ARFF.format(0, 1, label="class {0,1}"), r"line 11, column 2 \(seed length\).*--skip-incomplete"),
        ("@attribute a numeric\n@data\n1,2", "declares 1 attributes.*have 2"),
        ("@attribute a numeric\n@data\n{0 1}", "sparse ARFF"),
        ("1 1:2\n1 1:2 1:3", "line 2: LIBSVM"),
        ("1 1:2\n1 1:two", "line 2: LIBSVM"),
        ("1 1:2\n1 999999999:1", "limit is 1,000 features"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
