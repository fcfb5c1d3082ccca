"""Every record's `compute`, against a slow and exhaustive reading of its theorem.

The references share no code with the package, save the places of the rows that `whitened` reserves.
"""

import math
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pytest
from scipy import optimize, stats
from scipy.special import digamma, gammaln, rel_entr

from boostbounds.boosting.kernels.bits import pack
from boostbounds.bounds.evidence import ClassSize, Evidence, Surrogate, Twin, Vote
from boostbounds.bounds.gaussian import reserved_rows
from boostbounds.bounds.registry import BOUNDS, OF_OTHER_CLASSIFIERS, PLANTED

ln = np.log
DELTA, H, LABELLINGS, VC, TERMS, RADEMACHER, SIGN_DRAWS = 0.03, 1000, 700, 3, 9, 0.02, 64
# The second voter has weight on its negation too. Normalised margins are multiples of 1/8.
PLAIN, NEGATED = np.array([1.5, 1.25, 0.75, 0.25]), np.array([0, 0.25, 0, 0])
SIGNED, S = PLAIN - NEGATED, 4
SHARES = np.append(PLAIN, 0.25) / 4
ENTROPY_GAP = ln(H) + (SHARES * ln(SHARES)).sum()
CODE_LENGTHS = np.array([4.0, 9, 5, 7])
PATTERNS = np.array(
    [[1, 1, 1, 1], [1, 1, 1, -1], [1, 1, -1, 1], [1, -1, 1, 1], [1, -1, -1, 1], [-1, -1, 1, 1]]
)
TWIN = Twin(400, 4000, 150, 5000, own_mistakes=310)
MUS, CUTS = np.geomspace(5, 1e5, 40), np.linspace(0, 3.3, 12)
N = np.arange(1.0, 4000)[:, None]


@dataclass(frozen=True)
class Sample:
    counts: tuple[int, ...]  # of each pattern of y h(x)

    @property
    def m(self):
        return sum(self.counts)

    @property
    def rows(self):
        return PATTERNS.repeat(self.counts, axis=0)

    @property
    def z(self):
        return PATTERNS @ SIGNED / 4

    @property
    def thetas(self):
        return np.append(self.z[self.z > 0], 1)

    def mean(self, of_patterns):
        return of_patterns @ np.array(self.counts) / self.m

    def below(self, theta):
        return self.mean(self.z < np.asarray(theta)[..., None])

    def ramp(self, theta, scale=1):
        return self.mean(np.clip(1 - scale * self.z / theta[:, None], 0, 1))

    def pac_bayes(self, delta=DELTA):
        return ln(2 * math.sqrt(self.m) / delta)


USUAL = Sample((14_000, 3000, 1500, 800, 300, 400))
SEPARATED = Sample((140_000, 30_000, 15_000, 8000, 0, 0))
HUGE = Sample(tuple(50 * count for count in USUAL.counts))
SAMPLES = {"breiman": SEPARATED, "schapire_vc": HUGE}


@cache
def evidence_of(sample):
    right = np.array([pack(voter > 0) for voter in sample.rows.T])
    size = ClassSize(ln(H), VC, ln(LABELLINGS), RADEMACHER, SIGN_DRAWS)
    vote = Vote(PLAIN, NEGATED, right, TERMS, size, CODE_LENGTHS)
    alone = Evidence(sample.rows @ SIGNED, vote, held_out=(40, 644), twin=TWIN, picked=70)
    surrogates = tuple(Surrogate(1, alone, k, 5000) for k in (300, 200, 250))
    return replace(alone, every_row=alone, surrogates=surrogates, tandem=(0.04, 900), checkpoints=7)


def klinv(q, u):
    low = np.minimum(q, 1) + 0.0 * u
    q, high = low, np.ones_like(low)
    for _ in range(45):
        p = (low + high) / 2
        inside = rel_entr(q, p) + rel_entr(1 - q, 1 - p) <= u
        low, high = np.where(inside, p, low), np.where(inside, high, p)
    return high


def clopper_pearson(mistakes, n, level):
    return optimize.brentq(lambda p: stats.binom.cdf(mistakes, n, p) - level, 0, 1, xtol=1e-14)


def equation_13(s, votes, beta):
    n = np.ceil(ln(s.m) / beta**2)
    loss = s.mean(1 / (1 + np.exp(-2 * votes)) <= 0.5 + beta[:, None])
    return loss + 2 * np.exp(-n * beta**2 / 2) + np.sqrt(ln((n + 1) ** 2 / DELTA) / (2 * s.m))


