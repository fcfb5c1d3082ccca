# The paper's claims, tried on 21 datasets of OpenML-CC18 that the paper does not use. They are those
# of which stored copies were at hand, and no result chose them. docs/cc18.md says what held.
#   snakemake --cores 8 --configfile studies/cc18.yaml
#
# The claims, for 100 rounds of stumps and 1,000 of trees, as written before the first run:
#   1. Schapire et al.'s bound is useful on no dataset, even with |H| taken out.
#   2. Without noise, the hold-out bound is under the certificate on every dataset.
#   3. Without noise, the twin bound is under the surrogate bound on every dataset.
#   4. For trees without noise, the floor rules out a useful margin bound on most datasets.
#   5. For trees, the thesis's bound is under the test error on more datasets with noise than without.
#   6. For trees, the best certificate beats the best twin bound on most datasets with noise, and on
#      fewer than half without.
results: results-cc18
datasets:
  # BookID numbers each author's books, which are too few to serve as groups.
  - {name: authorship, openml: 458, drop: [BookID], independent: true}
  - {name: banknote, openml: 1462}
  - {name: churn, openml: 40701, drop: [phone_number]}
  - {name: cmc, openml: 23}
  - {name: electricity, openml: 151}
  - {name: gesture-phase, openml: 4538}
  - {name: optdigits, openml: 28}
  - {name: ozone, openml: 1487}
  - {name: pc1, openml: 1068}
  - {name: pc3, openml: 1050}
  - {name: pc4, openml: 1049}
  - {name: pendigits, openml: 32}
  - {name: phishing, openml: 4534}
  - {name: qsar-biodeg, openml: 1494}
  - {name: satimage, openml: 182}
  - {name: splice, openml: 46}
  - {name: steel-plates, openml: 40982}
  - {name: theorem-proving, openml: 1475}
  - {name: tic-tac-toe, openml: 50}
  - {name: wall-robot, openml: 1497}
  - {name: wilt, openml: 40983}
noise: [0, 0.2]
seeds: 5
experiments: []
replication: 0
# For `verify`. The path is that of a checkout.
reference: docs/cc18.csv
