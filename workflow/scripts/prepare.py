from boostbounds.data.prepare import prepare
from boostbounds.data.sources import locate
from boostbounds.storage import save_json
from boostbounds.study.configuration import read_study
from boostbounds.study.job import logged

with logged(snakemake):
    # Located again, because the cache may have been emptied since the fetch.
    study = read_study(snakemake.config)
    dataset = next(d for d in study.datasets if d.name == snakemake.wildcards.dataset)
    source = locate(dataset, study.cache, study.openml_server, study.openml_timeout)
    prepared, about = prepare(source, dataset)
    prepared.save(snakemake.output.prepared)
    save_json(about, snakemake.output.about)
    print(about)
