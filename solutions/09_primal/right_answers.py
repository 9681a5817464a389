"""Right answers for lesson 9, in styles unlike the reference. They are model-written."""

import numpy as np
import pandas as pd

from autograder.checks import right_answer


@right_answer("primal_objective")
def objective_by_loop(w, b, X, y, C):
    total = 0.5 * sum(weight**2 for weight in w)
    for x, label in zip(X, y, strict=True):
        total += C * max(0, 1 - label * (np.dot(x, w) + b))
    return total


@right_answer("primal_objective")
def objective_by_mask(w, b, X, y, C):
    slack = 1 - y * (X.dot(w) + b)
    return float(np.linalg.norm(w) ** 2 / 2 + C * slack[slack > 0].sum())


@right_answer("primal_objective")
def objective_by_pandas(w, b, X, y, C):
    losses = (1 - (pd.DataFrame(X) @ w + b) * y).clip(lower=0)
    return np.square(w).sum() / 2 + C * len(y) * losses.mean()


@right_answer("primal_subgradient")
def subgradient_by_loop(w, b, X, y, C):
    for_w, for_b = w.copy(), 0
    for x, label in zip(X, y, strict=True):
        if label * (x @ w + b) <= 1:
            for_w -= C * label * x
            for_b -= C * label
    return list(for_w), for_b


@right_answer("primal_subgradient")
def subgradient_with_half_shares(w, b, X, y, C):
    shares = np.heaviside(1 - y * (X @ w + b), 0.5)
    return [w - C * X.T @ (shares * y), -C * float(shares @ y)]


@right_answer("primal_subgradient")
def subgradient_with_a_share_for_each_point(w, b, X, y, C):
    shares = np.heaviside(1 - y * (X @ w + b), np.linspace(0.1, 0.9, len(y)))
    both = np.append(w, 0) - C * (shares * y) @ np.column_stack([X, np.ones(len(y))])
    return both[:-1], both[-1]


@right_answer("fit_primal")
def fit_with_harmonic_steps(X, y, C):
    w, b = np.zeros(X.shape[1]), 0.0
    for t in range(1, 1001):
        pushes = C * y * (y * (X @ w + b) < 1)
        w -= (w - pushes @ X) / t
        b += pushes.sum() / t
    return w, b


@right_answer("fit_primal")
def fit_keeping_the_best(X, y, C):
    rows = y[:, None] * np.column_stack([X, np.ones(len(y))])
    is_weight = np.append(np.ones(X.shape[1]), 0)
    v, best, least = np.zeros(len(is_weight)), None, np.inf
    for t in range(1, 601):
        slack = 1 - rows @ v
        inside = slack >= 0
        value = v[:-1] @ v[:-1] / 2 + C * slack @ inside
        if value < least:
            best, least = v, value
        v = v - 0.3 / t**0.5 * (is_weight * v - C * (inside @ rows))
    return best[:-1].tolist(), float(best[-1])


@right_answer("fit_primal")
def fit_by_pegasos(X, y, C):
    rows, labels, n = X.tolist(), y.tolist(), len(y)
    w, b = [0.0] * X.shape[1], 0.0
    for t, i in enumerate(np.random.default_rng(0).integers(n, size=20_000).tolist(), 1):
        is_inside = labels[i] * (sum(map(float.__mul__, w, rows[i])) + b) < 1
        push = C * n * labels[i] if is_inside else 0
        w = [weight + (push * x - weight) / t for weight, x in zip(w, rows[i], strict=True)]
        b += push / t
    return w, b


@right_answer("fit_primal")
def fit_through_the_dual(X, y, C):
    K, votes, g = X @ X.T, np.zeros(len(y)), y.astype(float)
    top = np.where(y > 0, C, 0)
    while True:
        i = np.argmax(np.where(votes < top - 1e-12, g, -np.inf))
        j = np.argmin(np.where(votes > top - C + 1e-12, g, np.inf))
        if g[i] - g[j] < 1e-3:
            return votes @ X, (g[i] + g[j]) / 2
        curvature = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
        t = min((g[i] - g[j]) / curvature, top[i] - votes[i], votes[j] - top[j] + C)
        votes[[i, j]] += t, -t
        g -= t * (K[i] - K[j])
