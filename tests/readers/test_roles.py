import pytest

import patrec
from patrec.core.errors import InputError

FLOWERS = (
    "id,petal length (cm),width,mass,kind\n1,1.5,2,7,rose\n2,2.5,3,8,lily\n3,3.5,4,9,iris\n4,4.5,5,6,rose\n"
)


def labels(dataset):
    return [dataset.class_names[index] for index in dataset.classes]


@pytest.mark.parametrize("supervised", [False, True])
@pytest.mark.parametrize(
    ("text", "points", "classes"),
    [
        ("1,2,a\n3,4,b\n5,7,a\n\n", [[1, 2], [3, 4], [5, 7]], ["a", "b", "a"]),
        ("a 1 2\nb 3 4\nb 5 7", [[1, 2], [3, 4], [5, 7]], ["a", "b", "b"]),
        ("x1,x2,y\n0,0,1\n0,1,1\n5,5,-1\n5,6,-1", [[0, 0], [0, 1], [5, 5], [5, 6]], ["1", "1", "-1", "-1"]),
        ("y,x1,x2\n1,0,0\n1,0,1\n0,1,0", [[0, 0], [0, 1], [1, 0]], ["1", "1", "0"]),
        ("x,類別\n1,2\n3,1", [[1], [3]], ["2", "1"]),
        ("x,kind,note\n1,a,ok\n2,b,ok\n4,a,", [[1], [2], [4]], ["a", "b", "a"]),
        ("w1 = [0 0;\n0 1];\nw2 = [1 0];", [[0, 0], [0, 1], [1, 0]], ["w1", "w1", "w2"]),
        ("category\tx1\tx2\n1\t-3\t2.9\n2\t0.5\t8", [[-3, 2.9], [0.5, 8]], ["1", "2"]),
        ("x,Class_ID\n1,2.0\n3,1.0", [[1], [3]], ["2", "1"]),
        ("x,类别\n1,1类\n3,2类", [[1], [3]], ["1类", "2类"]),
        ("x,label\n1,7\n3,other", [[1], [3]], ["7", "other"]),
        ("0,1,label\n3.5,2,a\n4.5,1,b", [[3.5, 2], [4.5, 1]], ["a", "b"]),
        ("1,+\n2,-\n3,+", [[1], [2], [3]], ["+", "-", "+"]),
        ("1,café\n2,cafe\u0301\n3,tea", [[1], [2], [3]], ["café", "café", "tea"]),
        ("1,Lot # 1\n2,Lot # 2\n3,Lot # 1", [[1], [2], [3]], ["Lot # 1", "Lot # 2", "Lot # 1"]),
        ("1,TRUE\n2,FALSE\n3,TRUE", [[1], [2], [3]], ["TRUE", "FALSE", "TRUE"]),
        ("Ann,1,a\nBo,2,b\nCy,3,a", [[1], [2], [3]], ["a", "b", "a"]),
        ("ω1: (0,0), (0,1)\nω2: (1,0)", [[0, 0], [0, 1], [1, 0]], ["ω1", "ω1", "ω2"]),
        ("1,good\n2,poor\n3,good\n4,average", [[1], [2], [3], [4]], ["good", "poor", "good", "average"]),
    ],
)
def test_the_label_is_found(read, text, points, classes, supervised):
    dataset = read(text, supervised=supervised).dataset
    assert (dataset.points.tolist(), labels(dataset)) == (points, classes)


@pytest.mark.parametrize("place", ["{name},{n}\n", "{n},{name}\n"])
def test_class_names_stay_text(read, place):
    names = ["a < b", "cost $5", "C#", "#(1+1)", "</script>", "=1+1", "-->"]
    text = "".join(place.format(name=name, n=n + 0.5) for n, name in enumerate(names))
    assert read(text, supervised=True).dataset.class_names == tuple(names)


