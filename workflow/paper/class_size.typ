#import "common.typ": *

#if facts.class_size != none or facts.sample_size != none [
  = What the class costs
]

#if facts.class_size != none [
  #let sweep = facts.class_size
  Lower bounds speak of the worst case. To see what $sizeH$ does to AdaBoost on given data, we hold
  $m$ at #sweep.m and turn one knob at a time, over #sweep.seeds paired seeds, with #sweep.rounds
  rounds and noise #sweep.noise. We measure the _0/1 gap_, the test error less the training error,
  and the _margin gap_, the most by which the test margins' distribution function exceeds the
  training margins' (@fig-class_size; paired changes in @tab-class_size).
  #if sweep.contrast != none [
    #let pair = sweep.contrast
    Multiplying the number of features by #pair.factor adds the same amount to $lnH$ whether the new
    columns are irrelevant or are slightly jittered copies. Irrelevant features change the 0/1 gap by
    #pair.irrelevant, and jittered copies by #pair.jittered.
    #if pair.differ [So the class matters, but its size is the wrong measure of it.]
  ]
  #if sweep.correlations != none [
    #let rho = sweep.correlations
    Across the sweeps of stumps within a dataset, the rank correlation of the gap is #rho.log_h with
    $lnH$, and #rho.rademacher with the measured Rademacher
    complexity#if rho.rademacher_better [, which sees that near copies add few new functions]
    (@fig-class_complexity).
  ]

  Schapire et al.’s bound runs from #sweep.schapire in these sweeps#if sweep.all_vacuous [, so it is
  vacuous throughout]. @fig-schapire_terms splits it into its terms. The split is taken at the best
  $N$ and $theta$, and so understates the class: as $lnH$ grows the optimum retreats to small
  committees, and the cost reappears in the margin term, as $2 e^(-N theta^2 \/ 8)$.

  #plot("class_size")[
    #if sweep.contrast != none and sweep.contrast.differ [The same $lnH$ can go with very different
      gaps.] else [The gaps and the bounds against $lnH$.]
    The upper two rows are what happens, and the lower two what is proved.
  ]
]

#if facts.sample_size != none [
  #let grown = facts.sample_size
  Whatever the class, more data lowers its price (@fig-sample_size, @tab-sample_size). At
  $m = #grown.largest_m$ the test error is #grown.error. Schapire et al.’s bound is then
  #grown.schapire, of which #grown.class_term is the class's term, and the certificate of the next
  section is #grown.certificate.
  #plot("sample_size")[
    At $m = #grown.largest_m$ the certificate is #grown.certificate, and Schapire et al.’s bound
    #grown.schapire. The vertical scale is logarithmic above $1\/2$.
  ]
  #sheet("sample_size", ([Task], ..grown.bounds.map(raw)), grown.rows)[
    The least $m$ tried from which a bound stays under 0.99 / under the constant classifier's error.
    “Never” means not by $m = #grown.largest_m$.
  ]
]