def equation_13_at_any_beta(s, votes):
    """Just under every beta at which the loss or n jumps."""
    jumps = np.append(np.tanh(votes[votes > 0]) / 2, np.sqrt(ln(s.m) / np.arange(40, 20_000)))
    return equation_13(s, votes, jumps * (1 - 1e-12))


def e_n(s):
    return np.exp(-N * s.thetas**2 / 8)


def c_n(s):
    return N * ln(H) + ln(N * (N + 1) ** 2 / DELTA)


def b_n(s, n, delta=DELTA, gap=ENTROPY_GAP):
    return n * gap + ln(n**2 * (n + 1)) + s.pac_bayes(delta)


def schapire_vc(s):
    nats = VC * N * ln(math.e * s.m / VC) + ln(N * (N + 1) ** 2) + ln(8 / DELTA)
    return s.below(s.thetas) + 4 * e_n(s) + np.sqrt(32 * nats / s.m)


def growth(s):
    log_growth, share = TERMS * ln(math.e * s.m * H / TERMS), DELTA / (TERMS * (TERMS + 1))
    return s.mean(s.z <= 0) + np.sqrt(2 * log_growth / s.m) + np.sqrt(ln(1 / share) / (2 * s.m))


def breiman(s):
    ratio = 32 * ln(2 * H) / (s.m * s.z[np.array(s.counts) > 0].min() ** 2)
    return ratio * (ln(2 * s.m) + ln(1 / ratio) + 1) + ln(H / DELTA) / s.m


def kth_margin(s, copies):
    theta = s.z[s.z > math.sqrt(8 / H)]
    nats = 8 / theta**2 * ln(2 * s.m**2 / ln(H)) * ln(2 * H) + copies * ln(H) + ln(s.m / DELTA)
    return ln(H) / s.m + klinv(s.below(theta), nats / s.m)


def bernstein(s):
    mu, loss = 8 / s.thetas**2 * ln(s.m) * ln(2 * H) + ln(2 * H / DELTA), s.below(s.thetas)
    return 2 / s.m + loss + (7 * mu + 3 * np.sqrt(3 * mu)) / 3 / s.m + np.sqrt(3 * mu * loss / s.m)


def on_theta_grid(s, complexity, confidence):
    theta = np.geomspace(0.005, 1, 32)
    return s.ramp(theta) + 2 * complexity / theta + confidence / math.sqrt(2 * s.m)


def rademacher_measured(s):
    complexity = RADEMACHER + math.sqrt(2 * ln(1 / (DELTA / 2)) / (SIGN_DRAWS * s.m))
    return on_theta_grid(s, complexity, 3 * math.sqrt(ln(2 / (DELTA / 2 / 32))))


def for_any_theta(s, theta, complexity, scale=1):
    confidence = np.sqrt(ln(np.log2(2 / theta)) / s.m) + np.sqrt(ln(2 / DELTA) / (2 * s.m))
    return s.ramp(theta, scale) + 4 * complexity / theta + confidence


def massart(s):
    return math.sqrt(2 * ln(LABELLINGS) / s.m)


def svm_margin(s):
    scale = 4 / np.linalg.norm(SIGNED) / math.sqrt(H / 2)
    return for_any_theta(s, np.geomspace(1e-3, 1, 128), s.m**-0.5, scale)


def biggs_guedj(s):
    gamma = np.geomspace(1e-4, 0.5, 1000, endpoint=False)
    nats = np.ceil(2 * ln(s.m) / gamma**2) * ln(H) + s.pac_bayes(DELTA / 1000)
    return klinv(s.below(2 * gamma) + 1 / s.m, nats / s.m) + 1 / s.m


