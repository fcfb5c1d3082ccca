"""The rows' weights under each loss, and the step that each booster takes.

The raw margins y F are the state. Weights are derived from them, so a weight that has
underflowed comes back when its row's margin falls again.

A voter's mistakes, `wrong`, are packed one bit a row. Sums of floats have a fixed order, and
exponentials come from the C library, because NumPy has its own for some processors.
"""

import math

import numpy as np

from boostbounds._utils.arrays import Array
from boostbounds.boosting.kernels.bits import unpack
from boostbounds.boosting.kernels.weights import (
    FRESH_TOTAL,
    LARGEST_TOTAL,
    STEPS_BETWEEN_RESETS,
    TINY_ERROR,
    apply_step,
    by_side,
    exponentiate,
    grown_total,
    is_drastic,
    log_imbalance,
    masses,
)

NEARLY_MINUS_ONE = -1 + 1e-12


def pairwise_sum(values: Array) -> float:
    """The sum in NumPy's pairwise order, which its older versions keep only up to 8,192 values."""
    if len(values) <= 8192:
        return float(values.sum())
    half = len(values) // 16 * 8
    return pairwise_sum(values[:half]) + pairwise_sum(values[half:])


def _log_sum(logs: Array) -> float:
    largest = float(logs.max(initial=-math.inf))
    if largest == -math.inf:
        return largest
    return largest + math.log(pairwise_sum(exponentiate(logs, largest)))


class ExponentialLoss:
    """AdaBoost: weights exp(-y F), and the step that minimises their sum."""

    def __init__(self, m: int, sample_weight: Array | None = None) -> None:
        self.margins, self.weights = np.zeros(m), np.empty(m)
        self.total_alpha = 0.0
        self.shares: Array = np.broadcast_to(1.0, m)
        self._log_shares: Array | float = 0.0
        rows, lightest = m, 1.0
        if sample_weight is not None:
            self.shares = sample_weight / sample_weight.max()
            self._log_shares = np.array([math.log(s) if s else -math.inf for s in self.shares])
            rows, lightest = self.shares.sum(), self.shares[self.shares > 0].min()
        self.decisive_step = (math.log(2 * rows + lightest) - math.log(lightest)) / 2
        self.reset()

    def losses(self) -> Array:
        """-ln of each row's boosting weight, before its sample weight is applied."""
        return self.margins

    def reset(self) -> None:
        logs = np.subtract(self._log_shares, self.losses(), out=self.weights)
        exponentiate(logs, logs.max())
        self.weights *= FRESH_TOTAL / pairwise_sum(self.weights)
        self.total, self.steps_left = FRESH_TOTAL, STEPS_BETWEEN_RESETS

    def log_odds(self, wrong: Array) -> float:
        """ln((1 - eps) / eps) for a voter with these mistakes; infinite if it makes none."""
        right_mass, wrong_mass = masses(self.weights, wrong)
        if min(right_mass, wrong_mass) > TINY_ERROR * self.total:
            return math.log(right_mass / wrong_mass)
        logs, mistaken = self._log_shares - self.losses(), unpack(wrong, len(self.margins))
        return _log_sum(logs[~mistaken]) - _log_sum(logs[mistaken])

    def step_size(self, wrong: Array, log_odds: float) -> float:
        return log_odds / 2

    def take_step(self, wrong: Array, alpha: float, log_odds: float) -> None:
        drastic = is_drastic(max(log_odds, 2 * alpha))
        factor = 1.0 if drastic else math.exp(2 * alpha)
        apply_step(self.weights, self.margins, wrong, alpha, factor)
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

    That margin is clipped at 0, since it is -1 after one round and the step would be infinite.
    """

    least_margin = 0.0

    def step_size(self, wrong: Array, log_odds: float) -> float:
        least = self.margins[self.shares > 0].min() / self.total_alpha if self.total_alpha else 0.0
        return log_odds / 2 - math.atanh(max(least, self.least_margin))


class UnclippedArcGvLoss(ArcGvLoss):
    """Arc-gv with the least margin kept just above -1, which makes the second step about 14."""

    least_margin = NEARLY_MINUS_ONE


class LogisticLoss(ExponentialLoss):
    """The deviance ln(1 + exp(-2 y F)): weights 1 - b(y|x), and an exact line search."""

    def losses(self) -> Array:
        return np.logaddexp(0, 2 * self.margins)

    def step_size(self, wrong: Array, log_odds: float) -> float:
        from scipy.optimize import brentq  # slow to import, and no other loss needs it

        sides = by_side(self.margins, np.array(self.shares), wrong)
        known: dict[float, float] = {}

        def imbalance(alpha: float) -> float:
            if alpha not in known:
                known[alpha] = log_imbalance(*sides, alpha)
            return known[alpha]

        beyond = log_odds
        while imbalance(beyond) > 0:
            beyond *= 2
        return brentq(imbalance, 0, beyond, xtol=1e-13)

    def take_step(self, wrong: Array, alpha: float, log_odds: float) -> None:
        apply_step(self.weights, self.margins, wrong, alpha, 1.0)
        self.note_steps([alpha], math.inf)
