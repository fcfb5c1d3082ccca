"""Stage: the bounds of every run and checkpoint, its other routes, and the planted errors."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import pandas as pd

from boostbounds.boosting.ensemble import Ensemble
from boostbounds.boosting.hyperplane import Hyperplane
from boostbounds.boosting.voter_class import VoterClass
from boostbounds.bounds.evidence import Evidence, Surrogate, Twin
from boostbounds.bounds.registry import Bound, evaluate, find, without_values
from boostbounds.bounds.vote_evidence import vote_evidence
from boostbounds.study.runs.fits import Fit
from boostbounds.study.runs.names import CELL, RUN
from boostbounds.study.runs.run import Run
from boostbounds.study.stages.measuring.floors import floor_curve, floors_of, prices_of_h
from boostbounds.study.stages.measuring.measure_margins import DISAGREEMENTS, ERRORS, TWIN_COUNTS
from boostbounds.study.stages.measuring.violations import violations

TABLES = ("bounds", "hold_out", "chosen", "planted", "floors", "floor_curves", "prices")
Asides = dict[str, list[dict[str, Any]]]
"""The rows of the tables about floors and prices, which are gathered on the way."""
BLOCK_ROWS = 10_000
COUNTED = [
    "n_test",
    "unlabelled_rows",
    "picked_rows",
    "pair_rows",
    *TWIN_COUNTS,
    *DISAGREEMENTS.values(),
]
UNLISTED = ["own_fold_mistakes", *DISAGREEMENTS.values(), *(f"twin_{name}" for name in ERRORS)]


def compute_bounds(
    trained: Iterable[tuple[Run, Fit]],
    errors: pd.DataFrame,
    names: Mapping[str, Sequence[str]],
    delta: float,
) -> dict[str, pd.DataFrame]:
    """`names` gives each experiment's bounds."""
    if errors.empty:  # every level of m was skipped
        return dict.fromkeys(TABLES, errors)
    bounds = {experiment: [find(name) for name in own] for experiment, own in names.items()}
    measures = errors.set_index(RUN).to_dict("index")
    asides: Asides = {name: [] for name in TABLES[-3:]}
    rows = (
        row
        for run, fit in trained
        for row in _rows(run, fit, measures, bounds[run.batch.experiment], delta, asides)
    )
    blocks = iter(lambda: list(islice(rows, BLOCK_ROWS)), [])
    table = pd.concat(map(pd.DataFrame, blocks)).merge(errors, on=RUN, validate="m:1")
    table = table.assign(delta=delta)

    records = {bound.name: bound for own in bounds.values() for bound in own}
    of_twin = table["bound"].isin([name for name in records if records[name].certifies_twin])
    chooses = table["bound"].isin([name for name in records if records[name].chooses_by])
    for name in ERRORS:
        table[name] = table[name].mask(of_twin, table[f"twin_{name}"])
    table = table.drop(columns=UNLISTED).assign(violated=violations(table))
    is_held_out, is_planted = of_twin & ~chooses, table["status"] == "planted"
    listed = table[~(chooses | is_held_out | is_planted)]
    parts = (
        listed,
        table[is_held_out],
        least_so_far(table[chooses]),
        table[is_planted],
        *map(pd.DataFrame, asides.values()),
    )
    return {name: part.reset_index(drop=True) for name, part in zip(TABLES, parts, strict=True)}


def least_so_far(rows: pd.DataFrame) -> pd.DataFrame:
    """Put in each checkpoint's place the row of the one, up to it, whose value is least."""
    runs = rows.groupby([*CELL, "seed", "bound"]).ngroup()
    values = rows["value"].fillna(math.inf)
    is_best = ~(values >= values.groupby(runs).cummin().groupby(runs).shift())
    best = rows.loc[rows.index.to_series().where(is_best).groupby(runs).ffill()]
    return best.assign(chosen_rounds=best["rounds"], rounds=rows["rounds"].to_numpy())


