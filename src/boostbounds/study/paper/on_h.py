"""The paper's numbers and claims on the two bounds, on the margins, and on what |H| costs."""

import math

import numpy as np

from boostbounds.bounds.floor.pool import Group, pool_floor, qualifying
from boostbounds.study.paper.claims import every, most
from boostbounds.study.paper.results import Results
from boostbounds.study.paper.text import Facts, count, how_many, listing, number, span
from boostbounds.study.tables.keys import is_useful, last_clean_floors, where


def two_bounds(results: Results) -> Facts:
    real = where(results["summary"], synthetic=False)
    schapire = where(real, bound="schapire")
    values = real.pivot(
        index=["dataset", "learner", "noise", "rounds"], columns="bound", values="value"
    )
    last = where(schapire, rounds=1000, learner="trees").groupby("dataset")["value"]
    trees = where(results["sides"], synthetic=False, learner="trees")
    under = (trees["lahaie"] < trees["test_error"]).groupby(trees["noise"])
    useful = schapire[is_useful(schapire["value"], schapire["constant_error"])]
    rises = values["schapire"].unstack()
    return {
        "thesis_is_lower": every(values["lahaie"] < values["schapire"]),
        "schapire_fails_every_vote": every(useful["rounds"] == 1),
        "useful_for_one_voter": listing(useful["dataset"].unique()),
        "schapire_rises": every(rises[1000] > rises[1]),
        "schapire_ignores_noise": most(last.max() - last.min() < 1e-3),
        "schapire": span(last.mean(), 1),
        "noise_breaks_the_thesis": bool(under.sum()[0.2] > under.sum()[0] > 0),
        "under": {
            name: how_many(under.get_group(rate)) for name, rate in [("clean", 0), ("noisy", 0.2)]
        },
    }


def margins(results: Results) -> Facts:
    real = set(where(results["sides"], synthetic=False)["dataset"])
    rows = where(results["margins"], part="train", learner="trees")
    table = rows[rows["dataset"].isin(real)].pivot(
        index="dataset", columns=["share", "noise", "rounds"], values="normalised"
    )
    return {
        "least_rises": most(table[0, 0, 1000] > table[0, 0, 10], 0.8),
        "median_falls": every(table[0.5, 0, 1000] < table[0.5, 0, 10]),
        "noise_lowers_them": most(table[0.5, 0.2, 1000] < table[0.5, 0, 1000], 0.8),
        "median": span(table[0.5, 0, 1000], 2),
    }


def growth(results: Results) -> Facts:
    sweeps = results["class_size"]
    last = sweeps[sweeps["step"] == sweeps.groupby("experiment")["step"].transform("max")]
    by_knob = {knob: own.set_index("dataset") for knob, own in last.groupby("knob")}
    irrelevant, jittered, deep = (by_knob[knob] for knob in ("irrelevant", "jittered", "max_depth"))
    first = where(sweeps, step=0, knob="irrelevant").set_index("dataset")
    return {
        "error_rises": every(irrelevant["clean_test_error_change_low"] > 0),
        "thesis_falls": every(
            (irrelevant["lahaie_change_high"] < 0)
            & (irrelevant["lahaie"] < irrelevant["test_error"])
        ),
        "true_bounds_rise": every(
            (irrelevant[["schapire_change", "certificate_change", "twin_change"]] > 0).all(axis=1)
        ),
        "size_is_not_all": every(
            irrelevant["clean_test_error_change_low"] > jittered["clean_test_error_change_high"]
        ),
        "copies_change_nothing": every(by_knob["copies"]["test_error_change"] == 0),
        "depth_matters_little": every(deep["clean_test_error_change"].abs() < 0.025),
        "thresholds_can_help": bool(
            by_knob["thresholds"]["clean_test_error_change_high"].min() < 0
        ),
        "added": span(irrelevant["log_h"] - first["log_h"], 1),
        "deep_log_h": span(deep["log_h"], 0),
        "irrelevant": span(irrelevant["clean_test_error_change"]),
        "jittered": span(jittered["clean_test_error_change"]),
        "fall": span(-irrelevant["lahaie_change"]),
    }


def price(results: Results) -> Facts:
    rows = where(results["price_of_h"], synthetic=False, noise=0)
    schapire, certificate = (where(rows, bound=name) for name in ("schapire", "certificate"))
    shares = rows.groupby(["bound", "learner"])["share_of_excess"].median().unstack()
    return {
        "schapire_stays_useless": every(schapire["value_without_h"] > 0.5),
        "without": span(schapire["value_without_h"], 2),
        "certificate_still_loses": every(certificate["value_without_h"] > certificate["hold_out"]),
        "trees_pay_more": every(shares["trees"] > shares["stumps"]),
        "shares": shares.map("{:.0%}".format).to_dict("index"),
    }


def floor(results: Results) -> Facts:
    rows = where(last_clean_floors(results["floor_summary"]), synthetic=False)
    trees, stumps = (where(rows, learner=name).set_index("dataset") for name in ("trees", "stumps"))
    closed = {
        name: ~is_useful(trees[name], trees["constant_error"])
        for name in ("floor", "floor_least_count", "floor_short")
    }
    is_open = is_useful(stumps["floor"], stumps["constant_error"])
    runs, large, adult = results["floors"], trees[trees["m"] > 10_000], trees.loc["adult"]
    last = where(runs, rounds=1000, noise=0, synthetic=False, learner="stumps")
    return {
        "example": _example(),
        "under_every_bound": every(runs["floor"] <= runs["least_margin_bound"]),
        "runs": count(len(runs)),
        "closed_for_trees": most(closed["floor"], 0.8),
        "length_is_no_escape": most(closed["floor_short"], 0.7),
        "closed": {name: how_many(own) for name, own in closed.items()},
        "class_is_too_large": every(large["affordable_log_h"] < large["floor_log_h"]),
        "affordable": span(large["affordable_log_h"], 0),
        "real": span(large["floor_log_h"], 0),
        "adult": {
            **{name: number(adult[name]) for name in ("test_error", "constant_error")},
            **{name: _at_least(adult[name], 3) for name in ("floor", "floor_short")},
        },
        "mostly_open_for_stumps": most(is_open, 0.8),
        "closed_for_stumps": listing(stumps.index[~is_open]),
        "tree_ratio": span(trees["ratio"], 1),
        "stump_ratio": span(stumps["ratio"], 1),
        "ours_leads_for_stumps": most(last["least_margin_bound_name"] == "margins_only"),
    }


def _example() -> Facts:
    """The paper's small witness: 60 margins of 0.1, and 2^19 voters."""
    value = pool_floor(60, 19 * math.log(2), 0.05, 201, 0.4, [Group(30, 20, 0.1)])
    return {
        "lucky": count(2**18 * np.exp(qualifying(30, 20, 0.4)[0])),
        "floor": _at_least(value, 2),
    }


def _at_least(floor: float, digits: int) -> str:
    """A floor that the text quotes as a limit is rounded down."""
    return number(math.floor(floor * 10**digits) / 10**digits, digits)
