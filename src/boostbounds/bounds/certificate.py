"""The certificate: the least of five proved bounds on a vote, each taken at delta / 5."""

from contextlib import suppress
from dataclasses import replace

from boostbounds.bounds.code_length import code_length
from boostbounds.bounds.evidence import Evidence, Inapplicable, Result
from boostbounds.bounds.gaussian import gaussian, short_trees, whitened
from boostbounds.bounds.sampled_voters import binomial

FAMILIES = (binomial, code_length, gaussian, whitened, short_trees)


def certificate(evidence: Evidence, delta: float) -> Result:
    """The least bound of FAMILIES. It is cached, since other bounds are built on it."""
    return evidence.once(_least_family, delta)


def _least_family(evidence: Evidence, delta: float) -> Result:
    share = delta / len(FAMILIES)
    results = {binomial.__name__: binomial(evidence, share)}  # it applies to every vote
    for family in FAMILIES[1:]:
        with suppress(Inapplicable):
            results[family.__name__] = family(evidence, share)
    winner = min(results, key=lambda name: results[name].value)
    return replace(results[winner], family=winner)
