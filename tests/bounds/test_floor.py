"""The floor: reference values, real witnesses, and a reader's check of each row."""

import itertools
import math
import re
from dataclasses import replace

import numpy as np
import pytest
from in_process import margins_of, plan_of, run_batch
from scipy import sparse
from scipy.stats import binom

from boostbounds._utils.locations import PROJECT
from boostbounds.boosting.grid import Grid
from boostbounds.boosting.voter_class import VoterClass
from boostbounds.bounds.evidence import ClassSize, Evidence, Vote
from boostbounds.bounds.floor import floor
from boostbounds.bounds.floor.pool import Group, pool_floor, qualifying
from boostbounds.bounds.registry import BOUNDS, evaluate
from boostbounds.data.prepared import Encoder, Prepared

ABOVE = [bound for bound in BOUNDS if bound.above_floor]


@pytest.mark.parametrize(
    ("margins", "log_h", "groups", "voters", "q", "log_pi", "value"),
    [
        (np.full(60, 0.1), 19 * math.log(2), [(30, 20)], 201, 0.4, -5.859075, 0.588670),
        (np.full(1000, 0.2), 40, [(800, 490)], 100_001, 0.495, -24.855456, 0.815621),
        (
            np.linspace(-0.1, 0.5, 10_000),
            45,
            [(1500, 0), (1500, 820), (1000, 575)],
            1_000_001,
            0.4985,
            -23.286255,
            0.405794,
        ),
    ],
)
def test_reference_values(margins, log_h, groups, voters, q, log_pi, value):
    ends = np.cumsum([rows for rows, _ in groups])
    chosen = [Group(*group, margins[end - 1]) for group, end in zip(groups, ends, strict=True)]
    assert sum(qualifying(*group, q)[0] for group in groups) == pytest.approx(log_pi, abs=1e-6)
    assert pool_floor(len(margins), log_h, 0.05, voters, q, chosen) == pytest.approx(
        value, abs=1e-6
    )
    too_few = math.log(2 * voters) - log_pi - 0.01
    assert pool_floor(len(margins), too_few, 0.05, voters, q, chosen) == 0
    assert floor(margins, log_h, 0.05).value >= value - 0.01


def test_a_real_pool_reaches_the_first_references_margins_more_often_than_delta():
    rng, reached, samples = np.random.default_rng(0), 0, 1500
    hard = 0.588670 / binom.cdf(100, 201, 0.4)
    for rows in rng.binomial(60, hard, samples):
        if rows <= 30:  # otherwise the proof gives the sample up
            voters = []
            for _ in range(32):  # the pool of 2^18, until enough qualify
                block = rng.random((2**13, 30), np.float32) < 0.4
                voters += list(block[block.sum(axis=1) >= 20])
                if len(voters) >= 201:
                    break
            margins = 2 * np.mean(voters[:201], axis=0)[:rows] - 1
            reached += len(voters) >= 201 and margins.min() >= 0.1
    assert binom.sf(reached - 1, samples, 0.05) < 1e-6


def test_the_floor_lies_under_every_bound_that_it_should():
    rng = np.random.default_rng(0)
    for _ in range(150):
        m, log_h = int(10 ** rng.uniform(1, 4.5)), float(np.exp(rng.uniform(0.7, 5)))
        margins = np.sort(np.clip(rng.normal(rng.uniform(0, 1), rng.uniform(0.01, 0.4), m), -1, 1))
        vote = Vote(
            np.ones(1), np.zeros(1), np.zeros((1, 1), np.uint64), 1, ClassSize(log_h, 1, log_h)
        )
        values = [row["value"] for row in evaluate(Evidence(margins, vote), 0.05, ABOVE)]
        found, short = (floor(margins, log_h, 0.05, n, True) for n in (None, 30))
        assert np.mean(margins <= 0) * (1 - 1e-6) <= min(found.value, short.value)
        assert max(found.value, short.value) <= np.nanmin(values)


def test_the_manuals_function_checks_every_row(tmp_path):
    page = (PROJECT / "docs" / "bounds.md").read_text()
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names := {})
    datasets = [{"name": "sonar", "openml": 40}]
    plan = plan_of(datasets=datasets, seeds=1, noise=[0.1], rounds=[1, 30, 1000])
    witnesses = set()
    for batch in plan.batches.values():
        margins = margins_of(batch, tmp_path)
        for row in run_batch(batch, tmp_path, plan=plan)[0]["floors"].to_dict("records"):
            for name in ("floor", "floor_short", "floor_least_count"):
                log_h = row["least_log_h" if "least" in name else "floor_log_h"]
                checked = names["check"](
                    row[f"{name}_choices"], margins[row["rounds"]], log_h, 0.05
                )
                assert checked - 1e-6 <= row[name] <= min(checked, row["floor"])
                witnesses.add(row[f"{name}_choices"].split()[0])
    assert len(witnesses) == 4


def test_the_least_count_is_of_different_functions():
    thresholds = [[0.5], [0.5, 1.5], [0.5]]
    points, functions = np.array(list(itertools.product([0, 1, 2], repeat=3))), set()
    splits = [(feature, cut) for feature, cuts in enumerate(thresholds) for cut in cuts]
    for nodes in itertools.product(splits, repeat=3):
        root, left, right = (points[:, feature] > cut for feature, cut in nodes)
        if len({feature for feature, _ in nodes}) == 3:
            for flips in itertools.product([False, True], repeat=2):
                functions.add(np.where(root, right ^ flips[0], left ^ flips[1]).tobytes())
    voters = VoterClass.on_grid(Grid.of(list(map(np.array, thresholds))), 2)
    assert voters.least_log_size == pytest.approx(math.log(len(functions)))


def test_the_indicators_of_one_column_are_counted_as_one_column():
    """Eight levels have 256 functions, however many indicators encode them."""
    codes = np.arange(80).reshape(-1, 1) % 8
    table = Prepared.of_text(np.ones(80), sparse.csr_array((80, 0)), np.array([], str))
    encode = Encoder(replace(table, codes=codes, levels={"c": list("abcdefgh")}), np.arange(80))
    grid = Grid.from_rows(encode(np.arange(80)), 31)
    assert VoterClass.on_grid(grid, 3).least_log_size > math.log(256)
    assert VoterClass.on_grid(grid, 3, encode.columns).least_log_size == math.log(2 * 8 + 2)


@pytest.mark.parametrize("m", [98, 146])
def test_a_long_witness_is_found_wherever_a_short_one_is(m):
    margins = np.linspace(0.5, 0.7, m)
    assert floor(margins, 52, 0.05).value >= floor(margins, 52, 0.05, longest=100).value > 0.5
