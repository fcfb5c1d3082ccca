#import "common.typ": *
#let asides = facts.asides

= Replication

To check our implementation, we reran published tables under their own protocols @wang2011
@reyzin2006 @lin2008 @hastie2001, and agree with #asides.replicated values (@tab-replication).
Reyzin and Schapire's columns for Breiman's arc-gv need a choice. Its step subtracts $"artanh" rho$
for the least margin $rho$, which is infinite after one round, and we floor $rho$ at 0. Keeping
$rho$ just above $-1$ instead agrees with #asides.second_guard of their values. We took up that
second guard because it came close in a trial, so it is a diagnosis, and the count above leaves it
out.

= Data, tables and figures <sec-details>

In the synthetic task coin, the label is a fair coin. In hastie it says whether the squares of ten
standard normal features sum to more than 9.34. In twonorm the classes are normal distributions with
opposite means, in threenorm a mixture of two stands against a third, and in ringnorm a wide one
surrounds a narrow one. Each has 2,000 training rows in the main grid, and 20,000 test rows. The
project's manual describes the further tasks and experiments that join the validity test. The
classes of letter and vehicle are grouped into two by their names.

#plot("across_datasets", placement: none)[
  *On no real dataset does paying for $sizeH$ win.* Each point is a real dataset. Schapire et al.’s bound
  never comes under the constant's error, and the certificate never under the hold-out bound, though both
  come closer as $m$ grows. The thesis's bound falls under the error mostly with noise.
]
#plot("sample_size", placement: none)[
  *With enough rows, paying for $sizeH$ can beat the twin bound.* Each line is a bound less the error that
  it bounds. The certificate crosses the twin bound on hastie, and nowhere the hold-out bound.
]
#plot("other_learners", placement: none)[The comparison for further learners, drawn as in @fig-comparison.]

#sheet("useful", facts.comparison.useful)[
  The number of the paper's #facts.protocol.real real datasets on which each route's mean is useful.
]

#include "tables.typ"
