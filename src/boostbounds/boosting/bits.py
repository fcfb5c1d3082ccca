"""Compiled evaluation of voters on 64 rows at a time, one bit a row."""

import numpy as np
from numba import njit

from boostbounds.arrays import Array

ALL = np.uint64(2**64 - 1)
ONE = np.uint64(1)


def pack(flags: Array) -> Array:
    padded = np.zeros(-(-len(flags) // 64) * 64, bool)
    padded[: len(flags)] = flags
    return np.packbits(padded, bitorder="little").view(np.uint64)


@njit(cache=True, nogil=True)
def dense_answers(columns: Array, features: Array, thresholds: Array) -> Array:
    """For each split, the rows that lie above it."""
    n = columns.shape[1]
    answers = np.zeros((len(features), (n + 63) // 64), np.uint64)
    for split, threshold in enumerate(thresholds):
        column = columns[features[split]]
        for word in range(answers.shape[1]):
            values = column[64 * word : 64 * word + 64]
            above = np.uint64(0)
            for bit in range(len(values)):
                above |= np.uint64(values[bit] > threshold) << np.uint64(bit)
            answers[split, word] = above
    return answers


@njit(cache=True, nogil=True)
def sparse_answers(
    n: int, starts: Array, rows: Array, values: Array, features: Array, thresholds: Array
) -> Array:
    """As `dense_answers`, for compressed columns."""
    answers = np.zeros((len(features), (n + 63) // 64), np.uint64)
    for split, threshold in enumerate(thresholds):
        zero_is_above = threshold < 0
        answers[split].fill(ALL if zero_is_above else np.uint64(0))
        for k in range(starts[features[split]], starts[features[split] + 1]):
            if (values[k] > threshold) != zero_is_above:
                answers[split, rows[k] // 64] ^= ONE << np.uint64(rows[k] % 64)
    return answers


@njit(cache=True, nogil=True)
def tree_outputs(answers: Array, splits: Array, leaves: Array) -> Array:
    """For each tree, the rows on which it votes +1, merging subtrees from the leaves up."""
    n_words, n_inner = answers.shape[1], splits.shape[1]
    stride = min(n_words, 64)
    outputs = np.empty((len(splits), n_words), np.uint64)
    nodes = np.empty((2 * n_inner + 1, stride), np.uint64)
    for tree in range(len(splits)):
        for leaf in range(n_inner + 1):
            nodes[n_inner + leaf].fill(ALL if leaves[tree, leaf] else np.uint64(0))
        for first in range(0, n_words, stride):
            width = min(stride, n_words - first)
            for node in range(n_inner - 1, -1, -1):
                above = answers[splits[tree, node], first : first + width]
                merged, low, high = nodes[node], nodes[2 * node + 1], nodes[2 * node + 2]
                for word in range(width):
                    merged[word] = (above[word] & high[word]) | (~above[word] & low[word])
            for word in range(width):
                outputs[tree, first + word] = nodes[0, word]
    return outputs


@njit(cache=True, nogil=True, inline="always")
def _add_votes(sums: Array, words: Array, weight: float) -> None:
    for w, word in enumerate(words):
        part = sums[64 * w : 64 * w + 64]
        for bit in range(len(part)):
            part[bit] += weight if (word >> np.uint64(bit)) & ONE else -weight


@njit(cache=True, nogil=True)
def weighted_sums(outputs: Array, weights: Array, n: int) -> Array:
    """weights @ outputs, reading a set bit as +1 and a clear one as -1."""
    sums = np.zeros((len(weights), n))
    for first in range(0, outputs.shape[1], 32):  # 2,048 sums stay in the fastest cache
        for vote in range(len(weights)):
            block = sums[vote, 64 * first : 64 * (first + 32)]
            for voter, weight in enumerate(weights[vote]):
                if weight != 0:
                    _add_votes(block, outputs[voter, first : first + 32], weight)
    return sums


@njit(cache=True, nogil=True)
def count_low_margins(right: Array, n: int, voters: Array, alphas: Array, limits: Array) -> Array:
    """After each term t of a vote, how many raw margins are at most each of `limits[t]`."""
    counts = np.zeros(limits.shape, np.int64)
    for first in range(0, right.shape[1], 32):
        margins = np.zeros(min(64 * 32, n - 64 * first))
        for t in range(len(voters)):
            _add_votes(margins, right[voters[t], first : first + 32], alphas[t])
            for k, limit in enumerate(limits[t]):
                count = 0
                for i in range(len(margins)):
                    count += margins[i] <= limit
                counts[t, k] += count
    return counts
