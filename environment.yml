# From the checkout: `micromamba create -f environment.yml`, or conda's `env create`.
name: boostbounds
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip: # Snakemake is not on conda-forge, and one lock file serves both ways of installing.
      - -r requirements.lock
      - -e .
