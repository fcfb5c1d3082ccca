"""The rows that a bound counts: the fold that a twin is fitted without, and one of each group."""

from typing import Any

import numpy as np

from boostbounds._utils.arrays import Array, numbered
from boostbounds._utils.randomness import named_rng

FOLDS = 5


def reserved_fold(m: int, seed: int) -> Array:
    """The places of the floor(m / 5) reserved rows, ascending. They depend on no row's content."""
    return np.sort(named_rng("reserved fold", m, seed).permutation(m)[: m // FOLDS])


def one_of_each_group(groups: Array, rng: np.random.Generator) -> Array:
    """The place of one row of each group, drawn uniformly. Groups are numbered from 0 up."""
    shuffled = rng.permutation(len(groups))
    return shuffled[np.unique(groups[shuffled], return_index=True)[1]]


def number_groups(groups: Any) -> Array:
    """From 0 up, in the order in which they first stand."""
    return numbered(np.asarray(groups, object).ravel().tolist())
