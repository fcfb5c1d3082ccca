"""The rows' weights under each loss, and the step that each booster takes.

The raw margins y F are the state. Weights are derived from them, so a weight that has
underflowed comes back when its row's margin falls again.

A voter's mistakes, `wrong`, are packed one bit a row. Sums of floats have a fixed order, and
exponentials come from the C library, because NumPy has its own for some processors.
"""

import math
from typing import Any

import numpy as np

from boostbounds._utils.arrays import Array
from boostbounds._utils.compiled import kernel, subkernel, unsigned
from boostbounds.boosting.kernels.bits import ONE, unpack
from boostbounds.boosting.kernels.instructions import lane, load, repeat, store, where

FRESH_TOTAL = 2.0**52
LARGEST_TOTAL = 2.0**61
"""Weights are not normalised: their total drifts within the range that integer ticks allow."""
STEPS_BETWEEN_RESETS = 64
TINY_ERROR = 1e-9
LEAST_STEP = 1e-10
NEARLY_MINUS_ONE = -1 + 1e-12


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
def _split_mass(weights: Array, wrong: Array) -> tuple[float, float]:
    return split_mass(weights, wrong)


@kernel
def _reweight(weights: Array, margins: Array, wrong: Array, alpha: float, factor: float) -> None:
    reweight(weights, margins, wrong, alpha, factor)


@kernel
def exponentiate(logs: Array, shift: float) -> Array:
    """Overwrite `logs` with exp(logs - shift)."""
    for i in range(len(logs)):
        logs[i] = math.exp(logs[i] - shift)
    return logs


def pairwise_sum(values: Array) -> float:
    """NumPy's own order of summation. Its older versions leave that order beyond 8,192 values."""
    if len(values) <= 8192:
        return float(values.sum())
    half = len(values) // 16 * 8
    return pairwise_sum(values[:half]) + pairwise_sum(values[half:])


def _log_sum(logs: Array) -> float:
    largest = float(logs.max(initial=-math.inf))
    if largest == -math.inf:
        return largest
    return largest + math.log(pairwise_sum(exponentiate(logs, largest)))


def _shares(sample_weight: Array, m: int) -> Array:
    weights = np.asarray(sample_weight, np.float64)
    if weights.shape != (m,):
        raise ValueError(f"sample_weight has the shape {weights.shape}, but there are {m} rows.")
    if not np.isfinite(weights).all() or weights.min() < 0:
        raise ValueError("sample_weight must be finite and not negative.")
    if not weights.any():
        raise ValueError("sample_weight is zero for every row; some weight must be positive.")
    return weights / weights.max()


class ExponentialLoss:
    """AdaBoost: weights exp(-y F), and the step that minimises their sum."""

    def __init__(self, m: int, sample_weight: Array | None = None) -> None:
        self.margins, self.weights = np.zeros(m), np.empty(m)
        self.total_alpha = 0.0
        self.shares: Array = np.broadcast_to(1.0, m)
        self._log_shares: Array | float = 0.0
        rows, lightest = m, 1.0
        if sample_weight is not None:
            self.shares = _shares(sample_weight, m)
            self._log_shares = np.array([math.log(s) if s else -math.inf for s in self.shares])
            rows, lightest = self.shares.sum(), self.shares[self.shares > 0].min()
        self.decisive_step = (math.log(2 * rows + lightest) - math.log(lightest)) / 2
        self.reset()

    def losses(self) -> Array:
        """-ln of each row's weight, but for its share."""
        return self.margins

    def reset(self) -> None:
        logs = np.subtract(self._log_shares, self.losses(), out=self.weights)
        exponentiate(logs, logs.max())
        self.weights *= FRESH_TOTAL / pairwise_sum(self.weights)
        self.total, self.steps_left = FRESH_TOTAL, STEPS_BETWEEN_RESETS

    def log_odds(self, wrong: Array) -> float:
        """ln((1 - eps) / eps) for a voter with these mistakes; infinite if it makes none."""
        right_mass, wrong_mass = _split_mass(self.weights, wrong)
        if min(right_mass, wrong_mass) > TINY_ERROR * self.total:
            return math.log(right_mass / wrong_mass)
        logs, mistaken = self._log_shares - self.losses(), unpack(wrong, len(self.margins))
        return _log_sum(logs[~mistaken]) - _log_sum(logs[mistaken])

    def step_size(self, wrong: Array, log_odds: float) -> float:
        return log_odds / 2

    def take_step(self, wrong: Array, alpha: float, log_odds: float) -> None:
        drastic = is_drastic(max(log_odds, 2 * alpha))
        factor = 1.0 if drastic else math.exp(2 * alpha)
        _reweight(self.weights, self.margins, wrong, alpha, factor)
        self.note_steps([alpha], math.inf if drastic else grown_total(self.total, factor, log_odds))

    def note_steps(self, alphas: list[float], total: float) -> None:
        """Account for steps that have been applied to the margins and the weights."""
        for alpha in alphas:
            self.total_alpha += alpha
        self.total, self.steps_left = total, self.steps_left - len(alphas)
        if total > LARGEST_TOTAL or not self.steps_left:
            self.reset()


