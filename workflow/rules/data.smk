"""From a source to the samples of every seed."""


rule fetch:
    input:
        source_file,
    output:
        source=DATASET + "/source.json",
    log:
        LOGS + "/fetch/{dataset}.log",
    localrule: True  # a cluster's nodes may have no network
    conda:
        ENVIRONMENT
    params:
        dataset=dataset_json,
        code=digest("fetch"),
    script:
        "../scripts/fetch.py"


rule prepare:
    input:
        source=rules.fetch.output.source,
    output:
        prepared=DATASET + "/prepared.npz",
        about=DATASET + "/about.json",
    log:
        LOGS + "/prepare/{dataset}.log",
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
        splits=SAMPLING + "/splits.npz",
    log:
        LOGS + "/inject_noise/{experiment}/{dataset}.log",
    conda:
        ENVIRONMENT
    params:
        sampling=sampling_json,
        code=digest("inject_noise"),
    script:
        "../scripts/inject_noise.py"
