"""What an algorithm did at each step, with its evidence. Every index counts from 0.

Evidence never contradicts its decision: values that are exactly equal are equal floats, and values
that differ are floats in the same order. So a reader may compare them with plain `<` and `==`.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from patrec.core.dataset import Floats, Ints

DETAIL = 200
"""Evidence that has an entry for each sample is kept for this many samples, so that traces stay small."""


def detailed(numbers: int, iteration: int = 0) -> int:
    """How many samples an Assign has distances for, when the centres hold this many numbers in all:
    DETAIL, but fewer for very many centres or features, and late in a long run."""
    return min(DETAIL, max((40_000 if iteration < 20 else 200) // numbers, 1))


@dataclass(frozen=True, eq=False)
class Record:
    """Immutable, arrays included."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False


@dataclass(frozen=True, eq=False)
class Event(Record):
    pass


@dataclass(frozen=True, eq=False)
class NewCenter(Event):
    """A sample becomes the next centre.

    `distances` go to the earlier centres: for the threshold rule only, and up to DETAIL centres.
    """

    sample: int
    distances: tuple[float, ...] = ()


@dataclass(frozen=True, eq=False)
class Join(Event):
    """A sample joins its nearest centre, which is within the threshold."""

    sample: int
    center: int
    distances: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class JoinRun(Event):
    """Past the first DETAIL samples: `start` to `stop - 1` each join the centre that the result names."""

    start: int
    stop: int


@dataclass(frozen=True, eq=False)
class Farthest(Event):
    """The sample farthest from its nearest centre. A NewCenter follows if it is accepted."""

    sample: int
    distance: float
    limit: float  # θ·‖Z₁ − Z₂‖, or 0 while there is only one centre
    accepted: bool
    tied_with: int | None  # the next sample that is just as far
    distances: Floats  # from each of the first DETAIL samples to its nearest centre
    nearest: Ints  # those centres


@dataclass(frozen=True, eq=False)
class Assign(Event):
    """Every sample goes to its nearest centre. Only those whose cluster changed are listed."""

    iteration: int
    samples: Ints
    labels: Ints
    sse: float  # about the centres as they stand
    distances: Floats  # from each of the first samples (see `detailed`) to each centre


@dataclass(frozen=True, eq=False)
class MoveCenters(Event):
    """Each centre goes to the mean of its samples, `sums / sizes`. That of an empty cluster stays."""

    iteration: int
    before: Floats
    after: Floats
    sums: Floats
    sizes: Ints
    moved: tuple[int, ...]
    sse: float


@dataclass(frozen=True, eq=False)
class Check(Event):
    """A perceptron tries one sample: `scores` is (wᵀy,) for two classes, or (d₁, …, d_c).

    A long run records its first checks, and its first corrections. PassEnd accounts for them all.
    """

    pass_index: int
    sample: int
    scores: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Correction(Event):
    """A check that failed, and the weights that it changed. `punished` is empty for two classes."""

    pass_index: int
    sample: int
    scores: tuple[float, ...]
    punished: tuple[int, ...]
    before: Floats
    after: Floats


Visit = Check | Correction


@dataclass(frozen=True, eq=False)
class PassEnd(Event):
    pass_index: int
    corrections: int
    weights: Floats


Reason = Literal[
    "visited",  # threshold: every sample has been placed
    "near",  # maxmin: no sample is far enough from the centres
    "converged",  # no centre moved, or a pass made no correction
    "cycle",  # the weights repeated, which proves that there is no solution
    "inseparable",  # a long run ended early on a linear program's proof that there is no solution
    "limit",  # the limit on passes
]


@dataclass(frozen=True, eq=False)
class Stop(Event):
    """The last event of every trace."""

    reason: Reason
    repeats: int | None = None  # for a cycle: the pass that began with the weights that the run ends with
