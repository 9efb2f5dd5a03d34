"""How the runs of a comparison differ, and what each is called."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from patrec.locales.text import EMPTY, Text, math
from patrec.story.arithmetic import point, sample_name, setting
from patrec.story.teller import Teller

_SYMBOLS = {"threshold": "T", "theta": "θ", "k": "k", "rate": "c"}
_ROW = 80  # characters that the starts may add to the panels' titles, in all


class Runs:
    """A run has a setting (T, θ, k or c) and a start: all its other options."""

    def __init__(self, tellers: Sequence[Teller[Any, Any]]) -> None:
        self.tellers, self.words = tellers, tellers[0].words
        self.symbol = _SYMBOLS[tellers[0].setting]
        self._params = [teller.trace.params for teller in tellers]
        self.settings: list[float] = [
            len(params["centers"]) if self.symbol == "k" else params[tellers[0].setting]
            for params in self._params
        ]
        self.setting_varies = len(set(self.settings)) > 1
        starts = [self._start_key(params) for params in self._params]
        # Given centres must differ when k does, and that is no second difference.
        self.start_varies = len(set(starts)) > 1 and not (
            len(set(self.settings)) == len(tellers) and self.symbol == "k"
        )
        self.starts = [list(dict.fromkeys(starts)).index(start) * self.start_varies for start in starts]
        self.paired = self.setting_varies and len(tellers) > 4 and self.starts == [0, 1] * (len(tellers) // 2)

    def _start_key(self, params: Any) -> Hashable:
        if params.get("init", "given") != "given":
            return params["init"], params["seed"]
        return repr([params[key] for key in params if key not in _SYMBOLS])

    @property
    def _only_limits(self) -> bool:
        """Whether the starts are the same weights, and so differ only in their limit on passes."""
        return "weights" in self._params[0] and len({repr(params["weights"]) for params in self._params}) == 1

    def setting_name(self, run: int) -> Text:
        return setting(self.symbol, self.settings[run])

    def start_name(self, run: int) -> Text:
        params, words = self._params[run], self.words
        if "first" in params:
            return words("comparison.from", x=sample_name(params["first"], None))
        if params.get("init", "given") != "given":
            name = words(f"comparison.init_{params['init'].replace('++', '_plus')}")
            return (
                name if params["seed"] is None else words("comparison.seeded", init=name, seed=params["seed"])
            )
        if self._only_limits:
            return words("comparison.passes", n=params["max_passes"])
        return words("comparison.start", n=self.starts[run] + 1)

    def name(self, run: int) -> Text:
        parts = [self.setting_name(run)] if self.setting_varies or not self.start_varies else []
        return self.words("comparison.comma").join([*parts, *([self.start_name(run)] * self.start_varies)])

    @cached_property
    def titles(self) -> list[Text]:
        """With the start written out, where that is short."""
        names = [self.name(run) for run in range(len(self.tellers))]
        given = [p.get("centers") if p.get("init") == "given" else p.get("weights") for p in self._params]
        written = [
            " ".join(map(point, np.atleast_2d(np.array(start, float)))) if start else "" for start in given
        ]
        if self.setting_varies or len(set(written)) == 1 or max(map(len, written)) > _ROW // len(names):
            return names
        return [
            name + math(f"  {start}", "muted") if start else name
            for name, start in zip(names, written, strict=True)
        ]

    @property
    def varied(self) -> Text:
        parts = [self.words(f"comparison.vary_{self.tellers[0].setting}")] if self.setting_varies else []
        if self.start_varies:
            parts.append(
                self.words("comparison.vary_passes" if self._only_limits else "comparison.vary_start")
            )
        return self.words("comparison.and").join(parts) if parts else EMPTY
