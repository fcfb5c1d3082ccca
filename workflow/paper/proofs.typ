#import "common.typ": *

= Proofs <sec-proofs>

We prove the exact form of each bound that we could not take from a source as it stands. We claim no
novelty for the techniques, and name the work that each follows.

== Bounds that do not depend on the class

The twin is independent of the fold, so its number $k_1$ of mistakes there is binomial. That proves
the hold-out bound.

#proof(of: [@prop-twin])[
  Wherever $F$ errs, $G$ errs or $F G <= 0$. So $err(F) <= p + q$, where $p$ and $q$ are the
  probabilities of those two events. Put $X = -ln Bin(k_1\; v, p)$ and $Y = -ln Bin(k_2\; u, q)$.
  Given the rows outside the fold, $k_1$ is binomial, so $P[X > x] <= e^(-x)$. Since $F$ has seen
  the fold, $q$ may depend on $k_1$. But given all labelled rows, $k_2$ is binomial, so
  $P[Y > y] <= e^(-y)$ whatever $X$ is. Hence $P[X + w Y > tau]$ is at most the mean of
  $min(1, e^(-(tau - X) \/ w))$. This rises with $X$, so its mean is at most its mean at $X = E_1$,
  which is $delta$. If $X + w Y <= tau$, then $p$ and $q$ are at most the two limits at $sigma = X$.
]

Our weight $w = sqrt(v \/ (2 u))$ is the ratio of the two standard errors when $q = p\/2$ and both
are small.

#proposition[the compression bound][
  Let a learner pick $k < m$ of its rows, whatever their order. Suppose that the picked rows alone give
  the same classifier, that dropping rows that were not picked never changes the picked set, and that adding a row which the classifier gets wrong
  always does. Then, except with probability $delta$, the error is at most the
  $epsilon in [k\/m, 1]$ that solves
  $ delta / m sum_(j = k)^(m - 1) binom(j, k) binom(m, k)^(-1) (1 - epsilon)^(-(m - j)) = 1. $
] <prop-compression>

#proof[
  Under the second condition, Campi and Garatti @campi2023 bound by $epsilon$ the chance that a new
  row changes the picked set. By the other two, the error is at most that chance.
]

AdaBoost does not meet these conditions, since every row affects its weights. The support vector
machine (SVM) with a hard margin does, with the rows on its margin as the picked ones. Its solution
is unique and rests on the rows on its margin alone, and a row that it gets wrong violates the
margin. We count every row within the solver's tolerance of the margin, which errs upward because
$epsilon$ grows with $k$. Pick-to-Learn starts from a fixed classifier. While an unpicked row has a
margin of at most 0, it picks the one of least margin, breaking ties by a fixed order on rows. An
unpicked row wins no step, so dropping it changes none. A new row that the final classifier gets
wrong is picked, at the end if not before.

#proposition[the out-of-bag bound][
  Let a forest average the class probabilities of members that each depend only on a _bag_ of rows, and let
  the bags depend on no row. A member's loss is 1 less the probability that it gives to the true class. For
  each ordered pair of members, average the product of their losses over the rows in neither bag. If $t$ is
  the mean of these averages, and each has at least $n$ rows, then
  $err <= 4 klinv(t, ln(2 sqrt(n) \/ delta) \/ n)$ except with probability $delta$.
]
#proof[
  Where the forest errs, its members' mean loss is at least $1\/2$. By Markov's inequality for its square,
  $err <= 4 T$, where $T$ is the mean over pairs of the expected product. A pair with $n' >= n$ fresh rows has
  $E e^(n' kl(t', T')) <= 2 sqrt(n')$ @maurer2004, and by Jensen's inequality the same holds with $n$ for $n'$.
  By convexity $E e^(n kl(t, T)) <= 2 sqrt(n)$, and Markov's inequality ends the proof.
]

== Bounds that depend on the class

Each proposition is named after its bound in the result files, and holds except with probability
$delta$. The proofs use two tools. _Chernoff's bound_ says that a fixed event which occurs on a
share $q$ of the sample has a probability of at most $klinv(q, ln(1\/delta) \/ m)$. The _PAC-Bayes
theorem_ @maurer2004 concerns a loss in $[0, 1]$ and a _prior_ distribution $Pi$ on classifiers,
both fixed in advance. It says that every _posterior_ distribution $Q$, however it was chosen, has a
true mean loss of at most $klinv(q, (KL(Q || Pi) + ln(2 sqrt(m) \/ delta)) \/ m)$, where $q$ is its
mean loss on the sample and $KL$ is the relative entropy. The function $klinv$ rises in both
arguments, and it is concave in the first. We write $z_i = y_i f(x_i)$ for the margins, and
$e_N = exp(-N theta^2 \/ 8)$. A _nat_ is the unit of information that goes with natural logarithms,
and $H(a)$ is the entropy, in nats, of the normalised weights $a$ of the distinct voters.

