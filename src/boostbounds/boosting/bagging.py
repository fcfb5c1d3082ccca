"""Bagged boosting: the mean of votes that are each fitted on a random bag of the rows."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from boostbounds._utils.arrays import Array
from boostbounds._utils.randomness import named_rng
from boostbounds.boosting.ensemble import Ensemble


def draw_bags(names: Array, bags: int, share: float, seed: int = 0) -> Iterator[Array]:
    """The row indices of each non-empty bag. `names` are integers, equal within a group.

    Membership depends on a hash of the name alone, so a twin has the same bags, less its fold.
    """
    keys = pd.util.hash_array(names)
    for salt in named_rng("bags", seed).integers(2**63, size=bags, dtype=np.uint64):
        if len(bag := np.flatnonzero(pd.util.hash_array(keys ^ salt) <= share * 2.0**64)):
            yield bag


def mean_vote(votes: Sequence[Ensemble]) -> Ensemble:
    """The mean of the raw votes, at every round. Its terms are listed one vote after another."""
    pairs = [np.column_stack([vote.features, vote.thresholds])[1:] for vote in votes]
    distinct, numbers = np.unique(np.vstack(pairs), axis=0, return_inverse=True)
    numbered = np.split(numbers.ravel(), np.cumsum(list(map(len, pairs))))
    splits = [
        np.append(-1, own)[v.splits[v.voters]] for v, own in zip(votes, numbered, strict=False)
    ]
    return Ensemble.of(
        np.vstack(splits),
        np.vstack([vote.leaves[vote.voters] for vote in votes]),
        np.hstack([vote.alphas for vote in votes]) / len(votes),
        np.hstack([vote.rounds for vote in votes]),
        lambda used: (distinct[used, 0].astype(int), distinct[used, 1]),
    )
