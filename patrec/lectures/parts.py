"""A lecture file's [[part]] tables to the parts of a Lecture."""

import math
import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from patrec import catalog, readers
from patrec.core import limits
from patrec.core.dataset import Dataset
from patrec.core.errors import InputError, suggestion
from patrec.core.trace import Trace
from patrec.lectures.document import Section
from patrec.readers.names import tidy
from patrec.readers.options import parse
from patrec.readers.text import read_text
from patrec.story.outline import Card, Comparison, Lesson, Part, TitleCard

CARD_ITEMS, CARD_CHARACTERS, TITLE_CHARACTERS = 6, 500, 120
_SOURCES = ("data", "points", "example")
_READING = ("columns", "label", "classes", "sheet", "header", "transpose")
_OPTIONS = tuple(dict.fromkeys(name for each in catalog.ALGORITHMS.values() for name in each.options))
_SUBJECT = ("algorithm", *_SOURCES, "labels", *_READING)
_RUN = ("title", "remark", "trace", *_SUBJECT, *_OPTIONS)
_KEYS = {
    "title": ("title", "subtitle"),
    "card": ("title", "text", "formulas"),
    "lesson": (*_RUN, "brief"),
    "comparison": (*_RUN, "vary", "runs"),
}


def text(section: Section, key: str, lang: str, value: object = None, limit: int = TITLE_CHARACTERS) -> str:
    """In the lecture's language, or else in the one that was given."""
    wordings = section.wordings(key, section.values.get(key, "") if value is None else value)
    if max(map(len, wordings.values())) > limit:
        raise section.fault(key, f"It is longer than the limit of {limit} characters.")
    return tidy(wordings.get(lang, next(iter(wordings.values()))))


@dataclass
class PartReader:
    lang: str
    title: str
    lecturer: str
    summaries: list[str] = field(default_factory=list)
    inputs: list[Path] = field(default_factory=list)

    def read(self, part: Section) -> Part:
        if "kind" not in part:
            part.allow({"kind"}.union(*_KEYS.values()))
            raise part.fault(None, f"The key 'kind' is missing. Choose from: {', '.join(_KEYS)}.")
        if (kind := part.get("kind", str, "").lower()) not in _KEYS:
            raise part.fault("kind", f"There is no such kind of part. {suggestion(kind, _KEYS)}")
        part.allow(("kind", *_KEYS[kind]))
        title = text(part, "title", self.lang)
        if kind == "title":
            if not (title or self.title):
                raise part.fault(None, "The key 'title' is missing.")
            return TitleCard(title or self.title, text(part, "subtitle", self.lang), self.lecturer)
        if kind == "card":
            return self._card(part, title)
        remark = text(part, "remark", self.lang)
        if kind == "comparison":
            return Comparison(self._compared(part), title, remark)
        return Lesson(self._lesson(part), title, part.get("brief", bool, False), remark)

    def _card(self, part: Section, title: str) -> Card:
        part.need("title")
        paragraphs, formulas = self._texts(part, "text"), self._texts(part, "formulas")
        items = (*paragraphs, *formulas)
        if len(items) > CARD_ITEMS or sum(map(len, items)) > CARD_CHARACTERS:
            raise part.fault(
                None,
                f"A card holds at most {CARD_ITEMS} paragraphs and formulas, of {CARD_CHARACTERS} characters "
                f"in all, and this has {len(items)}, of {sum(map(len, items))}. Split it in two.",
            )
        for formula in formulas:
            with part.blaming("formulas"):
                _check_formula(formula, self.lang)
        return Card(title, paragraphs, formulas)

    def _texts(self, part: Section, key: str) -> tuple[str, ...]:
        given = part.values.get(key, [])
        if isinstance(given, dict) and given and all(isinstance(each, list) for each in given.values()):
            part.wordings(key, dict.fromkeys(given, ""))
            given = given.get(self.lang, next(iter(given.values())))
        items = given if isinstance(given, list) else [given]
        return tuple(filter(None, (text(part, key, self.lang, item, CARD_CHARACTERS) for item in items)))

    def _lesson(self, part: Section) -> Trace[Any]:
        if "trace" in part:
            return self._saved(part, _OPTIONS)
        algorithm, data = self._subject(part)
        return _runs(_shared(part, {}, ""), algorithm, data)[0]

    def _compared(self, part: Section) -> tuple[Trace[Any], ...]:
        if ("vary" in part) == ("runs" in part):
            raise part.fault(None, "It takes either vary = { option = [...] } or runs = [{...}, {...}].")
        vary, runs = part.get("vary", dict, {}), part.get("runs", list, [{}])
        if not all(isinstance(run, dict) for run in runs):
            raise part.fault("runs", "Each run is a table of options, such as { k = 2 }.")
        for option, values in vary.items():
            if not isinstance(values, list) or option in part:
                raise part.fault(option, "An option in vary takes a list of values, and is given only there.")
        if not 2 <= len(runs) * math.prod(map(len, vary.values())) <= limits.RUNS:
            problem = f"A comparison takes from 2 runs to the limit of {limits.RUNS}."
            raise part.fault("vary" if "vary" in part else "runs", problem)
        algorithm, data = self._subject(part)
        if vary:
            return _runs(_shared(part, vary, ""), algorithm, data, varied=vary)
        return tuple(
            _runs(_shared(part, run, f"run {n}"), algorithm, data)[0] for n, run in enumerate(runs, 1)
        )

    def _saved(self, part: Section, settled: Sequence[str] = ()) -> Trace[Any]:
        from patrec import tracefile

        for key in part.values:
            if key in (*_SUBJECT, *settled):
                raise part.fault(key, "A saved trace has its own algorithm, data and options.")
        path = part.file("trace")
        self.inputs.append(path)
        with part.blaming("trace"):
            saved = read_text(path)
            if saved.lstrip().startswith("["):
                raise InputError(f"{path} is a whole comparison. Save one of its runs, and add vary or runs.")
            return tracefile.loads(saved, str(path))

    def _subject(self, part: Section) -> tuple[catalog.Algorithm, Dataset | None]:
        if "trace" in part:
            saved = self._saved(part)
            return catalog.find(saved.algorithm), saved.data
        part.need("algorithm")
        name = part.get("algorithm", str, "").lower()
        with part.blaming("algorithm"):
            algorithm = catalog.find(name)
        return algorithm, self._data(part, algorithm)

    def _data(self, part: Section, algorithm: catalog.Algorithm) -> Dataset | None:
        """None for the algorithm's own example, which brings its own options."""
        sources = [key for key in _SOURCES if key in part]
        if len(sources) > 1:
            raise part.fault(
                sources[1], f"Give the samples in one way only, and '{sources[0]}' gives them too."
            )
        for key, source in (("labels", "points"), *((key, "data") for key in _READING)):
            if key in part and source not in part:
                raise part.fault(key, f"It applies only with '{source}'.")
        if "data" in part:
            path, reading = part.file("data"), _reading(part)
            with part.blaming("data"):
                dataset, summary = readers.read(path, supervised=algorithm.supervised, **reading)
            self.inputs.append(path)
            self.summaries.append(summary)
            return dataset
        if "points" in part:
            return _inline(part, algorithm.supervised)
        name = part.get("example", str, algorithm.name).lower()
        with part.blaming("example"):
            example = catalog.find(name).example
        if algorithm.supervised and example.classes is None:
            raise part.fault("example", f"The samples of {name} have no classes.")
        return None if name == algorithm.name else example


