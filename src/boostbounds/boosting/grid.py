"""The splits that a voter may use. A split asks `x[feature] > threshold`.

A missing value answers no to every split, so the threshold -inf asks "is it present?".
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from boostbounds.arrays import Array, Matrix


@dataclass(frozen=True)
class Grid:
    """Feature f owns the sorted thresholds `thresholds[offsets[f] : offsets[f + 1]]`."""

    offsets: Array
    thresholds: Array

    @classmethod
    def of(cls, per_feature: Sequence[Array]) -> Self:
        offsets = np.cumsum([0, *map(len, per_feature)])
        return cls(offsets, np.concatenate([np.empty(0), *per_feature]))

    @classmethod
    def from_rows(cls, X: Matrix, count: int | None) -> Self:
        """At most `count` quantile thresholds a feature, or every midpoint for None."""
        if not sparse.issparse(X):
            return cls.of([quantile_thresholds(column, count) for column in X.T])
        X = sparse.csc_array(X)
        stored = np.diff(X.indptr)
        is_indicator = ((X == 1).sum(axis=0) == stored) & (stored > 0) & (stored < X.shape[0])
        half = np.array([0.5])
        return cls.of(
            [
                half if is_indicator[f] else quantile_thresholds(X[:, [f]].toarray()[:, 0], count)
                for f in range(X.shape[1])
            ]
        )

    @property
    def n_features(self) -> int:
        return len(self.offsets) - 1

    def describe(self, splits: Array) -> tuple[Array, Array]:
        """The feature and the threshold of each numbered split."""
        return np.searchsorted(self.offsets, splits, side="right") - 1, self.thresholds[splits]


def midpoints(low: Array, high: Array) -> Array:
    """Thresholds t with low <= t < high, even between neighbouring floats."""
    middle = low / 2 + high / 2
    return np.where(middle < high, np.maximum(middle, low), low)


def quantile_thresholds(column: Array, count: int | None) -> Array:
    """Midpoints just above `count` evenly spaced quantiles, and -inf if a value is missing."""
    missing = np.isnan(column)
    values = np.sort(column[~missing])
    below_gap = np.flatnonzero(values[1:] > values[:-1])
    if count is not None and len(below_gap) > count:
        ranks = np.arange(1, count + 1) * len(values) // (count + 1) - 1
        nearest = np.minimum(np.searchsorted(below_gap, ranks), len(below_gap) - 1)
        below_gap = below_gap[np.unique(nearest)]
    thresholds = midpoints(values[below_gap], values[below_gap + 1])
    return np.append(-np.inf, thresholds) if missing.any() and len(values) else thresholds
