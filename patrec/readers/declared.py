"""The text formats that say which column holds the classes: Weka's ARFF, and LIBSVM's."""

import re
from array import array
from collections.abc import Callable

import numpy as np

from patrec.core.errors import InputError
from patrec.readers import delimited
from patrec.readers.names import means, tidy
from patrec.readers.table import Column, Table, check_size
from patrec.readers.tabulate import tabulate

_TELLING = 100_000  # characters, in which a format must show itself
_ATTRIBUTE = re.compile(r"""^[ \t]*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))\s*(\{?)""", re.I | re.M)
_NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
_PAIR = rf"[ \t]++\d{{1,9}}:{_NUMBER}"
_LIBSVM = re.compile(rf"^[ \t]*+{_NUMBER}(?:{_PAIR})++[ \t]*(?:#|$)", re.MULTILINE)
_SPARSE_SAMPLE = re.compile(rf"{_NUMBER}(?:{_PAIR})*+")


def reader_for(text: str) -> Callable[[str, str], Table] | None:
    if _ATTRIBUTE.search(text, 0, _TELLING):
        return _arff
    return _libsvm if _LIBSVM.search(text[:_TELLING]) else None


def _arff(text: str, name: str) -> Table:
    start = re.search(r"^[ \t]*@data\b.*", text, re.IGNORECASE | re.MULTILINE)
    if not start or re.search(r"\n[ \t]*\{", text[start.end() :]):
        raise InputError(f"{name} is sparse ARFF, or has no @data line. Save it as plain ARFF or as CSV.")
    head, body = text[: start.end()], re.sub(r"(?m)^[ \t]*%.*|[ \t]%[^'\"\n]*$", "", text[start.end() :])
    body = re.sub(r"""(?<![^\s,])'((?:\\.|[^'"\n\\])*)'""", r'"\1"', body).replace("\\'", "'")
    table = tabulate(delimited.split("\n" * head.count("\n") + body, name, False), False, False)
    if len(attributes := _ATTRIBUTE.findall(head)) != (width := len(table.columns)):
        raise InputError(f"{name} declares {len(attributes)} attributes, but its samples have {width}.")
    for column, (*spellings, _) in zip(table.columns, attributes, strict=True):
        column.name = tidy("".join(spellings))
    nominal = [n for n, each in enumerate(attributes) if each[-1] and not means(table.columns[n].name, "id")]
    headed = [n for n, column in enumerate(table.columns) if means(column.name, "label")]
    if not headed and (len(nominal) == 1 or width - 1 in nominal):
        table.label = nominal[-1]
    table.declared = True
    return table


def _libsvm(text: str, name: str) -> Table:
    """An absent index is 0. Indices count from 1, or from 0 as scikit-learn writes them."""
    check_size(name, text.count("\n") - 1_000, 1)
    labels, counts, pairs, width = array("d"), array("q"), array("d"), 0
    for number, line in enumerate(delimited.lines_of(text), 1):
        if line := line.partition("#")[0].strip():
            cells = line.replace(":", " ").split() if _SPARSE_SAMPLE.fullmatch(line) else []
            if len(cells) != 2 * len(set(map(int, cells[1::2]))) + 1:
                raise InputError(f"{name}, line {number}: LIBSVM has a class, then each index:value once.")
            label, *row = map(float, cells)
            labels.append(label)
            counts.append(len(row) // 2)
            pairs.fromlist(row)
            check_size(name, len(labels), width := int(max([width, *row[::2]])))
    indices, matrix = np.array(pairs[::2], dtype=np.int64), np.zeros((width + 1, len(labels)))
    matrix[indices, np.repeat(np.arange(len(labels)), counts)] = pairs[1::2]
    columns = [*map(Column, matrix[min(indices.min(), 1) :]), Column(np.array(labels), name="label")]
    return Table(name, columns, label=len(columns) - 1, declared=True)
