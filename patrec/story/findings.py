"""What a comparison shows. It is worked out once, and the video and the table each put it into words."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from patrec.locales import Field, Words
from patrec.locales.text import Text


class RunName(NamedTuple):
    """A field that names a run: by its options in a video, and by its number in a table."""

    run: int


class Finding(NamedTuple):
    key: str  # of its sentence, under [finding]
    fields: Mapping[str, Field | RunName] = {}
    runs: tuple[int, ...] = ()  # those that it is about
    samples: tuple[int, ...] = ()  # those to take a closer look at

    def worded(self, words: Words, name: Callable[[int], Field]) -> Text:
        fields = {
            key: name(each.run) if isinstance(each, RunName) else each for key, each in self.fields.items()
        }
        return words(f"finding.{self.key}", **fields)


class Judgement(NamedTuple):
    findings: Sequence[Finding] = ()  # the last goes with the chart, if there is one
    measure: str = ""  # the chart's title is finding.graph_MEASURE
    values: Sequence[float] = ()  # for each run
    best: Mapping[float, float] = {}  # for each setting, where other starts did better than these runs
    trend: bool = True  # the values follow the setting, so a line may join them
