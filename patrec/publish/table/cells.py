"""What the tables share: numbers, vectors and settings in words, and the notes on what is left out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from patrec.core.dataset import Floats
from patrec.core.trace import Trace
from patrec.locales import Field, Words
from patrec.locales.numbers import decimals_apart, indexed, number, rounded
from patrec.publish.table.forms import Table

ROWS = 400  # of samples
COLUMNS = 8  # of centres, rounds or classes; also the entries of a vector in a cell
LINES = 20  # of iterations, clusters or classes
GAP = "…"
_IN_FULL = 17  # decimals

Item = TypeVar("Item")


def ends[Item](items: Sequence[Item], most: int) -> list[Item]:
    """All of the items, or else the first ones and the last."""
    return list(items) if len(items) <= most else [*items[: most - 1], items[-1]]


def typed(value: float) -> str:
    """An input, with every digit."""
    return number(value, _IN_FULL)


def computed(values: Sequence[float]) -> list[str]:
    """Short decimals in full, and others rounded no further than keeps them apart."""
    if all(float(rounded(value, 8)) == value for value in values):
        return [typed(value) for value in values]
    # From 10⁷ on, the decimals are those of the leading digit, and four would hide the units.
    decimals = decimals_apart(values, 4 if max(map(abs, values)) < 1e7 else 11)
    return [number(value, decimals) for value in values]


def lengths(values: Iterable[float], given: float | None = None) -> dict[float, str]:
    """Distances as printed, in the same order as they are, with each other and with a given one."""
    exact = {} if given is None else {given: typed(given)}
    distinct = {*values, *exact}
    decimals = decimals_apart(distinct)
    return {value: number(value, decimals) for value in distinct} | exact


class Cells:
    """Words for one table. It remembers what was left out, for the footer."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._notes: dict[str, str] = {}

    def __call__(self, key: str, /, **fields: Field) -> str:
        return self._words.plain(f"table.{key}", **fields)

    def note(self, what: str, shown: int, total: int) -> None:
        if shown < total:
            self._notes.setdefault(what, self(f"only_{what}", shown=shown, total=total))

    def listed(self, items: Sequence[str], most: int = LINES) -> str:
        return self("comma").join([*items[:most], GAP] if len(items) > most else items)

    def vector(self, values: Floats | list[float], given: bool = False, most: int = COLUMNS) -> str:
        """One feature needs no brackets, and a spreadsheet would read (5) as −5."""
        shown = [typed(value) if given else computed([value])[0] for value in ends(list(values), most)]
        if len(shown) < len(values):
            shown.insert(-1, GAP)
            self._notes["entries"] = self("only_entries")
        return f"({', '.join(shown)})" if len(shown) > 1 else shown[0]

    def vectors(self, symbol: str, rows: Floats | list[Any], given: bool = False) -> str:
        """w = (…) for one vector, and w₁ = (…), w₂ = (…) for rows of them."""
        if np.ndim(rows) == 1:
            return f"{symbol} = {self.vector(rows, given)}"
        first = enumerate(rows[: COLUMNS + 1])
        return self.listed([f"{indexed(symbol, i)} = {self.vector(row, given)}" for i, row in first], COLUMNS)

    def setting(self, name: str, value: Any) -> str:
        """One of a trace's params, without its name."""
        if name == "first":
            return indexed("x", value)
        if name == "init":
            return self(f"init_{value.replace('++', '_plus')}")
        if name in ("centers", "weights"):
            rows = np.atleast_2d(value)
            if name == "weights" and (rows == rows[0]).all():
                rows = rows[:1]
            return self.listed([self.vector(row, given=True) for row in rows[: COLUMNS + 1]], COLUMNS)
        return "" if value is None else str(value) if isinstance(value, int) else typed(value)

    def title(self, algorithm: str, params: Mapping[str, Any]) -> str:
        """The algorithm, and those of its params that a hand calculation needs."""
        settings = [
            self(f"with_{name}", value=self.setting(name, value))
            for name, value in params.items()
            if name not in ("init", "seed", "max_passes")
        ]
        name = self(algorithm)
        return self("title", name=name, settings=self("semicolon").join(settings)) if settings else name

    def table(
        self,
        title: str,
        header: Sequence[str],
        rows: Iterable[Sequence[str]],
        footer: Iterable[str],
        asks: int,
    ) -> Table:
        """The first `asks` columns pose the question, and the rest answer it. Short rows are filled out."""
        grid = tuple((*row, *[""] * (len(header) - len(row))) for row in rows)
        lines = (*footer, *self._notes.values())
        return Table(title, tuple(header), grid, lines, tuple(range(asks, len(header))))

    def steps(
        self,
        trace: Trace[Any],
        header: Sequence[str],
        rows: Iterable[Sequence[str]],
        result: list[str],
        asks: int,
    ) -> Table:
        names = trace.data.feature_names
        features = [self("features", names=self.listed(names))] if names else []
        return self.table(self.title(trace.algorithm, trace.params), header, rows, result + features, asks)
