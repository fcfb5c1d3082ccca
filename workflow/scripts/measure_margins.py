from boostbounds.storage import save_table
from boostbounds.study.fits import trained_runs
from boostbounds.study.job import logged
from boostbounds.study.measuring import measure

with logged(snakemake):
    for name, table in measure(trained_runs(snakemake.params.batch, snakemake.input)).items():
        save_table(table, snakemake.output[name])
