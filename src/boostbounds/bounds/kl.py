"""The inverse of the binary relative entropy, and bounds that end in it."""

import math
from dataclasses import dataclass, field

import numpy as np
from scipy.special import entr

from boostbounds.arrays import Array, Real
from boostbounds.bounds.evidence import Result

NEWTON_STEPS = 6


def log_kl_inverse(q: Real, u: Real) -> Real:
    """-ln(1 - klinv(q, u)), which still ranks candidates where klinv has rounded to 1.

    kl is convex and increasing in this variable, so Newton's method, started above the root,
    stays above it: stopping early errs upward.
    """
    q, u = np.broadcast_arrays(np.asarray(q, float), np.asarray(u, float))
    certain = q >= 1
    q = np.where(certain, 0.5, q)
    u = np.maximum(u, 1e-12)
    target = u + entr(q) + entr(1 - q)
    near = q + np.minimum(np.sqrt(u / 2), np.sqrt(2 * q * u) + 2 * u)
    with np.errstate(divide="ignore"):
        t = np.minimum(target / (1 - q), -np.log1p(-np.minimum(near, 1)))
    for _ in range(NEWTON_STEPS):
        p = -np.expm1(-t)
        excess = (1 - q) * t - q * np.log(p) - target
        t = t - np.maximum(excess, 0) * p / np.maximum(p - q, 1e-12)
    return np.where(certain, np.inf, t)


def kl_inverse(q: Real, u: Real) -> Real:
    """The largest p with kl(q, p) <= u."""
    return -np.expm1(-log_kl_inverse(q, u))


@dataclass(frozen=True)
class KlCandidates:
    """Statements err <= klinv(loss + inner, (nats + ln(1/delta)) / m) / divisor + outer.

    They hold together, because `nats` has paid for the choice among them.
    """

    m: int
    loss: Real
    nats: Real
    inner: Real = 0.0
    outer: Real = 0.0
    divisor: Real = 1.0
    choices: dict[str, Real] = field(default_factory=dict)

    def values(self, delta: float) -> Array:
        budget = (self.nats - math.log(delta)) / self.m
        return kl_inverse(self.loss + self.inner, budget) / self.divisor + self.outer

    def shortlist(self, count: int) -> tuple[Array, ...]:
        """The most promising candidates. A fixed delta keeps the final bound monotone in delta."""
        values = self.values(0.05)
        return np.unravel_index(np.argsort(values, axis=None, kind="stable")[:count], values.shape)

    def best(self, delta: float) -> Result:
        values = np.atleast_1d(self.values(delta))
        place = np.unravel_index(np.argmin(values), values.shape)

        def at(term: Real) -> float:
            return float(np.broadcast_to(term, values.shape)[place])

        loss, nats = at(self.loss), at(self.nats)
        without_deviation = min(loss + at(self.inner), 1) / at(self.divisor) + at(self.outer)
        return Result.sharing(
            loss,
            without_deviation - loss,
            values[place] - without_deviation,
            nats / (nats - math.log(delta)),
            **{name: at(choice) for name, choice in self.choices.items()},
        )


def pac_bayes_nats(m: int) -> float:
    """What the PAC-Bayes-kl theorem adds to KL(posterior, prior) + ln(1/delta)."""
    return math.log(2 * math.sqrt(m))
