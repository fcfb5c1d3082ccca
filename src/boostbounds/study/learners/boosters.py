"""The learners that add one voter a round."""

from collections.abc import Callable

from boostbounds._utils.arrays import Array
from boostbounds.boosting.bagging import draw_bags, mean_vote
from boostbounds.boosting.boost import COMPLETED, Boosted, boost, boost_confidence_rated
from boostbounds.boosting.ensemble import Ensemble
from boostbounds.boosting.losses import ArcGvLoss, LogisticLoss, UnflooredArcGvLoss
from boostbounds.boosting.max_margin import maximise_least_margin
from boostbounds.study.learners.interface import Lesson, Trained


def adaboost(lesson: Lesson, y: Array) -> Trained:
    return _with_normalisers(boost(lesson.voters, y, lesson.rounds))


def confidence_rated(lesson: Lesson, y: Array) -> Trained:
    return _with_normalisers(boost_confidence_rated(lesson.voters, y, lesson.rounds))


def arc_gv(lesson: Lesson, y: Array) -> Trained:
    loss = ArcGvLoss if lesson.learner.floor == 0 else UnflooredArcGvLoss
    return _with_normalisers(boost(lesson.voters, y, lesson.rounds, loss))


def logistic(lesson: Lesson, y: Array) -> Trained:
    boosted = boost(lesson.voters, y, lesson.rounds, LogisticLoss)
    return Trained(boosted.ensemble, boosted.stop_reason)


def linear_programme(lesson: Lesson, y: Array) -> Trained:
    boosted = boost(lesson.voters, y, lesson.rounds)
    vote = maximise_least_margin(boosted.ensemble, lesson.X, y, lesson.checkpoints)
    return Trained(vote, boosted.stop_reason)


def bagged(learn: Callable[[Lesson, Array], Trained], lesson: Lesson, y: Array) -> Trained:
    learner = lesson.learner
    bags = draw_bags(lesson.places, learner.bags, learner.bag_share, lesson.sample.seed)
    models = [learn(lesson.of_rows(bag), y[bag]).model for bag in bags]
    votes = [model for model in models if isinstance(model, Ensemble)]
    return Trained(mean_vote(votes), COMPLETED) if votes else Trained(None, "every bag is empty")


def _with_normalisers(boosted: Boosted) -> Trained:
    return Trained(boosted.ensemble, boosted.stop_reason, boosted.log_normalisers)
