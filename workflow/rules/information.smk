# The information measures, on the votes that are already trained.


rule fit_reference:
    input:
        unpack(prepared_table),
        splits=rules.inject_noise.output.splits,
    output:
        reference=f"{SAMPLING}/reference.npz",
    log:
        log_file("fit_reference/{experiment}/{dataset}"),
    conda:
        ENVIRONMENT
    params:
        sampling=sampling_json,
        code=digest("fit_reference"),
    script:
        "../scripts/fit_reference.py"


rule measure_information:
    input:
        unpack(prepared_table),
        splits=rules.inject_noise.output.splits,
        models=rules.train.output.models,
        reference=rules.fit_reference.output.reference,
    output:
        information=f"{BATCH}/information.parquet",
        training_bound=f"{BATCH}/training_bound.parquet",
        reliability=f"{BATCH}/reliability.parquet",
        wealth=f"{BATCH}/wealth.parquet",
        reweighting=f"{BATCH}/reweighting.parquet",
    log:
        log_file("measure_information/{experiment}/{dataset}/{learner}"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=batch_memory,
        runtime=batch_runtime,
    params:
        batch=batch_json,
        code=digest("measure_information"),
    script:
        "../scripts/measure_information.py"


rule check_proof_steps:
    input:
        unpack(prepared_table),
        splits=rules.inject_noise.output.splits,
        models=rules.train.output.models,
    output:
        proof_steps=f"{BATCH}/proof_steps.parquet",
    log:
        log_file("check_proof_steps/{experiment}/{dataset}/{learner}"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=batch_memory,
        runtime=batch_runtime,
    params:
        batch=batch_json,
        delta=study.delta,
        code=digest("check_proof_steps"),
    script:
        "../scripts/check_proof_steps.py"
