"""Facts about whether the bounds hold."""

from boostbounds.analysis.keys import CELL, READINGS, where
from boostbounds.paper.text import Facts, Tables, count, listing, number, percent, records, span


def validity(tables: Tables) -> Facts:
    cells = tables["validity"]
    tested = cells.dropna(subset="refuted").astype({"refuted": bool})
    thesis, proved = where(tested, bound="lahaie"), where(tested, status="proved")
    real = where(cells, bound="lahaie", synthetic=False, experiment="main")
    clean = where(real, noise=0)
    from_training = cells[(cells["status"] == "proved") & (cells["bound"] != "test_set")]
    best_proved = from_training.groupby(CELL)["value"].min()
    lead = (where(cells, bound="lahaie").set_index(CELL)["value"] - best_proved).dropna()
    return {
        "tested": len(thesis),
        "refuted": int(thesis["refuted"].sum()),
        "refuted_without_noise": int(where(thesis, noise=0)["refuted"].sum()),
        "proved_tested": count(len(proved)),
        "proved_refuted": int(proved["refuted"].sum()),
        "proved_violations": int(from_training["violations"].sum()),
        "looks_best": percent((lead < 0).mean()) if len(lead) else None,
        "real_runs": int(real["judged"].sum()),
        "real_violations": int(real["violations"].sum()),
        "clean_runs": int(clean["judged"].sum()),
        "clean_cells": len(clean[clean["judged"] > 0]),
        "clean_failures": listing(
            f"{row['dataset']} with {row['learner']} ({row['violations']} of {row['judged']} seeds)"
            for row in records(clean[clean["violations"] > 0])
        ),
        "clean_unviolated": int(((clean["judged"] > 0) & (clean["violations"] == 0)).sum()),
        "controls": [
            [
                row["control"],
                f"{row['measure']}: {row['value']:.3g}",
                "yes" if row["passed"] else "no",
            ]
            for row in records(tables["controls"])
        ],
    }


def failure_map(tables: Tables) -> Facts | None:
    cells = where(tables["validity"], question="failure_map", bound="lahaie")
    if cells.empty:
        return None
    refuted = cells["refuted"].astype("boolean").fillna(False)
    return {
        "cells": len(cells),
        "refuted": int(refuted.sum()),
        "train_error": number(cells.loc[refuted, "train_error"].mean()),
        "other_train_error": number(cells.loc[~refuted, "train_error"].mean()),
        "mixed": bool(0 < refuted.sum() < len(cells)),
    }


def confirmation(tables: Tables) -> Facts | None:
    cells = tables["confirmation"]
    if cells.empty:
        return None
    cells = cells.assign(refuted=cells["refuted"].astype("boolean").fillna(False))
    rows = []
    for _, readings in cells.groupby(CELL):
        by_name = readings.set_index("bound")
        first = by_name.iloc[0]
        about = [count(first["max_depth"]), count(first["m"]), f"{first['noise']:g}"]
        verdicts = [
            f"{number(row['value'])} ({row['violations']}{'*' if row['refuted'] else ''})"
            for row in records(by_name.loc[READINGS])
        ]
        rows.append([first["dataset"], *about, number(first["test_error"]), *verdicts])
    all_three = cells.groupby(CELL)["refuted"].all()
    return {
        "rows": rows,
        "seeds": span(cells["seeds"], 0),
        "settings": len(rows),
        "all_three": int(all_three.sum()),
        "all_three_clean": int(where(all_three.reset_index(), noise=0)["refuted"].sum()),
    }


def counterexample(tables: Tables) -> Facts | None:
    table = tables["counterexample"]
    if table.empty or table["exact_error"].isna().any():
        return None
    last = where(table, bound="lahaie", rounds=table["rounds"].max()).iloc[0]
    return {
        "m": count(last["m"]),
        "rounds": count(last["rounds"]),
        "seeds": count(last["seeds"]),
        "value": number(last["value"]),
        "violations": percent(last["violation_rate"]),
        "train_error": number(last["train_error"]),
    }


def proof_steps(tables: Tables) -> Facts | None:
    steps = tables["proof_steps"]
    if steps.empty:
        return None
    is_union = steps["step"].str.startswith("thesis: union")
    union, others = steps[is_union], steps[~is_union]
    return {
        "settings": len(union),
        "union_breaks": int((union["used"] > 1).sum()),
        "worst": number(union["used"].max(), 1),
        "others_hold": bool((others["used"].dropna() <= 1).all()),
    }
