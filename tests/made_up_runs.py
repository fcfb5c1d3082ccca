"""Rows of runs with numbers chosen by hand, so that what follows from them can be worked out."""

import numpy as np
import pandas as pd

from boostbounds.study.stages.measuring.violations import violations

ROW = {
    "experiment": "main",
    "question": "main",
    "dataset": "d",
    "learner": "stumps",
    "setting": "",
    "noise": 0.0,
    "noise_model": "uniform",
    "rounds": 100,
    "status": "proved",
    "h_dependent": False,
    "synthetic": True,
    "algorithm": "adaboost",
    "fit_on": "train",
    "max_depth": 1,
    "m": 1000,
    "n_test": 20_000,
    "delta": 0.05,
    "stop_reason": "completed",
    "train_error": 0.0,
    "test_error": 0.1,
    "audit_error": 0.1,
    "constant_error": 0.4,
    "exact_error": np.nan,
    "total_alpha": 1.0,
    "mean_margin": 0.2,
}


def runs(bound, value, seeds=2, **changes):
    """One row for each seed. A list gives each seed its own value."""
    table = pd.DataFrame(ROW | {"bound": bound, "value": value, "seed": range(seeds)} | changes)
    return table.assign(violated=violations(table))


def joined(*tables):
    return pd.concat(tables, ignore_index=True)
