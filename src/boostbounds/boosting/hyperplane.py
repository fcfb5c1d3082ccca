"""A linear classifier on the features themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from boostbounds._utils.arrays import Array, Matrix


@dataclass(frozen=True)
class Hyperplane:
    """A unit vector on examples that are standardised by the design rows, then normalised."""

    centre: Array
    scale: Array
    weights: Array
    offset: float = 0.0

    @classmethod
    def unfitted(cls, design: Matrix) -> Self:
        present = np.ma.masked_invalid(_dense(design))
        spread = present.std(axis=0).filled(0)
        return cls(present.mean(axis=0).filled(0), np.where(spread > 0, spread, 1), np.empty(0))

    def examples(self, X: Matrix) -> Array:
        standard = np.nan_to_num((_dense(X) - self.centre) / self.scale)
        return standard / np.maximum(np.linalg.norm(standard, axis=1, keepdims=True), 1e-300)

    def scores(self, X: Matrix, checkpoints: Sequence[int]) -> Array:
        return np.tile(self.examples(X) @ self.weights + self.offset, (len(checkpoints), 1))


def _dense(X: Matrix) -> Array:
    return X.toarray() if sparse.issparse(X) else X
