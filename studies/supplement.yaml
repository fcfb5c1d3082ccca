# What the sources describe and the paper does not use: other losses, the SVM, text, margin
# maximisers and noise models. `make supplement` writes its report, results-supplement/paper.pdf.
results: results-supplement
datasets:
  - {name: hastie, synthetic: hastie}
  - {name: spambase, openml: 44}
  - {name: twonorm, synthetic: twonorm}
  - {name: ionosphere, openml: 59, main_grid: false}
  - {name: long-servedio, synthetic: long_servedio, m: 4000, main_grid: false}
  - {name: majority-dense, synthetic: majority, features: 101, main_grid: false}
  - {name: majority-sparse, synthetic: majority, features: 101, relevant: 5, main_grid: false}
  - {name: sonar, openml: 40, main_grid: false}
  - {name: spamassassin, bundled: spamassassin, main_grid: false}
  - {name: words, synthetic: words, main_grid: false}

# The main grid is only the baseline for the logistic loss.
learners: [{name: stumps}]
noise: [0, 0.1, 0.2]
seeds: 10
rounds: [1, 3, 10, 30, 100, 300, 1000]
replication: 0

experiments:
  - name: vocabulary
    question: class_size
    datasets: [spamassassin]
    learners: [{name: adaboost}]
    vary: {vocabulary: [10, 30, 100, 300, 1000, words, phrases]}
    m: 1000
    noise: [0.1]
    seeds: 20
    rounds: [200]
  - name: noise-models
    question: noise_model
    datasets: [long-servedio, twonorm]
    learners: [{name: stumps}]
    vary: {noise_model: [uniform, positives, boundary, confident]}
    noise: [0, 0.1, 0.2]
    seeds: 10
    rounds: [100]
  # These runs pair with the main grid's stumps, which see the same samples.
  - name: logistic
    question: loss
    twin: false
    datasets: [hastie, spambase, twonorm]
    learners: [{name: logistic, algorithm: logistic}]
    noise: [0, 0.1, 0.2]
    seeds: 10
    rounds: [1, 3, 10, 30, 100, 300, 1000]
  - name: text
    question: text
    twin: false
    datasets: [spamassassin, words]
    learners:
      - {name: adaboost}
      - {name: confidence-rated, algorithm: confidence_rated}
    seeds: 10
    rounds: [1, 3, 10, 30, 100, 300, 1000]
  - name: margin-maximisers
    question: margin
    twin: false
    datasets: [ionosphere, sonar, twonorm]
    learners:
      - {name: adaboost}
      - {name: arc-gv, algorithm: arc_gv}
      - {name: lp, algorithm: lp}
    m: 140
    seeds: 20
    rounds: [300]
  - name: svm
    question: svm
    twin: false
    datasets: [ionosphere, majority-dense, majority-sparse, spambase]
    learners:
      - {name: adaboost}
      - {name: svm-hard, algorithm: svm}
      - {name: svm-soft, algorithm: svm, cost: 10, offset: true}
      - {name: svm-features, algorithm: svm, inputs: features}
    m: 240
    seeds: 10
    rounds: [1000]