def test_a_last_column_of_class_numbers_is_a_perceptrons_label(read):
    text = "3.5\t1.9\t-1\n7.5\t-1.5\t1\n"
    dataset = read(text, supervised=True).dataset
    assert (dataset.points.tolist(), dataset.class_names) == ([[3.5, 1.9], [7.5, -1.5]], ("1", "-1"))
    assert dataset.classes.tolist() == [1, 0]
    assert read("0,0,1\n0,1,1\n1,0,-1\n1,1,-1", supervised=True).dataset.classes.tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("written", "order"),
    [
        ("ω2,ω2,ω1,ω1", "ω1,ω2"),
        ("ω₂,ω₁", "ω₁,ω₂"),
        ("2,1,3", "1,2,3"),
        ("10,9,-2.5", "-2.5,9,10"),
        ("0,1", "1,0"),
        ("-1,+1", "1,-1"),
        ("2,0,1", "0,1,2"),
        ("class 10,class 9", "class 9,class 10"),
        ("第2类,第1类", "第1类,第2类"),
        ("b2,a1", "b2,a1"),
        ("pear,apple", "pear,apple"),
    ],
)
def test_the_order_of_classes(read, written, order):
    text = "x,class\n" + "".join(f"5,{name}\n" for name in written.split(","))
    dataset = read(text, supervised=True).dataset
    assert (",".join(dataset.class_names), ",".join(labels(dataset))) == (order, written.replace("+", ""))


def test_one_is_the_positive_class(read):
    read("a,b,class\n0,0,0\n0,1,0\n1,0,0\n1,1,1")
    assert "(3, 2, −4)" in patrec.table("perceptron", data="data.csv").replace("-", "−")


@pytest.mark.parametrize("heading", ["point", "样本点", "編號", "Sample No."])
def test_a_numbering_is_left_out(read, heading):
    dataset = read(f"{heading},x,y\n1,0,0\n2,3,8\n3,2,2\n4,1,1").dataset
    assert (dataset.points.tolist(), dataset.sample_names) == ([[0, 0], [3, 8], [2, 2], [1, 1]], ())


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("town,a,b\nAvalon,1.5,2\nBrill,3,4", ("Avalon", "Brill")),
        ("1.5,2,Avalon\n3,4,Brill", ("Avalon", "Brill")),
        (",a,b\nAvalon,1.5,2\nBrill,3,4", ("Avalon", "Brill")),
        ("id,a,b\n7c,1.5,2\n7c,3,4", ("7c", "7c")),
        ("P(1.5,2), Q(3,4)", ("P", "Q")),
    ],
)
def test_distinct_text_names_the_samples(read, text, names):
    dataset = read(text).dataset
    assert (dataset.points.tolist(), dataset.sample_names) == ([[1.5, 2], [3, 4]], names)
    assert dataset.classes is None


def test_names_follow_the_samples_that_are_kept(read):
    text = "who,a,kind\nAnn,1,u\nBo,,v\nCy,3,w\nDi,4,v\nEd,,w"
    dataset, summary = read(text, supervised=True, classes="v,u", skip_incomplete=True)
    assert (dataset.sample_names, labels(dataset)) == (("Ann", "Di"), ["u", "v"])
    assert summary.endswith("names: who; left out: 1 incomplete sample (line 3), 2 samples of other classes.")


def test_each_sample_may_be_a_class_of_its_own(read):
    dataset = read("0,0,ω1\n1,1,ω2\n-1,1,ω3", supervised=True).dataset
    assert (dataset.class_names, dataset.sample_names) == (("ω1", "ω2", "ω3"), ())
    text = "animal,x,y\ncat,0,0\ndog,1,1\nfox,-1,1"
    with pytest.raises(InputError, match="--label"):
        read(text, supervised=True)
    assert labels(read(text, supervised=True, label="animal").dataset) == ["cat", "dog", "fox"]


GAPS = "kind,a,b,note\nu,1,2,\nv,,3,x\nu,NA,?,x\n,4,5,x\nv,6,7,\nu,8\n"


