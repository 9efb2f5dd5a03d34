"""The perceptron for two classes (感知器算法)."""

from numpy.typing import ArrayLike

from patrec.algorithms.augmented import dot, plus
from patrec.algorithms.training import Training
from patrec.core.dataset import Dataset
from patrec.core.trace import Classifier, Run


def perceptron(data: Dataset, weights: ArrayLike, rate: float, max_passes: int) -> Run[Classifier]:
    """With y the augmented sample, negated in ω₂: whenever wᵀy ≤ 0, w ← w + c·y."""
    training = Training(data, weights, rate, max_passes)
    c, (w,) = training.rate, training.weights
    while not (stop := training.stop()):
        for y, _ in training.visits():
            score = dot(w, y)
            if score > 0:
                yield from training.check([score])
            else:
                w = plus(w, c, y)
                yield from training.correct([score], [w])
        yield training.end_pass()
    yield stop
    return training.result(stop)
