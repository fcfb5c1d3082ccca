from boostbounds.storage import save_arrays
from boostbounds.study.job import logged
from boostbounds.study.plan import Batch
from boostbounds.study.runs import Samples
from boostbounds.study.training import train

with logged(snakemake):
    batch = Batch.model_validate_json(snakemake.params.batch)
    samples = Samples.load(snakemake.input.splits, snakemake.input.get("prepared"))
    save_arrays(train(batch, samples, snakemake.threads), snakemake.output.models)