def _rows(
    run: Run,
    fit: Fit,
    measures: dict[Any, Any],
    bounds: list[Bound],
    delta: float,
    asides: Asides,
) -> Iterator[dict[str, Any]]:
    identity, checkpoints = run.identity, run.batch.checkpoints
    surrogates = _surrogates(run, fit) if any(b.uses == "surrogate" for b in bounds) else {}
    for rounds, evidence in zip(checkpoints, _evidence(run, fit), strict=True):
        if evidence is None:
            rows = without_values(fit.trained.stop_reason, bounds)
        else:
            measured = measures[*identity.values(), rounds]
            counted = _with_counts(evidence, measured, surrogates)
            rows = evaluate(replace(counted, checkpoints=len(checkpoints)), delta, bounds)
            if fit.twin is None or fit.twin.model is None:
                _explain_missing_twin(rows, bounds, fit)
            if run.batch.has_floors and fit.voter_class:
                for name, row in _about_h(run, rounds, evidence, fit.voter_class, measured, delta):
                    asides[name].append(identity | {"rounds": rounds} | row)
        yield from (identity | {"rounds": rounds} | row for row in rows)


def _about_h(
    run: Run, rounds: int, evidence: Evidence, voters: VoterClass, measured: Any, delta: float
) -> Iterator[tuple[str, dict[str, Any]]]:
    """The slower measures are taken only at the checkpoints that are compared."""
    batch = run.batch
    is_compared = (
        rounds in batch.compared_checkpoints and evidence.given_vote and evidence.given_vote.total
    )
    is_shown = is_compared and run.noise == min(batch.noise)
    useless_from = min(measured["constant_error"], 0.5) if is_shown else None
    yield "floors", floors_of(evidence, voters, delta, useless_from)
    if is_compared:
        yield from (("prices", row) for row in prices_of_h(evidence, delta))
    if is_shown and run.sample.seed == batch.sampling.seeds[0] and voters.least_log_size:
        yield from (("floor_curves", row) for row in floor_curve(evidence, delta))


def _evidence(run: Run, fit: Fit) -> Iterable[Evidence | None]:
    model, train, checkpoints = fit.trained.model, run.sample.train, run.batch.checkpoints
    y = train.labels(run.noise)
    if isinstance(model, Ensemble) and fit.voter_class:
        scored = vote_evidence(model, fit.voter_class, train.X, y, checkpoints, fit.rademacher)
        if not (run.sample.is_grouped and run.sample.dataset.synthetic):
            return scored
        rows = run.sample.fitted
        whole = vote_evidence(model, fit.voter_class, rows.X, rows.labels(run.noise), checkpoints)
        return [replace(one, every_row=every) for one, every in zip(scored, whole, strict=True)]
    if isinstance(model, Hyperplane):
        return [Evidence(y * scores, None) for scores in model.scores(train.X, checkpoints)]
    return [Evidence(None, None, rows=len(y)) if model else None] * len(checkpoints)


def _surrogates(run: Run, fit: Fit) -> dict[int, Evidence]:
    vote, train = fit.surrogate and fit.surrogate.model, run.sample.train
    if not (isinstance(vote, Ensemble) and fit.surrogate_class and vote.last_round):
        return {}
    votes = vote_evidence(
        vote, fit.surrogate_class, train.X, train.labels(run.noise), [*DISAGREEMENTS]
    )
    return run.sample.once(
        ("surrogates", run.noise), lambda: dict(zip(DISAGREEMENTS, votes, strict=True))
    )


def _with_counts(
    evidence: Evidence, measured: dict[str, Any], surrogates: dict[int, Evidence]
) -> Evidence:
    counts = {name: int(n) for name in COUNTED if not math.isnan(n := measured[name])}
    n_test, u, twin = counts["n_test"], counts["unlabelled_rows"], None
    if "fold_rows" in counts:
        e, n, k = (counts[name] for name in ("fold_mistakes", "fold_rows", "disagreements"))
        twin = Twin(e, n, k, u, counts["own_fold_mistakes"])
    return replace(
        evidence,
        held_out=(round(measured["test_error"] * n_test), n_test),
        twin=twin,
        surrogates=tuple(
            Surrogate(r, vote, counts[DISAGREEMENTS[r]], u) for r, vote in surrogates.items()
        ),
        picked=counts.get("picked_rows"),
        tandem=(measured["tandem_loss"], counts["pair_rows"]) if "pair_rows" in counts else None,
    )


def _explain_missing_twin(rows: list[dict[str, Any]], bounds: list[Bound], fit: Fit) -> None:
    reason = f"the twin has no solution: {fit.twin.stop_reason}" if fit.twin else "`twin` is off"
    for row, bound in zip(rows, bounds, strict=True):
        if bound.needs_twin or (bound.uses == "surrogate" and not fit.twin):
            row["reason"] = reason