class ArcGvLoss(ExponentialLoss):
    """Breiman's arc-gv: AdaBoost's step less artanh of the least normalised margin so far.

    That margin is floored at 0, since it is -1 after one round and the step would be infinite.
    """

    floor = 0.0

    def step_size(self, wrong: Array, log_odds: float) -> float:
        least = self.margins[self.shares > 0].min() / self.total_alpha if self.total_alpha else 0.0
        return log_odds / 2 - math.atanh(max(least, self.floor))


class UnflooredArcGvLoss(ArcGvLoss):
    """Arc-gv with the least margin kept just above -1, which makes the second step about 14."""

    floor = NEARLY_MINUS_ONE


class LogisticLoss(ExponentialLoss):
    """The deviance ln(1 + exp(-2 y F)): weights 1 - b(y|x), and an exact line search."""

    def losses(self) -> Array:
        return np.logaddexp(0, 2 * self.margins)

    def step_size(self, wrong: Array, log_odds: float) -> float:
        from scipy.optimize import brentq  # slow to import, and no other loss needs it

        sides = _sides(self.margins, np.array(self.shares), wrong)
        known: dict[float, float] = {}

        def imbalance(alpha: float) -> float:
            if alpha not in known:
                known[alpha] = _imbalance(*sides, alpha)
            return known[alpha]

        beyond = log_odds
        while imbalance(beyond) > 0:
            beyond *= 2
        return brentq(imbalance, 0, beyond, xtol=1e-13)

    def take_step(self, wrong: Array, alpha: float, log_odds: float) -> None:
        _reweight(self.weights, self.margins, wrong, alpha, 1.0)
        self.note_steps([alpha], math.inf)


@kernel
def _sides(margins: Array, shares: Array, wrong: Array) -> tuple[Array, Array, Array, Array]:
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
def _imbalance(margins: Array, shares: Array, counts: Array, least: Array, alpha: float) -> float:
    """After a step of alpha, ln of the right rows' weight over the wrong rows'."""
    on_right = _log_pull(margins[0, : counts[0]], shares[0], least[0], alpha)
    return on_right - _log_pull(margins[1, : counts[1]], shares[1], least[1], -alpha)


@subkernel
def _log_pull(margins: Array, shares: Array, least: float, shift: float) -> float:
    """ln of the rows' total logistic weight, once `shift` is added to their margins."""
    scale = 2 * max(least + shift, 0.0)
    floor, total = math.exp(-scale), 0.0
    for i in range(len(margins)):
        total += shares[i] / (floor + math.exp(2 * (margins[i] + shift) - scale))
    return math.log(total) - scale
