"""Build the evidence that the bounds read from a trained vote, at each checkpoint."""

from collections.abc import Iterator, Sequence

from boostbounds._utils.arrays import Array, Matrix
from boostbounds.boosting.ensemble import Ensemble
from boostbounds.boosting.search import RADEMACHER_DRAWS
from boostbounds.boosting.voter_class import VoterClass
from boostbounds.bounds.evidence import ClassSize, Evidence, Vote


def vote_evidence(
    ensemble: Ensemble,
    voter_class: VoterClass,
    X: Matrix,
    y: Array,
    checkpoints: Sequence[int],
    rademacher: float | None = None,
) -> Iterator[Evidence]:
    stumps = voter_class.depth == 1
    size = ClassSize(
        voter_class.log_size,
        voter_class.vc_dimension,
        voter_class.log_labellings(len(y)),
        rademacher if stumps else None,  # a greedy tree underestimates it
        RADEMACHER_DRAWS,
        voter_class.log_labellings,
    )
    lengths = None if stumps else voter_class.description_nats(ensemble.splits > 0)
    right = ensemble.right(X, y)
    for rounds, scores in zip(checkpoints, ensemble.scores(X, checkpoints), strict=True):
        n_terms = int(ensemble.terms(rounds).sum())
        vote = Vote(*ensemble.weights(rounds), right, n_terms, size, lengths)
        yield Evidence(y * scores, vote, rounds=rounds)
