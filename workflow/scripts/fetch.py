from dataclasses import asdict

from boostbounds.data.sources import locate
from boostbounds.storage import save_json
from boostbounds.study.configuration import read_study
from boostbounds.study.job import logged

with logged(snakemake):
    # Where a file comes from is no param: a new server or cache must not retrain anything.
    study = read_study(snakemake.config)
    dataset = next(d for d in study.datasets if d.name == snakemake.wildcards.dataset)
    source = locate(dataset, study.cache, study.openml_server, study.openml_timeout)
    save_json(asdict(source), snakemake.output.source)
