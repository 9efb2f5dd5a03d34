import pytest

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
        ("1,2,a\n3,4,b\n\n", [[1, 2], [3, 4]], ["a", "b"]),
        ("a 1 2\nb 3 4", [[1, 2], [3, 4]], ["a", "b"]),
        ("category\tx1\tx2\n1\t-3\t2.9\n2\t0.5\t8", [[-3, 2.9], [0.5, 8]], ["1", "2"]),
        ("x,Class_ID\n1,2.0\n3,1.0", [[1], [3]], ["2", "1"]),
        ("x,类别\n1,1类\n3,2类", [[1], [3]], ["1类", "2类"]),
        ("x,label\n1,7\n3,other", [[1], [3]], ["7", "other"]),
        ("0,1,label\n3.5,2,a\n4.5,1,b", [[3.5, 2], [4.5, 1]], ["a", "b"]),
        ("1,+\n2,-\n3,+", [[1], [2], [3]], ["+", "-", "+"]),
        ("1,café\n2,cafe\u0301", [[1], [2]], ["café", "café"]),
        ("1,Lot # 1\n2,Lot # 2", [[1], [2]], ["Lot # 1", "Lot # 2"]),
        ("1,TRUE\n2,FALSE", [[1], [2]], ["TRUE", "FALSE"]),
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


def test_a_last_column_of_numbers_is_the_label_only_for_a_perceptron(read):
    text = "3.5\t1.9\t-1\n7.5\t-1.5\t1\n"
    dataset = read(text, supervised=True).dataset
    assert (dataset.points.tolist(), dataset.class_names) == ([[3.5, 1.9], [7.5, -1.5]], ("1", "-1"))
    assert dataset.classes.tolist() == [1, 0]
    clustered, summary = read(text * 5)
    assert clustered.points.shape == (10, 3)
    assert "If column 3 holds classes, add --label 3." in summary


def test_other_classes_come_in_order_of_appearance(read):
    assert read("5,0\n6,1\n7,0", supervised=True).dataset.class_names == ("0", "1")
    assert read("5,3\n6,1\n7,2", supervised=True).dataset.class_names == ("3", "1", "2")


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
        ("1,Yes\n2,no\n3,yes", {}, "'Yes' and 'yes'.*--classes"),
        (FLOWERS, {"columns": ["widht"]}, "Did you mean 'width'"),
        (FLOWERS, {"columns": ["0"]}, "from 1 to 5"),
        (FLOWERS, {"columns": [5]}, "from 0 to 4"),
        (FLOWERS, {"columns": ["2", "2"]}, "twice"),
        (FLOWERS, {"columns": []}, "empty"),
        (FLOWERS, {"columns": ["mass"], "label": "mass"}, "both name mass"),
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
