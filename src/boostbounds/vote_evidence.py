"""Where boosting meets the bounds: a trained vote becomes evidence."""

from collections.abc import Iterator, Sequence

from boostbounds.arrays import Array, Matrix
from boostbounds.boosting.ensemble import Ensemble
from boostbounds.boosting.search import RADEMACHER_DRAWS
from boostbounds.boosting.voter_class import VoterClass
from boostbounds.bounds.evidence import ClassSize, Evidence, Vote


def class_size(voter_class: VoterClass, m: int, rademacher: float | None = None) -> ClassSize:
    return ClassSize(
        voter_class.log_size,
        voter_class.vc_dimension,
        voter_class.log_labellings(m),
        rademacher if voter_class.depth == 1 else None,  # a greedy tree underestimates it
        RADEMACHER_DRAWS,
    )


def vote_evidence(
    ensemble: Ensemble, size: ClassSize, X: Matrix, y: Array, checkpoints: Sequence[int]
) -> Iterator[Evidence]:
    right = ensemble.right(X, y)
    for rounds, scores in zip(checkpoints, ensemble.scores(X, checkpoints), strict=True):
        n_terms = int(ensemble.terms(rounds).sum())
        yield Evidence(y * scores, Vote(*ensemble.weights(rounds), right, n_terms, size))