#proposition(raw("schapire_kl"))[
  For all $theta > 0$ and all $N$,
  $ err <= klinv(L(theta) + e_N, (N lnH + ln(N (N + 1)^2 \/ delta)) \/ m) + e_N. $
]
#proof[
  Let $g$ be the average of a committee of $N$ voters. By Hoeffding's inequality, $y g > theta\/2$
  has a probability of at most $e_N$ where $y f <= 0$, and so has $y g <= theta\/2$ where
  $y f >= theta$. For each $N$ there are at most $sizeH^N$ committees, and $N + 1$ thresholds that
  matter. Apply Chernoff's bound to each pair, with the share $1 \/ (N (N + 1)^2 sizeH^N)$ of
  $delta$. These shares total 1. Then average over $g$, which concavity allows. Since
  $klinv(q, epsilon) <= q + sqrt(epsilon\/2)$, Schapire et al.’s bound follows too.
]

#proposition[#raw("binomial") and #raw("entropy")][
  For all $N$ and all $j < N$,
  $
    err <= 1 / Bin(j\; N, 1\/2) klinv(1/m sum_i Bin(j\; N, (1 + z_i) / 2),
      (N (lnH - H(a)) + ln(2 sqrt(m) N^2 (N + 1) \/ delta)) / m).
  $
  Moreover, for all $theta in (0, 1]$ and all $N$,
  $ err <= klinv(L(theta) + e_N, (N (lnH - H(a)) + ln(2 sqrt(m) N^2 (N + 1) \/ delta)) \/ m) + e_N. $
]
#proof[
  Let the prior draw $N$ voters uniformly, and let the posterior draw them by their weights. The
  relative entropy is then $N (lnH - H(a))$. Let the loss be 1 when at most $j$ of the $N$ voters
  are right, and give each pair with $j < N$ the share $1 \/ (N^2 (N + 1))$ of $delta$. On a row of
  margin $z$ the mean loss is $Bin(j\; N, (1 + z) \/ 2)$, which falls as $z$ rises. So the true loss
  is at least $err dot Bin(j\; N, 1\/2)$, and the PAC-Bayes theorem gives the first claim. For the
  second, take $j = floor(N (2 + theta) \/ 4)$, and bound both tails of the binomial distribution by
  $e_N$.
]

#proposition[#raw("first_order") and #raw("second_order")][
  For $N = 1$ or $N = 2$, chosen in advance,
  $ err <= 2^N klinv(1/m sum_i ((1 - z_i) / 2)^N, (N (lnH - H(a)) + ln(2 sqrt(m) \/ delta)) / m). $
]
#proof[
  Take $j = 0$ in the previous proof. As $N$ and $j$ are fixed in advance, they need no share of
  $delta$.
]

These two are the known first-order @langford2002 and second-order @masegosa2020 bounds. With $j$ at
$N\/2$, `binomial` is the bound of Lacasse et al. @lacasse2010, and `entropy` is in the manner of
Langford, Seeger and Megiddo @langford2001. Recent margin bounds have sharper rates @hogsgaard2025
@larsen2025, but we know them only up to unspecified constants, and so cannot compute them. The next
bound is that of Biggs, Zantedeschi and Guedj @biggs2022votes. Their code has a stronger constant,
and we use the one that we can prove.

