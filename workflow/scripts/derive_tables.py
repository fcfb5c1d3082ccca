from boostbounds.storage import save_table
from boostbounds.study.aggregating import derive_tables
from boostbounds.study.job import logged

with logged(snakemake):
    names = list(snakemake.output.keys())
    for name, table in derive_tables(names, snakemake.input, snakemake.params.questions):
        save_table(table, snakemake.output[name])
