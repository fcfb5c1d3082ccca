"""The surrogate bound on any classifier F, through a small vote S that mostly agrees with it."""

from dataclasses import replace

from boostbounds.bounds.certificate import certificate
from boostbounds.bounds.evidence import Evidence, Inapplicable, Result, Surrogate
from boostbounds.bounds.held_out import upper_limit


def surrogate(evidence: Evidence, delta: float) -> Result:
    """The least, over the surrogates, of S's certificate plus a limit on its disagreement with F.

    The certificate covers all votes at once, so only the disagreements need a union bound.
    """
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
