from boostbounds.storage import save_arrays
from boostbounds.study.job import logged
from boostbounds.study.plan import Sampling
from boostbounds.study.referencing import fit_references
from boostbounds.study.runs import Samples

with logged(snakemake):
    sampling = Sampling.model_validate_json(snakemake.params.sampling)
    samples = Samples.load(snakemake.input.splits, snakemake.input.get("prepared"))
    save_arrays(fit_references(sampling, samples), snakemake.output.reference)
