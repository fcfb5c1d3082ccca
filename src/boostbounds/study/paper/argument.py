"""The paper's numbers, as text, and its claims, as truth values. They speak of its own datasets."""

import math

import pandas as pd

from boostbounds._utils.errors import StudyError
from boostbounds.bounds.registry import READINGS, find
from boostbounds.study.paper.results import Results
from boostbounds.study.paper.sheets import scorecard
from boostbounds.study.paper.text import Facts, count, how_many, listing, number, sheet, span
from boostbounds.study.runs.names import CELL, MAIN
from boostbounds.study.tables.keys import is_useful, last_clean_floors, where
from boostbounds.study.tables.records import training_only
from boostbounds.study.tables.routes import featured

AIMED_AT_THE_THESIS = ["failure_map", "confirmation", "counterexample"]
COUNTED = [
    "schapire",
    "certificate",
    "hold_out",
    "surrogate",
    "twin",
    "best_certificate",
    "best_hold_out",
    "best_twin",
]
SCORED = [
    "training_error",
    "lahaie",
    "schapire",
    "margins_only",
    "certificate",
    "surrogate",
    "twin",
    "hold_out",
]
ANSWER = (
    "For a fully boosted vote and the same rows, a bound that pays in reserved labels is lower "
    "than one that pays in the class, on every real dataset. Free to stop early, the class comes "
    "closer, mostly with a worse classifier."
)


def argument(results: Results) -> Facts:
    sections = (protocol, refutation, floor, comparison, stopping, scale, bench, asides)
    facts = {section.__name__: section(results) for section in sections}
    check_claims(facts)
    return facts


def check_claims(facts: Facts) -> None:
    if failed := [
        f"{name}.{key}" for name, own in facts.items() for key in own if own[key] is False
    ]:
        raise StudyError(
            f"the results no longer support the paper's claims {', '.join(failed)}. "
            "paper/argument.py checks them, and workflow/paper has their words."
        )


def _all(truths: pd.Series) -> bool:
    return bool(len(truths) and truths.all())


def _most(truths: pd.Series, share: float = 0.5) -> bool:
    return bool(truths.mean() > share)


def _routes(results: Results, learner: str) -> pd.DataFrame:
    """A row for each real dataset, with each route's value, and its error under NAME_error."""
    rows = where(featured(results["comparison"]), learner=learner, synthetic=False)
    values, errors = (
        rows.pivot(index="dataset", columns="route", values=v) for v in ("value", "test_error")
    )
    return values.join(errors.add_suffix("_error")).join(
        rows.groupby("dataset")[["m", "constant_error"]].first()
    )


def protocol(results: Results) -> Facts:
    cells = where(results["validity"], experiment=MAIN).drop_duplicates("dataset")
    real, config = where(cells, synthetic=False), results.config
    return {
        "real": count(len(real)),
        "synthetic": count(len(cells) - len(real)),
        "m": span(real["m"], 0),
        "seeds": count(config["seeds"]),
        "noise": listing(f"{rate:g}" for rate in config["noise"]),
        "rounds": listing(map(count, config["rounds"])),
        "delta": f"{config['delta']:g}",
    }


def refutation(results: Results) -> Facts:
    cells, keys = results["validity"], [*CELL, "rounds"]
    thesis, main = where(cells, bound="lahaie"), where(cells, experiment=MAIN)
    rivals = where(main[training_only(main)], status="proved").groupby(keys)["value"].min()
    pairs = where(thesis, experiment=MAIN, rounds=1000).join(rivals.rename("rival"), on=keys)
    clean = where(thesis, experiment=MAIN, synthetic=False, noise=0)
    tested = thesis.dropna(subset="refuted")
    coins = where(results["counterexample"], bound="lahaie", rounds=10_000).iloc[0]
    fresh, steps = results["confirmation"], results["proof_steps"]
    is_union = steps["step"].str.startswith("thesis: union")
    return {
        "looks_best": _most(pairs["value"] < pairs["rival"], 0.9),
        "lower": how_many(pairs["value"] < pairs["rival"]),
        "seldom_violated": bool(clean["violations"].sum() < 0.05 * clean["judged"].sum()),
        "clean": f"{clean['violations'].sum():,} of {clean['judged'].sum():,}",
        "refuted": how_many(tested["refuted"]),
        "aimed": count(tested["question"].isin(AIMED_AT_THE_THESIS).sum()),
        "fails_in_the_main_grid": bool(where(tested, experiment=MAIN)["refuted"].any()),
        "every_reading_fails": _all(
            where(fresh, noise=0).groupby("bound")["refuted"].any()[READINGS]
        ),
        "always_violated": bool(coins["violation_rate"] == 1 and coins["train_error"] == 0),
        "coins": {
            "m": count(coins["m"]),
            "rounds": count(coins["rounds"]),
            "value": number(coins["value"]),
        },
        "only_the_union_breaks": bool(
            steps["used"][is_union].max() > 1 >= steps["used"][~is_union].max()
        ),
    }


