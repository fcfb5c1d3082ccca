"""Bounds that stand N sampled voters in for the vote, after Schapire, Freund, Bartlett and Lee.

Each holds for every theta and every N at once.
"""

import math
from collections.abc import Callable

import numpy as np

from boostbounds.arrays import Array, Real
from boostbounds.bounds.evidence import Evidence, Inapplicable, Result
from boostbounds.bounds.kl import KlCandidates


def sampling_error(theta: Real, draws: Real) -> Real:
    """e_N: the chance that N sampled voters move a margin by theta / 2 in one direction."""
    return np.exp(-draws * theta**2 / 8)


def union_nats(draws: Real) -> Real:
    """The price of choosing N, at 1 / (N (N + 1)), and one of its N + 1 thresholds."""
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


def best_draws(value: Callable[[Array], Array], n_thetas: int) -> Array:
    """For each theta, the N that minimises `value`: a doubling scan, then ever finer ones."""
    draws = np.broadcast_to(2.0 ** np.arange(24), (n_thetas, 24))
    for zoom in range(6):
        best = np.take_along_axis(draws, value(draws).argmin(axis=1, keepdims=True), axis=1)
        draws = np.maximum(1, np.round(best * 2 ** (np.linspace(-1, 1, 9) / 4**zoom)))
    return best


def _additive(
    evidence: Evidence, bound: Callable[..., Real], tails: int, per_draw: float, delta_nats: float
) -> Result:
    thetas = evidence.thetas[:, None]
    losses = evidence.share_below(thetas)
    all_draws = best_draws(lambda draws: bound(losses, thetas, draws), len(thetas))
    values = bound(losses, thetas, all_draws)
    loss, theta, draws, value = (
        x.flat[values.argmin()] for x in (losses, thetas, all_draws, values)
    )
    slack = tails * sampling_error(theta, draws)
    share = draws * per_draw / (draws * per_draw + union_nats(draws) + delta_nats)
    return Result.sharing(loss, slack, value - loss - slack, share, theta=theta, draws=draws)


def schapire(evidence: Evidence, delta: float, tails: int = 2) -> Result:
    def bound(loss: Array, theta: Array, draws: Array) -> Array:
        return finite_class_bound(loss, theta, draws, evidence.m, evidence.log_h, delta, tails)

    return _additive(evidence, bound, tails, evidence.log_h, -math.log(delta))


def four_step(evidence: Evidence, delta: float) -> Result:
    return schapire(evidence, delta, tails=4)


def schapire_vc(evidence: Evidence, delta: float) -> Result:
    m, d = evidence.m, evidence.vote.size.vc_dimension
    if m < d:
        raise Inapplicable("needs m to be at least the VC dimension")

    def bound(loss: Array, theta: Array, draws: Array) -> Array:
        return vc_class_bound(loss, theta, draws, m, d, delta)

    return _additive(evidence, bound, 4, d * math.log(math.e * m / d), math.log(8 / delta))


def tune_kl(
    evidence: Evidence, delta: float, form: Callable[..., KlCandidates], per_draw: float
) -> Result:
    """The best theta and N of a bound in kl form that pays `per_draw` nats for each voter."""
    thetas = evidence.thetas[:, None]
    losses = evidence.share_below(thetas)

    def candidates(draws: Array) -> KlCandidates:
        return form(losses, thetas, draws, evidence.m, per_draw)

    draws = best_draws(lambda draws: candidates(draws).values(delta), len(thetas))
    return candidates(draws).best(delta)


def schapire_kl(evidence: Evidence, delta: float) -> Result:
    return tune_kl(evidence, delta, kl_form, evidence.log_h)
