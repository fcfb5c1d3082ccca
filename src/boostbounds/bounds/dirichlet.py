"""Biggs, Zantedeschi and Guedj's bound, with the tail constant that Marchal and Arbel prove."""

import math

import numpy as np
from scipy.special import digamma, gammaln

from boostbounds._utils.arrays import Array, Real
from boostbounds.bounds.evidence import Evidence, Inapplicable, Result
from boostbounds.bounds.kl import KlCandidates, pac_bayes_nats

THETA_GRID = np.geomspace(0.01, 0.95, 24)
CONCENTRATIONS = np.geomspace(10, 1e7, 37)
SMOOTHINGS = np.array([0.03, 0.1, 0.25, 0.4, 0.55, 0.7])
LARGEST_LOG_H = 23


def dirichlet_divergence(shares: Array, size: float, concentration: Real, smoothing: Real) -> Real:
    """KL(Dir(K a'), Dir(1, .., 1)) on `size` voters, where a' is the smoothed shares."""
    K, smoothing = np.broadcast_arrays(concentration, smoothing)

    def term(parameter: Array, total: Array) -> Array:
        return (parameter - 1) * (digamma(parameter) - digamma(total)) - gammaln(parameter)

    base = K * smoothing / size
    used = base[..., None] + (K * (1 - smoothing))[..., None] * shares
    unused = (size - len(shares)) * term(base, K)
    return gammaln(K) - gammaln(size) + term(used, K[..., None]).sum(axis=-1) + unused


def dirichlet_form(
    evidence: Evidence, theta: Real, concentration: Real, smoothing: Real, grid: int
) -> KlCandidates:
    """klinv(L + eps, (KL + ln(2 sqrt(m) / delta)) / m) + eps, with eps = exp(-(K + 1) theta^2 / 8).

    Smoothing leaves the classifier as it is and shrinks its margins, to which theta refers.
    """
    size = round(math.exp(evidence.log_h))
    divergence = dirichlet_divergence(evidence.vote.shares, size, concentration, smoothing)
    slack = np.exp(-(concentration + 1) * theta**2 / 8)
    return KlCandidates(
        evidence.m,
        evidence.share_below(theta / (1 - smoothing)),
        divergence + pac_bayes_nats(evidence.m) + math.log(grid),
        slack,
        slack,
        choices={"theta": theta, "concentration": concentration, "smoothing": smoothing},
    )


def dirichlet(evidence: Evidence, delta: float) -> Result:
    """The Dirichlet bound at its best theta, concentration and smoothing.

    Only theta needs a union bound. The other two shape the posterior, which PAC-Bayes leaves free.
    """
    if evidence.log_h > LARGEST_LOG_H:
        raise Inapplicable("|H| is too large for its Dirichlet divergence to be computed")
    thetas, concentrations = THETA_GRID[:, None, None], CONCENTRATIONS[:, None]
    return dirichlet_form(evidence, thetas, concentrations, SMOOTHINGS, len(THETA_GRID)).best(delta)
