"""Choose the rows that a bound counts: the twin's reserved fold, and one row of each group."""

from typing import Any

import numpy as np

from boostbounds._utils.arrays import Array, numbered
from boostbounds._utils.randomness import named_rng

FOLDS = 5


def reserved_fold(m: int, seed: int) -> Array:
    """The indices of the floor(m / 5) reserved rows, ascending. They depend on no row's content."""
    return np.sort(named_rng("reserved fold", m, seed).permutation(m)[: m // FOLDS])


def one_of_each_group(groups: Array, rng: np.random.Generator) -> Array:
    """The index of one uniformly drawn row of each group. Groups are numbered from 0 up."""
    shuffled = rng.permutation(len(groups))
    return shuffled[np.unique(groups[shuffled], return_index=True)[1]]


def number_groups(groups: Any) -> Array:
    """Each row's group as a number from 0 up, in order of first appearance."""
    return numbered(np.asarray(groups, object).ravel().tolist())
