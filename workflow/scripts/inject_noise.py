from boostbounds.storage import save_arrays
from boostbounds.study.job import logged
from boostbounds.study.plan import Sampling
from boostbounds.study.splitting import draw_splits

with logged(snakemake):
    sampling = Sampling.model_validate_json(snakemake.params.sampling)
    splits = draw_splits(sampling, snakemake.input.get("prepared"))
    save_arrays(splits, snakemake.output.splits, level=0)
