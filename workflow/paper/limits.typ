#import "common.typ": *

= Related work

Our central comparison is not new. Bax and Le @bax2015 set the twin bound, which they call _withhold
and gap_, against bounds that hold over a whole class, and found that rich classes and few rows
favour it. Kääriäinen and Langford @kaariainen2005comparison also compared tight bounds by
experiment, and Foong et al. @foong2021 set PAC-Bayes bounds against test-set bounds, with a lower bound and
the same winner. Blum, Kalai and Langford @blum1999 gave bounds from cross-validation and progressive
validation, which are meant to improve on a hold-out. We do not compute those, so the side that
reserves labels may be stronger than we show.

Nor are the routes ours. Certifying a model through a surrogate is due to Bazinet, Zantedeschi and
Germain @bazinet2026. Compression bounds go back to Littlestone and Warmuth @littlestone1986.
Lorenzen, Igel and Seldin @lorenzen2019 computed out-of-bag bounds for forests on real data, and we
use the later form of Masegosa et al. @masegosa2020. Judging a bound by its errors of sign follows
Dziugaite et al. @dziugaite2020.

Grønlund et al. @gronlund2019 proved lower bounds that nearly match the best margin bounds, and later
sharpened them and argued that margins do not explain gradient boosting @gronlund2020. The best rate is now
known @larsen2025. Those results hold up to unspecified constants. Gastpar et al. @gastpar2024 show that no bound
is tight on all tasks. Other bounds read the sparsity of the weights @koltchinskii2005, or the voters' agreement
@germain2015 @wu2021 @zantedeschi2021. Our floor does not cover them, and we compute none of them. What we add is
the refutation of equation 13, a floor with explicit numbers for the margins of a given run, and a
comparison for boosting in which both sides have the same rows and every bound is tested. We have
not found the floor elsewhere, but our search of the literature was limited.

Several credits are second-hand. We did not have the originals of Schapire et al. @schapire1998,
Schapire and Freund @schapire2012, Breiman @breiman1999 or Biggs et al. @biggs2022margins
@biggs2022votes, nor all the formulas of Gao and Zhou @gao2013. Their constants come from
restatements, notes and the authors' code. We checked the first-order, second-order and binomial
bounds @langford2002 @masegosa2020 @lacasse2010 against a restatement, and took Campi and Garatti's
formula @campi2023 from one. Of some works we read only the abstract or a summary @bax2015
@bazinet2026 @kaariainen2005unlabeled @kaariainen2005comparison @paccagnan2023 @langford2001
@gronlund2019 @larsen2025 @hogsgaard2025, and we know others only as they are cited @blum1999
@littlestone1986 @lorenzen2019 @dziugaite2020 @foong2021 @gronlund2020 @gastpar2024 @koltchinskii2005
@germain2015 @wu2021 @zantedeschi2021 @joagdev1983.

= Limits and conclusion

Every bound assumes independent rows from one distribution, and real data need not oblige: several
of our datasets repeat many rows (@tab-datasets). The seeds of a real dataset share rows, so they
show the variation between splits and no more. Each bound holds at $delta$ on its own, and the least
of several does not. An equal budget of labels is not an equal budget of everything, for unlabelled
rows and second fits are not always cheap. Our routes are not the only ones, and a better
certificate could move the comparison, because the floor does not lie under it.

Our counts are of #facts.protocol.real real datasets. The manual reports six of our claims on further ones, where
one fails in part: if trees almost never err, Schapire et al.’s bound can be useful once $sizeH$ is taken out.

The thesis asked how much the size of the class matters. To the classifier, the count matters less
than what is counted. From a bound that sees only the margins it cannot be left out, and for boosted trees on data
of ordinary size its price is more than such a bound can bear. The thesis was still right to want a bound that is free of it. Such bounds exist,
and they are mostly the lower ones, but they pay in reserved labels. They measure how well a classifier
generalises without explaining why, which is what margin theory set out to do.

*Code.* The code, the data and this text are the boostbounds repository, in which this paper is the file
`docs/paper.pdf`. Its command `make` computes every number here, and fails if the results stop supporting a claim
that the text makes of them.

*Data.* The tables that come with the project are from the UCI Machine Learning Repository, as
listed on OpenML. They are the work of their donors, whom the project's data notes name. The breast
cancer data were obtained from Dr William H. Wolberg of the University of Wisconsin Hospitals,
Madison.
