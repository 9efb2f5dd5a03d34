"""How lengths and inner products are measured."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from patrec.core.dataset import Floats
from patrec.core.exact import Exact


@dataclass(frozen=True, eq=False)
class Metric:
    """Euclidean, with a weight on each feature's square.

    A standard deviation is seldom rational, but its square is. So rescaled features are measured on the
    typed decimals, by weights of 1/σ², and their ties stay exact.
    """

    weights: Exact

    def squares(self, differences: Exact) -> Exact:
        """Squared lengths, along the last axis."""
        return self.weighed(Exact(differences.top * differences.top, differences.bottom**2))

    def weighed(self, products: Exact) -> Exact:
        """The sum, along the last axis, of a product for each feature."""
        return Exact(products.top @ self.weights.top, products.bottom * self.weights.bottom)

    @cached_property
    def stretch(self) -> Floats:
        """The factors that make its lengths plain Euclidean ones, to within rounding."""
        return np.sqrt(self.weights.floats)
