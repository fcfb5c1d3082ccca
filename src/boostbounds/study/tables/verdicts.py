"""What a run shows about a dataset or a user's bound, in plain words."""

import shlex
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from boostbounds.bounds.registry import ROUTES
from boostbounds.study.runs.names import CELL, MAIN, RIGGED
from boostbounds.study.tables.keys import is_useful, side_by_side, where
from boostbounds.study.tables.repeating import repeating_config
from boostbounds.study.tables.routes import (
    counted,
    describe_learner,
    describe_noise,
    featured,
    in_order,
)

GUARANTEES = ["twin", "certificate", "compression", "surrogate", "out_of_bag"]
"""The strongest proved bounds on the classifier that was trained on all m rows. The first applies
to every learner."""
MOST_LEARNERS = 3
MOST_CELLS = 5


def dataset_verdict(bounds: pd.DataFrame, noun: str = "row") -> list[str]:
    """From one dataset's rows of the main grid. `noun` is what m counts."""
    valued = side_by_side(bounds, [*GUARANTEES, "schapire", "lahaie"])
    runs, every_noise = featured(valued), featured(valued, every_noise=True)
    learners = [rows for _, rows in runs.groupby("learner", sort=False)]
    first = learners[0].iloc[0]
    seeds, unit = len(learners[0]), "sample" if first["synthetic"] else "split"
    constant = learners[0]["constant_error"].mean()
    lines = [
        f"{first['dataset']}: {first['m']:,} training {noun}s, {describe_noise(first['noise'])}, "
        f"{'means over ' if seeds > 1 else ''}{counted(seeds, unit)}. "
        f"A constant guess errs {constant:.3f}."
    ]
    # The route is named before any value is seen, since the least of several would be no bound.
    route = next((name for name in GUARANTEES if name in set(bounds["bound"])), None)
    for rows in learners[:MOST_LEARNERS]:
        lines.append(f"  {describe_learner(rows)}: {_learner_verdict(rows, route, constant, unit)}")
    if len(learners) > MOST_LEARNERS:
        lines[-1] += f" See comparison.csv for {len(learners) - MOST_LEARNERS} more."
    lines += _on_h_and_noise(
        where(every_noise, learner=learners[:MOST_LEARNERS][-1]["learner"].iloc[0])
    )
    if route and runs[route].notna().any():
        lines += [
            f"  The route {route} was named beforehand. Besides the labels, it spends "
            f"{ROUTES[route].spends}.",
            f"  Each bound assumes i.i.d. {noun}s, and may fail on {100 * first['delta']:g}% of "
            f"{unit}s. The least of several may fail more often.",
        ]
    return lines


def _on_h_and_noise(rows: pd.DataFrame) -> Iterator[str]:
    """The thesis's two bounds for one learner, at the least noise and at the most."""
    means = rows.groupby("noise")[["test_error", "schapire", "lahaie"]].mean(skipna=False).dropna()
    for noise, mean in means.iloc[sorted({0, len(means) - 1}) if len(means) else []].iterrows():
        under = ", which is under the error" * bool(mean["lahaie"] < mean["test_error"])
        yield (
            f"  {rows['learner'].iloc[0]}, {describe_noise(noise)}: error {mean['test_error']:.3f}"
            f"; Schapire et al.'s bound (uses |H|) {mean['schapire']:.3f}"
            f"; the thesis's (free of |H|, false) {mean['lahaie']:.3f}{under}."
        )


def _learner_verdict(rows: pd.DataFrame, route: str | None, constant: float, unit: str) -> str:
    if len(failed := rows[rows["test_error"].isna()]):
        cause = failed["stop_reason"].iloc[0]
        return f"no classifier on {len(failed)} of {counted(len(rows), unit)} ({cause})."
    error = f"test error {rows['test_error'].mean():.3f}"
    # A mean over only the seeds on which a bound applies would flatter it.
    if route is None or pd.isna(value := rows[route].mean(skipna=False)):
        return f"{error}; no value for {route or 'any of ' + ', '.join(GUARANTEES)}."
    outcome = "beats" if is_useful(value, constant) else "does not beat"
    return f"{error}; proved bound {value:.3f} ({route}) {outcome} the guess."


