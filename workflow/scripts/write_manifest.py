from boostbounds.settings import Study
from boostbounds.storage import save_json
from boostbounds.study.job import logged
from boostbounds.study.manifest import manifest
from boostbounds.study.plan import Plan

with logged(snakemake):
    study = Study.model_validate_json(snakemake.params.study)
    datasets = Plan(study).datasets_in_use()
    save_json(manifest(study, datasets, snakemake.input.about), snakemake.output[0])
