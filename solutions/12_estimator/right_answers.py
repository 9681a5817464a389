"""Right answers for lesson 12, in styles unlike the reference. They are model-written."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.stats import rankdata
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils.multiclass import unique_labels
from sklearn.utils.validation import check_array, check_is_fitted, check_X_y, validate_data

from autograder.checks import right_answer


@right_answer("roc_auc")
def auc_by_loops(y, scores):
    wins = pairs = 0
    for i in range(len(y)):
        for j in range(len(y)):
            if y[i] == 1 and y[j] == -1:
                pairs += 1
                wins += 1 if scores[i] > scores[j] else 0.5 if scores[i] == scores[j] else 0
    return wins / pairs


@right_answer("roc_auc")
def auc_by_ranks(y, scores):
    positives, negatives = np.sum(y == 1), np.sum(y == -1)
    return (rankdata(scores)[y == 1].sum() - positives * (positives + 1) / 2) / (positives * negatives)


@right_answer("roc_auc")
def auc_by_trapezoids(y, scores):
    above = scores >= np.append(np.inf, np.unique(scores)[::-1])[:, None]
    up, across = above[:, y == 1].mean(axis=1), above[:, y == -1].mean(axis=1)
    return float(np.diff(across) @ (up[1:] + up[:-1]) / 2)


@right_answer("one_vs_rest")
def rest_row_by_row(train, X, labels, X_new):
    models = {label: train(X, [1 if other == label else -1 for other in labels]) for label in set(labels)}
    return [max(models, key=lambda label: models[label](row[None])[0]) for row in X_new]


@right_answer("one_vs_rest")
def rest_by_best_so_far(train, X, labels, X_new):
    best, winners = np.full(len(X_new), -np.inf), np.empty(len(X_new), dtype=object)
    for label in dict.fromkeys(labels.tolist()):
        scores = train(X, 2.0 * (labels == label) - 1)(X_new)
        winners[scores > best] = label
        best = np.maximum(best, scores)
    return winners


@right_answer("one_vs_rest")
def rest_by_pandas(train, X, labels, X_new):
    scores = {label: train(X, np.where(labels == label, 1, -1))(X_new) for label in pd.unique(labels)}
    return pd.DataFrame(scores).idxmax(axis="columns")


def rbf_kernel(A, B, gamma):
    return np.exp(-gamma * (np.sum(A**2, axis=1)[:, None] + np.sum(B**2, axis=1) - 2 * A @ B.T))


def solve_soft_dual(K, y, C):
    Q = np.outer(y, y) * K
    return minimize(
        lambda lam: lam @ Q @ lam / 2 - lam.sum(),
        np.zeros(len(y)),
        jac=lambda lam: Q @ lam - 1,
        bounds=[(0, cost) for cost in C],
        constraints={"type": "eq", "fun": lambda lam: lam @ y, "jac": lambda lam: y},
    ).x


@right_answer("KernelSVM")
class FromLessonSix(ClassifierMixin, BaseEstimator):
    def __init__(self, C=1.0, gamma=1.0):
        self.C = C
        self.gamma = gamma

    def fit(self, X, y):
        X, y = check_X_y(X, y)
        self.classes_ = unique_labels(y)
        self.X_, self.y_ = X, np.where(y == self.classes_[0], -1.0, 1.0)
        K = rbf_kernel(X, X, self.gamma)
        self.lam_ = solve_soft_dual(K, self.y_, np.full(len(y), self.C))
        free = (self.lam_ > 1e-3 * self.lam_.max()) & (self.lam_ < 0.999 * self.C)
        self.b_ = np.mean(self.y_[free] - K[free] @ (self.lam_ * self.y_))
        return self

    def decision_function(self, X):
        check_is_fitted(self, "lam_")
        return rbf_kernel(check_array(X), self.X_, self.gamma) @ (self.lam_ * self.y_) + self.b_

    def predict(self, X):
        return np.where(self.decision_function(X) >= 0, self.classes_[1], self.classes_[0])


def smo(K, y, C, tol):
    lam = np.zeros(len(y))
    while True:
        g = y - K @ (lam * y)
        up, down = np.where(y > 0, C - lam, lam), np.where(y > 0, lam, C - lam)
        i, j = np.argmax(np.where(up > 1e-8, g, -np.inf)), np.argmin(np.where(down > 1e-8, g, np.inf))
        if g[i] - g[j] <= tol:
            return lam, (g[i] + g[j]) / 2
        t = min(up[i], down[j], (g[i] - g[j]) / max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12))
        lam[i] += y[i] * t
        lam[j] -= y[j] * t


@right_answer("KernelSVM")
class FromLessonTen(ClassifierMixin, BaseEstimator):
    def __init__(self, *, C=1.0, gamma=1.0, tol=1e-3):
        self.C, self.gamma, self.tol = C, gamma, tol

    def fit(self, X, y):
        X, y = validate_data(self, X, y)
        self.classes_, positions = np.unique(y, return_inverse=True)
        lam, self.intercept_ = smo(rbf_kernel(X, X, self.gamma), 2 * positions - 1, self.C, self.tol)
        self.support_vectors_, self.dual_coef_ = X[lam > 0], (lam * (2 * positions - 1))[lam > 0]
        return self

    def decision_function(self, X):
        check_is_fitted(self)
        X = validate_data(self, X, reset=False)
        return self.dual_coef_ @ rbf_kernel(self.support_vectors_, X, self.gamma) + self.intercept_

    def predict(self, X):
        scores = self.decision_function(X)
        return self.classes_.take(scores > 0)


@right_answer("KernelSVM")
class WithPlainLists(ClassifierMixin, BaseEstimator):
    def __init__(self, C=1, gamma=1):
        super().__init__()
        self.C = C
        self.gamma = gamma

    def _similarity(self, a, b):
        return np.exp(-self.gamma * sum((p - q) ** 2 for p, q in zip(a, b, strict=True)))

    def fit(self, X, y):
        self.classes_ = sorted(set(y))
        signs = np.array([1 if label == max(y) else -1 for label in y])
        lam, self.b_ = smo(np.array([[self._similarity(a, b) for a in X] for b in X]), signs, self.C, 1e-3)
        self.voters_ = list(zip(lam * signs, X.tolist(), strict=True))
        return self

    def decision_function(self, X):
        if not hasattr(self, "voters_"):
            raise NotFittedError("Call fit first.")
        return [self.b_ + sum(vote * self._similarity(x, z) for vote, x in self.voters_) for z in X]

    def predict(self, X):
        return [self.classes_[1] if score > 0 else self.classes_[0] for score in self.decision_function(X)]