def floor(results: Results) -> Facts:
    rows = where(last_clean_floors(results["floor_summary"]), synthetic=False)
    runs = results["floors"]
    trees, stumps = (where(rows, learner=name).set_index("dataset") for name in ("trees", "stumps"))
    is_open = {
        name: is_useful(trees[name], trees["constant_error"])
        for name in ("floor", "floor_least_count", "floor_short")
    }
    adult = trees.loc["adult"]
    last = where(runs, rounds=1000, noise=0, synthetic=False, learner="stumps")
    return {
        "under_every_bound": _all(runs["floor"] <= runs["least_margin_bound"]),
        "runs": count(len(runs)),
        "closed_for_trees": _most(~is_open["floor"], 0.8),
        "open_for_trees": listing(trees.index[is_open["floor"]]),
        "count_matters_little": _most(~is_open["floor_least_count"], 0.8),
        "length_matters": _all(is_open["floor_short"][trees["m"] > 10_000]),
        "open_for_stumps": _all(is_useful(stumps["floor"], stumps["constant_error"])),
        "adult": {
            name: number(adult[name])
            for name in ("floor", "test_error", "constant_error", "floor_short")
        },
        "tree_ratio": span(trees["ratio"], 1),
        "stump_ratio": span(stumps["ratio"], 1),
        "ours_leads_for_stumps": _most(last["least_margin_bound_name"] == "margins_only"),
    }


def comparison(results: Results) -> Facts:
    trees, stumps = _routes(results, "trees"), _routes(results, "stumps")
    both = pd.concat([trees, stumps])
    forest = _routes(results, "forest")
    picked = _routes(results, "pick-to-learn")
    rows = where(
        featured(results["comparison"], every_noise=True), experiment=MAIN, synthetic=False
    )
    useful = rows.pivot_table(
        "useful", ["learner", "rounds", "noise"], "route", "sum"
    ).reset_index()
    useful = useful[useful["noise"].isin([0, 0.2])].assign(
        noise=lambda t: t["noise"].map("{:g}".format)
    )
    headings = {"rounds": "Rounds", "noise": "Noise"} | {name: find(name).label for name in COUNTED}
    return {
        "answer": ANSWER,
        "useful": sheet(useful, {"learner": "Learner"}, headings),
        "schapire_is_useless": _all(~where(rows, route="schapire")["useful"]),
        "labels_win_alone": _all(both["hold_out"] < both["certificate"]),
        "labels_win_with_unlabelled": _all(both["twin"] < both["surrogate"]),
        "twin_is_under_certificate": _all(both["twin"] < both["certificate"]),
        "certificate_fails_for_trees": _all(
            ~is_useful(trees["certificate"], trees["constant_error"])
        ),
        "surrogate_helps_trees": _all(trees["surrogate"] < trees["certificate"]),
        "refit_costs_little": _all(
            (both["hold_out_error"] - both["twin_error"])[both["m"] > 2000] < 0.01
        ),
        "adult": {name: number(value) for name, value in trees.loc["adult"].items()},
        "special_routes_lose": _all(
            pd.concat(
                [
                    forest["out_of_bag"] > forest["hold_out"],
                    picked["compression"] > picked["hold_out"],
                ]
            )
        ),
        "forest": {name: number(value) for name, value in forest.loc["spambase"].items()},
        "compression_is_useful": _all(is_useful(picked["compression"], picked["constant_error"])),
        "compression": span(picked["compression"]),
    }


