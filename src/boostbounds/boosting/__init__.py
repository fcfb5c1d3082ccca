"""Boosters, their voters and votes, the SVM, and readers of scikit-learn's fitted ensembles."""
