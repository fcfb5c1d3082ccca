#import "common.typ": *

= Limits

*Independence.* Every bound assumes independent, identically distributed rows. Real data need not
oblige#if study.duplicated != "" [: many rows repeat an earlier one in #study.duplicated]. A
certificate speaks of the distribution that the rows came from, and of no other.

*Overlapping splits.* The seeds of a real dataset share rows, so their intervals describe the
variation between splits, and are too narrow for the population.

*Many comparisons.* Holm's correction covers the validity test of each bound. The other intervals are
not corrected, and each bound holds at $delta$ on its own: the least of several does not, unless
$delta$ is shared among them as in the certificate. Passing the validity test is weak evidence for a
loose bound, which rests on its proof and on reference values.

*Constants taken second-hand.* We did not have the originals of Schapire et al. @schapire1998,
Schapire and Freund @schapire2012, Breiman @breiman1999 or the two papers of Biggs et al.
@biggs2022margins @biggs2022votes, nor all the displayed formulas of Gao and Zhou @gao2013. Their
constants come from restatements in other papers, from notes, and from the authors' code. For the
Dirichlet bound we use a weaker constant than that code, which is the one that we can derive. Several
attributions of known techniques are likewise second-hand.

= Conclusion

The thesis asked how significant the size of the class really is. It cannot be left out: a bound that
ignores the class is broken by a learner that memorises, and AdaBoost is such a learner.
#if facts.certificates != none and facts.certificates.useful > facts.certificates.schapire_useful [
  But the classical bound greatly overcharges for it, and paying only for the voters in use gives
  guarantees that mean something on ordinary data.
]
The thesis's other idea, to treat the vote as a bet, is sound, and measures what the error rate cannot
see.

#if study.bundled [
  *Data.* The bundled tables come from the UCI Machine Learning Repository, as listed on OpenML, and
  are the work of their donors, whom the project's data notes name.
  #if study.wisconsin [The breast cancer data were obtained from Dr William H. Wolberg of the
    University of Wisconsin Hospitals, Madison.]
]
