#import "common.typ": *

#if facts.information != none [
  #let bits = facts.information
  #let case = bits.case

  = The relative entropy term

  The thesis's Theorem 7 starts from an inequality, its equation 2, that is exact for every vote and
  sample: with $gamma = 1 \/ (1 + e^(-2 theta))$, the share of raw margins at or below $theta$ is at
  most the training log loss in bits times $log_(1\/gamma) 2$. We assert it at all #bits.checkpoints
  checkpoints. The theorem then replaces the training log loss by its population value $H + D$,
  where $H = H(Y|X)$ and $D$ is the relative entropy from the posterior $p$ to $b$, averaged over
  $x$. That step needs a $b$ that is fixed, or a uniform law, but overfitting pushes it in the safe
  direction: with the held-out log loss standing for $H + D$ on real data, the stated inequality
  fails at #bits.theorem_7_broken of our checkpoints and thresholds
  (@fig-training_bound). What it risks is saying nothing. The held-out log loss is at least 1 bit at
  #bits.vacuous of checkpoints (@fig-loss_terms).

  #plot("loss_terms")[
    The bound $H + D$ on the training error, on #case.dataset. Noise sets the floor $H$, and rounds
    move only $D$. Above 1 bit the bound is vacuous.
  ]

  *Three ways to calculate $D$.* Where $p$ is known we average over fresh $x$, with
  $eta + (1 - 2 eta) p$ in place of $p$ at noise $eta$. Where the clean labels are deterministic, $H$
  is the binary entropy $h(eta)$, and $D$ is the held-out log loss less that. On real data $H$ lies
  between $h(eta)$ and the held-out log loss of any other model, which brackets $D$. Our reference
  joins gradient boosting to a linear model by a cross-fitted link.
  #if bits.known != none [
    #let known = bits.known
    On the #known.checkpoints synthetic checkpoints, $H + D$ is within three standard errors of the
    held-out log loss at #known.sum_agrees, and the bracket, widened by as much, holds the true $D$ at
    #known.bracketed.
    #if known.deterministic_error != none [With deterministic labels the second way differs from the
      first by #known.deterministic_error bits on average.]
  ]
  #if bits.real != none [
    On #bits.real.dataset, for “#case.learner” at noise #study.least_noise after #study.last_round
    rounds, $D$ lies between #bits.real.lower and #bits.real.upper bits.
  ]
  #if bits.naive_negative != none [
    The tempting shortcut, the _training_ log loss less $h(eta)$, is no estimate of $D$: it is
    negative at #bits.naive_negative of the noisy checkpoints (@fig-divergence).
  ]

  #plot("divergence")[
    The divergence $D$ for “#case.learner”, with its bracket from held-out losses.
    #if bits.naive_negative not in (none, "0%") [The naive estimate can go negative, which $D$ cannot.]
    Overconfidence is the part of it that one temperature removes.
  ]

  *Overconfidence.* Dividing $F$ by one temperature, fitted on half of the held-out rows to score the
  other half, keeps the ranking of examples. At the last checkpoint it takes the mean log loss from
  #bits.last_log_loss bits (median #bits.last_median) to #bits.last_calibrated.
  #if bits.known != none [On the synthetic tasks that removes #bits.known.last_overconfidence of the
    #bits.known.last_divergence bits of $D$.]
  @fig-reliability gives the reliability diagrams.

  *Gambling.* A gambler who stakes the share $b(y|x)$ on each label at fair odds doubles their wealth
  at the rate $1 - H - D$ (@fig-gambling). In #bits.losing_cells of the
  #counted(bits.cells, "cell") of the main grid that rate ends up negative.
  #if bits.gambling != none [
    #let bet = bits.gambling
    On #case.dataset at noise #case.noise, “#bet.learner” loses money from the checkpoint at
    #bet.round rounds on, where its test error is #bet.error, against #bet.best_error at its best. By
    the end it makes #bet.last_rate bits a bet, while the same vote, calibrated, makes
    #bet.calibrated_rate.
  ]

  #plot("gambling")[
    #if bits.gambling != none [A good classifier can be a ruinous bettor.]
    Doubling rates over seeds, and one seed's wealth, on #case.dataset at noise #case.noise.
  ]
]

#if facts.reweighting != none [
  #let update = facts.reweighting
  #let case = facts.information.case

  = The update

  The thesis's third question has a known answer, due to Kivinen and Warmuth @kivinen1999. Of all the
  distributions on the sample under which the last voter has error exactly $1\/2$, AdaBoost's next
  distribution $D_(t + 1)$ is the closest to $D_t$ in relative entropy. The length of that projection
  is $KL(D_(t + 1) || D_t) = -ln Z_t$, where $Z_t$ normalises the update, so the training error is at
  most $exp(-sum_t KL(D_(t + 1) || D_t))$: boosting progresses exactly as fast as it changes its
  mind. We verify the identity rather than discover it. Replayed from the stored votes at a spread of
  rounds, its two sides differ by at most $10^#update.mismatch_exponent$.
  #if update.flips != none [
    #let flips = update.flips
    Under noise the distribution gathers on the flipped labels (@fig-reweighting). On #case.dataset
    at noise #case.noise they hold #flips.last_weight of the weight by round #flips.last_round, when
    the effective sample is #flips.effective_share of $m$. As a detector of flipped labels the weights
    peak at an AUC of #flips.auc, in round #flips.auc_round.
  ]
  #plot("reweighting")[
    AdaBoost's distribution on #case.dataset. The dots, $-ln Z_t$, lie on the lines,
    $KL(D_(t + 1) || D_t)$.
  ]

  #if facts.losses != none [
    #let rival = facts.losses
    The thesis notes that the deviance has the same population minimiser as the exponential loss
    @friedman2000, and it weights no example above 1. We boosted it with an exact line search, on
    AdaBoost's own samples (@fig-losses). After #rival.rounds rounds#if rival.noisy [ under noise] the
    test error changes by #rival.error_change, and $D$ by #rival.loss_change bits. The paired interval
    favours the deviance in #rival.lower_error of #counted(rival.cells, "setting") for the error, and
    in #rival.lower_loss for $D$.
  ]
]
