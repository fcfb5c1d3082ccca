"""The inverse of the binary relative entropy, and the bounds that are stated through it."""

import math
from dataclasses import dataclass, field

import numpy as np

from boostbounds._utils.arrays import Array, Real
from boostbounds.bounds.evidence import Result
from boostbounds.bounds.kernels.kl import ROUNDING, least, log_kl_inverses


def spread_out(*terms: Real) -> tuple[Array, tuple[int, ...]]:
    """The terms, broadcast together and flattened, as the rows of a table; and their shape."""
    shape = np.broadcast(*terms).shape
    table = np.empty((len(terms), *shape))
    for row, term in enumerate(terms):
        table[row] = term
    return table.reshape(len(terms), -1), shape


def log_kl_inverse(q: Real, u: Real) -> Real:
    """-ln(1 - klinv(q, u)), which still ranks candidates where klinv has rounded to 1."""
    table, shape = spread_out(q, u)
    return log_kl_inverses(*table).reshape(shape)


def kl_inverse(q: Real, u: Real) -> Real:
    """The largest p with kl(q, p) <= u. It errs upward."""
    return np.minimum(-np.expm1(-log_kl_inverse(q, u)) * (1 + ROUNDING), 1.0)


@dataclass(frozen=True)
class KlCandidates:
    """Candidate bounds err <= klinv(loss + inner, (nats + ln(1/delta)) / m) / divisor + outer.

    They hold all at once, because `nats` includes the union bound over them.
    """

    m: int
    loss: Real
    nats: Real
    inner: Real = 0.0
    outer: Real = 0.0
    divisor: Real = 1.0
    choices: dict[str, Real] = field(default_factory=dict)

    def values(self, delta: float) -> Array:
        q, u, divisor, outer = self._terms(delta)
        return kl_inverse(q, u) / divisor + outer

    def shortlist(self, count: int) -> tuple[Array, ...]:
        """The indices of the least candidates.

        They are chosen at a fixed delta, which keeps the final bound monotone in delta.
        """
        table, shape = spread_out(*self._terms(0.05))
        return np.unravel_index(least(table, min(count, table.shape[1]))[0], shape)

    def best(self, delta: float) -> Result:
        table, _ = spread_out(*self._terms(delta), self.loss, self.nats, *self.choices.values())
        places, values = least(table, 1)
        q, _, divisor, outer, loss, nats, *choices = table[:, places[0]].tolist()
        without_deviation = min(q, 1) / divisor + outer
        return Result.sharing(
            loss,
            without_deviation - loss,
            float(values[0]) - without_deviation,
            nats / (nats - math.log(delta)),
            **dict(zip(self.choices, choices, strict=True)),
        )

    def _terms(self, delta: float) -> tuple[Real, Real, Real, Real]:
        budget = (self.nats - math.log(delta)) / self.m
        return self.loss + self.inner, budget, self.divisor, self.outer


def pac_bayes_nats(m: int) -> float:
    """What the PAC-Bayes-kl theorem adds to KL(posterior, prior) + ln(1/delta)."""
    return math.log(2 * math.sqrt(m))
