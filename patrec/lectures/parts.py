"""A lecture file's [[part]] tables to the parts of a Lecture."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from patrec import catalog, readers, scenefiles
from patrec.core import limits
from patrec.core.algorithm import Algorithm
from patrec.core.dataset import Dataset
from patrec.core.errors import InputError, suggestion
from patrec.core.options import Names
from patrec.core.sweeping import Swept
from patrec.core.trace import Trace
from patrec.lectures.document import Section
from patrec.lectures.runs import meant, options_of, runs_of, shared
from patrec.readers.names import tidy
from patrec.readers.options import Reading, rows
from patrec.story.outline import Card, Comparison, Lesson, OwnScene, Part, Sweep, TitleCard
from patrec.traces.reading import read_traces

CARD_ITEMS, CARD_CHARACTERS, TITLE_CHARACTERS = 6, 500, 120
_SOURCES = ("data", "points", "example")
_SUBJECT = ("algorithm", "points", "example", "labels", *Reading.declared())


def _keys() -> dict[str, tuple[str, ...]]:
    """Those of each kind of part. A file of scenes may have added algorithms, with their options."""
    run = ("title", "intro", "remark", "trace", *_SUBJECT, *catalog.options())
    return {
        "title": ("title", "subtitle"),
        "card": ("title", "text", "formulas"),
        "lesson": (*run, "brief"),
        "comparison": (*run, "vary", "runs"),
        "sweep": (*run, "sweep"),
        "scene": ("title", "scene"),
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
    scenes: Sequence[scenefiles.SceneFile]
    notes: list[str]
    inputs: list[Path] = field(default_factory=list)

    def read(self, part: Section) -> Part:
        keys = _keys()
        if "kind" not in part:
            part.allow({"kind"}.union(*keys.values()))
            raise part.fault(None, f"The key 'kind' is missing. Choose from: {', '.join(keys)}.")
        if (kind := part.get("kind", str, "").lower()) not in keys:
            raise part.fault("kind", f"There is no such kind of part. {suggestion(kind, keys)}")
        part.allow(("kind", *keys[kind]))
        title = text(part, "title", self.lang)
        if kind == "title":
            if not (title or self.title):
                raise part.fault(None, "The key 'title' is missing.")
            return TitleCard(title or self.title, text(part, "subtitle", self.lang), self.lecturer)
        if kind == "card":
            return self._card(part, title)
        if kind == "scene":
            part.need("scene")
            name = part.get("scene", str, "")
            with part.blaming("scene"):
                return OwnScene.of(scenefiles.find(name, self.scenes), title)
        intro, remark = ("\n".join(self._texts(part, key, TITLE_CHARACTERS)) for key in ("intro", "remark"))
        if kind == "sweep":
            return Sweep(self._swept(part), title, remark, intro)
        if kind == "comparison":
            return Comparison(self._compared(part), title, remark, intro)
        return Lesson(self._lesson(part), title, part.get("brief", bool, False), remark, intro)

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

    def _texts(self, part: Section, key: str, limit: int = CARD_CHARACTERS) -> tuple[str, ...]:
        given = part.values.get(key, [])
        if isinstance(given, dict) and given and all(isinstance(each, list) for each in given.values()):
            part.wordings(key, dict.fromkeys(given, ""))
            given = given.get(self.lang, next(iter(given.values())))
        items = given if isinstance(given, list) else [given]
        return tuple(filter(None, (text(part, key, self.lang, item, limit) for item in items)))

    def _lesson(self, part: Section) -> Trace:
        if "trace" in part:
            return self._saved(part, catalog.options())
        algorithm, data = self._subject(part)
        return runs_of(shared(part, {}, ""), algorithm, data)[0]

    def _compared(self, part: Section) -> tuple[Trace, ...]:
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
            return runs_of(shared(part, vary, ""), algorithm, data, varied=vary)
        return tuple(
            runs_of(shared(part, run, f"run {n}"), algorithm, data)[0] for n, run in enumerate(runs, 1)
        )

    def _swept(self, part: Section) -> Swept:
        part.need("sweep")
        algorithm, data = self._subject(part)
        match [*part.get("sweep", dict, {}).items()]:
            case [(name, [*ends])]:
                options = options_of(shared(part, {}, ""), algorithm)
                with part.blaming("sweep"):
                    option = algorithm.numeric(name)
                    return algorithm.sweep(data, options, name, [meant(option, end) for end in ends])
        raise part.fault("sweep", "It takes one option and its range, such as { threshold = [0.5, 10] }.")

    def _saved(self, part: Section, settled: Iterable[str] = ()) -> Trace:
        for key in part.values:
            if key in (*_SUBJECT, *settled):
                raise part.fault(key, "A saved trace has its own algorithm, data and options.")
        path = part.file("trace")
        self.inputs.append(path)
        with part.blaming("trace"):
            saved, *others = read_traces(path)
            if others:
                raise InputError(f"{path} is a whole comparison. Save one of its runs, and add vary or runs.")
            return saved

    def _subject(self, part: Section) -> tuple[Algorithm, Dataset | None]:
        if "trace" in part:
            saved = self._saved(part)
            return catalog.find(saved.algorithm), saved.data
        part.need("algorithm")
        name = part.get("algorithm", str, "").lower()
        with part.blaming("algorithm"):
            algorithm = catalog.find(name)
        return algorithm, self._data(part, algorithm)

    def _data(self, part: Section, algorithm: Algorithm) -> Dataset | None:
        """None for the algorithm's own example, which brings its own options."""
        sources = [key for key in _SOURCES if key in part]
        if len(sources) > 1:
            raise part.fault(
                sources[1], f"Give the samples in one way only, and '{sources[0]}' gives them too."
            )
        for key, source in (("labels", "points"), *((key, "data") for key in Reading.declared())):
            if key in part and source not in part and not (key == "classes" and "labels" in part):
                raise part.fault(key, f"It applies only with '{source}'.")
        if "data" in part:
            reading = _reading(part)
            paths = [part.file("data", name) for name in reading.pop("data")]
            with part.blaming("data"):
                dataset, summary = readers.read(paths, supervised=algorithm.supervised, **reading)
            self.inputs += paths
            self.notes.append(summary)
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


