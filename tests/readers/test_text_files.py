from pathlib import Path

import pytest

from patrec import readers
from patrec.core import limits
from patrec.core.errors import InputError
from patrec.readers.text import read_text

CLEAN = [[0.5, -1], [3, 8.25], [-2.5, 2]]


@pytest.mark.parametrize(
    "text",
    [
        "0.5,-1\n3,8.25\n-2.5,2",
        "0.5, -1\r\n3, 8.25\r\n-2.5, 2\r\n",
        "0.5,-1\r3,8.25\r-2.5,2\r",
        "0.5,-1\r\r\n3,8.25\r\r\n-2.5,2\r\r\n",
        "0,5;-1\n3;8,25\n-2,5;2\n",
        "0.5;-1\n3;8.25\n-2.5;2\n",
        "0,5\t-1\n3\t8,25\n-2,5\t2\n",
        "0,5 -1\n3 8,25\n-2,5 2\n",
        '"0,5","-1"\n"3","8,25"\n"-2,5","2"\n',
        "0.5\t-1\n3\t\t8.25\n-2.5\t2\n",
        "  0.5    -1\n  3   8.25 \n -2.5\t2\n",
        "0.5|-1\n3|8.25\n-2.5|2\n",
        "0.5，-1\n3，8.25\n-2.5,2\n",
        "０．５，－１\n３，８．２５\n－２．５，２\n",
        "0.5\u3000-1\n3\xa08.25\n-2.5 2\n",
        "(0.5,-1)\n(3,8.25)\n(-2.5,2)\n",
        "（0.5，−1），（3，8.25），（−2.5，2）。",
        "x1 = (0.5, -1)T, x2 = (3, 8.25)T,\nx₃ = (-2.5, 2)ᵀ",
        "{X1(0.5,-1), X2(3,8.25), X3(-2.5,2)}",
        "[[0.5, -1],\n [3, 8.25],\n [-2.5, 2]]",
        "[[ 0.5  -1.  ]\n [ 3.    8.25]\n [-2.5   2.  ]]",
        "[0.5 -1; 3 8.25; -2.5 2]",
        "0.5,-1;\n3,8.25;\n-2.5,2;",
        "0.5 -1;\n3 8.25; \n-2.5 2",
        "0.5,-1; 3,8.25; -2.5,2\n",
        "X = [0.5, -1;\n     3, 8.25;\n     -2.5, 2];",
        "data = [\n0.5 -1\n3 8.25\n-2.5 2\n];",
        "Lab 3; by hand\n\n0.5,-1; % the first\n3,8.25;\n-2.5,2;",
        "# sample data\n0.5 -1\n3 8.25\n-2.5 2",
        "Data (3 samples)\n(0.5,-1)\n(3,8.25)\n(-2.5,2)",
        "x,y\n#\n0.5,-1\n3,8.25\n-2.5,2",
        "Lab 3,group A,May\n\nid,x,y\n1,0.5,-1\n2,3,8.25\n3,-2.5,2",
        "5e-1,−1\n 3 ,+8.250E+00\n-2.5,2.\n",
        "3\n0.5 -1\n3 8.25\n-2.5 2",
        "3\n\n0.5 -1 \n3 8.25\n-2.5 2",
        "Samples of week 3\n0.5 -1\n3 8.25\n-2.5 2",
        "Samples of week 3\n\nx,y\n0.5,-1\n3,8.25\n-2.5,2",
        "Samples,\nTaken:,2024\n,\nx,y\n0.5,-1\n3,8.25\n-2.5,2\n,\n",
        "Week 3\nx y\n0.5 -1\n3 8.25\n-2.5 2",
        "# by me, today\n0.5,-1\n#9,9\n\n3,8.25 # checked\n-2.5,2\n# end",
        "# a remark\n" * 200 + "0.5,-1\n3,8.25\n-2.5,2",
        "x,y,\n0.5,-1,\n3,8.25,\n-2.5,2,\n",
        ",,\n,x,y\n,0.5,-1\n,3,8.25\n,-2.5,2\n",
        "sep=;\nx;y\n0,5;-1\n3;8,25\n-2,5;2\n",
        ",x,y\n0,0.5,-1\n1,3,8.25\n2,-2.5,2",
        ",0,1\n0,0.5,-1\n1,3,8.25\n2,-2.5,2",
        "Unnamed: 0,x,y\n7,0.5,-1\n1,3,8.25\n4,-2.5,2",
        '"x" "y"\n"1" 0.5 -1\n"2" 3 8.25\n"3" -2.5 2',
        "#,x,y\n1,0.5,-1\n2,3,8.25\n3,-2.5,2",
        "# id x y\n1 0.5 -1\n2 3 8.25\n3 -2.5 2",
        "No.,x,y\n1,0.5,-1\n2,3,8.25\n3,-2.5,2",
        "x,y,CustomerID\n0.5,-1,11\n3,8.25,12\n-2.5,2,19",
        "id,2019,2020\n1,0.5,-1\n2,3,8.25\n3,-2.5,2",
        "#a,0.5,-1\n#b,3,8.25\n#c,-2.5,2",
        'name,x,y\n"Li, Na",0.5,-1\n"two\nlines",3,8.25\nBo,-2.5,2',
        "```csv\n0.5,-1\n3,8.25\n-2.5,2\n```",
        "| x | y |\n|---|---|\n| 0.5 | -1 |\n| 3 | 8.25 |\n| -2.5 | 2 |\n",
    ],
)
def test_every_way_of_saving_gives_the_same_samples(read, text):
    assert read(text).dataset.points.tolist() == CLEAN


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("x,y\n1,5\n2,7\n3,4", [[1, 5], [2, 7], [3, 4]]),
        ("1,5\n2,7", [[1, 5], [2, 7]]),
        ("0,1\n1,0\n1,1", [[0, 1], [1, 0], [1, 1]]),
        ("0,0;\n3,8;\n2,2;", [[0, 0], [3, 8], [2, 2]]),
        ("170 165;\n180 175;", [[170, 165], [180, 175]]),
        ("1,2", [[1, 2]]),
        ("1\xa0234;5\n2\u202f345;6", [[1234, 5], [2345, 6]]),
        ("9,73 -8,62\n-2,22 -92,1", [[9.73, -8.62], [-2.22, -92.1]]),
        ('"a", "b",\n"1", "2",', [[1, 2]]),
        ("7", [[7]]),
        ("2\n5\n9", [[2], [5], [9]]),
        ("height\n1.5\n1.75", [[1.5], [1.75]]),
        ('height\n"1,5"\n"1,75"', [[1.5], [1.75]]),
        ("2 2\n0 0 a\n1 1 b", [[0, 0], [1, 1]]),
        ("1,234;5\n2,345;6", [[1.234, 5], [2.345, 6]]),
        ("1.234,5;5\n2 345,5;6", [[1234.5, 5], [2345.5, 6]]),
        ('"1,234",0.5\n"2,345,678",1.5', [[1234, 0.5], [2345678, 1.5]]),
        ("NO,CO\n0.5,1\n0.25,2", [[0.5, 1], [0.25, 2]]),
        ("1;2\n" * 5000 + "1,5;2", [[1, 2]] * 5000 + [[1.5, 2]]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_samples(read, text, points):
    assert read(text).dataset.points.tolist() == points


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-le", "utf-16-be"])
def test_chinese_names_survive(read, encoding):
    dataset, summary = read("编号,密度,好瓜\r\n1,0.7,是\r\n2,0.2,否".encode(encoding), supervised=True)
    assert dataset.points.tolist() == [[0.7], [0.2]]
    assert (dataset.feature_names, dataset.class_names) == (("密度",), ("是", "否"))
    assert summary == (
        "Read data.csv: 2 samples, 1 feature (密度); label: 好瓜 (是, 否); left out: 编号 (an ID)."
    )


def test_big5(read):
    dataset = read("編號,身高,體重,性別\n1,170,60,男\n2,160,50,女\n3,158,52,女".encode("big5")).dataset
    assert (dataset.feature_names, dataset.class_names) == (("身高", "體重"), ("男", "女"))


def test_greek_letters_in_gbk_are_not_big5(read):
    assert read("1,ω1\n2,ω2\n3,ω1".encode("gbk")).dataset.class_names == ("ω1", "ω2")


def test_a_named_encoding(read):
    content = "рост,вес\n1.5,2".encode("cp1251")
    assert read(content, encoding="windows-1251").dataset.feature_names == ("рост", "вес")
    with pytest.raises(InputError, match=r"line 1.*utf-8.*--encoding"):
        read(content, encoding="utf-8")
    for name in ("russian", "zip"):
        with pytest.raises(InputError, match=f"--encoding takes.*{name}"):
            read(content, encoding=name)


def test_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    (tmp_path / "a.csv").write_text("1,2")
    assert readers.read("~/a.csv").dataset.points.tolist() == [[1, 2]]
    assert read_text(Path("~/a.csv")) == "1,2"
    assert readers.paths_in(["~/a.csv", Path("~$b.xlsx")]) == [tmp_path / "a.csv", Path("~$b.xlsx")]
    assert readers.paths_in([[1, 2]]) == []


def test_western_names_survive(read):
    assert read("Größe;Länge (µm)\n1,5;2\n".encode("cp1252")).dataset.feature_names == ("Größe", "Länge (µm)")


@pytest.mark.parametrize(
    "text", ["1.5,2,是\n3,4.5,否\n" * 50, "1,2,是\n" + "3,4,a\n" * 50_000 + "5,6,否"], ids=len
)
def test_gbk_is_known_by_its_labels_alone(read, text):
    assert {"是", "否"} <= set(read(text.encode("gbk")).dataset.class_names)


def test_names_in_a_comment_are_a_header(read):
    assert read("# x y\n1 2\n3 4").dataset.feature_names == ("x", "y")
    assert read("# two features\n1 2\n3 4").dataset.feature_names == ()


def test_a_header_of_numbers_needs_the_option(read):
    text = "0,1\n3.51,2.57\n4.58,1.53"
    with pytest.raises(InputError, match=r"line 1.*--header.*--no-header"):
        read(text)
    assert read(text, header=True).dataset.points.tolist() == [[3.51, 2.57], [4.58, 1.53]]
    assert read(text, header=False).dataset.points.tolist() == [[0, 1], [3.51, 2.57], [4.58, 1.53]]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("45.000;32\n51.500;40", "The point in '45.000' was read as a decimal point."),
        ("Title of mine\nx,y\n1,2\n#3,4", "left out: line 1 (above the table), line 4 (after #)"),
    ],
)
def test_the_summary_tells_what_was_done(read, text, remark):
    assert remark in read(text).summary


