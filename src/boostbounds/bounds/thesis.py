"""Equation 13 of Lahaie's thesis, as stated. It is false; docs/bounds.md shows where it breaks."""

import math

import numpy as np

from boostbounds.arrays import Array, Real
from boostbounds.bounds.evidence import Evidence, Inapplicable, Result

JUST_UNDER = 1 - 1e-12


def type_length(beta: Real, m: int) -> Real:
    """The thesis's n = ceil(ln m / beta^2)."""
    return np.ceil(math.log(m) / beta**2)


def chernoff_term(beta: Real, m: int) -> Real:
    return np.exp(-type_length(beta, m) * beta**2 / 2)


def union_term(beta: Real, m: int, delta: float) -> Real:
    return np.sqrt((2 * np.log(type_length(beta, m) + 1) - math.log(delta)) / (2 * m))


def _equation_13(margins: Array, betas: Array, delta: float) -> Result:
    """P_S[b <= 1/2 + beta] + 2 exp(-n beta^2 / 2) + sqrt(ln((n + 1)^2 / delta) / 2m)."""
    m = len(margins)
    losses = np.searchsorted(np.tanh(margins) / 2, betas, side="right") / m
    slacks, deviations = 2 * chernoff_term(betas, m), union_term(betas, m, delta)
    k = np.argmin(losses + slacks + deviations)
    n = type_length(betas[k], m)
    share = 2 * math.log(n + 1) / (2 * math.log(n + 1) - math.log(delta))
    return Result.sharing(losses[k], slacks[k], deviations[k], share, beta=betas[k], draws=n)


def _at_best_beta(margins: Array, delta: float) -> Result:
    """The value falls with beta until a margin is passed or n drops, so it is least just before."""
    log_m = math.log(len(margins))
    before_margin = np.unique(np.tanh(margins[margins > 1e-100]) / 2) * JUST_UNDER
    before_margin = np.append(before_margin, 0.5)
    before_drop = np.sqrt(log_m / type_length(before_margin, len(margins))) * JUST_UNDER
    return _equation_13(margins, np.append(before_margin, before_drop), delta)


def _vote_margins(evidence: Evidence, normalised: bool = False) -> Array:
    total = evidence.vote.total  # only a vote has a b
    if evidence.m < 2:
        raise Inapplicable("needs m of at least 2")
    return evidence.sorted_raw / (total if normalised else 1)


def lahaie(evidence: Evidence, delta: float) -> Result:
    return _at_best_beta(_vote_margins(evidence), delta)


def lahaie_normalised(evidence: Evidence, delta: float) -> Result:
    return _at_best_beta(_vote_margins(evidence, normalised=True), delta)


def lahaie_quarter(evidence: Evidence, delta: float) -> Result:
    return _equation_13(_vote_margins(evidence), np.array([0.25]), delta)
