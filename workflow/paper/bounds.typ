#import "common.typ": *

= The bounds <sec-bounds>

A sample $S$ holds $m$ independent examples $(x, y)$ with $y = plus.minus 1$. The voters
$h in cal(H)$ answer $plus.minus 1$, and $cal(H)$ is fixed before $S$ is seen and closed under
negation. Boosting returns the _raw vote_ $F = sum_t alpha_t h_t$ with $alpha_t > 0$, and
$f = F \/ sum_t alpha_t$ is the _normalised vote_. The error is $err = P[y F(x) <= 0]$, so a tie
counts against the vote, and $L(theta)$ is the share of $S$ with $y f(x) < theta$. We write
$klinv(q, u)$ for the largest $p$ whose binary relative entropy $kl(q, p)$ is at most $u$. Every
bound is to hold with probability $1 - delta$, for all votes at once.

*Schapire et al.* draw $N$ voters at random by their weights, and take a union bound over the
$sizeH^N$ committees that can result. For all $theta > 0$ and all $N$,
$ err <= L(theta) + 2 e^(-N theta^2 \/ 8) + sqrt((N lnH + ln(N (N + 1)^2 \/ delta)) / (2 m)). $

*The thesis* turns the raw vote into the probability $b(y|x) = 1 \/ (1 + e^(-2 y F(x)))$, and draws
$n$ _labels_ from $b$ in place of $N$ voters. Its Theorem 8 rests on its equation 13, which we call
by that name: for all $0 < beta <= 1\/2$, with $n = ceil(ln m \/ beta^2)$,
$ err <= P_S [b(y|x) <= 1\/2 + beta] + 2 e^(-n beta^2 \/ 2) + sqrt(ln((n + 1)^2 \/ delta) / (2 m)). $
We take it at its best $beta$, as it claims them all. Two more cautious readings put $f$ in place of
$F$, or fix $beta = 1\/4$ in advance. The thesis wonders whether its $beta$ shrinks exponentially
faster than the raw margin $theta$. It does not: $beta = tanh(theta) \/ 2$, which is linear near 0.

*The other bounds* (@tab-bounds) fall into four families. The first refines the committee argument
@breiman1999 @wang2011 @gao2013 @biggs2022margins. The second replaces $sizeH$ by the Rademacher
complexity @mohri2018, which for stumps can be measured exactly on each draw of signs. The third is
PAC-Bayesian, with a posterior that draws voters by their weights or from a Dirichlet distribution
@biggs2022votes. The fourth pays only for the $s$ distinct voters that the vote uses, and for their
weights. No hidden constant is set to 1. A parameter is tuned on the sample only where the theorem is
uniform in it, or where its grid is paid for in $delta$.
