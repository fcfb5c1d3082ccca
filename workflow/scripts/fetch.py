from dataclasses import asdict

from boostbounds.settings import Dataset
from boostbounds.storage import save_json
from boostbounds.study.fetching import fetch
from boostbounds.study.job import logged

with logged(snakemake):
    dataset = Dataset.model_validate_json(snakemake.params.dataset)
    save_json(asdict(fetch(dataset, snakemake.config)), snakemake.output.source)
