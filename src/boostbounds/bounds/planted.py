"""True bounds with an error planted in each, to measure how much the validity test can notice.

None is a bound. They stay out of bounds.csv and `certify`.
"""

from dataclasses import replace
from functools import partial

from boostbounds.bounds.certificate import certificate
from boostbounds.bounds.code_length import code_length_candidates_at, naming_nats, size_nats
from boostbounds.bounds.evidence import Evidence, Inapplicable, Result
from boostbounds.bounds.gaussian import spherical_posterior
from boostbounds.bounds.record import Bound
from boostbounds.bounds.twin import twin_bound, twin_counts


def _underpaid_support(evidence: Evidence, paid: float) -> float:
    """The code length of the voters in use, with only the share `paid` of that of their names."""
    s = len(evidence.vote.signed)
    return size_nats(s) + paid * naming_nats(s, evidence.log_h)


def _gaussian(evidence: Evidence, delta: float, paid: float) -> Result:
    nats = _underpaid_support(evidence, paid)
    return evidence.once(spherical_posterior).candidates(nats).best(delta)


def _code_length(evidence: Evidence, delta: float, paid: float) -> Result:
    return code_length_candidates_at(evidence, _underpaid_support(evidence, paid)).best(delta)


def twin_saw_fold(evidence: Evidence, delta: float) -> Result:
    """The twin bound for a twin fitted on all rows: it errs where F does, and never disagrees."""
    counts = twin_counts(evidence)
    if counts.own_mistakes is None:
        raise Inapplicable("needs the classifier's own mistakes on the fold")
    return twin_bound(replace(counts, mistakes=counts.own_mistakes, disagreements=0), delta)


def certificate_groups_ignored(evidence: Evidence, delta: float) -> Result:
    """The certificate on every row of every group, as if all were independent."""
    if evidence.every_row is None:
        raise Inapplicable("needs a vote on rows that come in groups")
    return certificate(evidence.every_row, delta)


PRICES = {"deleted": 0.0, "halved": 0.5, "cut_by_a_tenth": 0.9}
"""The share of the code length of the voters' names that each planted error keeps."""
UNDERPAYING = {"gaussian": _gaussian, "code_length": _code_length}

PLANTED = (
    *(
        Bound(
            f"{name}_price_{how}",
            partial(compute, paid=paid),
            f"{name.capitalize()}, price {how}".replace("_", " "),
            source="a planted error",
            conditions="finite H",
            status="planted",
            h_dependent=paid > 0,
            planted_in=name,
        )
        for name, compute in UNDERPAYING.items()
        for how, paid in PRICES.items()
    ),
    Bound(
        "twin_saw_fold",
        twin_saw_fold,
        "Twin that saw its fold",
        source="a planted error",
        conditions="a twin, and unlabelled rows",
        status="planted",
        h_dependent=False,
        uses="twin",
        planted_in="twin",
    ),
    Bound(
        "certificate_groups_ignored",
        certificate_groups_ignored,
        "Certificate, groups ignored",
        source="a planted error",
        conditions="rows in groups",
        status="planted",
        h_dependent=True,
        uses="whole groups",
        planted_in="certificate",
    ),
)
