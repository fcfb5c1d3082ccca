"""Bounds on one order statistic of the margins: Breiman, Wang et al., Gao and Zhou."""

import math
from functools import partial

import numpy as np

from boostbounds._utils.arrays import Array, Real
from boostbounds.bounds.evidence import Evidence, Inapplicable, Result
from boostbounds.bounds.kernels.kl import NEAR
from boostbounds.bounds.kl import KlCandidates, log_kl_inverse

LN2 = math.log(2)


def minimum_margin_bound(theta: float, m: int, log_h: float, delta: float) -> Result:
    """R (ln 2m + ln(1/R) + 1) + ln(|H| / delta) / m, with R = 32 ln(2|H|) / (m theta^2)."""
    if theta <= 4 * math.sqrt(2) * math.exp(-log_h / 2):
        raise Inapplicable("needs a minimum margin above 4 sqrt(2/|H|)")
    ratio = 32 * (LN2 + log_h) / (m * theta**2)
    if ratio > 2 * m:
        raise Inapplicable("needs 32 ln(2|H|) / (m theta^2) to be at most 2m")
    complexity = ratio * (math.log(2 * m / ratio) + 1) + log_h / m
    return Result(0.0, 0.0, complexity, -math.log(delta) / m, {"theta": theta})


def kth_margin_form(loss: Real, theta: Real, m: int, log_h: float, extra: int) -> KlCandidates:
    """ln|H| / m + klinv(L, Q / m), where Q holds `extra` times ln|H|: 2 for Wang et al., else 1."""
    main = 8 / theta**2 * math.log(2 * m**2 / log_h) * (LN2 + log_h)
    nats = main + extra * log_h + math.log(m)
    return KlCandidates(m, loss, nats, outer=log_h / m, choices={"theta": theta})


def bernstein_terms(
    loss: Real, theta: Real, m: int, log_h: float, delta: float
) -> tuple[Real, Real]:
    """Gao and Zhou's mu, and the deviation that their bound adds to 2 / m + L."""
    mu = 8 / theta**2 * math.log(m) * (LN2 + log_h) + LN2 + log_h - math.log(delta)
    return mu, (7 * mu + 3 * np.sqrt(3 * mu)) / (3 * m) + np.sqrt(3 * mu * loss / m)


def _kth_margin_candidates(evidence: Evidence, thetas: Array, extra: int) -> KlCandidates:
    if evidence.log_h <= math.log(8):
        raise Inapplicable("needs |H| above 8")
    if evidence.m < 2 or 2 * evidence.m**2 <= evidence.log_h:
        raise Inapplicable("needs m above 1, and 2 m^2 above ln|H|")
    lowest = math.sqrt(8) * math.exp(-evidence.log_h / 2)
    thetas = thetas[(thetas > lowest) & (thetas <= evidence.margins[-1])]
    if not len(thetas):
        raise Inapplicable("needs a margin above sqrt(8/|H|)")
    return kth_margin_form(evidence.share_below(thetas), thetas, evidence.m, evidence.log_h, extra)


def equilibrium_margin(evidence: Evidence, delta: float) -> tuple[float, float]:
    """The Emargin and the share of margins under it, found even where the bound is vacuous."""
    form = _kth_margin_candidates(evidence, np.unique(evidence.margins), extra=2)
    k = np.argmin(log_kl_inverse(form.loss, (form.nats - math.log(delta)) / form.m))
    return float(form.choices["theta"][k]), float(form.loss[k])


def breiman(evidence: Evidence, delta: float) -> Result:
    return minimum_margin_bound(float(evidence.margins[0]), evidence.m, evidence.log_h, delta)


def _at_best_margin(evidence: Evidence, delta: float, extra: int) -> Result:
    """The k-th margin bound at its best theta, found by pruning blocks of thetas.

    No theta of a block can do better than the block's largest theta would at its least loss.
    """
    every = _kth_margin_candidates(evidence, evidence.thetas, extra)
    losses, thetas = every.loss, every.choices["theta"]
    form = partial(kth_margin_form, m=evidence.m, log_h=evidence.log_h, extra=extra)
    width = math.isqrt(len(thetas))
    starts = np.arange(0, len(thetas), width)
    ends = np.minimum(starts + width, len(thetas)) - 1
    seen, hoped = form(losses[np.array([ends, starts])], thetas[ends]).values(delta)
    tried = (hoped < seen.min() - NEAR).repeat(width)[: len(thetas)]
    tried[ends[seen.argmin()]] = True
    return form(losses[tried], thetas[tried]).best(delta)


def emargin(evidence: Evidence, delta: float) -> Result:
    return _at_best_margin(evidence, delta, extra=2)


def kth_margin(evidence: Evidence, delta: float) -> Result:
    return _at_best_margin(evidence, delta, extra=1)


def bernstein(evidence: Evidence, delta: float) -> Result:
    thetas, m = evidence.thetas, evidence.m
    if m < 5:
        raise Inapplicable("needs m of at least 5")
    losses = evidence.losses
    mu, deviations = bernstein_terms(losses, thetas, m, evidence.log_h, delta)
    k = np.argmin(losses + deviations)
    share = 1 + math.log(delta) / mu[k]
    return Result.sharing(losses[k], 2 / m, deviations[k], share, theta=thetas[k])