def _check_formula(formula: str, lang: str) -> None:
    """These three are the only ways from Typst's mathematics to its code, which can read files."""
    if code := re.search(r"[#$]|(?<![A-Za-z])std(?![A-Za-z])", formula):
        raise InputError(f"A formula is Typst mathematics alone, without {code[0]}.")
    if latex := re.search(r"\\[A-Za-z]{2,}|[_^]\{", formula):
        raise InputError(f"{latex[0]} is LaTeX, and a formula is Typst: sum_(i=1)^n, a/b, theta.")
    from patrec.stage.typeset import typesetter

    typesetter(lang, None).formula(formula)


def _shared(part: Section, own: Mapping[str, Any], name: str) -> Section:
    """A run's own options, and those that its part gives to every run."""
    return part.within({**{key: part.values[key] for key in part.values if key in _OPTIONS}, **own}, name)


def _runs(
    section: Section, algorithm: catalog.Algorithm, data: Dataset | None, varied: Container[str] = ()
) -> tuple[Trace[Any], ...]:
    section.allow(algorithm.options)
    options = {
        key: [_option(section, key, value) for value in (given if key in varied else [given])]
        for key, given in section.values.items()
    }
    with section.blaming():
        return catalog.run_all(algorithm.name, data, options)


def _option(section: Section, key: str, value: object) -> Any:
    """Text, and a sample's number, mean what they do on the command line."""
    with section.blaming(key):
        return parse(key, str(value)) if isinstance(value, str) or key == "first" else value


def _reading(part: Section) -> Mapping[str, Any]:
    """Numbers become text, in which form they count from 1."""
    options: dict[str, Any] = {
        key: part.get(key, bool, False) for key in ("header", "transpose") if key in part
    }
    for key in part.values.keys() & {"columns", "classes", "label", "sheet"}:
        value = part.values[key]
        several = isinstance(value, list) and key in ("columns", "classes")
        if not all(type(item) in (str, int, float) for item in (value if several else [value])):
            raise part.fault(key, "It takes names in quotes, or numbers.")
        options[key] = list(map(str, value)) if several else str(value)
    return options


def _inline(part: Section, supervised: bool) -> Dataset:
    points = part.values["points"]
    with part.blaming("points"):
        points = parse("points", points) if isinstance(points, str) else points
        rows = [row if isinstance(row, list) else [row] for row in points] if isinstance(points, list) else []
        if len(set(map(len, rows))) != 1 or not all(
            type(cell) in (int, float) for row in rows for cell in row
        ):
            raise InputError("It takes rows of numbers, all of one length, such as [[0, 0], [1, 1]].")
        array = np.array([[float(str(cell)) for cell in row] for row in rows])
    if "labels" not in part:
        if supervised:
            raise part.fault("points", "A perceptron needs each point's class too, in 'labels'.")
        with part.blaming("points"):
            return readers.read(array).dataset
    labels = part.get("labels", list, [])
    if len(labels) != len(rows) or not all(type(label) in (str, int, float) for label in labels):
        raise part.fault("labels", f"It takes a name or a number for each of the {len(rows)} points.")
    with part.blaming():
        return readers.read((array, labels), supervised=supervised).dataset
