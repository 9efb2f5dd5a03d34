"""What the two perceptrons share: the order of visits, the record, and when to stop."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from patrec.algorithms.augmented import Augmented, Vector, Weights, dot
from patrec.algorithms.separability import is_separable
from patrec.core.dataset import Dataset, Floats
from patrec.core.events import DETAIL, Check, Correction, PassEnd, Stop
from patrec.core.exact import Exact, evidence, fraction
from patrec.core.trace import Classifier

RECORDED = 2_000  # visits, and corrections
RECORDED_WEIGHTS = 100_000  # numbers in all the recorded corrections' weights
LONG_RUN = 20_000  # visits
DEFAULT_PASSES = 1_000


class Training:
    """`weights`, `rate` and the visited samples are integers, scaled so that w + c·x is exact."""

    def __init__(self, data: Dataset, weights: ArrayLike, rate: float, max_passes: int) -> None:
        start, step = Exact.of(weights), fraction(rate)
        self._shape, self._size = start.top.shape, start.top.size
        self._samples = Augmented(data, negated=start.top.ndim == 1)
        self._sample_unit: int = 10**self._samples.places
        self._unit = start.bottom * step.denominator * self._sample_unit
        self.rate = step.numerator * start.bottom
        self.weights: Weights = np.atleast_2d(start.top * (self._unit // start.bottom)).tolist()
        self._max_passes = max_passes
        self._began: dict[tuple[tuple[int, ...], ...], int] = {}  # the pass that began with these weights
        self._passes = self._sample = self._updates = self._corrections = 0
        self._last_mistake = self._last_gap = 0
        self._checks_left = RECORDED
        self._corrections_left = min(RECORDED, max(RECORDED_WEIGHTS // self._size, 5))

    def visits(self) -> Iterator[tuple[Vector, int]]:
        """One pass: each sample and its class. Past the record, the clearly right ones are skipped."""
        samples, sample = self._samples, 0
        self._corrections = self._last_mistake = 0
        patience = 2 + 40 // self._size  # a search costs about as much as this many visits
        while sample < samples.count:
            if not self._checks_left and (
                self._last_gap > patience or sample - self._last_mistake > patience
            ):
                sample = samples.next_suspect(self.weights, sample)
                if sample == samples.count:
                    return
            self._sample = sample
            yield samples.exact(sample), samples.classes.item(sample)
            sample += 1

    def check(self, scores: Vector) -> Sequence[Check]:
        if not self._checks_left:
            return ()
        self._checks_left -= 1
        return [Check(self._passes, self._sample, self._shown(scores))]

    def correct(self, scores: Vector, weights: Weights, punished: Sequence[int] = ()) -> Sequence[Correction]:
        before, self.weights = self.weights, weights
        self._corrections += 1
        self._last_gap, self._last_mistake = self._sample - self._last_mistake, self._sample
        if not self._corrections_left:
            return ()
        self._corrections_left -= 1
        self._checks_left = max(self._checks_left - 1, 0) if self._corrections_left else 0
        change = self._floats(before), self._floats(weights)
        return [Correction(self._passes, self._sample, self._shown(scores), tuple(punished), *change)]

    def end_pass(self) -> PassEnd:
        self._passes += 1
        self._updates += self._corrections
        return PassEnd(self._passes - 1, self._corrections, self._floats(self.weights))

    def stop(self) -> Stop | None:
        """Why no further pass begins, if none does."""
        if self._passes and not self._corrections:
            return Stop("converged")
        began = self._began.setdefault(tuple(map(tuple, self.weights)), self._passes)
        if began < self._passes:
            return Stop("cycle", began)
        if self._passes == self._max_passes:
            return Stop("limit")
        # A run that could be followed by hand goes on to the limit. The linear program's cost grows with
        # the number of weights, so it waits until the visits or the corrections have cost as much.
        large = self._samples.count > DETAIL or self._passes >= DEFAULT_PASSES
        visits = self._passes * self._samples.count
        long = visits >= LONG_RUN and max(visits / self._size, self._updates) >= 20 * self._size
        return Stop("inseparable") if large and long and not self._separable else None

    def result(self, stop: Stop) -> Classifier:
        samples, converged = self._samples, stop.reason == "converged"
        errors = 0 if converged else samples.errors(self.weights)
        separable = errors == 0 or (stop.reason != "cycle" and self._separable)
        scores = []
        for sample in range(min(samples.count, DETAIL)):
            sign = -1 if samples.negated and samples.classes[sample] else 1
            scores.append(self._shown([sign * dot(row, samples.exact(sample)) for row in self.weights]))
        weights = self._floats(self.weights)
        return Classifier(
            weights, self._passes, self._updates, converged, separable, errors, np.array(scores)
        )

    @cached_property
    def _separable(self) -> bool:
        return is_separable(self._samples) is not False

    def _shown(self, scores: Vector) -> tuple[float, ...]:
        return evidence(scores, self._unit * self._sample_unit)

    def _floats(self, weights: Weights) -> Floats:
        return np.array([weight / self._unit for row in weights for weight in row]).reshape(self._shape)