#proposition(raw("dirichlet"))[
  Fix $theta$, and write $"Dir"$ for the Dirichlet distribution. For all $kappa > 0$, with
  $epsilon = exp(-(kappa + 1) theta^2 \/ 8)$, every vote whose weights $a'$ are positive on all of
  $cal(H)$ has
  $ err <= klinv(L(theta) + epsilon, (KL("Dir"(kappa a') || "Dir"(1, ..., 1)) + ln(2 sqrt(m) \/ delta)) \/ m) + epsilon. $
]
#proof[
  Draw the weights from $"Dir"(kappa a')$, and let the loss be 1 when they give a margin of at most
  $theta\/2$. The total weight on the voters that are wrong has a Beta distribution whose parameters
  sum to $kappa$, and it must move by $theta\/4$ for the margin to move by $theta\/2$. A move of $t$ has
  a probability of at most $exp(-2 (kappa + 1) t^2)$ @marchal2017. We apply this to
  $a' = (1 - lambda) a + lambda \/ sizeH$, which is the same classifier with its margins shrunk by
  $1 - lambda$, and we pay for a grid of values of $theta$.
]

#proposition(raw("growth"))[
  For all $T <= m$ and all votes of $T$ terms,
  $ err <= P_S [y F(x) <= 0] + sqrt(2 T ln(e m sizeH \/ T) \/ m) + sqrt(ln(T (T + 1) \/ delta) \/ (2 m)). $
]
#proof[
  By Sauer's lemma, such votes label the sample in at most $sizeH^T (e m \/ T)^T$ ways. Once they
  are centred, their vectors of losses have the norm $sqrt(m) \/ 2$, so Massart's lemma bounds their
  Rademacher complexity by half of the first square root. Apply the Rademacher bound @mohri2018 with
  the share $1 \/ (T (T + 1))$ of $delta$.
]

#proposition(raw("rademacher_measured"))[
  Draw $B$ sets of random labels, and for each find the best correlation that any voter achieves.
  Except with probability $delta'$, the Rademacher complexity on the sample is at most the mean of
  those correlations plus $sqrt(2 ln(1\/delta') \/ (B m))$.
]
#proof[
  Each of the $B m$ labels moves the mean by at most $2 \/ (B m)$, so McDiarmid's inequality
  applies. We take $delta' = delta\/2$, and we spread the other half over a fixed grid of values of
  $theta$ in the margin bound of Mohri et al. @mohri2018.
]

For the next two propositions, merge each voter with its negation. That leaves signed weights $a$ on
a set of $s$ among the $sizeH \/ 2$ voters, which we call the _support_. Their outputs at $x$ form
the vector $h(x)$. A prior $omega$ on supports draws $s$ with probability $1 \/ (s (s + 1))$, and then
draws a support of that size uniformly. The first bound is Occam's razor, applied to the vote with
its weights rounded. The second uses Langford and Shawe-Taylor's Gaussian posterior @langford2002.

#proposition(raw("code_length"))[
  For any scale $R$, round the weights to the integers $r = "round"(R a \/ norm(a)_1)$, and let
  $n = norm(r)_1$. With the length
  $C = -ln omega + s ln 2 + ln((n + 1)(n + 2)) + ln binom(n + s - 1, s - 1)$,
  $ err <= klinv(P_S [y r dot h(x) <= s\/2], (C + ln(1\/delta)) \/ m). $
]
#proof[
  Rounding moves the scaled vote by at most $s\/2$, so every mistake lies in the event
  $y r dot h(x) <= s\/2$. The shares $e^(-C)$ total at most 1 over all supports and all vectors of
  integers. Apply Chernoff's bound to each, with its share of $delta$.
]

#proposition[#raw("gaussian"), #raw("whitened") and #raw("short_trees")][
  Suppose that $m'$ of the rows are scored, and that each support has a positive definite matrix $A$
  which does not depend on them. Fix $M$ pairs with $mu > 0$ and $c >= 0$, and put
  $u_i = y_i a dot h(x_i) \/ (norm(a)_2 sqrt(h(x_i)^top A^(-1) h(x_i)))$. For all these pairs and
  all votes,
  $
    err <= 1 / (Phi(c)) klinv(1/m' sum_i Phi(c - mu u_i),
      1/m' [s/2 ln (tr A^(-1) + mu^2) / s + 1/2 ln det A - ln omega + ln (2 M sqrt(m')) / delta]).
  $
]
#proof[
  The prior draws a support from $omega$, and then independent normal weights $w$ with mean 0 and
  variance $(tr A^(-1) + mu^2) \/ s$. The posterior keeps the vote's own support, and draws $w$ from
  the normal distribution with mean $mu a \/ norm(a)_2$ and covariance $A^(-1)$. Their relative
  entropy is the sum of the first three terms in the brackets. Let the loss be 1 when
  $y w dot h <= c sqrt(h^top A^(-1) h)$. Its posterior mean on row $i$ is $Phi(c - mu u_i)$, and it
  is at least $Phi(c)$ wherever the vote errs. Apply the PAC-Bayes theorem with $delta \/ M$.
]