def test_transposing(read):
    assert read("0 1 8 9\n0 1 8 9", transpose=True).dataset.points.tolist() == [
        [0, 0],
        [1, 1],
        [8, 8],
        [9, 9],
    ]
    dataset = read("My table\nx,1,2,3\ny,4,5,6\nclass,a,b,a\n", transpose=True, supervised=True).dataset
    assert dataset.points.tolist() == [[1, 4], [2, 5], [3, 6]]
    assert (dataset.feature_names, dataset.classes.tolist()) == (("x", "y"), [0, 1, 0])
    with pytest.raises(InputError, match="line 2, column 3"):
        read("1,2,3,4\n5,6,?,8", transpose=True)
    with pytest.raises(InputError, match="line 1, column 4"):
        read("x,1,2\ny,5,6,7,8", transpose=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2\n,4\n", r"data.csv, line 3, column 1 \(x\): the value is missing"),
        ("1\t2\t3\n4\t\t6\n7\t8\t9", "line 2, column 2: the value is missing"),
        ("1,2\n\n3,NaN\n", "line 3, column 2: 'NaN' is no number"),
        ("1,2\ninf,4\n", "line 2, column 1: 'inf'"),
        ("1,2\n1e999,4\n", "line 2, column 1: '1e999'"),
        ("NaN,NaN\n1,2\n3,4", "line 1, column 1: 'NaN'"),
        ("1,2\n#N/A,4\n5,6", "line 2, column 1: '#N/A'"),
        ("1,2\n3,four\n5,6", "line 2, column 2: 'four' is no number"),
        ("1,two\n3,4\n5,6", "line 1, column 2: 'two'.*--header"),
        ("1,2\n3,1_000\n5,6", "line 2, column 2: '1_000'"),
        ("1,2\n3,10²\n5,6", "line 2, column 2: '10²'"),
        ("1,2\n3\n5,6", "line 2, column 2: the value is missing"),
        ("1\n3,4\n5,6", "line 1, column 2: the row is short"),
        ("3\n0 0\n3 8", "line 1.*count of the 2 samples"),
        ("1,2\n3,4,5\n5,6", "line 2, column 3: '5' is beyond"),
        ("x,y,z\n1,2\n3,4", r"line 2, column 3 \(z\)"),
        ("x,y\n1,5,2,5\n3,5,4,5", "too few names for 4 columns"),
        ("height\n1,5\n1,75", "decimal commas.*--no-header"),
        ('"1,2"\n"3,4"', "two numbers or one"),
        ("1,234\t5\n2,345\t6", "line 1, column 1.*'1,234'.*thousands"),
        ("1.234;2,5\n3;4,5", "line 1, column 1.*'1.234'.*thousands"),
        ("x,w\n1,5 kg\n2,7 kg", r"line 2, column 2 \(w\): '5 kg'.*--columns.*--label 2"),
        ("x,share\n1,5%\n2,7%", "'5%'"),
        ("name,x\na,1\nb,2\nTotal,3", "line 4.*'Total'"),
        ("no,x,y\n-,cm,cm\n1,2,3\n2,4,5", "both names"),
        ("country,2019,2020\na,1.5,2\nb,2.5,3", "--header"),
        ("6 2\n" + "1 1\n" * 6, "count of samples.*--header"),
        ('1,2\n3,"4\n5,6\n', "line 2.*quotation marks"),
        ("1. (0,0)\n2. (3,8)", "line 1: a number outside the brackets"),
        (",0\n3,8\n2,2", "line 1, column 1: the value is missing"),
        ("up,7.14.2,4\ndown,1,2,3\nup,4,5,6", "line 1, column 2: '7.14.2'"),
        ("2 2\n0 0\n1 1", "count of samples.*--no-header"),
        ("x,y,,x,y\n1,2,,3,4", "2 columns called 'x'"),
        ("x,y\n", "no samples"),
        ("# 1", "no samples"),
        ("", "is empty"),
        ("\n , \n", "is empty"),
        ('{"points": [[0, 0], [1, 1]]}', "JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "is a picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(range(256)), "is a picture"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_fault_far_down_has_its_line(read):
    with pytest.raises(InputError, match="line 9002, column 2"):
        read("1.5,2\n\n" * 4500 + "# note\n3,x\n")


def test_what_is_no_file(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        readers.read(tmp_path)
    with pytest.raises(InputError, match="no such file"):
        readers.read(tmp_path / "absent.csv")


def test_limits(read, tmp_path):
    with pytest.raises(InputError, match="limit of 2,000,000 samples"):
        read("1\n" * (limits.SAMPLES + 100))
    with pytest.raises(InputError, match=r"limit is 1,000 features.*--transpose"):
        read("1," * 5000)
    with pytest.raises(InputError, match="limit of 20,000,000 values"):
        read(("7," * 999 + "7\n") * 21_000)
    with pytest.raises(InputError, match=r"line longer.*--transpose"):
        read("1," * 10**6)
    with pytest.raises(InputError, match="1,001 features"):
        read("7," * 1001)
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit of 500 MB"):
        readers.read("huge.csv")
