import pandas as pd

from boostbounds.storage import save_table
from boostbounds.study.bounding import compute_bounds
from boostbounds.study.fits import trained_runs
from boostbounds.study.job import logged

with logged(snakemake):
    runs = trained_runs(snakemake.params.batch, snakemake.input)
    errors = pd.read_parquet(snakemake.input.errors)
    save_table(compute_bounds(runs, errors, snakemake.params.delta), snakemake.output.bounds)
