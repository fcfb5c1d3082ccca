"""Margin bounds that approximate the vote by N sampled voters, after Schapire et al. (1998).

Each holds for every theta and every N at once.
"""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from boostbounds._utils.arrays import Real
from boostbounds.bounds.evidence import Evidence, Inapplicable, Result
from boostbounds.bounds.kernels.kl import Committees, best_committee
from boostbounds.bounds.kl import KlCandidates


def sampling_error(theta: Real, draws: Real) -> Real:
    """e_N: the chance that N sampled voters move a margin by theta / 2 in one direction."""
    return np.exp(-draws * theta**2 / 8)


def union_nats(draws: Real) -> Real:
    """The union bound's cost for N, under the prior 1 / (N (N + 1)), and its N + 1 thresholds."""
    return np.log(draws) + 2 * np.log(draws + 1)


def finite_class_bound(
    loss: Real, theta: Real, draws: Real, m: int, log_h: float, delta: float, tails: int = 2
) -> Real:
    """L + tails e_N + sqrt((N ln|H| + ln(N (N + 1)^2 / delta)) / 2m)."""
    nats = draws * log_h + union_nats(draws) - math.log(delta)
    return loss + tails * sampling_error(theta, draws) + np.sqrt(nats / (2 * m))


def vc_class_bound(loss: Real, theta: Real, draws: Real, m: int, d: int, delta: float) -> Real:
    """L + 4 e_N + sqrt(32 (d N ln(e m / d) + ln(8 N (N + 1)^2 / delta)) / m)."""
    nats = draws * d * math.log(math.e * m / d) + union_nats(draws) + math.log(8 / delta)
    return loss + 4 * sampling_error(theta, draws) + np.sqrt(32 * nats / m)


def kl_form(loss: Real, theta: Real, draws: Real, m: int, log_h: float) -> KlCandidates:
    """klinv(L + e_N, (N ln|H| + ln(N (N + 1)^2 / delta)) / m) + e_N."""
    slack = sampling_error(theta, draws)
    nats = draws * log_h + union_nats(draws)
    return KlCandidates(m, loss, nats, slack, slack, choices={"theta": theta, "draws": draws})


def tune(evidence: Evidence, shape: Committees) -> tuple[float, float, float]:
    """The loss, theta and N at which a bound of this shape is least."""
    place, draws = best_committee(shape, evidence.losses, evidence.thetas)
    return float(evidence.losses[place]), float(evidence.thetas[place]), draws


def _additive(evidence: Evidence, bound: Callable[..., Real], shape: Committees) -> Result:
    loss, theta, draws = tune(evidence, shape)
    slack, voters_nats = shape.tails * sampling_error(theta, draws), draws * shape.per_draw
    share = voters_nats / (voters_nats + union_nats(draws) + shape.fixed_nats)
    deviation = bound(loss, theta, draws) - loss - slack
    return Result.sharing(loss, slack, deviation, share, theta=theta, draws=draws)


def _finite_class(evidence: Evidence, delta: float, tails: int) -> Result:
    m, log_h = evidence.m, evidence.log_h
    bound = partial(finite_class_bound, m=m, log_h=log_h, delta=delta, tails=tails)
    shape = Committees(log_h, 1, -math.log(delta), 1 / (2 * m), tails, kl_form=False)
    return _additive(evidence, bound, shape)


def schapire(evidence: Evidence, delta: float) -> Result:
    return _finite_class(evidence, delta, tails=2)


def four_step(evidence: Evidence, delta: float) -> Result:
    return _finite_class(evidence, delta, tails=4)


def schapire_vc(evidence: Evidence, delta: float) -> Result:
    m, d = evidence.m, evidence.vote.size.vc_dimension
    if m < d:
        raise Inapplicable("needs m to be at least the VC dimension")
    per_draw = d * math.log(math.e * m / d)
    shape = Committees(per_draw, 1, math.log(8 / delta), 32 / m, tails=4, kl_form=False)
    return _additive(evidence, partial(vc_class_bound, m=m, d=d, delta=delta), shape)


def schapire_kl(evidence: Evidence, delta: float) -> Result:
    m, log_h = evidence.m, evidence.log_h
    shape = Committees(log_h, 1, -math.log(delta), 1 / m, tails=1, kl_form=True)
    return kl_form(*tune(evidence, shape), m, log_h).best(delta)
