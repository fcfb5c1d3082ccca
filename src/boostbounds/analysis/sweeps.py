"""Tables of what the class's size and the sample's size do to the gaps and the bounds."""

import pandas as pd

from boostbounds.analysis.intervals import mean_with_interval, paired_changes
from boostbounds.analysis.keys import CELL, RUN, at_last_checkpoint, side_by_side

SWEEP = ["experiment", "dataset", "learner", "noise"]
COMPARED = ["schapire", "rademacher_massart", "rademacher_measured", "certificate", "lahaie"]
UNDER_ONE = 0.99
"""A bound in kl form approaches 1 from below however little it says, so 1 itself is no test."""


def class_size(bounds: pd.DataFrame) -> pd.DataFrame:
    """Changes are paired by seed against the knob's lowest level."""
    last = at_last_checkpoint(bounds)
    schapire = last[last["bound"] == "schapire"].set_index(RUN)
    terms = {
        "schapire_margin": schapire["empirical_term"] + schapire["slack_term"],
        "schapire_class": schapire["complexity_term"],
        "schapire_confidence": schapire["confidence_term"],
    }
    runs = side_by_side(last, COMPARED).join(pd.DataFrame(terms), on=RUN)
    runs[["knob", "level"]] = runs["setting"].str.split("=", expand=True)
    runs["gap"] = runs["test_error"] - runs["train_error"]
    runs["step"] = runs.groupby(SWEEP)["level"].transform(lambda level: pd.factorize(level)[0])
    changing = ["gap", "margin_gap", "schapire"]
    runs = paired_changes(runs, runs[runs["step"] == 0], [*SWEEP, "seed"], changing)
    columns = ["log_h", "rademacher", "test_error", "gap", "margin_gap", *COMPARED, *terms]
    by = [*SWEEP, "knob", "step", "level", "m", "max_depth", "rounds"]
    return mean_with_interval(runs, by, [*columns, *(f"{name}_change" for name in changing)])


def sample_size_curves(bounds: pd.DataFrame) -> pd.DataFrame:
    by = [*(name for name in CELL if name != "setting"), "rounds", "bound", "status", "m"]
    columns = ["value", "complexity_term", "train_error", "test_error", "constant_error"]
    return mean_with_interval(at_last_checkpoint(bounds), by, columns)


def sample_size(bounds: pd.DataFrame) -> pd.DataFrame:
    """The least m tried from which each mean bound stays under 1, or the constant's error."""

    def crossings(curve: pd.DataFrame) -> pd.Series:
        def first_m(under: pd.Series) -> float:
            return curve["m"][under[::-1].cummin()[::-1]].min()

        return pd.Series(
            {
                "m_under_one": first_m(curve["value"] < UNDER_ONE),
                "m_under_constant": first_m(curve["value"] < curve["constant_error"]),
                "largest_m": curve["m"].iloc[-1],
                "value_at_largest_m": curve["value"].iloc[-1],
                "error_at_largest_m": curve["test_error"].iloc[-1],
            }
        )

    curves = sample_size_curves(bounds)
    return curves.groupby([*SWEEP, "bound", "status"]).apply(crossings).reset_index()