@pytest.mark.parametrize(
    ("options", "points", "said"),
    [
        ({}, [[1, 2], [4, 5], [6, 7]], "3 incomplete samples (line 3, line 4, line 7)"),
        ({"supervised": True}, [[1, 2], [6, 7]], "4 incomplete samples (line 3, line 4, line 5, line 7)"),
        ({"columns": "a"}, [[1], [4], [6], [8]], "2 incomplete samples (line 3, line 4)"),
    ],
)
def test_only_a_gap_in_a_used_column_loses_a_sample(read, options, points, said):
    with pytest.raises(InputError, match=r"line 3, column 2.*--skip-incomplete"):
        read(GAPS, **options)
    dataset, summary = read(GAPS, skip_incomplete=True, **options)
    assert dataset.points.tolist() == points and said in summary


@pytest.mark.parametrize(
    ("text", "message"),
    [("1,2\n3,four\n5,6", "'four' is no number"), ("1,2\n3,inf", "'inf'"), ("1,?\n?,2", "every sample")],
)
def test_skipping_hides_no_other_fault(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text, skip_incomplete=True)


@pytest.mark.parametrize(
    "columns",
    [["mass", "petal length (cm)"], ["4", "2"], [3, 1], "MASS，Petal Length（cm）", ["4 2"], [-2, "２"]],
)
def test_columns_by_name_or_number(read, columns):
    dataset = read(FLOWERS, columns=columns, supervised=True).dataset
    assert dataset.feature_names == ("mass", "petal length (cm)")
    assert dataset.points[0].tolist() == [7, 1.5]
    assert dataset.class_names == ("rose", "lily", "iris")


def test_classes_are_kept_in_the_order_asked(read):
    dataset, summary = read(FLOWERS, classes=["Iris", "rose"], supervised=True)
    assert (dataset.points[:, 0].tolist(), dataset.classes.tolist()) == ([1.5, 3.5, 4.5], [1, 0, 1])
    assert "1 sample of other classes" in summary
    assert read("5,-1\n6,1", classes=["−1", "+1.0"]).dataset.class_names == ("-1", "1")


def test_unused_columns_may_hold_anything(read):
    dataset, summary = read("x,y,z,note\n1,2,,\n3,4,oops,late", columns=["x", "y"])
    assert dataset.points.tolist() == [[1, 2], [3, 4]]
    assert "z (not chosen), note (not chosen)" in summary


def test_an_id_is_a_feature_when_chosen(read):
    assert read(FLOWERS, columns=["id", "width"]).dataset.points[1].tolist() == [2, 3]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("x,y\n1,5\n2,7\n3,4", {}, "--label"),
        ("1.5,2.5\n3.5,4.5", {}, "--label"),
        ("1,a,u\n2,b,v\n3,a,u", {}, "column 2 or column 3.*--label"),
        ("sex,age,bought\nm,30,0\nf,41,1\nm,25,1", {}, "sex or bought.*--label"),
        ("a,0,0\nb,1,1\nc,-1,1", {}, "column 1 or column 3.*--label"),
        ("1,rose\n2,lily\n3,ｒｏｓｅ.", {}, "nearly the same"),
        ("1,2,a\n3,4,\n5,6,b", {}, "line 2, column 3: the label is missing"),
        ("1,2,a\n3,4,?\n5,6,b", {}, r"line 2, column 3: '\?' is no class"),
        ("1,Yes\n2,no\n3,yes", {}, "'Yes' and 'yes'.*--classes"),
        (FLOWERS, {"columns": ["widht"]}, "Did you mean 'width'"),
        (FLOWERS, {"columns": ["0"]}, "from 1 to 5"),
        (FLOWERS, {"columns": [5]}, "from 0 to 4"),
        (FLOWERS, {"columns": ["2", "2"]}, "twice"),
        (FLOWERS, {"columns": []}, "empty"),
        (FLOWERS, {"columns": ["mass"], "label": "mass"}, "mass is the label"),
        (FLOWERS, {"columns": ["kind"], "label": "id"}, "line 2, column 5.*'rose' is no number"),
        (FLOWERS, {"classes": ["roses", "lily"]}, "Did you mean 'rose'"),
        (FLOWERS, {"sheet": "1"}, "--sheet does not apply"),
        ("x,x,c\n1,2,a", {"columns": ["x"]}, "2 columns are called 'x'"),
        ("".join(f"{n},c{n % 101}\n" for n in range(202)), {}, "101 classes.*limit is 100"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_refusals(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, supervised=True, **options)
