"""Margin bounds through Rademacher complexity, as in Mohri, Rostamizadeh and Talwalkar."""

import math

import numpy as np

from boostbounds._utils.arrays import Array, Real
from boostbounds.bounds.evidence import Evidence, Inapplicable, Result
from boostbounds.bounds.kl import spread_out

THETA_GRID = np.geomspace(0.005, 1, 32)
RADII = np.geomspace(1e-3, 1, 128)


def ramp_loss(ascending: Array, theta: Array) -> Array:
    """The mean of min(1, max(0, 1 - margin / theta))."""
    sums = np.append(0, np.maximum(ascending, 0).cumsum())
    below = np.searchsorted(ascending, theta)
    return (below - sums[below] / theta) / len(ascending)


def massart(log_labellings: float, m: int) -> float:
    return math.sqrt(2 * log_labellings / m)


def fixed_margin_terms(
    theta: Real, complexity: float, m: int, delta: float, empirical: bool = False
) -> tuple[Real, Real]:
    """The complexity and confidence terms, for a theta fixed in advance.

    A complexity measured on the sample, and not in expectation, has a larger confidence term.
    """
    confidence = 3 * math.sqrt(math.log(2 / delta)) if empirical else math.sqrt(-math.log(delta))
    return 2 * complexity / theta, confidence / math.sqrt(2 * m)


def any_margin_terms(theta: Real, complexity: float, m: int, delta: float) -> tuple[Real, Real]:
    """The complexity and confidence terms, for all theta in (0, 1] at once."""
    choice = np.sqrt(np.log(np.log2(2 / theta)) / m)
    return 4 * complexity / theta, choice + math.sqrt(math.log(2 / delta) / (2 * m))


def _best(margins: Array, thetas: Array, complexity: Real, confidence: Real) -> Result:
    terms, _ = spread_out(ramp_loss(margins, thetas), complexity, confidence)
    k = terms.sum(axis=0).argmin()
    loss, complexity, confidence = terms[:, k].tolist()
    return Result(loss, 0.0, complexity, confidence, {"theta": float(thetas[k])})


def rademacher_massart(evidence: Evidence, delta: float) -> Result:
    complexity = massart(evidence.vote.size.log_labellings, evidence.m)
    terms = fixed_margin_terms(THETA_GRID, complexity, evidence.m, delta / len(THETA_GRID))
    return _best(evidence.margins, THETA_GRID, *terms)


def rademacher_uniform(evidence: Evidence, delta: float) -> Result:
    complexity = massart(evidence.vote.size.log_labellings, evidence.m)
    thetas = np.union1d(evidence.thetas, THETA_GRID)
    return _best(evidence.margins, thetas, *any_margin_terms(thetas, complexity, evidence.m, delta))


def rademacher_measured(evidence: Evidence, delta: float) -> Result:
    """The margin bound with a Monte Carlo estimate of the empirical Rademacher complexity.

    Half of delta covers the estimate, and half the grid of theta.
    """
    size, m = evidence.vote.size, evidence.m
    if size.rademacher is None:
        raise Inapplicable("needs an exact supremum over H, which only stumps have")
    complexity = size.rademacher + math.sqrt(2 * math.log(2 / delta) / (size.rademacher_draws * m))
    share = delta / (2 * len(THETA_GRID))
    terms = fixed_margin_terms(THETA_GRID, complexity, m, share, empirical=True)
    return _best(evidence.margins, THETA_GRID, *terms)


def euclidean_margins(evidence: Evidence) -> Array:
    """y w.x with |w| = 1 and |x| <= 1, ascending. For a vote, x lists every voter up to sign."""
    if evidence.given_vote is None:
        return evidence.sorted_raw
    log_example_norm = (evidence.log_h - math.log(2)) / 2
    return evidence.sorted_raw / np.linalg.norm(evidence.vote.signed) * math.exp(-log_example_norm)


def svm_margin(evidence: Evidence, delta: float) -> Result:
    """The margin bound for a linear classifier.

    Unit vectors on examples of norm at most 1 have complexity at most 1 / sqrt(m).
    """
    terms = any_margin_terms(RADII, 1 / math.sqrt(evidence.m), evidence.m, delta)
    return _best(euclidean_margins(evidence), RADII, *terms)
