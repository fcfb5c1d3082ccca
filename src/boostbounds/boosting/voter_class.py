"""The size of the class H of voters. All counts are upper limits, except `least_log_size`."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from boostbounds._utils.arrays import Array
from boostbounds.boosting.grid import Grid

LN2 = math.log(2)
MAX_DEPTH = 16


@dataclass(frozen=True)
class VoterClass:
    """All trees of at most `depth` levels over `n_splits` splits, with leaves of +1 or -1."""

    depth: int
    n_features: int
    n_splits: float
    least_log_size: float | None = None  # a lower limit on ln|H|, for a class on a grid

    @classmethod
    def on_grid(cls, grid: Grid, depth: int, columns: Array | None = None) -> Self:
        """The class of a grid that was fixed before the sample was seen.

        `columns` numbers the column that each feature encodes, where that is not one of its own.
        The lower count leaves out the features that are numbered -1, or not at all.
        """
        splits = by_column = np.diff(grid.offsets)
        if columns is not None:
            by_column = np.bincount(columns + 1, splits[: len(columns)])[1:]
        least = max(_log_lower_count(by_column, d) for d in range(1, min(depth, 3) + 1))
        return cls(depth, int(np.count_nonzero(splits)), float(len(grid.thresholds)), least)

    @classmethod
    def on_all_floats(cls, n_features: int, depth: int, bits: int = 64) -> Self:
        """The class in which any float may be a threshold, for thresholds taken from the sample."""
        return cls(depth, n_features, n_features * 2.0**bits)

    @property
    def log_size(self) -> float:
        """ln|H|, with both signs of each voter and the two constants."""
        return self._log_count(self.n_splits)

    def log_labellings(self, m: int) -> float:
        """ln of the growth function: a feature cuts m points in at most m - 1 ways."""
        return self._log_count(min(self.n_splits, self.n_features * (m - 1)))

    @property
    def vc_dimension(self) -> int:
        """The largest d whose 2^d labellings the growth function allows."""
        allowed, refused = 1, int(self.log_size / LN2) + 2
        while refused - allowed > 1:
            d = (allowed + refused) // 2
            if d * LN2 <= self.log_labellings(d) + 1e-9:
                allowed = d
            else:
                refused = d
        return allowed

    def description_nats(self, is_split: Array) -> Array:
        """The length of a prefix code for each tree up to its sign, given its nodes in heap order.

        A node above the last level takes a bit to say whether it splits, a split takes one of
        `n_splits` names, and each leaf but the first takes a bit.
        """
        flags = 1 + 2 * is_split[:, : 2 ** (self.depth - 1) - 1].sum(axis=1)
        return flags * LN2 + is_split.sum(axis=1) * (math.log(max(self.n_splits, 1)) + LN2)

    def _log_count(self, n_splits: float) -> float:
        if self.depth == 1 or n_splits == 0:
            return math.log(2 * n_splits + 2)
        return (2**self.depth - 1) * math.log(n_splits) + 2**self.depth * LN2


def _log_lower_count(splits: Array, depth: int) -> float:
    """ln of a lower limit on the number of distinct trees, given each column's number of splits.

    It counts the full trees whose nodes test different columns and whose sibling leaves differ,
    since no two of those are the same function.
    """
    if depth == 1:
        return math.log(2 * splits.sum() + 2)
    nodes, sums = 2**depth - 1, np.ones(len(splits) + 1)
    for _ in range(nodes):  # the elementary symmetric polynomials, of each prefix of `splits`
        sums = np.append(0, np.cumsum(splits * sums[:-1]))
    return math.log(max(2**2 ** (depth - 1) * math.factorial(nodes) * sums[-1], 1))
