import pytest

from patrec import catalog
from patrec.core.errors import InputError
from patrec.readers import options

DECLARED = options.Reading.declared() | {
    name: next(iter(each.values())) for name, each in catalog.options().items()
}


def parse(name, text):
    return options.parse(DECLARED[name], text)


@pytest.mark.parametrize(
    "text",
    [
        "0,0;1.5,-1",
        " 0, 0 ; 1.5 , -1 ;",
        "0 0; 1.5 -1",
        "0,0 1.5,-1",
        "０，０；１．５，－１",
        "(0,0),(1.5,−1)",
        "（0，0）、（1.5，-1）",
        "[[0, 0], [3/2, -1]]",
        "[0 0; 1.5 -1]",
        "【0，0】【1。5，-1】",
    ],
)
def test_rows(text):
    assert parse("centers", text) == [[0, 0], [1.5, -1]]


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("weights", "(1，1, 1 1)", [[1, 1, 1, 1]]),
        ("weights", "100,200,300", [[100, 200, 300]]),
        ("threshold", " ３．５ ", 3.5),
        ("theta", "1/2", 0.5),
        ("rate", "1e-3", 0.001),
        ("k", "（3）", 3),
        ("seed", str(2**53 + 1), 2**53 + 1),
        ("first", "8", 7),
        ("init", "KMeans＋＋", "kmeans++"),
        ("columns", "密度，含糖率", ["密度", "含糖率"]),
        ("columns", "[1, 3]", ["1", "3"]),
        ("columns", "（1、3）", ["1", "3"]),
        ("columns", "length (cm), width (cm)", ["length (cm)", "width (cm)"]),
        ("columns", "['a', 'b']", ["a", "b"]),
        ("classes", '"a, b",c', ["a, b", "c"]),
        ("label", " 3 ", "3"),
    ],
)
def test_values(name, text, value):
    assert repr(parse(name, text)) == repr(value)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("threshold", "1,5", "--threshold takes a number.*point.*repeat the option"),
        ("threshold", "1,500", "--threshold"),
        ("threshold", "1 500", "--threshold"),
        ("threshold", "nan", "--threshold"),
        ("theta", "1/0", "--theta"),
        ("k", "", "-k takes a number"),
        ("max_passes", "many", "--max-passes"),
        ("centers", "0,0;1", "one length"),
        ("centers", "0,,0", "--centers"),
        ("centers", "(0,0),(1,1", "--centers"),
        ("weights", "", "--weights"),
    ],
)
def test_refusals(name, text, message):
    with pytest.raises(InputError, match=message):
        parse(name, text)
