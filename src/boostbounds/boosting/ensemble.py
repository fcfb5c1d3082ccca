"""A trained vote, stored as its distinct voters and the terms that refer to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from boostbounds.arrays import Array, Matrix
from boostbounds.boosting import bits

TIE = 1e-11
"""A normalised vote nearer to zero than this is rounding noise, and counts as a tie."""
BLOCK_ROWS = 2**15


@dataclass(frozen=True)
class Ensemble:
    """The vote F = sum over terms t of alphas[t] * voter number voters[t].

    A voter and its negation are one voter here, so alphas carry a sign.
    """

    features: Array  # with `thresholds`, the splits in use; number 0 is never passed
    thresholds: Array
    splits: Array  # voters by inner nodes, in heap order
    leaves: Array  # voters by leaves; True votes +1
    voters: Array
    alphas: Array
    rounds: Array  # the round that each term belongs to
    cumulative: bool = True  # False where each round's terms replace the earlier ones

    @classmethod
    def of(
        cls,
        splits: Array,
        leaves: Array,
        alphas: Array,
        rounds: Array,
        describe: Callable[[Array], tuple[Array, Array]],
    ) -> Self:
        """Merge one tree a term. `describe` gives the feature and threshold of split numbers."""
        negated = leaves[:, 0]
        leaves = leaves != negated[:, None]
        splits = np.where(_matters(leaves), splits, -1)
        used, renumbered = np.unique(np.append(-1, splits), return_inverse=True)
        splits = renumbered[1:].reshape(splits.shape).astype(np.int32)
        first_use, voters = _distinct_rows(np.hstack([splits.view(np.uint8), leaves]))
        features, thresholds = describe(used[1:])
        return cls(
            features=np.append(0, features),
            thresholds=np.append(np.inf, thresholds),
            splits=splits[first_use],
            leaves=leaves[first_use],
            voters=voters,
            alphas=np.where(negated, -alphas, alphas),
            rounds=rounds,
        )

    def terms(self, rounds: int) -> Array:
        """Which terms make up the vote after so many rounds."""
        return self.rounds <= rounds if self.cumulative else self.rounds == rounds

    def weights(self, rounds: int) -> tuple[Array, Array]:
        """The weight on each voter, and the weight on its negation."""
        alphas = self.alphas * self.terms(rounds)
        plain, negated = (
            np.bincount(self.voters, np.maximum(sign * alphas, 0), len(self.splits)).astype(float)
            for sign in (1, -1)
        )
        return plain, negated

    def total(self, rounds: int) -> float:
        """The sum of the alphas, which normalises margins."""
        return float(np.abs(self.alphas[self.terms(rounds)]).sum())

    def outputs(self, X: Matrix) -> Array:
        """Voters by rows, packed 64 to a word; a set bit is a vote of +1."""
        if sparse.issparse(X):
            X = sparse.csc_array(X, dtype=np.float64)
            X.sum_duplicates()
            stored = X.indptr.astype(np.int64), X.indices.astype(np.int64), X.data
            answers = bits.sparse_answers(X.shape[0], *stored, self.features, self.thresholds)
        else:
            used, features = np.unique(self.features, return_inverse=True)
            columns = np.ascontiguousarray(X.T[used], np.float64)
            answers = bits.dense_answers(columns, features, self.thresholds)
        return bits.tree_outputs(answers, self.splits, self.leaves)

    def right(self, X: Matrix, y: Array) -> Array:
        """As `outputs`, with a bit set where the voter is right."""
        return self.outputs(X) ^ bits.pack(y < 0)

    def weighted_votes(self, X: Matrix, weights: Array) -> Array:
        """One vote for each row of signed weights. Memory does not grow with rows times voters."""
        blocks = (X[first : first + BLOCK_ROWS] for first in range(0, X.shape[0], BLOCK_ROWS))
        return np.hstack([bits.weighted_sums(self.outputs(b), weights, b.shape[0]) for b in blocks])

    def scores(self, X: Matrix, checkpoints: Sequence[int]) -> Array:
        """The raw vote F at ascending checkpoints, by rows."""
        weights = np.array([np.subtract(*self.weights(rounds)) for rounds in checkpoints])
        scores = self.weighted_votes(X, np.diff(weights, axis=0, prepend=0)).cumsum(axis=0)
        totals = np.array([self.total(rounds) for rounds in checkpoints])
        scores[np.abs(scores) <= TIE * totals[:, None]] = 0
        return scores


def normalise(margins: Array, total: float) -> Array:
    """Raw margins over the sum of the alphas. An empty vote has margin 0."""
    return np.clip(margins / total, -1, 1) if total else np.zeros_like(margins)


def _matters(leaves: Array) -> Array:
    """For each inner node, whether the leaves beneath it disagree."""
    levels = []
    some = every = leaves
    while some.shape[1] > 1:
        some, every = some[:, ::2] | some[:, 1::2], every[:, ::2] & every[:, 1::2]
        levels.append(some != every)
    return np.hstack(levels[::-1])


def _distinct_rows(table: Array) -> tuple[Array, Array]:
    """Where each distinct row first stands, and each row's number among them."""
    numbers: dict[bytes, int] = {}
    numbered = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in table], int)
    return np.unique(numbered, return_index=True)[1], numbered