The Gaussian bound of @sec-routes takes the identity for $A$, and scores all rows. The _whitened_
bound shapes the noise to the correlations among the voters. It reserves
$r = min(floor(m\/10), 1000)$ rows at places that depend on $m$ alone, sets
$A = (s I + sum h h^top) \/ (r + s)$ with a sum over those rows, and scores the others. Given the
reserved rows, the prior and the loss are fixed and the other rows are independent, although the
vote was trained on all of them. The _short trees_ bound keeps the identity and changes $omega$, so
that a tree pays only for the splits that it needs. It describes a tree by one bit for whether each
node above the last level splits, the name of each split, and one bit for each leaf but the first.
These lengths $ell_j$ obey Kraft's inequality, so $omega = s! product_j e^(-ell_j) \/ (s (s + 1))$
totals at most 1. The certificate is the least of these three bounds, `code_length` and `binomial`,
each at $delta\/5$.

#proposition(raw("surrogate"))[
  The surrogate bound of @sec-routes holds for any classifier $F$, if neither it nor any $S_j$ depends on the
  unlabelled rows.
]
#proof[
  Wherever $F$ errs, $S_j$ errs or $F S_j <= 0$. Except with probability $delta\/2$, the certificate holds for
  all five votes. Given the labelled rows each $k_j$ is binomial, so each limit fails with probability at most
  $delta\/10$.
]

#proposition[confidence-rated voters][
  A tree whose leaves hold real values $c$ is a vote of $plus.minus 1$ trees with the same splits,
  whose weights total $max abs(c)$.
] <prop-rated>
#proof[
  Let $c_1 < dots.c < c_k$ be its distinct values. Give the constant voter the weight
  $(c_1 + c_k) \/ 2$, and give the tree that is $+1$ where $c > c_j$ the weight
  $(c_(j + 1) - c_j) \/ 2$. These voters sum to $c$, and the absolute values of their weights sum to
  $abs(c_1 + c_k) \/ 2 + (c_k - c_1) \/ 2 = max abs(c)$.
]

== The floor's witnesses <sec-witnesses>

In each witness $y = +1$, and on an _easy_ row the vote is right. Any choices give a true floor, so we search
roughly, and then evaluate exactly and round down. Let $e$ count the margins that are at most 0.

#proof(of: [@prop-floor])[
  Let $y = +1$, let $x$ have $M$ coordinates of $plus.minus 1$, and let $cal(H)$ hold them and their
  negations. With probability $p$ a row is _hard_, and each coordinate is $+1$ independently with
  probability $q$. On other rows all are $+1$. The sample has at most $k$ hard rows with probability
  $Bin(k\; m, p)$. Pad them to $k$ with imagined ones, and cut them into the groups. A voter _qualifies_
  if it is right on at least $a_g$ rows of each group. The number that qualify is binomial with the mean
  $lambda >= N$, so with probability at least $1\/2$ there are $N$ of them. Let the first $N$ vote with
  equal weights. They are independent, and each is right on a given row of group $g$ with probability
  $r_g$. So every hard row reaches its group's margin, except with probability $gamma$. All this
  happens with probability over $delta$ for any $p$ under the limit $CP$. On a new hard row the $N$
  voters are fresh coins, so the vote errs with probability $p Bin(⌊N\/2⌋\; N, q)$.
]

That witness makes each hard row reach its own margin, which may take millions of voters. It is enough that the
sorted margins do, and a far shorter vote can manage that.

