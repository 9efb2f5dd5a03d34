"""The step table of the two-class perceptron."""

from typing import Any

import numpy as np

from patrec.algorithms.training import Check, Classifier, Visit
from patrec.core.trace import Trace
from patrec.lessons.training import table as training
from patrec.tables.cells import LINES, Cells, computed
from patrec.tables.forms import Table
from patrec.tables.tables import Tables, in_rounds


def steps(trace: Trace[Any, Classifier], say: Cells) -> Table:
    def working(visit: Visit, own: int) -> list[str]:
        y = say.point(trace, np.append(trace.samples.points[visit.sample], 1) * (-1 if own else 1))
        (score,) = computed(visit.scores)
        if isinstance(visit, Check):
            return [y, score, say("keep", test="wᵀy > 0"), ""]
        return [y, score, say("correct", test="wᵀy ≤ 0"), say.vectors("w", visit.after)]

    weights = f"w = {say.vector(trace.result.weights, most=LINES)}"
    return training.visits(
        trace, say, [say("negated"), "wᵀy"], working, [say("final_weights", weights=weights)]
    )


TABLES = Tables(steps, training.results, in_rounds)