def binomial(s, delta=DELTA, gap=ENTROPY_GAP):
    n = np.unique(np.geomspace(1, 30_000, 36).round())[:, None]
    j = np.minimum((n + np.linspace(0, 3, 7) * np.sqrt(n)) // 2, n - 1)
    loss = s.mean(stats.binom.cdf(j[..., None], n[..., None], (1 + s.z) / 2))
    return klinv(loss, b_n(s, n, delta, gap) / s.m) / stats.binom.cdf(j, n, 0.5)


def moment(s, k):
    return 2**k * klinv(s.mean(((1 - s.z) / 2) ** k), (k * ENTROPY_GAP + s.pac_bayes()) / s.m)


def dirichlet(s):
    theta, values = np.geomspace(0.01, 0.95, 24), []
    for K in np.geomspace(10, 1e7, 37):
        for mix in (0.03, 0.1, 0.25, 0.4, 0.55, 0.7):
            a = K * ((1 - mix) * np.pad(SHARES, (0, H - len(SHARES))) + mix / H)
            kl = gammaln(K) - gammaln(a).sum() - gammaln(H) + (a - 1) @ (digamma(a) - digamma(K))
            eps = np.exp(-(K + 1) * theta**2 / 8)
            loss = s.mean((1 - mix) * s.z < theta[:, None])
            values.append(klinv(loss + eps, (kl + s.pac_bayes(DELTA / 24)) / s.m) + eps)
    return values


NAMING = math.log(math.comb(H // 2, S))


def code_length(s, naming=NAMING, delta=DELTA):
    values = []
    for scale in np.geomspace(S, 2**23, 48).round():
        q = np.round(scale * SIGNED / np.abs(SIGNED).sum())
        n = int(np.abs(q).sum())
        code = naming + math.log(S * (S + 1) * 2**S * (n + 1) * (n + 2) * math.comb(n + S - 1, n))
        values.append(klinv(s.mean(PATTERNS @ q <= S / 2), (code + ln(1 / delta)) / s.m))
    return values


def gaussian(s, naming=NAMING, delta=DELTA, shape=None):
    covariance = np.eye(S) if shape is None else np.linalg.inv(shape)
    mu, c = MUS[:, None], CUTS
    spread = np.sqrt(np.diag(PATTERNS @ covariance @ PATTERNS.T))
    u = PATTERNS @ SIGNED / np.linalg.norm(SIGNED) / spread
    loss = s.mean(stats.norm.cdf(c[:, None] - mu[..., None] * u))
    kl = S / 2 * ln((np.trace(covariance) + mu**2) / S) - ln(np.linalg.det(covariance)) / 2
    nats = kl + naming + ln(S * (S + 1)) + s.pac_bayes(delta / 480)
    return klinv(loss, nats / s.m) / stats.norm.cdf(c)


def whitened(s, delta=DELTA):
    places = reserved_rows(s.m)
    assert len(set(places)) == 1000
    reserved = s.rows[places]
    left = [n - (reserved == p).all(axis=1).sum() for n, p in zip(s.counts, PATTERNS, strict=True)]
    shape = (S * np.eye(S) + reserved.T @ reserved) / (1000 + S)
    return gaussian(Sample(tuple(left)), delta=delta, shape=shape)


def short_trees(s, delta=DELTA):
    return gaussian(s, CODE_LENGTHS.sum() - ln(math.factorial(S)), delta)


def certificate(s, delta=DELTA):
    families = binomial, code_length, gaussian, whitened, short_trees
    return [np.min(family(s, delta=delta / 5)) for family in families]


def margins_only(s):
    d, mu = H // 2, MUS[:, None]
    loss = s.mean(stats.norm.cdf(CUTS[:, None] - mu[..., None] * s.z / math.sqrt(d)))
    laplace = d * ln((mu / d + math.sqrt(2 / math.pi)) * math.sqrt(2 * math.e / math.pi))
    nats = np.minimum(d / 2 * ln(1 + mu**2 / d), laplace) + s.pac_bayes(DELTA / 2 / 480)
    whole_class = klinv(loss, nats / s.m) / stats.norm.cdf(CUTS)
    return [whole_class.min(), binomial(s, DELTA / 2, ln(H)).min()]


def twin(e, n, k, u, delta=DELTA):
    """The largest p + q on the edge of the accepted region, whose area is found by quadrature."""
    weight, a = math.sqrt(n / u / 2), np.geomspace(1e-9, 1, 100_001)
    product = optimize.brentq(
        lambda c: np.trapezoid(np.minimum(c / a, 1) ** (1 / weight), a) + 1e-9 - delta, 1e-6, 1
    )

    def negated_sum(tail):
        return -clopper_pearson(e, n, tail) - clopper_pearson(
            k, u, (product / tail) ** (1 / weight)
        )

    options = {"xatol": 1e-10}
    return -optimize.minimize_scalar(negated_sum, bounds=(product, 1), options=options).fun


def compression(s, k=70):
    j = np.arange(k, s.m)
    ratios = np.array([math.comb(int(i), k) / math.comb(s.m, k) for i in j])
    return optimize.brentq(
        lambda eps: DELTA / s.m * ratios @ (1 - eps) ** (j - s.m) - 1, k / s.m, 0.01, xtol=1e-14
    )


# Each gives its bound at every candidate.
REFERENCES = {
    "lahaie": lambda s: equation_13_at_any_beta(s, 4 * s.z),
    "lahaie_normalised": lambda s: equation_13_at_any_beta(s, s.z),
    "lahaie_quarter": lambda s: equation_13(s, 4 * s.z, np.array([0.25])),
    "schapire": lambda s: s.below(s.thetas) + 2 * e_n(s) + np.sqrt(c_n(s) / (2 * s.m)),
    "four_step": lambda s: s.below(s.thetas) + 4 * e_n(s) + np.sqrt(c_n(s) / (2 * s.m)),
    "schapire_kl": lambda s: klinv(s.below(s.thetas) + e_n(s), c_n(s) / s.m) + e_n(s),
    "schapire_vc": schapire_vc,
    "growth": growth,
    "breiman": breiman,
    "emargin": lambda s: kth_margin(s, 2),
    "kth_margin": lambda s: kth_margin(s, 1),
    "bernstein": bernstein,
    "rademacher_massart": lambda s: on_theta_grid(s, massart(s), math.sqrt(ln(32 / DELTA))),
    "rademacher_uniform": lambda s: for_any_theta(
        s, np.append(s.thetas, np.geomspace(0.005, 1, 32)), massart(s)
    ),
    "rademacher_measured": rademacher_measured,
    "svm_margin": svm_margin,
    "biggs_guedj": biggs_guedj,
    "entropy": lambda s: klinv(s.below(s.thetas) + e_n(s), b_n(s, N) / s.m) + e_n(s),
    "binomial": binomial,
    "margins_only": margins_only,
    "first_order": lambda s: moment(s, 1),
    "second_order": lambda s: moment(s, 2),
    "dirichlet": dirichlet,
    "code_length": code_length,
    "gaussian": gaussian,
    "whitened": whitened,
    "short_trees": short_trees,
    "certificate": certificate,
    "twin": lambda s: twin(400, 4000, 150, 5000),
    "compression": compression,
    "test_set": lambda s: clopper_pearson(40, 644, DELTA),
    "hold_out": lambda s: clopper_pearson(400, 4000, DELTA),
    "surrogate": lambda s: min(certificate(s, DELTA / 2)) + clopper_pearson(200, 5000, DELTA / 6),
    "out_of_bag": lambda s: 4 * klinv(np.array(0.04), ln(2 * 30 / DELTA) / 900),
    "best_certificate": certificate,
    "best_hold_out": lambda s: clopper_pearson(400, 4000, DELTA / 7),
    "best_twin": lambda s: twin(400, 4000, 150, 5000, DELTA / 7),
    "gaussian_price_deleted": lambda s: gaussian(s, naming=0),
    "gaussian_price_halved": lambda s: gaussian(s, naming=NAMING / 2),
    "code_length_price_deleted": lambda s: code_length(s, naming=0),
    "code_length_price_halved": lambda s: code_length(s, naming=NAMING / 2),
    "gaussian_price_cut_by_a_tenth": lambda s: gaussian(s, naming=0.9 * NAMING),
    "code_length_price_cut_by_a_tenth": lambda s: code_length(s, naming=0.9 * NAMING),
    "certificate_groups_ignored": lambda s: certificate(USUAL),
    "twin_saw_fold": lambda s: twin(310, 4000, 0, 5000),
}
RECORDS = (*BOUNDS, *OF_OTHER_CLASSIFIERS, *PLANTED)


def test_every_bound_has_a_pin():
    assert set(REFERENCES) == {bound.name for bound in RECORDS}


@pytest.mark.parametrize("bound", RECORDS, ids=lambda bound: bound.name)
def test_a_bound_is_the_least_value_of_its_theorem(bound):
    sample = SAMPLES.get(bound.name, USUAL)
    candidates = np.asarray(REFERENCES[bound.name](sample))
    result = bound.compute(evidence_of(sample), DELTA)
    expected = candidates.min()
    assert expected < 0.7
    if candidates.shape == (len(MUS), len(CUTS)):
        # The Gaussian bounds try a shortlist, so they are pinned at the pair that they name.
        assert result.value < expected + 1e-3
        expected = candidates[result.choices["mu"] == MUS, result.choices["cut"] == CUTS].item()
    assert -1e-9 < result.value - expected < 2e-8
