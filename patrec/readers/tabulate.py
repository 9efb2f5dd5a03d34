"""Rows of text cells to a Table, a batch at a time."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from patrec.core.errors import InputError
from patrec.readers.layout import EITHER, Layout
from patrec.readers.names import quoted
from patrec.readers.numbers import COMMA, POINT, decimal_mark, is_number, reads_either_way, to_number
from patrec.readers.rows import Row, Rows, trimmed
from patrec.readers.table import Column, ColumnBuilder, Table, check_size

_HEAD_SAMPLES, _HEAD_ROWS = 40, 1_000
_BATCH_CELLS = 4_000
_MARK_CELLS = 300


def tabulate(source: Rows, header: bool | None, transpose: bool) -> Table:
    if transpose:
        source = source.transposed()
    rest = iter(source.rows)
    head = _head(source, rest)
    layout = Layout(source, head, header)
    check_size(source.name, source.least, layout.width)
    numbers = array("q")
    comments = [number for number, cells in head if number < layout.first and layout.is_comment(cells)]
    below = chain((row for row in head if row[0] >= layout.first), rest)
    samples = _samples(source, below, layout, numbers, comments)
    builders = [ColumnBuilder() for _ in range(layout.width)]
    mark = None
    while batch := list(islice(samples, max(_BATCH_CELLS // layout.width, 200))):
        check_size(source.name, len(numbers), layout.width)
        mark = mark or _mark(batch, COMMA if source.separator == ";" else None)
        for builder, cells in zip(builders, zip(*batch, strict=True), strict=True):
            builder.add(cells, mark)
    names = layout.names + [""] * (layout.width - len(layout.names))
    columns = [builder.column(name) for builder, name in zip(builders, names, strict=True)]
    if mark == COMMA and source.separator != ";":
        _check_not_joined(source, columns, numbers[0])
    table = Table(source.name, columns, lambda row, column: source.place(numbers[row], column))
    table.has_header = bool(layout.names)
    _note_omissions(table, source, layout, comments)
    pointed = [cell for _, cells in head for cell in cells if POINT in cell and is_number(cell)]
    if source.separator == ";" and pointed and all(map(reads_either_way, pointed)):
        table.remarks.append(f"The point in {quoted(pointed[0])} was read as a decimal point.")
    return table


def _head(source: Rows, rows: Iterator[Row]) -> list[Row]:
    head, samples = [], 0
    for number, cells in rows:
        if cells := trimmed(cells):
            check_size(source.name, 0, len(cells))
            head.append((number, cells))
            samples += not cells[0].startswith("#") and any(map(is_number, cells))
        if samples == _HEAD_SAMPLES or len(head) == _HEAD_ROWS:
            break
    if not head:
        raise InputError(f"{source.name} is empty.")
    return head


def _samples(
    source: Rows, rows: Iterable[Row], layout: Layout, numbers: array[int], comments: list[int]
) -> Iterator[list[str]]:
    """Each sample's cells, at the table's width. It records the lines of samples and of comments."""
    width = layout.width
    for number, cells in rows:
        if len(cells) != width or not cells[0].strip() or "#" in cells[0]:
            if not (cells := trimmed(cells)):
                continue
            if layout.is_comment(cells):
                comments.append(number)
                continue
            if len(cells) > width:
                raise source.fault(
                    number,
                    f"{quoted(cells[-1])} is beyond the {width} columns of the other rows.",
                    None if source.across else len(cells) - 1,
                )
            cells += [""] * (width - len(cells))
        numbers.append(number)
        yield cells


def _mark(batch: list[list[str]], usual: str | None) -> str | None:
    marked = (cell for cells in batch for cell in cells if "." in cell or "," in cell or not cell.isascii())
    return decimal_mark(islice(filter(is_number, marked), _MARK_CELLS), usual)


def _check_not_joined(source: Rows, columns: list[Column], first: int) -> None:
    """A spreadsheet that expects another separator puts each whole line of a CSV file in one cell."""
    filled = [column for column in columns if not column.is_blank]
    if len(filled) == 1 and (not filled[0].name or COMMA in filled[0].name):
        raise source.fault(
            first,
            "a cell with a comma may be two numbers or one. Split the cells into columns, "
            "or write the decimals with a point.",
        )


def _note_omissions(table: Table, source: Rows, layout: Layout, comments: list[int]) -> None:
    def lines(numbers: Sequence[int], rows: Rows = source) -> str:
        return rows.place(numbers[0]) + (f" and {len(numbers) - 1:,} more" if numbers[1:] else "")

    if source.dropped:
        table.left_out.append(lines(source.dropped, replace(source, across=())) + " (a title or comment)")
    if layout.titles:
        table.left_out.append(f"{lines(layout.titles)} (above the table)")
    if layout.count:
        number, cells = layout.count
        count, *features = map(to_number, cells)
        if count != len(table) or features not in ([], [layout.width], [layout.width - 1]):
            raise source.fault(
                number,
                f"the row is short, and it is not the count of the {len(table):,} samples below it either.",
                len(cells),
            )
        table.left_out.append(f"{source.place(number)} (the count)")
    if comments:
        table.left_out.append(f"{lines(comments)} (after #)")
    if layout.doubt and not layout.count:
        number, cells = layout.doubt
        values = list(map(to_number, cells))
        if values == [len(table) - 1, 2] and len(table) > 5:
            raise source.fault(number, f"this may be the count of samples and features. {EITHER}")
        if values in ([len(table) - 1], list(range(len(values)))):
            table.remarks.append(f"If {source.place(number)} is no sample, add --header.")
