#import "common.typ": *

= Routes to a true bound <sec-routes>

To get under the floor, a bound must see more than the margins and $sizeH$. It can still pay in the
class, but only for the voters that the vote uses. Or it can leave the class out, and pay in labels
that the learner has not seen. Unlabelled rows help either side, so the _routes_ from $m$ labels to
a guarantee form a square. @sec-proofs has the proofs.

#align(center, text(size: 9.3pt, table(
  columns: 3, align: left, stroke: none, inset: (x: 8pt, y: 3pt),
  table.hline(stroke: 0.7pt),
  [], [From the labels alone], [With unlabelled rows too],
  table.hline(stroke: 0.4pt),
  [Pays in the class], [the certificate], [the surrogate bound],
  [Free of the class], [the hold-out bound], [the twin bound],
  table.hline(stroke: 0.7pt),
)))

#together[
  *In the class, from the labels alone.* It is often cheapest to describe the vote itself. Write
  $klinv(q, epsilon)$ for the largest $p$ whose binary relative entropy $kl(q, p)$ is at most $epsilon$. We merge
  each voter with its negation, so that the normalised weights $a$ have signs. Then we say which $s$ voters the
  vote uses, and we give their weights only as precisely as the margins require. The _Gaussian
  bound_ does so by blurring the weights with Gaussian noise, as Langford and Shawe-Taylor did for
  linear classifiers @langford2002. Let $Phi$ be the normal distribution function, and let
  $u_i = y_i f(x_i) \/ (norm(a)_2 sqrt(s))$. For each of 480 pairs $(mu, c)$ that are fixed in
  advance,
  $
    err <= 1 / Phi(c) klinv(1/m sum_i Phi(c - mu u_i),
      1/m [ln(s (s + 1) binom(sizeH \/ 2, s)) + s/2 ln(1 + mu^2 / s) + ln (960 sqrt(m)) / delta]).
  $
]

The first logarithm in the brackets names the voters, and it is the only place where $sizeH$
appears. Our _certificate_ is the least of this bound and four relatives, each taken at
$delta \/ 5$. It holds for all votes at once. Like Schapire et al.’s bound, it needs the design rows
that fix $cal(H)$.

*Free of the class, from the labels alone.* Reserve a _fold_ of $v = ⌊m\/5⌋$ rows, at places that
depend only on $m$ and a seed. The _twin_ $G$ is the classifier that the same learner returns from
the other rows. If it makes $k_1$ mistakes on the fold, the _hold-out bound_ is
$err(G) <= CP(k_1, v, delta)$. We have not tuned the fifth, and a better share could only strengthen
this side. The bound certifies $G$, and not the classifier $F$ that was trained on all
rows. Two routes in this corner do certify $F$, but only for special learners. The _compression
bound_ @campi2023 needs a classifier that a few rows determine, such as Pick-to-Learn's
@paccagnan2023. The _out-of-bag bound_ @masegosa2020 needs a forest, whose members have each missed
some rows.

*Free of the class, with unlabelled rows.* Wherever $F$ errs, either $G$ errs or the two disagree,
and counting disagreements needs no labels @kaariainen2005unlabeled @kaariainen2005comparison. The
plain way to add two limits takes each at $delta\/2$, which pays for both counts being unlucky at
once. A weighted form of Fisher's method avoids that. We take $w = sqrt(v \/ (2 u))$, and use the
features of the test rows as the unlabelled rows.

#proposition[the twin bound][
  Let $F G <= 0$ on $k_2$ of $u$ fresh unlabelled rows. Fix $w > 0$ in advance, and let $tau$
  satisfy $P[E_1 + w E_2 > tau] = delta$, where $E_1$ and $E_2$ are independent exponential
  variables with mean 1. Then, except with probability $delta$,
  $ err(F) <= max_(0 <= sigma <= tau) [CP(k_1, v, e^(-sigma)) + CP(k_2, u, e^(-(tau - sigma) \/ w))]. $
] <prop-twin>

*In the class, with unlabelled rows.* The same step carries a certificate from a small vote over to
$F$ @bazinet2026. Let $S_1, ..., S_5$ be AdaBoost's votes of stumps after 1, 3, 10, 30 and 100
rounds, and let $F S_j <= 0$ on $k_j$ of the $u$ unlabelled rows. The _surrogate bound_ is the
least, over $j$, of the certificate of $S_j$ at $delta\/2$ plus $CP(k_j, u, delta\/10)$.

*Choosing the round.* Since the certificate holds at every round at once, we may read it wherever it
is least. The hold-out and twin bounds can have the same freedom, if they share $delta$ among the checkpoints.
We call these routes _best_. They certify the classifier of the round that they choose.
