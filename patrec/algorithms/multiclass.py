"""The perceptron with one discriminant for each class (多类感知器)."""

from numpy.typing import ArrayLike

from patrec.algorithms.augmented import dot, plus
from patrec.algorithms.training import Training
from patrec.core.dataset import Dataset
from patrec.core.trace import Classifier, Run


def multiclass(data: Dataset, weights: ArrayLike, rate: float, max_passes: int) -> Run[Classifier]:
    """Unless a sample's own dᵢ is strictly the largest: wᵢ gains c·x, and each wⱼ with dⱼ ≥ dᵢ loses it."""
    training = Training(data, weights, rate, max_passes)
    c, w = training.rate, training.weights
    while not (stop := training.stop()):
        for x, i in training.visits():
            d = [dot(row, x) for row in w]
            punished = [j for j in range(len(w)) if j != i and d[j] >= d[i]]
            if not punished:
                yield from training.check(d)
            else:
                w = w.copy()
                w[i] = plus(w[i], c, x)
                for j in punished:
                    w[j] = plus(w[j], -c, x)
                yield from training.correct(d, w, punished)
        yield training.end_pass()
    yield stop
    return training.result(stop)