def bound_verdict(
    name: str, validity_table: pd.DataFrame, plan_config: Mapping[str, Any]
) -> list[str]:
    """`plan_config` is the resolved config, as in manifest.json."""
    cells = where(validity_table, bound=name) if len(validity_table) else validity_table
    if cells.empty:
        return [f"{name} was not tested: no experiment computes it."]
    if cells["value"].isna().all():
        return [f"{name} was not tested: it gave no value. The column `reason` says why."]
    tested = cells.dropna(subset="refuted")
    if tested.empty:
        return [
            f"{name} was not tested: only a synthetic task gives the independent samples for that.",
            f"  It was violated in {cells['violations'].sum():,} of "
            f"{counted(cells['judged'].sum(), 'run')} on overlapping splits of real data.",
        ]
    refuting = tested[tested["refuted"].astype(bool)]
    if refuting.empty:
        return _not_refuted(name, tested)
    refuting = refuting.assign(
        rate=refuting["violations"] / refuting["seeds"],
        shortfall=refuting["test_error"] - refuting["value"],
    ).sort_values(["rate", "shortfall", *CELL], ascending=[False, False, *[True] * len(CELL)])
    worst, *others = (refuting.iloc[[k]] for k in range(min(len(refuting), MOST_CELLS)))
    cell = worst.iloc[0]
    lines = [
        f"{name} is REFUTED in {len(refuting):,} of {counted(len(tested), 'cell')} tested.",
        f"  Worst: {_describe_cell(worst)}.",
        f"    The mean bound is {cell['value']:.3f} and the error {cell['test_error']:.3f}; "
        f"violated on {cell['violations']} of {counted(cell['seeds'], 'sample')}.",
        *(f"  Also: {_describe_cell(other)}." for other in others),
    ]
    if len(refuting) > MOST_CELLS:
        lines.append(f"  tables/validity.csv lists the other {len(refuting) - MOST_CELLS:,}.")
    if cell["dataset"] == RIGGED:
        repeat = f"boostbounds refute {shlex.join(plan_config['plugins'])}"
        return [
            *lines,
            f"  To repeat the worst case: {repeat} --case 'task=rigged {cell['setting']}'",
        ]
    config = repeating_config(cell, plan_config).splitlines()
    return [*lines, "  This config repeats the worst case:", *(f"    {line}" for line in config)]


def duel_verdict(name: str, duels: pd.DataFrame) -> Iterator[str]:
    """Where a user's bound is under each route, and where it is above."""
    if duels.empty or (own := where(duels, bound=name)).empty:
        return
    yield "  Against each route on paired runs, which means nothing unless the bound is true:"
    for route in in_order(own["route"]):
        rows = (
            where(own, route=route)
            .groupby(["dataset", "learner"])[["pairs", "wins", "losses"]]
            .sum()
        )
        places = [
            f"{verb} mostly on {_some(rows.index[2 * rows[outcome] > rows['pairs']])}"
            for outcome, verb in {"wins": "wins", "losses": "loses"}.items()
            if (2 * rows[outcome] > rows["pairs"]).any()
        ]
        pairs, wins, losses = rows.sum()
        told = "; ".join([f"lower in {wins:,} and higher in {losses:,} of {pairs:,}", *places])
        yield f"    {route}: {told}."


def _some(cases: pd.Index) -> str:
    names = [f"{dataset} ({learner})" for dataset, learner in cases]
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


def _not_refuted(name: str, tested: pd.DataFrame) -> list[str]:
    able = int(tested["could_refute"].sum())
    headline = (
        f"{name} is not refuted. Of {counted(len(tested), 'cell')} tested, "
        f"{able:,} could have refuted it."
    )
    if able:
        return [headline, "  That is no proof: it may fail elsewhere. Try `boostbounds refute`."]
    if tested["exposed"].sum() == 0:
        return [headline, "  So this says nothing: it is never surely under 1/2. Try a larger m."]
    return [headline, "  So this says nothing: too few seeds put it under 1/2. Add seeds."]


def _describe_cell(cell: pd.DataFrame) -> str:
    """From the one row of a cell."""
    if (row := cell.iloc[0])["dataset"] == RIGGED:
        return f"the rigged task {row['setting']}"
    levels = [level for level in row["setting"].split() if not level.startswith("m=")]
    parts = [row["dataset"], describe_learner(cell), f"m = {row['m']:,.0f}", *levels]
    place = "" if row["experiment"] == MAIN else f" (experiment {row['experiment']})"
    return ", ".join([*parts, describe_noise(row["noise"])]) + place
