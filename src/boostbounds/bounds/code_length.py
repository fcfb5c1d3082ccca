"""Occam's bound, whose complexity is the code length of the vote with its weights rounded."""

import math
from functools import lru_cache

import numpy as np
from scipy.special import gammaln

from boostbounds._utils.arrays import Array, Real
from boostbounds.bounds.evidence import Evidence, Result
from boostbounds.bounds.kl import KlCandidates

LARGEST_SCALE = 2**23
RAW_NOISE = 1e-9
"""An upper limit on the rounding error of a raw margin, as a share of the total weight."""


def size_nats(s: int) -> float:
    """The code length of the number s of voters, under the prior 1 / (s (s + 1))."""
    return math.log(s * (s + 1))


def naming_nats(s: int, log_h: float) -> float:
    """The code length of which s of the |H| / 2 unsigned voters are in use."""
    log_unsigned = log_h - math.log(2)
    falling = s * log_unsigned + np.log1p(-np.arange(s) * math.exp(-log_unsigned)).sum()
    return float(falling) - math.lgamma(s + 1)


def support_nats(s: int, log_h: float) -> float:
    return size_nats(s) + naming_nats(s, log_h)


def uniform_support_nats(evidence: Evidence) -> float:
    return support_nats(len(evidence.vote.signed), evidence.log_h)


def weights_nats(s: int, n: Real) -> Real:
    """The code length of s signs, of n, and of s whole weights that sum to n."""
    compositions = gammaln(n + s) - gammaln(s) - gammaln(n + 1)
    return s * math.log(2) + np.log((n + 1) * (n + 2)) + compositions


def code_length_form(evidence: Evidence, scales: Array, support: float) -> KlCandidates:
    """The bound at each scale, for the vote whose scaled weights are rounded to integers q.

    Rounding moves the scaled vote by at most s / 2, so each error has y q.h <= s / 2.
    """
    vote = evidence.vote
    s, length = len(vote.signed), np.abs(vote.signed).sum()
    scaled = np.outer(scales, vote.signed / length)
    rounded = np.round(scaled)
    # A row's raw margin settles it, unless rounding could carry it across s / 2.
    reach = np.abs(rounded - scaled).sum(axis=1) * length / scales + RAW_NOISE * vote.total
    centre, raw = s / 2 * length / scales, evidence.row_margins
    lowest, highest = (centre - reach).min(), (centre + reach).max()
    losses = np.full(len(scales), np.count_nonzero(raw < lowest))
    for block in vote.agreement_blocks(np.flatnonzero((lowest <= raw) & (raw <= highest))):
        losses += (rounded @ block <= s / 2).sum(axis=1)
    nats = support + weights_nats(s, np.abs(rounded).sum(axis=1))
    return KlCandidates(evidence.m, losses / evidence.m, nats, choices={"scale": scales})


@lru_cache(maxsize=4096)
def _scales(s: int) -> Array:
    return np.unique(np.geomspace(s, LARGEST_SCALE, 48).round())


def code_length_candidates_at(evidence: Evidence, support: float) -> KlCandidates:
    """The bound at the most promising scales, when the voters in use cost `support` nats."""
    signed = evidence.vote.signed
    s = len(signed)
    scales = _scales(s)
    likely = np.searchsorted(evidence.sorted_raw, np.abs(signed).sum() * s / (2 * scales), "right")
    nats = support + weights_nats(s, scales)
    sketch = KlCandidates(evidence.m, likely / evidence.m, nats)
    return code_length_form(evidence, scales[sketch.shortlist(4)], support)


def code_length_candidates(evidence: Evidence) -> KlCandidates:
    return code_length_candidates_at(evidence, evidence.once(uniform_support_nats))


def code_length(evidence: Evidence, delta: float) -> Result:
    return evidence.once(code_length_candidates).best(delta)
