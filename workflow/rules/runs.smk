# Train once, then look at the stored votes as often as needed. Seeds loop inside each job.


rule train:
    input:
        unpack(prepared_table),
        splits=rules.inject_noise.output.splits,
    output:
        models=f"{BATCH}/models.npz",
    log:
        log_file("train/{experiment}/{dataset}/{learner}"),
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=batch_memory,
        runtime=batch_runtime,
    params:
        batch=batch_json,
        code=digest("train"),
    script:
        "../scripts/train.py"


rule measure_margins:
    input:
        unpack(prepared_table),
        splits=rules.inject_noise.output.splits,
        models=rules.train.output.models,
    output:
        errors=f"{BATCH}/errors.parquet",
        margins=f"{BATCH}/margins.parquet",
    log:
        log_file("measure_margins/{experiment}/{dataset}/{learner}"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=batch_memory,
        runtime=batch_runtime,
    params:
        batch=batch_json,
        code=digest("measure_margins"),
    script:
        "../scripts/measure_margins.py"


rule compute_bounds:
    input:
        unpack(prepared_table),
        splits=rules.inject_noise.output.splits,
        models=rules.train.output.models,
        errors=rules.measure_margins.output.errors,
    output:
        bounds=f"{BATCH}/bounds.parquet",
    log:
        log_file("compute_bounds/{experiment}/{dataset}/{learner}"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=batch_memory,
        runtime=batch_runtime,
    params:
        batch=batch_json,
        delta=study.delta,
        code=digest("compute_bounds"),
    script:
        "../scripts/compute_bounds.py"


rule list_words:
    input:
        unpack(prepared_table),
        splits=rules.inject_noise.output.splits,
        models=rules.train.output.models,
    output:
        words=f"{BATCH}/words.parquet",
    log:
        log_file("list_words/{experiment}/{dataset}/{learner}"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=batch_memory,
        runtime=batch_runtime,
    params:
        batch=batch_json,
        code=digest("list_words"),
    script:
        "../scripts/list_words.py"
