"""A bound on any classifier F that pays in the class of a small vote S, with which F agrees."""

from dataclasses import replace

from boostbounds.bounds.certificate import certificate
from boostbounds.bounds.evidence import Evidence, Inapplicable, Result, Surrogate
from boostbounds.bounds.held_out import upper_limit


def surrogate(evidence: Evidence, delta: float) -> Result:
    """The certificate covers all votes at once, so only the disagreements pay for the choice."""
    if not evidence.surrogates:
        raise Inapplicable("needs a small vote to stand in, and unlabelled rows")

    def through(vote: Surrogate) -> Result:
        own = certificate(vote.evidence, delta / 2)
        k, u = vote.disagreements, vote.unlabelled_rows
        limit = float(upper_limit(k, u, delta / 2 / len(evidence.surrogates)))
        return replace(
            own,
            slack=own.slack + k / u,
            confidence=own.confidence + limit - k / u,
            choices={"rounds": vote.rounds, "disagreements": k, "of": u},
        )

    return min(map(through, evidence.surrogates), key=lambda result: result.value)
