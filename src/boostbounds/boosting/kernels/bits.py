"""Compiled evaluation of voters on 64 rows at a time, one bit a row."""

import numpy as np

from boostbounds._utils.arrays import Array, Matrix
from boostbounds._utils.compiled import kernel, subkernel, unsigned
from boostbounds.boosting.kernels.instructions import bits_above, count_bits, load, repeat, store

ALL = np.uint64(2**64 - 1)
NONE = np.uint64(0)
ONE = np.uint64(1)
BLOCK_WORDS = 32
"""The sums of this many words' rows stay in the fastest cache."""
GROUP = 8
"""So many voters are added to a sum before it goes back to memory."""
SIGNS = np.unpackbits(np.arange(256, dtype=np.uint8), bitorder="little") * 2.0 - 1
"""The eight bits of every byte, as -1 and +1."""


def n_words(n: int) -> int:
    return -(-n // 64)


def pack(flags: Array) -> Array:
    padded = np.zeros(64 * n_words(len(flags)), bool)
    padded[: len(flags)] = flags
    return np.packbits(padded, bitorder="little").view(np.uint64)


def unpack(words: Array, n: int) -> Array:
    return np.unpackbits(words.view(np.uint8), axis=-1, count=n, bitorder="little").view(bool)


def dense_answers(X: Array, features: Array, thresholds: Array) -> Array:
    """For each split, the rows that lie above it."""
    answers = np.empty((len(features), n_words(len(X))), np.uint64)
    used, places = np.unique(features, return_inverse=True)
    all_used = np.array_equal(used, np.arange(X.shape[1]))
    columns = np.empty((len(used), 64 * min(BLOCK_WORDS, answers.shape[1])))
    for first in range(0, answers.shape[1], BLOCK_WORDS):
        block = X[64 * first : 64 * (first + BLOCK_WORDS)].T
        columns[:, : block.shape[1]] = block if all_used else block[used]
        columns[:, block.shape[1] :] = np.nan
        _answer_block(columns, places, thresholds, answers, first)
    return answers


@kernel
def _answer_block(
    columns: Array, places: Array, thresholds: Array, answers: Array, first: int
) -> None:
    for split in range(len(places)):
        column, words = columns[places[split]], answers[split, first : first + BLOCK_WORDS]
        for word in range(len(words)):
            words[word] = bits_above(column, 64 * word, thresholds[split])


def sparse_answers(X: Matrix, features: Array, thresholds: Array) -> Array:
    """As `dense_answers`, for compressed columns without duplicates."""
    answers = np.zeros((len(features), n_words(X.shape[0])), np.uint64)
    answers[thresholds < 0] = ALL
    stored = X.indptr.astype(np.int64), X.indices.astype(np.int64), X.data
    _answer_stored(*stored, features, thresholds, answers)
    return answers


@kernel
def _answer_stored(
    starts: Array, rows: Array, values: Array, features: Array, thresholds: Array, answers: Array
) -> None:
    for split in range(len(features)):
        zero_is_above = thresholds[split] < 0
        for k in range(starts[features[split]], starts[features[split] + 1]):
            if (values[k] > thresholds[split]) != zero_is_above:
                answers[split, rows[k] >> 6] ^= ONE << unsigned(rows[k] & 63)


def tree_outputs(answers: Array, splits: Array, leaves: Array) -> Array:
    """For each tree, the rows on which it votes +1. No row may lie above split number 0."""
    outputs = np.empty((len(splits), answers.shape[1]), np.uint64)
    nodes = np.zeros((splits.shape[1] + 2, min(answers.shape[1], 512)), np.uint64)
    nodes[-1] = ALL
    _merge_trees(answers, splits, leaves, nodes, np.empty(len(nodes) * 2, np.int64), outputs)
    return outputs


@kernel
def _merge_trees(
    answers: Array, splits: Array, leaves: Array, nodes: Array, homes: Array, outputs: Array
) -> None:
    """Merge subtrees from the leaves up. A node's votes stand in row `homes[node]` of `nodes`.

    The last two rows are the constant votes, and a node that does not split borrows its child's.
    """
    n_inner, stride = splits.shape[1], nodes.shape[1]
    for first in range(0, answers.shape[1], stride):
        width = min(stride, answers.shape[1] - first)
        for tree in range(len(splits)):
            for leaf in range(n_inner + 1):
                homes[n_inner + leaf] = n_inner + leaves[tree, leaf]
            for node in range(n_inner - 1, -1, -1):
                split, low, high = splits[tree, node], homes[2 * node + 1], homes[2 * node + 2]
                homes[node] = node if split else low
                if split:
                    _choose(
                        answers[split, first : first + width], nodes[low], nodes[high], nodes[node]
                    )
            _copy(nodes[homes[0]], outputs[tree, first : first + width])


@subkernel
def _choose(above: Array, low: Array, high: Array, chosen: Array) -> None:
    for word in range(len(above)):
        chosen[word] = (above[word] & high[word]) | (~above[word] & low[word])


@subkernel
def _copy(source: Array, target: Array) -> None:
    for word in range(len(target)):
        target[word] = source[word]


@subkernel
def _add_votes(sums: Array, outputs: Array, first: int, voters: Array, weights: Array) -> None:
    """Add the voters, in their order, to the sums of the rows from byte `first` of `outputs` on."""
    for i in range(0, len(sums), 32):
        a, b, c, d = load(sums, i), load(sums, i + 8), load(sums, i + 16), load(sums, i + 24)
        for k in range(len(voters)):
            votes, weight = outputs[unsigned(voters[k])], repeat(weights[k])
            byte = unsigned(first + (i >> 3))
            a = a + weight * load(SIGNS, 8 * votes[byte])
            b = b + weight * load(SIGNS, 8 * votes[byte + unsigned(1)])
            c = c + weight * load(SIGNS, 8 * votes[byte + unsigned(2)])
            d = d + weight * load(SIGNS, 8 * votes[byte + unsigned(3)])
        store(sums, i, a)
        store(sums, i + 8, b)
        store(sums, i + 16, c)
        store(sums, i + 24, d)


def weighted_sums(outputs: Array, weights: Array, sums: Array, first_row: int) -> None:
    """Write weights @ outputs into `sums` from a row on, a set bit being +1 and a clear one -1."""
    weights = np.array(weights, np.float64, order="C")
    scratch = (
        np.empty(64 * BLOCK_WORDS),
        np.empty(weights.shape[1], int),
        np.empty(weights.shape[1]),
    )
    _sum_votes(outputs.view(np.uint8), weights, sums, first_row, *scratch)


@kernel
def _sum_votes(
    outputs: Array,
    weights: Array,
    sums: Array,
    first_row: int,
    space: Array,
    voters: Array,
    used: Array,
) -> None:
    for vote in range(len(weights)):
        n = 0
        for voter in range(len(voters)):
            voters[n], used[n] = voter, weights[vote, voter]
            n += weights[vote, voter] != 0
        for first in range(0, outputs.shape[1], 8 * BLOCK_WORDS):
            block = space[: 8 * (outputs.shape[1] - first)]
            for i in range(len(block)):
                block[i] = 0
            for k in range(0, n, GROUP):
                _add_votes(block, outputs, first, voters[k : min(k + GROUP, n)], used[k:])
            _copy(block, sums[vote, first_row + 8 * first :][: len(block)])


def count_low_margins(right: Array, n: int, voters: Array, alphas: Array, limits: Array) -> Array:
    """After each term t of a vote, how many raw margins are at most each of `limits[t]`.

    A limit of -inf costs nothing.
    """
    margins, counts = np.zeros(64 * right.shape[1]), np.zeros(limits.shape, np.int64)
    margins[n:] = np.inf
    _count_low(right.view(np.uint8), voters, alphas, limits, margins, counts)
    return counts


@kernel
def _count_low(
    right: Array, voters: Array, alphas: Array, limits: Array, margins: Array, counts: Array
) -> None:
    for first in range(0, right.shape[1], 8 * BLOCK_WORDS):
        block = margins[8 * first : 8 * first + 64 * BLOCK_WORDS]
        for t in range(len(voters)):
            _add_votes(block, right, first, voters[t : t + 1], alphas[t : t + 1])
            for k in range(limits.shape[1]):
                if limits[t, k] > -np.inf:
                    for i in range(0, len(block), 64):
                        counts[t, k] += count_bits(~bits_above(block, i, limits[t, k]))


@kernel
def weight_changes(
    terms: Array, voters: Array, alphas: Array, changes: Array, zeros: Array
) -> None:
    """For each choice of terms, how far each voter's signed weight is from the previous choice."""
    plain, negated, before = zeros[0], zeros[1], zeros[2]
    for k in range(len(terms)):
        for t in range(len(voters)):
            if terms[k, t]:
                plain[voters[t]] += max(alphas[t], 0.0)
                negated[voters[t]] += max(-alphas[t], 0.0)
        for voter in range(len(before)):
            weight = plain[voter] - negated[voter]
            changes[k, voter], before[voter] = weight - before[voter], weight
            plain[voter] = negated[voter] = 0


@kernel
def accumulate(scores: Array, ties: Array, totals: Array) -> None:
    """Turn changes into running totals, and those no further from 0 than `ties` into 0."""
    for k in range(len(scores)):
        row, tie = scores[k], ties[k]
        for i in range(len(totals)):
            totals[i] += row[i]
            row[i] = 0.0 if abs(totals[i]) <= tie else totals[i]
