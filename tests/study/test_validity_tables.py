import numpy as np
import pandas as pd
import pytest
from made_up_runs import joined, runs

from boostbounds.study.tables.controls import controls
from boostbounds.study.tables.coverage import points, power, validity
from boostbounds.study.tables.verdicts import bound_verdict

NONE = pd.DataFrame()


@pytest.mark.parametrize("bound", ["twin", "hold_out", "test_set", "twin_saw_fold"])
def test_a_bound_that_may_have_read_the_test_rows_is_judged_on_the_audit_sample(bound):
    assert runs(bound, 0.2, test_error=0.1, audit_error=0.3)["violated"].all()
    assert not runs(bound, 0.2, test_error=0.3, audit_error=0.1)["violated"].any()
    assert not runs("mine", 0.2, test_error=0.1, audit_error=0.3)["violated"].any()


@pytest.mark.parametrize(
    ("value", "seeds", "changes", "could"),
    [
        (0.3, 2, {}, True),  # 0.0501^2 = 0.0025
        (0.3, 1, {}, False),
        ([0.3, 0.3, 0.9, 0.9, 0.9], 5, {}, False),  # two or more of five: 0.023
        ([0.3, 0.3, 0.3, 0.9, 0.9], 5, {}, True),  # three or more: 0.0012
        (0.495, 10, {}, False),  # an error of 1/2 is only surely above 0.487
        (0.495, 10, {"exact_error": 0.5}, True),
        (0.55, 10, {"test_error": 0.7}, True),  # it did refute
    ],
)
def test_whether_a_cell_could_refute(value, seeds, changes, could):
    assert validity(runs("mine", value, seeds, **changes), NONE)["could_refute"].tolist() == [could]


def test_more_cells_need_more_seeds():
    def able(cells):
        rows = joined(*(runs("mine", 0.3, dataset=f"d{k}") for k in range(cells)))
        return validity(rows, NONE)["could_refute"].sum()

    assert (able(3), able(4)) == (3, 0)  # 4 * 0.00251 is just over 0.01


def test_a_bound_that_fails_at_an_early_checkpoint_alone_is_refuted():
    rows = joined(runs("mine", 0.01, 10, rounds=1), runs("mine", 0.3, 10, rounds=10))
    assert validity(rows)[["rounds", "refuted"]].to_numpy().tolist() == [[1, True], [10, False]]


def test_power_counts_stumps_apart_and_lists_what_goes_unnoticed():
    trees, coin = {"learner": "trees", "max_depth": 3}, {"dataset": "coin", "exact_error": 0.5}

    def three_cells(bound, *values):
        cases = zip(values, [{}, coin, coin | trees], strict=True)
        return joined(*(runs(bound, value, 10, **case) for value, case in cases))

    planted = joined(
        three_cells("gaussian_price_deleted", 0.2, 0.4, 0.4),
        three_cells("gaussian_price_halved", 0.3, 0.6, 0.6),
    )
    assert power(planted, three_cells("gaussian", 0.4, 0.8, 0.8), NONE).to_numpy().tolist() == [
        ["gaussian_price_deleted", "gaussian", 3, 3, 2, 2, 2, 1, 0, 0, 0, 3, 1, 0, True],
        ["gaussian_price_halved", "gaussian", 3, 1, 0, 2, 1, 0, 0, 0, 0, 3, 1, 0, False],
    ]


@pytest.mark.parametrize(
    ("value", "seeds", "passed"),
    [(0.3, 10, True), (0.05, 10, False), (0.05, 1, pd.NA), (0.9, 10, pd.NA)],
)
def test_a_control_passes_only_if_it_could_have_failed(value, seeds, passed):
    rows = runs("certificate", value, seeds)
    assert controls(rows, validity(rows))["passed"].tolist()[0] is passed


def test_controls_spare_what_they_do_not_speak_of():
    coin = {"exact_error": 0.5, "seeds": 10}
    rows = joined(
        runs("certificate", 0.7, **coin),
        runs("twin", [0.49] + [0.6] * 9, **coin),
        runs("mine", 0.1, **coin),
        runs("certificate", np.nan, noise=0.5, noise_model="positives", dataset="other"),
    )
    assert controls(rows, validity(rows))["value"].tolist() == [0, 0.7]


def test_a_study_with_few_bounds_has_them_all_among_the_points():
    rows = joined(runs("emargin", 0.9), runs("twin", 0.3, audit_error=0.12), runs("mine", 0.2))
    errors = points(rows).groupby("bound")["error"].first()
    assert errors.to_dict() == {"emargin": 0.1, "mine": 0.1, "twin": 0.12}


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        (runs("mine", 0.3, 10), "Of 1 cell tested, 1 could have refuted it. That is no proof"),
        (runs("mine", 0.01, 1), "0 could have refuted it. So this says nothing: too few seeds"),
        (runs("mine", 0.9, 10), "0 could have refuted it. So this says nothing: it is never"),
        (runs("mine", 0.01, 10, synthetic=False), "It was violated in 10 of 10 runs"),
        (runs("mine", np.nan), "not tested: it gave no value"),
        (runs("twin", 0.3), "not tested: no experiment computes it"),
    ],
)
def test_a_bound_that_is_not_refuted_is_not_called_true(rows, says):
    assert says in " ".join(" ".join(bound_verdict("mine", validity(rows, NONE), {})).split())
