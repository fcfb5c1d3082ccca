#import "common.typ": *

#if (facts.text, facts.margin_maximisers, facts.svm).any(topic => topic != none) [
  = Other voters and other margins
]

#if facts.text != none [
  #let mail = facts.text
  *Text.* On text, a split asks whether a word is present, so $lnH$ grows only with the logarithm of
  the vocabulary. On #mail.dataset it is #mail.log_h. After #mail.rounds rounds the test error
  is #mail.errors, against #mail.constant for a constant, and the certificate is #mail.certificates
  (@fig-text). Confidence-rated voters @schapire1999 are real-valued, but each is a vote of
  $plus.minus 1$ voters of the same total weight (@sec-proofs), so the bounds apply to them unchanged.
  #plot("text")[
    Boosting on #mail.dataset ends at a test error of #mail.errors.
    #if mail.has_words [The words that pull hardest separate this corpus's classes, which may include
      marks of where each was collected.]
  ]
]

#if facts.margin_maximisers != none [
  #let maxed = facts.margin_maximisers
  *Does a larger least margin help?* Breiman's arc-gv @breiman1999 shortens AdaBoost's step so as to
  maximise the least margin in the limit, and a linear programme can maximise it exactly over
  AdaBoost's own voters. With $m = #maxed.m$ and #maxed.rounds rounds, #maxed.changes
  (@fig-margin_maximisers).
  #if maxed.raised > 0 [Of the #counted(maxed.raised, "setting") in which the least margin clearly
    rises, the error clearly falls in #maxed.raised_and_better and rises in #maxed.raised_and_worse.]
  #if maxed.guesses != none [
    Over #maxed.guesses.pairs pairs of runs whose errors differ, the larger least margin picks the
    better one #maxed.guesses.least_margin of the time. The proved bounds that separate most pairs are
    right #maxed.guesses.range of the time, with #raw(maxed.guesses.best) at the top; as the best of
    many on few pairs, that figure flatters it.
  ]
]

#if facts.svm != none [
  #let machine = facts.svm
  *Boosting and the SVM.* List every stump's output as a vector. Boosting then seeks weights of unit
  $ell_1$ norm on examples of unit $ell_oo$ norm, and the support vector machine seeks weights of unit
  $ell_2$ norm on examples of unit $ell_2$ norm. Any vote of stumps has both margins and both bounds
  (@fig-svm); an SVM on the features themselves has only the Euclidean ones. The first geometry should suit a target that depends on few voters, and the second one
  that depends on all.
  #if machine.errors != "" [With $m = #machine.m$, AdaBoost's test error against that of the SVMs on its voters is
    #machine.errors.]
  #if machine.support != none [Those SVMs rest on #machine.support support vectors.]
  #if machine.vacuous [At this size both margin bounds are vacuous.]
  #if machine.failures != "" [Some seeds give no solution, and are recorded with their reason:
    #machine.failures.]
  #plot("svm")[
    The two geometries on the same samples.
    #if machine.boosting_wins != "" [AdaBoost has a lower mean error than every SVM on its voters for
      #machine.boosting_wins.]
    #if machine.svm_wins != "" [They all beat it for #machine.svm_wins.]
    Learners that failed on some seed are left out.
  ]
]

#if facts.replication != none [
  #let again = facts.replication
  = Replication

  As a check on the implementation, we reran published tables under their own protocols @wang2011
  @reyzin2006 @lin2008 @hastie2001, and tuned nothing. A value agrees if it is within 0.01 of ours
  for a test error or 0.02 otherwise, or within three of our standard errors. Of #again.total values,
  #again.agree agree, among them #again.core_agree of the #again.core test errors and least margins
  that the three papers give for discrete AdaBoost. @tab-replication lists them all, with the likely
  cause of each disagreement.
]
