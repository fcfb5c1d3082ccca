# From a source to the samples of every seed.


rule fetch:
    input:
        source_file,
    output:
        source=f"{DATASET}/source.json",
    log:
        log_file("fetch/{dataset}"),
    localrule: True  # a cluster's nodes may have no network
    conda:
        ENVIRONMENT
    params:
        dataset=dataset_json,
        host=download_host,
        code=digest("fetch"),
    script:
        "../scripts/fetch.py"


rule prepare:
    input:
        source=rules.fetch.output.source,
    output:
        prepared=f"{DATASET}/prepared.npz",
        about=f"{DATASET}/about.json",
    log:
        log_file("prepare/{dataset}"),
    conda:
        ENVIRONMENT
    params:
        dataset=dataset_json,
        code=digest("prepare"),
    script:
        "../scripts/prepare.py"


rule inject_noise:
    input:
        unpack(prepared_table),
    output:
        splits=f"{SAMPLING}/splits.npz",
    log:
        log_file("inject_noise/{experiment}/{dataset}"),
    conda:
        ENVIRONMENT
    params:
        sampling=sampling_json,
        code=digest("inject_noise"),
    script:
        "../scripts/inject_noise.py"
