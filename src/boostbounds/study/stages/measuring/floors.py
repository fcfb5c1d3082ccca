"""One run's floors, and what |H| costs its bounds, as rows of their tables."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Any

import numpy as np

from boostbounds.boosting.voter_class import VoterClass
from boostbounds.bounds.certificate import certificate
from boostbounds.bounds.evidence import Evidence
from boostbounds.bounds.floor import affordable_log_h, floor
from boostbounds.bounds.floor.witness import Floor
from boostbounds.bounds.schapire import schapire

NAMES = "floor", "floor_least_count", "floor_short"
CURVE = (2, 4, 6, 9, 12, 16, 20, 26, 32, 40, 50, 64)
"""The values of ln|H| at which a floor is computed for the figure."""


def floors_of(
    evidence: Evidence, voters: VoterClass, delta: float, useless_from: float | None = None
) -> dict[str, Any]:
    """The three floors. A compared case gives the error from which a bound is useless, and gets a
    thorough search and the largest ln|H| that its margins can afford.
    """
    if voters.least_log_size is None:  # a count over all floats would inflate a floor
        return _row([Floor(math.nan, "needs a grid of thresholds")] * 3, math.nan, math.nan)
    if not (evidence.given_vote and evidence.given_vote.total):
        return _row([Floor(math.nan, "the vote is empty")] * 3, math.nan, math.nan)
    # The Rademacher bounds are charged the growth function, where that is less than |H|.
    charged = min(evidence.log_h, evidence.vote.size.log_labellings)
    least, margins = min(voters.least_log_size, charged), evidence.margins
    fewer = floor(margins, least, delta)
    short = floor(margins, charged, delta, evidence.vote.n_terms, thorough=useless_from is not None)
    if least == charged:
        full = fewer = max(fewer, short)
    else:
        full = max(fewer, short, floor(margins, charged, delta))
    row = _row([full, fewer, short], charged, least)
    if useless_from is not None:
        row["affordable_log_h"] = affordable_log_h(margins, delta, useless_from)
    return row


def floor_curve(evidence: Evidence, delta: float) -> list[dict[str, float]]:
    """The floor of the same margins in classes of other sizes. A witness serves any larger one."""
    values = accumulate((floor(evidence.margins, log_h, delta).value for log_h in CURVE), max)
    return [{"log_h": log_h, "floor": value} for log_h, value in zip(CURVE, values, strict=True)]


def prices_of_h(evidence: Evidence, delta: float) -> Iterator[dict[str, Any]]:
    """Each bound's value with the same vote in a class that costs nothing. That is no bound.

    Schapire et al.'s gets two voters. The certificate gets just those that the vote uses.
    """
    vote = evidence.vote
    in_use = 2 * int(np.count_nonzero(vote.plain + vote.negated))
    for bound, size in [(schapire, 2), (certificate, in_use)]:
        free = replace(vote.size, log_h=math.log(size))
        cheap = replace(evidence, given_vote=replace(vote, size=free, description_nats=None))
        yield {"bound": bound.__name__, "value_without_h": bound(cheap, delta).value}


def _row(floors: list[Floor], charged: float, least: float) -> dict[str, Any]:
    named = dict(zip(NAMES, floors, strict=True))
    values = {"floor_log_h": charged, "least_log_h": least} | {n: f.value for n, f in named.items()}
    values["affordable_log_h"] = math.nan
    return values | {f"{name}_choices": own.choices for name, own in named.items()}
