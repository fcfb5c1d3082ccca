"""Whether a study is the one that the paper was written for."""

from typing import Any

from boostbounds._utils.locations import PROJECT
from boostbounds._utils.storage import load_json, save_json
from boostbounds.study.config.keys import Study
from boostbounds.study.config.reading import read_config
from boostbounds.study.harness.params import digest

PAPERS_STUDY = PROJECT / "workflow" / "paper" / "study.json"
"""Digests of the settings, because a user edits config.yaml itself."""
INCIDENTAL = {"cache", "figures", "openml_server", "openml_timeout", "reference", "results"}


def essentials(study: Study) -> dict[str, Any]:
    """The settings that can change a number."""
    return study.model_dump(mode="json", exclude=INCIDENTAL, exclude_defaults=True)


def digests(study: Study) -> dict[str, Any]:
    """One for each dataset, and one for all the other settings."""
    settings = essentials(study)
    datasets = {dataset["name"]: digest(dataset) for dataset in settings.pop("datasets")}
    return {"settings": digest(settings), "datasets": datasets}


def papers_datasets(study: Study) -> list[str]:
    """The paper's own datasets if this is its study, perhaps with more. Otherwise none."""
    ours, given = load_json(PAPERS_STUDY), digests(study)
    has_all = ours["datasets"].items() <= given["datasets"].items()
    return list(ours["datasets"]) if has_all and ours["settings"] == given["settings"] else []


if __name__ == "__main__":
    save_json(digests(Study.model_validate(read_config(PROJECT / "config.yaml"))), PAPERS_STUDY)