def stopping(results: Results) -> Facts:
    trees, stumps = _routes(results, "trees"), _routes(results, "stumps")
    both = pd.concat([trees, stumps])
    rows = where(
        featured(results["comparison"]), route="best_certificate", learner="trees", synthetic=False
    )
    gaps = (
        trees["best_certificate"] - trees["best_hold_out"],
        trees["certificate"] - trees["hold_out"],
    )
    return {
        "makes_it_useful": _most(rows["useful"]),
        "stops_at_once": _most(rows["certified_rounds"] == 1),
        "comes_closer": _all(gaps[0] < gaps[1]),
        "certifies_worse": _most(both["best_certificate_error"] > both["best_hold_out_error"], 0.8),
        "labels_still_win": _most(both["best_hold_out"] < both["best_certificate"], 0.8),
        "exceptions": listing(
            f"{name} on {dataset}"
            for name, own in {"stumps": stumps, "trees": trees}.items()
            for dataset in own.index[own["best_hold_out"] >= own["best_certificate"]]
        ),
        "letter": {name: number(value) for name, value in trees.loc["letter"].items()},
    }


def scale(results: Results) -> Facts:
    crossings, bagged = results["crossings"], _routes(results, "bagged-trees")
    turn = where(crossings, dataset="hastie", route="certificate", rival="twin").iloc[0]
    plain = _routes(results, "trees").loc[bagged.index]
    large = bagged["m"] >= 10_000
    return {
        "turns_on_hastie": bool(turn["m_ahead"] > turn["m_behind"]),
        "behind": count(turn["m_behind"]),
        "ahead": count(turn["m_ahead"]),
        "turns_nowhere_else": _all(
            crossings.query("dataset != 'hastie' or rival == 'hold_out'")["m_ahead"].isna()
        ),
        "largest_real": span(where(crossings, experiment="sample-size-real")["largest_m"], 0),
        "bagging_tightens": _all(bagged["twin"] < plain["twin"]),
        "bagging_costs_little": _all(bagged["twin_error"] < plain["twin_error"] + 0.015),
        "plain_ratio": span((plain["twin"] / plain["twin_error"])[large], 2),
        "bagged_ratio": span((bagged["twin"] / bagged["twin_error"])[large], 2),
    }


def bench(results: Results) -> Facts:
    """The scorecard and the planted errors pool all datasets, so no claim rests on them."""
    proved = where(results["validity"].dropna(subset="refuted"), status="proved")
    cards, power = results["scorecard"].set_index("bound"), results["power"]
    return {
        "none_refuted": _all(~proved["refuted"]),
        "tests": count(len(proved)),
        "able": count(proved["could_refute"].sum()),
        "noticed": how_many(power["noticed"]),
        "only_rigged": count(
            (power["noticed"] & (power["refuting_cells"] == power["rigged_refuting_cells"])).sum()
        ),
        "against": {
            name: f"{share:.0%}" for name, share in cards.loc[SCORED, "sign_error"].items()
        },
        "cards": scorecard(cards.loc[SCORED].reset_index()),
    }


def asides(results: Results) -> Facts:
    sweeps = where(results["class_size"], max_depth=1).query(
        "knob != 'copies' and dataset != 'spamassassin'"
    )
    ranks = (
        sweeps.groupby("dataset")[["gap", "log_h", "rademacher"]]
        .corr(method="spearman")
        .xs("gap", level=-1)
        .mean()
    )
    irrelevant, jittered = (
        where(sweeps, knob=knob, level="32").set_index("dataset")
        for knob in ("irrelevant", "jittered")
    )
    known = results["information"].dropna(subset="entropy")
    last, update = where(known, rounds=1000), results["reweighting"]["largest_mismatch"].max()
    again = results["replication"]
    is_second_guard = again["measure"].str.startswith("unfloored")
    agrees = again["verdict"] == "agrees"
    return {
        "size_is_not_all": _all(irrelevant["gap_change_low"] > jittered["gap_change_high"]),
        "irrelevant": span(irrelevant["gap_change"]),
        "jittered": span(jittered["gap_change"]),
        "ranks": {name: number(value, 2) for name, value in ranks.items()},
        "sum_agrees": how_many(
            (known["log_loss"] - known["entropy"] - known["divergence"]).abs()
            <= 3 * known["split_se"] + 1e-9
        ),
        "mostly_overconfidence": bool(
            last["overconfidence"].mean() > last["divergence"].mean() / 2
        ),
        "bits": {name: number(last[name].mean(), 2) for name in ("overconfidence", "divergence")},
        "mismatch": count(math.ceil(math.log10(update))),
        "replicated": how_many(agrees[~is_second_guard]),
        "second_guard": how_many(agrees[is_second_guard]),
    }
