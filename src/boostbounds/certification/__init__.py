"""`certify`, its checks of a user's model and rows, and the estimator `AdaBoost`."""
