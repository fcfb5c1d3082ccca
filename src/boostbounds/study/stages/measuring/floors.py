"""One run's three floors, as a row of their table."""

import math
from typing import Any

from boostbounds.boosting.voter_class import VoterClass
from boostbounds.bounds.evidence import Evidence
from boostbounds.bounds.floor.pool import Floor, floor

NAMES = "floor", "floor_least_count", "floor_short"


def floors_of(evidence: Evidence, voters: VoterClass, delta: float) -> dict[str, Any]:
    if voters.least_log_size is None:  # a count over all floats would inflate a floor
        return _row([Floor(math.nan, "needs a grid of thresholds")] * 3, math.nan, math.nan)
    if not (evidence.given_vote and evidence.given_vote.total):
        return _row([Floor(math.nan, "the vote is empty")] * 3, math.nan, math.nan)
    # The Rademacher bounds are charged the growth function, where that is less than |H|.
    charged = min(evidence.log_h, evidence.vote.size.log_labellings)
    least, margins = min(voters.least_log_size, charged), evidence.margins
    fewer = floor(margins, least, delta)
    short = floor(margins, charged, delta, longest=evidence.vote.n_terms)
    full = max(fewer, short, fewer if least == charged else floor(margins, charged, delta))
    return _row([full, fewer, short], charged, least)


def _row(floors: list[Floor], charged: float, least: float) -> dict[str, Any]:
    named = dict(zip(NAMES, floors, strict=True))
    values = {"floor_log_h": charged, "least_log_h": least} | {n: f.value for n, f in named.items()}
    return values | {f"{name}_choices": own.choices for name, own in named.items()}
