"""Rows of text cells to a Table, a batch at a time, so that a large file is never held as cells."""

from array import array
from itertools import chain, islice

from patrec.readers.layout import Layout, counts_up
from patrec.readers.names import quoted, some
from patrec.readers.numbers import COMMA, EITHER_WAY, POINT, decimal_mark, is_number, is_word, plain
from patrec.readers.rows import Row, Rows
from patrec.readers.table import Table, check_size, parsed, stacked

_HEAD_ROWS, _BATCH_ROWS = 200, 500


def tabulate(source: Rows, header: bool | None, transpose: bool) -> Table:
    rest, head = source.transposed() if transpose else source.filled(), []
    for row in islice(rest, _HEAD_ROWS):
        check_size(source.name, 0, len(row[1]))
        head.append(row)
    layout = Layout(source, head, header)
    rest, lines, batches, mark = chain(head[layout.start :], rest), array("q"), [], None
    while rows := list(islice(rest, _BATCH_ROWS)):
        batch = [row[1] if len(row[1]) == layout.width else _padded(source, row, layout) for row in rows]
        lines.extend([number for number, _ in rows])
        check_size(source.name, len(lines), layout.width)
        mark = mark or decimal_mark(chain.from_iterable(batch), COMMA if source.separator == ";" else None)
        batches.append([parsed(cells, mark) for cells in zip(*batch, strict=True)])
    names = chain(layout.names, [""] * layout.width)
    columns = [stacked(parts, next(names)) for parts in zip(*batches, strict=True)]
    table = Table(source.name, columns, lambda row, n: f"{source.name}, {source.place(lines[row], n)}")
    table.left_out = [f"{some(places, most=1)} ({why})" for why, places in sorted(source.skipped.items())]

    filled = [column.name for column in columns if not column.is_blank]
    if mark == COMMA and source.separator != ";" and not filled[1:] and (COMMA in filled[0] or not filled[0]):
        # A spreadsheet that expects another separator puts each whole line of a CSV file in one cell.
        mend = "Split the cells into columns, or write the decimals with a point."
        raise source.fault(lines[0], f"a cell with a comma may be two numbers or one. {mend}")
    pointed = [cell for _, cells in head for cell in cells if POINT in cell and is_number(cell)]
    if source.separator == ";" and pointed and all(map(EITHER_WAY.fullmatch, map(plain, pointed))):
        table.remarks.append(f"The point in {quoted(pointed[0])} was read as a decimal point.")
    if layout.count:
        number, cells = layout.count
        if cells not in ([str(len(table)), str(len(filled) - n)][: len(cells)] for n in (0, 1)):
            problem = f"the row is short, and it is not the count of the {len(table):,} samples below it."
            raise source.fault(number, problem, len(cells))
    elif header is None and not layout.names and len(table) > 1:
        _refuse_doubtful_start(table, source, head[layout.start], layout.numeric)
    return table


def _padded(source: Rows, row: Row, layout: Layout) -> list[str]:
    number, cells = row
    if len(cells) > layout.width:
        problem = f"{quoted(cells[-1])} is beyond the {layout.width} columns of the other rows."
        raise source.fault(number, problem, None if source.across else len(cells) - 1)
    return cells + [""] * (layout.width - len(cells))


def _refuse_doubtful_start(table: Table, source: Rows, row: Row, numeric: list[int]) -> None:
    """A first sample that may be pandas' 0, 1, 2, or years, or the count of samples and features."""
    number, cells, rest = row[0], [*map(plain, row[1])], str(len(table) - 1)
    above = {n: cells[n] for n in numeric if n < len(cells)}
    for n in (n for n in above if is_word(above[n])):
        mend = "Mend it, or add --header if the row holds the columns' names."
        raise source.fault(number, f"{quoted(cells[n])} is no number. {mend}", n)
    unlike = len(cells) > 3 or not all(column.is_whole for column in table.columns)
    counts = (unlike and (counts_up(cells, "0") or cells == [rest])) or cells == [rest, "2"] != ["1", "2"]
    if counts or counts_up([*above.values()], r"(19|20)\d\d"):
        mend = "If it is no sample, add --header. If it is one, add --no-header."
        raise source.fault(number, f"{quoted(' '.join(cells))} may be names, or a count of samples. {mend}")
