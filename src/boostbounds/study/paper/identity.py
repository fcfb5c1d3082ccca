"""Whether a study is the one that the paper was written for."""

from typing import Any

from boostbounds._utils.locations import PROJECT
from boostbounds._utils.storage import load_json, save_json
from boostbounds.study.config.keys import Study
from boostbounds.study.config.reading import read_config

PAPERS_STUDY = PROJECT / "workflow" / "paper" / "study.json"
"""A copy of the settings, because a user edits config.yaml itself."""
INCIDENTAL = {"cache", "figures", "openml_server", "openml_timeout", "reference", "results"}


def essentials(study: Study) -> dict[str, Any]:
    """The settings that can change a number."""
    return study.model_dump(mode="json", exclude=INCIDENTAL, exclude_defaults=True)


def papers_datasets(study: Study) -> list[str]:
    """The paper's own datasets if this is its study, perhaps with more. Otherwise none."""
    ours, given = load_json(PAPERS_STUDY), essentials(study)
    datasets, present = ours.pop("datasets"), given.pop("datasets")
    is_same = ours == given and all(dataset in present for dataset in datasets)
    return [dataset["name"] for dataset in datasets] if is_same else []


if __name__ == "__main__":
    save_json(essentials(Study.model_validate(read_config(PROJECT / "config.yaml"))), PAPERS_STUDY)
