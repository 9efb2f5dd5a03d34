import io
import re
import sys
import zipfile
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter

from patrec import readers
from patrec.core.errors import InputError

TEN = [[n + 0.5, n * n] for n in range(10)]


def workbook(corner=(0, 0), **sheets):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(corner[0] + index, corner[1], row)
    return file.getvalue()


def with_sheet(content, chunks):
    """The same workbook, with other XML for its first sheet."""
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as changed:
        original = zipfile.ZipFile(io.BytesIO(content))
        for name in original.namelist():
            with changed.open(name, "w") as member:
                member.writelines(chunks if name.endswith("sheet1.xml") else [original.read(name)])
    return file.getvalue()


@pytest.mark.parametrize("name", ["ten.xls", "ten.ods"])
def test_older_and_open_formats(name):
    assert readers.read(Path(__file__).with_name(name)).dataset.points.tolist() == TEN


@pytest.mark.parametrize(
    "content",
    [
        workbook(Data=TEN),
        workbook(corner=(3, 2), Data=[["Week 3"], [], ["x", "y"], *TEN]),
        workbook(Data=[[None, "x", "y"], *([n, *row] for n, row in enumerate(TEN))]),
        workbook(Data=[[f" {x} ", y] for x, y in TEN]),
        workbook(Notes=[["Taken in", 2024], ["by hand"]], Data=TEN, Empty=[]),
    ],
    ids=["plain", "titled", "indexed", "text", "cover"],
)
def test_layouts(read, content):
    assert read(content, "book.xlsx").dataset.points.tolist() == TEN


def test_a_sheet_for_each_class(read):
    content = workbook(Cats=TEN[:2], Notes=[["none"]], Dogs=[["x", "y"], *TEN[2:]])
    dataset = read(content, "book.xlsx", sheet=["3", "cats"], supervised=True).dataset
    assert dataset.points.tolist() == TEN[2:] + TEN[:2]
    assert (dataset.class_names, dataset.classes.tolist()) == (("Dogs", "Cats"), [0] * 8 + [1] * 2)
    assert read(content, "book.xlsx", sheet=["Cats"]).dataset.points.tolist() == TEN[:2]


def test_hidden_rows_are_read_and_counted(read):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        for hidden in ([], [2, 5, 30]):  # the last is empty
            sheet = book.add_worksheet()
            for index, row in enumerate(TEN):
                sheet.write_row(index, 0, row)
            for index in hidden:
                sheet.set_row(index, options={"hidden": True})
    dataset, summary = read(file.getvalue(), "book.xlsx", sheet="2")
    assert dataset.points.tolist() == TEN and summary.endswith("That includes 2 hidden or filtered rows.")
    assert "hidden" not in read(file.getvalue(), "book.xlsx", sheet="1").summary


def test_filtered_rows_of_an_open_document(read):
    original = zipfile.ZipFile(Path(__file__).with_name("ten.ods"))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as changed:
        for name in original.namelist():
            filtered = rb'\1 table:visibility="filter"'
            changed.writestr(
                name, re.sub(rb"(<table:table-row)(?=[ >])", filtered, original.read(name), count=3)
            )
    assert "3 hidden or filtered rows" in read(file.getvalue(), "book.ods").summary


def test_the_content_tells_the_format(read):
    assert read(workbook(Data=TEN), "book.csv").dataset.points.tolist() == TEN
    assert read("1\t2\n3\t4", "export.XLS").dataset.points.tolist() == [[1, 2], [3, 4]]


def test_one_of_several_sheets_must_be_chosen(read):
    content = workbook(Train=TEN, Test=TEN[:3])
    with pytest.raises(InputError, match=r"'Train', 'Test'.*--sheet"):
        read(content, "book.xlsx")
    for sheet in ("test", "2", 1):
        assert "sheet 'Test': 3 samples" in read(content, "book.xlsx", sheet=sheet).summary
    with pytest.raises(InputError, match="Did you mean 'Train'"):
        read(content, "book.xlsx", sheet="Trian")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (workbook(corner=(2, 1), Data=[[1, 2], [3, None], [5, 6]]), "row 4, column 3: the value is missing"),
        (workbook(Data=[[1, 2], [3, date(2024, 1, 5)], [5, 6]]), "row 2, column 2: '2024-01-05'"),
        (workbook(Data=[["1,2"], ["3,4"]]), "Split the cells"),
        (workbook(Data=[]), "empty"),
        (workbook(Data=TEN)[:900], "damaged workbook"),
        (with_sheet(workbook(Data=TEN), [b"<worksheet><sheetData><row><c r="]), "damaged workbook"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content, "book.xlsx")


def test_a_small_workbook_that_unpacks_to_a_huge_one(read):
    with pytest.raises(InputError, match="unpacks to more than the limit of 500 MB"):
        read(with_sheet(workbook(Data=TEN), [b" " * 10**6] * 501), "book.xlsx")


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.parametrize("corner", ["XFD1048576", "CV1000000"])
def test_two_cells_far_apart(read, corner):
    cells = f'<row r="1"><c r="A1"><v>1</v></c></row><row><c r="{corner}"><v>2</v></c></row>'
    content = with_sheet(
        workbook(Data=TEN), [f"<worksheet><sheetData>{cells}</sheetData></worksheet>".encode()]
    )
    with pytest.raises(InputError, match=r"limit.*stray cells"):
        read(content, "book.xlsx")
