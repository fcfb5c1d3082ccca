"""A study's answer to the thesis's question, in a few sentences that are true of any config."""

from collections.abc import Iterator

import pandas as pd

from boostbounds.study.config.plan import FEW_DATASETS
from boostbounds.study.paper.results import Results
from boostbounds.study.paper.text import count, how_many, number, span
from boostbounds.study.tables.keys import at_least_noise, is_useful, mostly_real, where
from boostbounds.study.tables.routes import describe_learner, describe_noise

MOST_LEARNERS = 3


def answers(results: Results) -> list[str]:
    lines: list[str] = []
    for name, tell in [("sides", two_bounds), ("price_of_h", price_of_h), ("sides", two_sides)]:
        lines += tell(results[name]) if len(results[name]) else []
    return [*lines, *(class_size(results["class_size"]) if len(results["class_size"]) else [])]


def _by_learner(sides: pd.DataFrame, *needed: str) -> Iterator[tuple[str, list[pd.DataFrame]]]:
    """Each learner's cases at the least noise, and at the most if that is another."""
    rows = mostly_real(sides).dropna(subset=list(needed))
    for _, own in list(rows.groupby("learner", sort=False))[:MOST_LEARNERS]:
        rates = sorted({own["noise"].min(), own["noise"].max()})
        yield describe_learner(own), [where(own, noise=rate) for rate in rates]


def _noise(rows: pd.DataFrame) -> str:
    return f"with {describe_noise(rows['noise'].iloc[0])}"


def two_bounds(sides: pd.DataFrame) -> Iterator[str]:
    for learner, cases in _by_learner(sides, "schapire", "lahaie"):
        clean = cases[0]
        useful = how_many(is_useful(clean["schapire"], clean["constant_error"]))
        under = (
            f"{how_many(rows['lahaie'] < rows['test_error'])} {_noise(rows)}" for rows in cases
        )
        yield (
            f"{learner}: Schapire et al.'s bound, which pays for |H|, is "
            f"{span(clean['schapire'], 2)}, and useful on {useful} datasets. The thesis's false "
            f"bound, which is free of |H|, is under the test error on "
            f"{' and on '.join(under)}."
        )


def price_of_h(prices: pd.DataFrame) -> Iterator[str]:
    rows = mostly_real(at_least_noise(prices))
    if len(own := where(rows, bound="schapire")):
        useful = how_many(is_useful(own["value_without_h"], own["constant_error"]))
        yield f"With |H| taken out, Schapire et al.'s bound would be useful in {useful} cases."
    for _, own in list(where(rows, bound="certificate").groupby("learner"))[:MOST_LEARNERS]:
        yield (
            f"{describe_learner(own)}: |H| makes up a median {own['share_of_excess'].median():.0%} "
            "of the gap between the test error and the certificate, the best bound that pays it."
        )


def two_sides(sides: pd.DataFrame) -> Iterator[str]:
    for learner, cases in _by_learner(sides, "certificate", "hold_out"):
        leads = [rows["certificate"] - rows["hold_out"] for rows in cases]
        told = (
            f"{how_many(lead > 0)} datasets {_noise(rows)} (median lead {number(lead.median())})"
            for lead, rows in zip(leads, cases, strict=True)
        )
        line = f"{learner}: the hold-out bound, which is free of |H|, beats the certificate on "
        yield f"{line}{' and on '.join(told)}.{_against_m(leads[0], cases[0]['m'])}"


def _against_m(lead: pd.Series, m: pd.Series) -> str:
    is_small = m <= m.median()
    if len(m) <= FEW_DATASETS or is_small.all():
        return ""
    return (
        f" At the least noise its median lead is {number(lead[is_small].median())} up to "
        f"m = {count(m[is_small].max())}, and {number(lead[~is_small].median())} above."
    )


def class_size(sweeps: pd.DataFrame) -> Iterator[str]:
    """From the first level of each sweep to its last."""
    rows = sweeps.dropna(subset=["log_h", "test_error_change"])
    ends = rows.groupby(["knob", "experiment", "dataset", "learner", "noise"])
    rows = rows.assign(growth=rows["log_h"] - ends["log_h"].transform("first"))
    last = rows[(rows["step"] == ends["step"].transform("max")) & (rows["step"] > 0)]
    for knob, own in last[~last["knob"].isin(["copies", "jittered"])].groupby("knob"):
        line = (
            f"Raising `{knob}` adds {span(own['growth'], 1)} to ln|H|, and changes the test "
            f"error by {span(own['test_error_change'])}"
        )
        has_thesis = bool(own["lahaie_change"].count())
        yield line + f" and the thesis's bound by {span(own['lahaie_change'])}" * has_thesis + "."
