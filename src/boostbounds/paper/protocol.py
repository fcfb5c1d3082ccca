"""Facts about the study's design and its data."""

from typing import Any

from boostbounds.analysis.keys import first_learner, where
from boostbounds.bounds.registry import BOUNDS
from boostbounds.paper.text import ABSENT, Facts, Tables, count, listing, number, records


def protocol(tables: Tables, manifest: Any) -> Facts:
    config, about = manifest["config"], manifest["datasets"]
    grid = [dataset for dataset in config["datasets"] if dataset["main_grid"]]
    real = {name: data for name, data in about.items() if data["origin"] != "synthetic"}
    runs = where(tables["validity"], bound="test_set")
    return {
        "real": sum(not dataset["synthetic"] for dataset in grid),
        "synthetic": sum(bool(dataset["synthetic"]) for dataset in grid),
        "learners": listing(map(_describe, config["learners"])),
        "noise": listing(map(float, config["noise"])),
        "least_noise": f"{min(config['noise']):g}",
        "seeds": config["seeds"],
        "rounds": listing(map(count, config["rounds"]), most=12),
        "last_round": count(max(config["rounds"])),
        "delta": f"{config['delta']:g}",
        "runs": count(runs["seeds"].sum()),
        "grid_runs": count(where(runs, experiment="main")["seeds"].sum()),
        "proved": sum(bound.status == "proved" for bound in BOUNDS),
        "duplicated": listing(
            f"{name} ({data['duplicate_rows'] / data['rows']:.0%})"
            for name, data in real.items()
            if data["duplicate_rows"] >= 0.05 * data["rows"]
        ),
        "bundled": any(data["origin"] == "bundle" for data in real.values()),
        "wisconsin": any(dataset["openml"] == 15 for dataset in config["datasets"]),
        "bounds": [[b.name, b.status, b.source, b.conditions] for b in BOUNDS],
        "datasets": [_dataset_row(name, data) for name, data in real.items()],
    }


def per_dataset(tables: Tables) -> list[list[str]]:
    """The last checkpoint, at the least and the most noise."""
    summary = tables["summary"]
    last = where(summary, rounds=summary["rounds"].max())
    last = last[last["noise"].isin([last["noise"].min(), last["noise"].max()])]
    keys = ["dataset", "learner", "noise"]
    values = last.pivot(index=keys, columns="bound", values="value")
    shown = "train_error test_error clean_test_error lahaie schapire binomial certificate test_set"
    return [
        [
            row["dataset"],
            row["learner"],
            f"{row['noise']:g}",
            *(number(row[n]) for n in shown.split()),
        ]
        for row in records(where(last, bound="test_set").join(values, on=keys))
    ]


def trends(tables: Tables) -> Facts:
    """What the figures against rounds and noise show, for the learner that they plot."""
    summary = tables["summary"]
    rows = where(summary, learner=first_learner(summary))
    clean = where(rows, noise=rows["noise"].min(), bound="schapire").sort_values("rounds")
    ends = clean.groupby("dataset")[["value", "test_error"]]
    change = ends.last() - ends.first()
    noisy = where(rows, noise=rows["noise"].max(), rounds=rows["rounds"].max(), bound="lahaie")
    return {
        "learner": first_learner(summary),
        "datasets": len(change),
        "opposed": int(((change["value"] > 0) & (change["test_error"] < 0)).sum()),
        "most_noise": f"{rows['noise'].max():g}",
        "under_error": int((noisy["value"] < noisy["test_error"]).sum()),
    }


def _describe(learner: Any) -> str:
    voters = "stumps" if learner["max_depth"] == 1 else f"trees of depth {learner['max_depth']}"
    grid = f"up to {learner['thresholds']}" if learner["thresholds"] else "all"
    if learner["algorithm"] == "svm":
        return f"“{learner['name']}” (an SVM)"
    algorithm = "AdaBoost" if learner["algorithm"] == "adaboost" else learner["algorithm"]
    return f"“{learner['name']}” ({algorithm} on {voters}, with {grid} thresholds a feature)"


def _dataset_row(name: str, data: Any) -> list[str]:
    sizes = [
        "rows",
        "numeric_columns",
        "categorical_columns",
        "terms",
        "missing_cells",
        "duplicate_rows",
    ]
    positive = listing((label[:20] for label in data["positive"]), most=3)
    return [
        name,
        data["origin"],
        *(count(data[size]) if data[size] else ABSENT for size in sizes),
        positive,
    ]