#proposition[short votes][
  Let $M = ⌊sizeH \/ 2⌋ - 2$, and choose integers $N <= M$, $0 <= t <= N$ and $W >= max(t, N - t)$. Choose groups
  of $n_g$ rows, $k <= m$ in all, and counts $a_g$. Let $lambda$ be as in @prop-floor with $q = 1\/2$, and let
  $r_g = a_g \/ n_g$, or $1\/2$ if $a_g = 0$. For $i <= k$, put
  $ rho = max(1/2, 1 - e^(N - lambda) (lambda / N)^N), quad c_i = ceil(t + W z_i), quad
    F_i = sum_g n_g / k Bin(c_i - 1\; N, r_g). $
  Let $gamma$ be the sum, over the first $i$ with each value of $c_i$, of $min(k F_i \/ i, e^(-k kl(i\/k, F_i)))$,
  or of 1 where $k F_i >= i$. If $lambda >= N$ and $rho (1 - gamma) > delta$, then every margin bound, even one for
  votes of at most $N + 2$ voters, has $B(z) >= CP(k, m, delta \/ (rho (1 - gamma))) Bin(t\; N, 1\/2)$.
]
#proof[
  On a hard row, let $M$ voters be fair coins, and let one more be right and another wrong. Pad the hard rows and
  take the first $N$ coins that qualify, as before. By the binomial's median or by Chernoff's bound, there are that
  many with probability at least $rho$. Give each the weight $1 \/ (2 W)$, and give the other two voters
  $(W - t) \/ (2 W)$ and $(W - N + t) \/ (2 W)$. A hard row on which $C$ coins are right has the margin
  $(C - t) \/ W$, so the vote errs with probability $p Bin(t\; N, 1\/2)$. We need the $i$-th least $C$ to be at least
  $c_i$. In each group with $a_g > 0$, forget all but a random $a_g$ of a coin's right answers, which can only lower
  the counts. Those that remain are a uniform subset of the group. So a row's count is binomial at the rate $r_g$,
  and the rows' counts are negatively associated @joagdev1983. The number of rows with a count under $c_i$ has the
  mean $k F_i$, and Markov's and Chernoff's bounds apply to it as if the rows were independent. They limit the chance
  that it reaches $i$ by the term of $gamma$. Among equal $c_i$, the first $i$ covers the others.
]

A class of stumps is too small to hold lucky voters, and the next witness needs none.

#proposition[small classes][
  If $sizeH >= 4$, every margin bound has $B(z) >= CP(e, m, delta)$. Moreover, let $J + 2 <= sizeH \/ 2$ be the order
  of a Hadamard matrix. Choose $j <= J$, $j <= k <= m$, and masses $p_0$ and $p_1$. Let $O_n$ be the chance that $n$
  uniform draws from $J$ atoms hit at most $j$ of them. Suppose that $z_(k - j + 1)^2 + dots.c + z_k^2 + z_m^2 <= 1$,
  where the last term may go if $4 (J + 2) <= sizeH$, and that
  $ sum_(n <= k) binom(m, n) p_1^n (1 - p_1)^(m - n) O_n Bin(min(e, k - n)\; m - n, p_0 / (1 - p_1)) > delta. $
  Then every margin bound, even one for votes of at most $J + 3$ voters, has $B(z) >= p_0 + p_1 (1 - j \/ J)$.
]
#proof[
  For the first claim, let two voters differ on the rows that are not easy, which have probability $p$. Their even vote
  ties there, and for any $p$ under the limit the sample has at most $e$ such rows with probability over $delta$. For the
  second, let a row fall on a tied atom with probability $p_0$, on each of $J$ others with probability $p_1 \/ J$, and
  otherwise on an easy atom. The voters are the matrix's rows and their negations. A vector of length at most 1 has
  coefficients in those rows whose $ell_1$ norm is at most 1, so some vote equals it; spare weight goes evenly on a row
  and its negation. The sum is the chance that the sample has at most $e$ tied rows and at most $k$ that are not easy,
  and hits at most $j$ of the $J$ atoms. Give the atoms that are hit the last margins up to $z_k$, the easy atom $z_m$,
  and the others 0. List the tied rows, then those atoms' rows in turn, and then the easy rows. Each has at least the
  margin of its place, and the vote ties on the tied atom and on at least $J - j$ others. With twice the voters, we can
  make them all right on the easy atom and add their negations, so that it needs no share of the vector.
]

Our least margin bound for stumps, `margins_only`, is the lesser of two bounds at $delta\/2$ each, or the first alone
if $lnH > 16$. The first is `binomial` with $H(a)$ put to 0. The second is `gaussian` with all $d = sizeH\/2$ voters as
its support, which then needs no name. Its posterior is $N(mu a, I)$, with the mean loss $Phi(c - mu z_i \/ sqrt(d))$.
Since $norm(a)_2 <= 1$, that is within $(d\/2) ln(1 + mu^2\/d)$ nats of the prior $N(0, (1 + mu^2\/d) I)$. Since
$norm(a)_1 <= 1$, the weights' mean absolute values total at most $d sigma$, for $sigma = mu\/d + sqrt(2\/pi)$. So it is
also within $d ln(sigma sqrt(2 e \/ pi))$ nats of independent Laplace weights of the scale $sigma$. Which prior is nearer
depends on $mu$ and $d$ alone, so we take that one at no cost.
