"""The growth-function bound on a vote of T terms, which ignores margins and grows with T."""

import math

from boostbounds.bounds.evidence import Evidence, Inapplicable, Result


def growth_bound(error: float, terms: int, m: int, log_h: float, delta: float) -> Result:
    """error + sqrt(2 T ln(e m |H| / T) / m) + sqrt(ln(1/delta) / 2m), for a T fixed in advance."""
    if m < terms:
        raise Inapplicable("needs m to be at least the number of terms")
    log_growth = terms * (1 + math.log(m / terms) + log_h)
    return Result(error, 0.0, math.sqrt(2 * log_growth / m), math.sqrt(-math.log(delta) / (2 * m)))


def growth(evidence: Evidence, delta: float) -> Result:
    terms = evidence.vote.n_terms
    error = float((evidence.row_margins <= 0).mean())
    # The data decide when a run stops, so a union bound covers every T.
    return growth_bound(error, terms, evidence.m, evidence.log_h, delta / (terms * (terms + 1)))
