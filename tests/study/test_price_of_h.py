"""What |H| costs a bound, and the sentences and figure that sum it up."""

import numpy as np
import pandas as pd
import pytest
from in_process import plan_of
from small_study import SmallStudy

from boostbounds.study.config.keys import Figures
from boostbounds.study.figures.grid_panels import two_bounds
from boostbounds.study.figures.style import styled
from boostbounds.study.paper import answers

TASKS = [{"name": f"m{m}", "synthetic": "twonorm", "features": 3, "m": m} for m in (60, 400)]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    plan = plan_of(datasets=TASKS, noise=[0], seeds=1, rounds=[1])
    return SmallStudy(plan, tmp_path_factory.mktemp("price"), ["price_of_h", "summary"])


def test_without_h_schapire_is_its_formula_for_two_voters(study):
    """One voter's margins are -1 or 1, so only N is left to search."""
    prices = study["price_of_h"].query("bound == 'schapire'")
    runs = prices.merge(study["bounds"][["dataset", "learner", "train_error"]].drop_duplicates())
    assert len(runs) == 4
    n = np.arange(1, 500)
    for run in runs.itertuples():
        nats = n * np.log(2) + np.log(n * (n + 1) ** 2 / 0.05)
        least = run.train_error + min(2 * np.exp(-n / 8) + np.sqrt(nats / (2 * run.m)))
        assert run.value_without_h == pytest.approx(least, abs=1e-6)


def test_a_price_is_a_diagnosis_and_stays_out_of_the_bounds(study):
    prices = study["price_of_h"]
    assert set(prices["status"]) == {"diagnosis"}
    assert (prices["value_without_h"] < prices["value"]).all()
    assert "diagnosis" not in set(study["bounds"]["status"])


def test_a_figure_shows_the_chosen_cases_and_names_the_others(study):
    with styled(look := Figures(datasets=["m60"], learner="stumps")):
        figure, shown = two_bounds(study["summary"], look)
    assert set(zip(shown["dataset"], shown["learner"], strict=True)) == {("m60", "stumps")}
    assert "Not shown: learner trees, dataset m400" in figure.legends[0].get_title().get_text()


def test_the_answer_counts_each_sides_wins_and_splits_them_by_m():
    m = np.arange(1, 11) * 100
    case = {"learner": "a", "rounds": 5, "noise": 0, "synthetic": False, "hold_out": 0.3}
    case |= {"algorithm": "adaboost"}
    sides = pd.DataFrame({"dataset": m.astype(str), "m": m, "certificate": 1.05 - m / 1000} | case)
    (line,) = answers.two_sides(sides)
    assert "beats the certificate on 7 of 10 datasets" in line
    assert "(median lead 0.200)" in line
    assert "0.450 up to m = 500, and −0.050 above" in line
