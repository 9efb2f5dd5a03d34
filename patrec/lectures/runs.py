"""The options that a part of a lecture file gives its algorithm, and the runs that they ask for."""

from collections.abc import Container, Mapping
from typing import Any

from patrec import catalog
from patrec.core.algorithm import Algorithm
from patrec.core.dataset import Dataset
from patrec.core.options import Index, Option
from patrec.core.trace import Trace
from patrec.lectures.document import Section
from patrec.readers.options import parse


def shared(part: Section, own: Mapping[str, Any], name: str) -> Section:
    """A run's own options, and those that its part gives to every run."""
    return part.within(
        {**{key: part.values[key] for key in part.values if key in catalog.options()}, **own}, name
    )


def runs_of(
    section: Section, algorithm: Algorithm, data: Dataset | None, varied: Container[str] = ()
) -> tuple[Trace, ...]:
    options = options_of(section, algorithm, varied)
    with section.blaming():
        return algorithm.run_all(data, options)


def options_of(section: Section, algorithm: Algorithm, varied: Container[str] = ()) -> dict[str, list[Any]]:
    section.allow(declared := algorithm.params.declared())
    return {
        key: [_option(section, declared[key], value) for value in (given if key in varied else [given])]
        for key, given in section.values.items()
    }


def _option(section: Section, option: Option, value: object) -> Any:
    with section.blaming(option.name):
        return meant(option, value)


def meant(option: Option, value: object) -> Any:
    """Text, and a sample's number, mean what they do on the command line."""
    return parse(option, str(value)) if isinstance(value, str) or option.kind == Index else value
