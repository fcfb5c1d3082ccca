import pandas as pd

from boostbounds.study.harness.job import job
from boostbounds.analysis.loading import typed
from boostbounds.storage import load_parquet, save_table

with job(snakemake):
    table = typed(pd.concat(map(load_parquet, snakemake.input.parts)))
    for file in snakemake.output:
        save_table(table, file)
