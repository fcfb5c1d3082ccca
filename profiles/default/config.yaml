# Snakemake applies this profile by itself.
scheduler: greedy
keep-going: true # one bad dataset does not stop the others
# With these two, a plain rerun resumes after a kill. The workflow holds a lock of its own.
rerun-incomplete: true
nolock: true
