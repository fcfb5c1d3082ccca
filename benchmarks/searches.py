"""How near each tuned bound's search comes to brute force: `python benchmarks/searches.py`.

It reads the votes of a finished study, and takes some runs of each dataset of the main grid.
"""

import math
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from boostbounds._utils.storage import load_json
from boostbounds.bounds import (
    code_length,
    dirichlet,
    gaussian,
    order_statistics,
    rademacher,
    sampled_voters,
    schapire,
    thesis,
)
from boostbounds.bounds.evidence import Evidence, Inapplicable
from boostbounds.bounds.margins_only import WholeClass
from boostbounds.bounds.registry import find
from boostbounds.bounds.vote_evidence import vote_evidence
from boostbounds.study.config.keys import Study
from boostbounds.study.config.plan import Plan
from boostbounds.study.runs.fits import trained_runs
from boostbounds.study.runs.names import MAIN

DELTA = 0.05
RUNS = {0.0: [100, 1000], 0.2: [10, 1000]}
"""The checkpoints that are taken of the first seed, at each noise rate."""
DRAWS = np.unique(np.append(np.arange(1, 100), np.geomspace(100, 1e7, 600).round()))
"""Every N under 100, and then steps of 2%."""


def steps(e: Evidence, most: int = 10**9) -> tuple[np.ndarray, np.ndarray]:
    """Every margin in (0, 1] and a fine grid, with the share under each, from the margins alone."""
    own = np.unique(e.margins[e.margins > 0])
    thetas = np.union1d(own[:: len(own) // most + 1], np.linspace(0.01, 1, 100))
    return np.searchsorted(e.margins, thetas) / e.m, thetas


def over_draws(e: Evidence, value, most: int = 10**9) -> float:
    losses, thetas = steps(e, most)
    return min(np.min(value(losses, thetas, draws)) for draws in DRAWS)


def additive(e: Evidence, tails: int) -> float:
    form = schapire.finite_class_bound
    return over_draws(e, lambda *tuned: form(*tuned, e.m, e.log_h, DELTA, tails))


def kl_committee(e: Evidence, form, per_draw: float) -> float:
    return over_draws(e, lambda *tuned: form(*tuned, e.m, per_draw).values(DELTA), most=300)


def kth_margin(e: Evidence, extra: int) -> float:
    losses, thetas = steps(e)
    allowed = (thetas > math.sqrt(8 / math.exp(e.log_h))) & (thetas <= e.margins[-1])
    form = order_statistics.kth_margin_form(losses[allowed], thetas[allowed], e.m, e.log_h, extra)
    return form.values(DELTA).min()


def bernstein(e: Evidence) -> float:
    losses, thetas = steps(e)
    deviations = order_statistics.bernstein_terms(losses, thetas, e.m, e.log_h, DELTA)[1]
    return 2 / e.m + (losses + deviations).min()


def any_margin(e: Evidence, margins: np.ndarray, complexity: float) -> float:
    thetas = np.union1d(np.geomspace(1e-6, 1, 20_000), margins[(margins > 0) & (margins <= 1)])
    terms = rademacher.any_margin_terms(thetas, complexity, e.m, DELTA)
    return (rademacher.ramp_loss(margins, thetas) + sum(terms)).min()


def equation_13(e: Evidence, margins: np.ndarray) -> float:
    excesses = np.tanh(margins) / 2
    betas = np.append(np.linspace(1e-4, 0.5, 50_000), excesses[excesses > 1e-4]) * (1 - 1e-12)
    terms = 2 * thesis.chernoff_term(betas, e.m) + thesis.union_term(betas, e.m, DELTA)
    return (np.searchsorted(excesses, betas, "right") / e.m + terms).min()


def binomial(e: Evidence, divergence: float, delta: float = DELTA) -> float:
    """N in steps of 8%, and the quorum in steps of an eighth of a deviation, on 256 quantiles."""
    draws = np.unique(np.geomspace(1, max(2 * e.m / divergence, 3), 120).round())[:, None]
    quorum = np.floor((draws + np.linspace(-1, 4, 41) * np.sqrt(draws)) / 2).clip(0, draws - 1)
    some = np.quantile(e.margins, (np.arange(256) + 0.5) / 256)
    form = sampled_voters.binomial_form
    best = form(some, np.full(256, 1 / 256), draws, quorum, e.m, divergence).shortlist(8)
    pairs = draws[best[0], 0], quorum[best]
    return form(e.margins, np.full(e.m, 1 / e.m), *pairs, e.m, divergence).values(delta).min()


def every_pair(posterior: gaussian.Posterior, support: float, delta: float = DELTA) -> float:
    return posterior.form(gaussian.LENGTHS, gaussian.CUTS, support).values(delta).min()


def margins_only(e: Evidence) -> float:
    if e.log_h > 16:
        return binomial(e, e.log_h)
    return min(binomial(e, e.log_h, DELTA / 2), every_pair(WholeClass.of(e), 0.0, DELTA / 2))


def every_scale(e: Evidence) -> float:
    scales = np.unique(np.geomspace(1, 2**26, 200).round())
    support = code_length.uniform_support_nats(e)
    return code_length.code_length_form(e, scales, support).values(DELTA).min()


def every_concentration(e: Evidence) -> float:
    grid = dirichlet.THETA_GRID
    tuned = np.geomspace(1, 1e8, 160)[:, None], np.linspace(0.01, 0.97, 25)
    return dirichlet.dirichlet_form(e, grid[:, None, None], *tuned, len(grid)).values(DELTA).min()


BRUTE_FORCE = {
    "schapire": lambda e: additive(e, 2),
    "four_step": lambda e: additive(e, 4),
    "schapire_vc": lambda e: over_draws(
        e, lambda *tuned: schapire.vc_class_bound(*tuned, e.m, e.vote.size.vc_dimension, DELTA)
    ),
    "schapire_kl": lambda e: kl_committee(e, schapire.kl_form, e.log_h),
    "entropy": lambda e: kl_committee(
        e, sampled_voters.entropy_form, sampled_voters.weight_divergence(e)
    ),
    "emargin": lambda e: kth_margin(e, 2),
    "kth_margin": lambda e: kth_margin(e, 1),
    "bernstein": bernstein,
    "rademacher_uniform": lambda e: any_margin(
        e, e.margins, rademacher.massart(e.vote.size.log_labellings, e.m)
    ),
    "svm_margin": lambda e: any_margin(e, rademacher.euclidean_margins(e), e.m**-0.5),
    "lahaie": lambda e: equation_13(e, e.sorted_raw),
    "lahaie_normalised": lambda e: equation_13(e, e.margins),
    "binomial": lambda e: binomial(e, sampled_voters.weight_divergence(e)),
    "margins_only": margins_only,
    "code_length": every_scale,
    "gaussian": lambda e: every_pair(
        gaussian.spherical_posterior(e), code_length.uniform_support_nats(e)
    ),
    "whitened": lambda e: every_pair(
        gaussian.whitened_posterior(e), code_length.uniform_support_nats(e)
    ),
    "short_trees": lambda e: every_pair(
        gaussian.spherical_posterior(e),
        gaussian.coded_support_nats(e.vote.description_nats[e.vote.support]),
    ),
    "dirichlet": every_concentration,
}


def sampled_evidence(results: Path) -> Iterator[Evidence]:
    plan = Plan(Study.model_validate(load_json(results / "manifest.json")["config"]))
    for batch in plan.answering(MAIN):
        name, lot = batch.key[1], results / "runs" / plan.lot_of(batch) / batch.key[1]
        files = {"splits": lot / "splits.npz", "models": lot / "models.npz"}
        if not batch.sampling.dataset.synthetic:
            files["prepared"] = results / "datasets" / name / "prepared.npz"
        first = batch.model_copy(
            update={"sampling": batch.sampling.model_copy(update={"seeds": (0,)})}
        )
        for run, fit in trained_runs([first], files):
            if rounds := RUNS.get(run.noise):
                X, y = run.sample.train.X, run.sample.train.labels(run.noise)
                yield from vote_evidence(fit.trained.model, fit.voter_class, X, y, rounds)


def main(results: str = "results", *names: str) -> None:
    rows = []
    for evidence in sampled_evidence(Path(results)):
        for name in names or BRUTE_FORCE:
            try:
                value = find(name).compute(evidence, DELTA).value
            except Inapplicable:
                continue
            rows.append({"bound": name, "excess": value - BRUTE_FORCE[name](evidence)})
    excess = pd.DataFrame(rows).groupby("bound", sort=False)["excess"]
    print(excess.agg(["count", "median", "max"]).round(5).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
