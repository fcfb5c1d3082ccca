"""The paper's numbers, as text, and its claims, as truth values. They speak of its own datasets."""

import math

import pandas as pd

from boostbounds.bounds.registry import READINGS, find
from boostbounds.study.paper.claims import check_claims, every, most
from boostbounds.study.paper.on_h import floor, growth, margins, price, two_bounds
from boostbounds.study.paper.results import Results
from boostbounds.study.paper.text import Facts, count, how_many, listing, number, sheet, span
from boostbounds.study.runs.names import CELL, MAIN
from boostbounds.study.tables.keys import is_useful, where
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
SCORED = ["training_error", "schapire", "certificate", "twin"]
ANSWER = [
    "Schapire et al.'s bound, which pays for |H|, is useful for a fully boosted vote on none of "
    "the paper's real datasets, and would not be even if |H| were free.",
    "The thesis's bound, which is free of |H|, is far lower but false. With noise, or with "
    "irrelevant features, it falls under the real error.",
    "For a fully boosted vote, true bounds that pay in reserved labels are lower than those that "
    "pay for |H|, on every real dataset. With noise and a free choice of round, that can turn.",
]


def argument(results: Results) -> Facts:
    sections = (
        protocol,
        two_bounds,
        margins,
        refutation,
        growth,
        price,
        floor,
        comparison,
        stopping,
        noise,
        scale,
        bench,
        asides,
    )
    facts = {section.__name__: section(results) for section in sections}
    check_claims(facts)
    return facts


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
    tested = thesis.dropna(subset="refuted")
    coins = where(results["counterexample"], bound="lahaie", rounds=10_000).iloc[0]
    fresh, steps = results["confirmation"], results["proof_steps"]
    is_union = steps["step"].str.startswith("thesis: union")
    return {
        "looks_best": most(pairs["value"] < pairs["rival"], 0.9),
        "lower": how_many(pairs["value"] < pairs["rival"]),
        "refuted": how_many(tested["refuted"]),
        "aimed": count(tested["question"].isin(AIMED_AT_THE_THESIS).sum()),
        "fails_in_the_main_grid": bool(where(tested, experiment=MAIN)["refuted"].any()),
        "every_reading_fails": every(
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
        "schapire_is_useless": every(~where(rows, route="schapire")["useful"]),
        "labels_win_alone": every(both["hold_out"] < both["certificate"]),
        "labels_win_with_unlabelled": every(both["twin"] < both["surrogate"]),
        "twin_is_under_certificate": every(both["twin"] < both["certificate"]),
        "certificate_fails_for_trees": every(
            ~is_useful(trees["certificate"], trees["constant_error"])
        ),
        "surrogate_helps_trees": every(trees["surrogate"] < trees["certificate"]),
        "refit_costs_little": every(
            (both["hold_out_error"] - both["twin_error"])[both["m"] > 2000] < 0.01
        ),
        "adult": {name: number(value) for name, value in trees.loc["adult"].items()},
        "special_routes_lose": every(
            pd.concat(
                [
                    forest["out_of_bag"] > forest["hold_out"],
                    picked["compression"] > picked["hold_out"],
                ]
            )
        ),
        "forest": {name: number(value) for name, value in forest.loc["spambase"].items()},
        "compression_is_useful": every(is_useful(picked["compression"], picked["constant_error"])),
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
        "makes_it_useful": most(rows["useful"]),
        "stops_at_once": most(rows["certified_rounds"] == 1),
        "comes_closer": every(gaps[0] < gaps[1]),
        "certifies_worse": most(both["best_certificate_error"] > both["best_hold_out_error"], 0.8),
        "labels_still_win": most(both["best_hold_out"] < both["best_certificate"], 0.8),
        "exceptions": listing(
            f"{name} on {dataset}"
            for name, own in {"stumps": stumps, "trees": trees}.items()
            for dataset in own.index[own["best_hold_out"] >= own["best_certificate"]]
        ),
        "letter": {name: number(value) for name, value in trees.loc["letter"].items()},
    }


def noise(results: Results) -> Facts:
    trees = where(results["sides"], synthetic=False, learner="trees")
    clean, noisy = (where(trees, noise=rate).set_index("dataset") for rate in (0, 0.2))
    wins = {
        "clean": clean["best_certificate"] < clean["best_twin"],
        "noisy": noisy["best_certificate"] < noisy["best_twin"],
    }
    cases = where(results["sides"], synthetic=False)
    stumps = where(cases, learner="stumps", noise=0.2)
    return {
        "labels_win_at_every_rate": every(
            (cases["hold_out"] < cases["certificate"]) & (cases["twin"] < cases["surrogate"])
        ),
        "hurts_the_twin": every(
            noisy["twin"] - noisy["test_error"] > clean["twin"] - clean["test_error"]
        ),
        "turns_the_answer": bool(most(wins["noisy"]) and not most(wins["clean"])),
        "wins": {name: how_many(own) for name, own in wins.items()},
        "hold_out_still_wins": every(trees["best_hold_out"] < trees["best_certificate"]),
        "stumps": how_many(stumps["best_certificate"] < stumps["best_hold_out"]),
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
        "turns_nowhere_else": every(
            crossings.query("dataset != 'hastie' or rival == 'hold_out'")["m_ahead"].isna()
        ),
        "largest_real": span(where(crossings, experiment="sample-size-real")["largest_m"], 0),
        "bagging_tightens": every(bagged["twin"] < plain["twin"]),
        "bagging_costs_little": every(bagged["twin_error"] < plain["twin_error"] + 0.015),
        "plain_ratio": span((plain["twin"] / plain["twin_error"])[large], 2),
        "bagged_ratio": span((bagged["twin"] / bagged["twin_error"])[large], 2),
    }


def bench(results: Results) -> Facts:
    """The scorecard and the planted errors pool all datasets, so no claim rests on them."""
    proved = where(results["validity"].dropna(subset="refuted"), status="proved")
    cards, power = results["scorecard"].set_index("bound"), results["power"]
    return {
        "none_refuted": every(~proved["refuted"]),
        "tests": count(len(proved)),
        "able": count(proved["could_refute"].sum()),
        "noticed": how_many(power["noticed"]),
        "only_rigged": count(
            (power["noticed"] & (power["refuting_cells"] == power["rigged_refuting_cells"])).sum()
        ),
        "against": {
            name: f"{share:.0%}" for name, share in cards.loc[SCORED, "sign_error"].items()
        },
    }


def asides(results: Results) -> Facts:
    known = results["information"].dropna(subset="entropy")
    means = where(known, rounds=1000).groupby("learner")[["overconfidence", "divergence"]].mean()
    steps = results["reweighting"]
    update, last = steps["largest_mismatch"].max(), where(steps, round=1000, learner="stumps")
    noisy = where(last[last["noise"] > 0], dataset="twonorm")
    again = results["replication"]
    is_second_guard = again["measure"].str.startswith("unfloored")
    agrees = again["verdict"] == "agrees"
    return {
        "sum_agrees": how_many(
            (known["log_loss"] - known["entropy"] - known["divergence"]).abs()
            <= 3 * known["split_se"] + 1e-9
        ),
        "trees_are_overconfident": bool(
            means["overconfidence"]["trees"] > means["divergence"]["trees"] / 2
        ),
        "stumps_are_less_so": bool(
            means["overconfidence"]["stumps"] < means["divergence"]["stumps"] / 2
        ),
        "bits": means.map(lambda bits: number(bits, 2)).to_dict("index"),
        "weight_gathers_on_flips": every(noisy["flipped_weight"] > 1.2 * noisy["noise"]),
        "flips": span(where(noisy, noise=0.1)["flipped_weight"], 2),
        "mismatch": count(math.ceil(math.log10(update))),
        "replicated": how_many(agrees[~is_second_guard]),
        "second_guard": how_many(agrees[is_second_guard]),
    }