def _reading(part: Section) -> dict[str, Any]:
    """Numbers become text, in which form they count from 1."""
    options: dict[str, Any] = {}
    for key, option in ((key, option) for key, option in Reading.declared().items() if key in part):
        value = part.values[key]
        several = isinstance(value, list) and (option.many or option.kind == Names)
        if option.kind is bool:
            options[key] = part.get(key, bool, False)
        elif all(type(item) in (str, int, float) for item in (value if several else [value])) and value != []:
            options[key] = list(map(str, value)) if several else [str(value)] if option.many else str(value)
        else:
            raise part.fault(key, "It takes names in quotes, or numbers.")
    return options


def _inline(part: Section, supervised: bool) -> Dataset:
    points = part.values["points"]
    with part.blaming("points"):
        points = rows("points", points) if isinstance(points, str) else points
        table = (
            [row if isinstance(row, list) else [row] for row in points] if isinstance(points, list) else []
        )
        if len(set(map(len, table))) != 1 or not all(
            type(cell) in (int, float) for row in table for cell in row
        ):
            raise InputError("It takes rows of numbers, all of one length, such as [[0, 0], [1, 1]].")
        array = np.array([[float(str(cell)) for cell in row] for row in table])
    if "labels" not in part:
        if supervised:
            raise part.fault("points", "A classifier needs each point's class too, in 'labels'.")
        with part.blaming("points"):
            return readers.read(array).dataset
    labels = part.get("labels", list, [])
    if len(labels) != len(table) or not all(type(label) in (str, int, float) for label in labels):
        raise part.fault("labels", f"It takes a name or a number for each of the {len(table)} points.")
    with part.blaming():
        return readers.read((array, labels), supervised=supervised, **_reading(part)).dataset
