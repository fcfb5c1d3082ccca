"""The tandem bound for bagged ensembles, from the rows outside the bags of two members."""

from boostbounds.bounds.evidence import Evidence, Inapplicable, Result
from boostbounds.bounds.kl import KlCandidates, pac_bayes_nats


def out_of_bag(evidence: Evidence, delta: float) -> Result:
    """Four times the PAC-Bayes-kl limit on the tandem loss.

    Where the ensemble errs, its members' mean loss is at least 1/2, and its square 1/4.
    """
    if evidence.tandem is None:
        raise Inapplicable("needs a forest or bagged trees, whose bags depend on no row")
    loss, rows = evidence.tandem
    return KlCandidates(rows, loss, pac_bayes_nats(rows), divisor=0.25).best(delta)
