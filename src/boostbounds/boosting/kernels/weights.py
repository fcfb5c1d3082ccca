"""Compiled sums and updates of the rows' weights, in a fixed order."""

import math
from typing import Any

import numpy as np

from boostbounds._utils.arrays import Array
from boostbounds._utils.compiled import kernel, subkernel, unsigned
from boostbounds.boosting.kernels.bits import ONE
from boostbounds.boosting.kernels.instructions import lane, load, repeat, store, where

FRESH_TOTAL = 2.0**52
LARGEST_TOTAL = 2.0**61
"""Weights are not normalised: their total drifts within the range that integer ticks allow."""
STEPS_BETWEEN_RESETS = 64
TINY_ERROR = 1e-9
LEAST_STEP = 1e-10


@subkernel
def _bits_from(wrong: Array, row: int) -> int:
    return wrong[unsigned(row >> 6)] >> unsigned(row & 63)


@subkernel
def _finish_sum(even: Any, odd: Any, weights: Array, wrong: Array, wanted: int) -> float:
    """Fold sixteen running sums into one, then add the last rows: in fours, and then singly."""
    a = lane(even, 0) + lane(even, 4) + lane(odd, 0) + lane(odd, 4)
    b = lane(even, 1) + lane(even, 5) + lane(odd, 1) + lane(odd, 5)
    c = lane(even, 2) + lane(even, 6) + lane(odd, 2) + lane(odd, 6)
    d = lane(even, 3) + lane(even, 7) + lane(odd, 3) + lane(odd, 7)
    a, b, c, d = (a + c) + (b + d), 0.0, 0.0, 0.0
    m = len(weights)
    for row in range(m - m % 16, m - m % 4):
        a, b, c, d = b, c, d, a + weights[row] * (_bits_from(wrong, row) & ONE == wanted)
    total = (a + c) + (b + d)
    for row in range(m - m % 4, m):
        total += weights[row] * (_bits_from(wrong, row) & ONE == wanted)
    return total


@subkernel
def split_mass(weights: Array, wrong: Array) -> tuple[float, float]:
    """The weight of the rows that a voter gets right, and of those that it gets wrong."""
    zero = right_even = right_odd = wrong_even = wrong_odd = repeat(0.0)
    for row in range(0, len(weights) - 15, 16):
        bits, even, odd = _bits_from(wrong, row), load(weights, row), load(weights, row + 8)
        right_even = right_even + where(bits, zero, even)
        wrong_even = wrong_even + where(bits, even, zero)
        right_odd = right_odd + where(bits >> unsigned(8), zero, odd)
        wrong_odd = wrong_odd + where(bits >> unsigned(8), odd, zero)
    return (
        _finish_sum(right_even, right_odd, weights, wrong, unsigned(0)),
        _finish_sum(wrong_even, wrong_odd, weights, wrong, unsigned(1)),
    )


@subkernel
def reweight(weights: Array, margins: Array, wrong: Array, alpha: float, factor: float) -> None:
    """Only the mistakes are reweighted, so the search revisits those rows alone."""
    m = len(weights)
    for row in range(0, m - 7, 8):
        bits = _bits_from(wrong, row)
        store(margins, row, load(margins, row) + where(bits, repeat(-alpha), repeat(alpha)))
        store(weights, row, load(weights, row) * where(bits, repeat(factor), repeat(1.0)))
    for row in range(m - m % 8, m):
        mistaken = _bits_from(wrong, row) & ONE
        margins[row] += -alpha if mistaken else alpha
        weights[row] *= factor if mistaken else 1.0


@subkernel
def is_drastic(log_factor: float) -> bool:
    return log_factor > -math.log(TINY_ERROR)


@subkernel
def grown_total(total: float, factor: float, log_odds: float) -> float:
    return total * (1 + (factor - 1) / (1 + math.exp(log_odds)))


@kernel
def masses(weights: Array, wrong: Array) -> tuple[float, float]:
    return split_mass(weights, wrong)


@kernel
def apply_step(weights: Array, margins: Array, wrong: Array, alpha: float, factor: float) -> None:
    reweight(weights, margins, wrong, alpha, factor)


@kernel
def exponentiate(logs: Array, shift: float) -> Array:
    """Overwrite `logs` with exp(logs - shift)."""
    for i in range(len(logs)):
        logs[i] = math.exp(logs[i] - shift)
    return logs


@kernel
def by_side(margins: Array, shares: Array, wrong: Array) -> tuple[Array, Array, Array, Array]:
    """The margins, shares, count and least margin of the rows that are right, and of the others."""
    sided_margins, sided_shares = np.empty((2, len(margins) + 1)), np.empty((2, len(margins) + 1))
    counts, least = np.empty(2, np.int64), np.empty(2)
    for side in range(2):
        n, lowest = unsigned(0), np.inf
        for row in range(len(margins)):
            sided_margins[side, n], sided_shares[side, n] = margins[row], shares[row]
            n += unsigned((_bits_from(wrong, row) & ONE == side) & (shares[row] > 0))
        for k in range(n):
            lowest = min(lowest, sided_margins[side, k])
        counts[side], least[side] = n, lowest
    return sided_margins, sided_shares, counts, least


@kernel
def log_imbalance(
    margins: Array, shares: Array, counts: Array, least: Array, alpha: float
) -> float:
    """After a step of alpha, ln of the right rows' weight over the wrong rows'."""
    on_right = _log_pull(margins[0, : counts[0]], shares[0], least[0], alpha)
    return on_right - _log_pull(margins[1, : counts[1]], shares[1], least[1], -alpha)


@subkernel
def _log_pull(margins: Array, shares: Array, least: float, shift: float) -> float:
    """ln of the rows' total logistic weight, once `shift` is added to their margins."""
    scale = 2 * max(least + shift, 0.0)
    offset, total = math.exp(-scale), 0.0
    for i in range(len(margins)):
        total += shares[i] / (offset + math.exp(2 * (margins[i] + shift) - scale))
    return math.log(total) - scale
