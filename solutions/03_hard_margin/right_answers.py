"""Right answers for lesson 3, in styles unlike the reference. They are model-written."""

import numpy as np
import pandas as pd
from scipy.optimize import Bounds, LinearConstraint, minimize

from autograder.checks import right_answer


@right_answer("dual_objective")
def objective_by_loops(lam, X, y):
    pairs = 0
    for i in range(len(y)):
        for j in range(len(y)):
            pairs += lam[i] * lam[j] * y[i] * y[j] * np.dot(X[i], X[j])
    return sum(lam) - pairs / 2


@right_answer("dual_objective")
def objective_by_matrix(lam, X, y):
    Q = np.outer(y, y) * (X @ X.T)
    return np.sum(lam) - 0.5 * lam @ Q @ lam


@right_answer("dual_objective")
def objective_by_einsum(lam, X, y):
    return float(lam.sum() - np.einsum("i,j,i,j,ik,jk->", lam, lam, y, y, X, X) / 2)


@right_answer("solve_dual")
def dual_slsqp_gradient(X, y):
    n = len(y)
    Q = np.outer(y, y) * (X @ X.T)
    result = minimize(
        lambda lam: 0.5 * lam @ Q @ lam - lam.sum(),
        np.zeros(n),
        jac=lambda lam: Q @ lam - 1,
        method="SLSQP",
        bounds=[(0, None)] * n,
        constraints={"type": "eq", "fun": lambda lam: lam @ y, "jac": lambda lam: y.astype(float)},
    )
    return result.x


@right_answer("solve_dual")
def dual_slsqp_plain(X, y):
    def negative_dual(lam):
        w = (lam * y) @ X
        return 0.5 * w @ w - lam.sum()

    n = len(y)
    balance = {"type": "eq", "fun": lambda lam: np.dot(lam, y)}
    return minimize(negative_dual, np.zeros(n), method="SLSQP", bounds=[(0, None)] * n, constraints=balance).x


@right_answer("solve_dual")
def dual_smo(X, y):
    K = X @ X.T
    lam = np.zeros(len(y))
    while True:
        slope = y - K @ (lam * y)
        i = np.argmax(np.where((y > 0) | (lam > 0), slope, -np.inf))
        j = np.argmin(np.where((y < 0) | (lam > 0), slope, np.inf))
        if slope[i] - slope[j] < 1e-3:
            return lam
        step = (slope[i] - slope[j]) / (K[i, i] + K[j, j] - 2 * K[i, j])
        if y[i] < 0:
            step = min(step, lam[i])
        if y[j] > 0:
            step = min(step, lam[j])
        lam[i] += y[i] * step
        lam[j] -= y[j] * step


def trust_constr(X, y, **options):
    Q = np.outer(y, y) * (X @ X.T)
    result = minimize(
        lambda lam: 0.5 * lam @ Q @ lam - lam.sum(),
        np.ones(len(y)),
        jac=lambda lam: Q @ lam - 1,
        hess=lambda lam: Q,
        method="trust-constr",
        bounds=Bounds(0, np.inf),
        constraints=LinearConstraint([y], 0, 0),
        options=options,
    )
    return result.x


def path_following(X, y):
    """A primal-dual interior-point method. Every multiplier stays above zero."""
    n = len(y)
    Q = np.outer(y, y) * (X @ X.T)
    lam, slack, b = np.ones(n), np.ones(n), 0.0
    for _ in range(100):
        residual = Q @ lam + b * y - 1 - slack
        if max(lam @ slack, abs(residual).max(), abs(lam @ y)) < 1e-7:
            break
        pull = 0.2 * (lam @ slack) / n / lam - slack
        system = np.block([[Q + np.diag(slack / lam), y[:, None]], [y, 0]])
        move = np.linalg.solve(system, np.append(pull - residual, -lam @ y))
        slack_move = pull - slack / lam * move[:n]
        step = 0.99 / max(0.99, (-move[:n] / lam).max(), (-slack_move / slack).max())
        lam, slack, b = lam + step * move[:n], slack + step * slack_move, b + step * move[n]
    return lam


@right_answer("solve_dual")
def dual_trust_constr(X, y):
    return trust_constr(X, y)


@right_answer("solve_dual")
def dual_interior_point(X, y):
    return list(path_following(X, y))


@right_answer("weights")
def weights_by_loop(lam, X, y):
    w = np.zeros(X.shape[1])
    for multiplier, x, label in zip(lam, X, y, strict=True):
        w += multiplier * label * x
    return w


@right_answer("weights")
def weights_by_class(lam, X, y):
    return list(X[y == 1].T @ lam[y == 1] - X[y == -1].T @ lam[y == -1])


@right_answer("weights")
def weights_by_pandas(lam, X, y):
    return pd.DataFrame(X).mul(lam * y, axis=0).sum()


@right_answer("support_vectors")
def supports_by_comprehension(lam):
    return [i for i, value in enumerate(lam) if value > max(lam) / 1000]


@right_answer("support_vectors")
def supports_by_share(lam):
    return np.arange(len(lam))[lam / np.max(lam) > 0.001]


@right_answer("support_vectors")
def supports_by_pandas(lam):
    series = pd.Series(lam)
    return series.index[series > 1e-3 * series.max()]


@right_answer("bias")
def bias_by_loop(lam, X, y, w):
    estimates = [y[i] - np.dot(w, X[i]) for i in range(len(y)) if lam[i] > 1e-3 * max(lam)]
    return sum(estimates) / len(estimates)


@right_answer("bias")
def bias_from_centre(lam, X, y, w):
    chosen = lam > lam.max() / 1000
    return y[chosen].mean() - X[chosen].mean(axis=0) @ w


@right_answer("bias")
def bias_by_average(lam, X, y, w):
    return np.average(1 / y - (X * w).sum(axis=1), weights=lam > 0.001 * lam.max())


def boundary_from(lam, X, y):
    w = (lam * y) @ X
    chosen = lam > 1e-3 * lam.max()
    return w, np.mean(y[chosen] - X[chosen] @ w)


def slsqp(X, y, start, with_gradient):
    Q = np.outer(y, y) * (X @ X.T)
    result = minimize(
        lambda lam: 0.5 * lam @ Q @ lam - lam.sum(),
        start,
        jac=(lambda lam: Q @ lam - 1) if with_gradient else None,
        bounds=[(0, None)] * len(y),
        constraints={"type": "eq", "fun": lambda lam: lam @ y},
    )
    return result.x


def pair_steps(X, y):
    """SMO that sweeps over every pair until no multiplier moves by 1e-3."""
    lam, w = np.zeros(len(y)), np.zeros(X.shape[1])
    moved = 1
    while moved >= 1e-3:
        moved = 0
        for i in range(len(y)):
            for j in range(i):
                apart = X[i] - X[j]
                if not apart.any():
                    continue
                step = (y[i] - y[j] - apart @ w) / (apart @ apart)
                step = y[i] * max(y[i] * step, -lam[i])
                step = -y[j] * max(-y[j] * step, -lam[j])
                lam[i] += y[i] * step
                lam[j] -= y[j] * step
                w += step * apart
                moved = max(moved, abs(step))
    return lam


@right_answer("fit_hard_margin")
def fit_from_slsqp_with_gradient(X, y):
    return boundary_from(slsqp(X, y, np.zeros(len(y)), with_gradient=True), X, y)


@right_answer("fit_hard_margin")
def fit_from_slsqp_without_gradient(X, y):
    return boundary_from(slsqp(X, y, np.ones(len(y)), with_gradient=False), X, y)


@right_answer("fit_hard_margin")
def fit_from_pair_steps(X, y):
    return boundary_from(pair_steps(X, y), X, y)


@right_answer("fit_hard_margin")
def fit_from_trust_constr(X, y):
    return boundary_from(trust_constr(X, y, gtol=1e-14), X, y)


@right_answer("fit_hard_margin")
def fit_from_interior_point(X, y):
    w, b = boundary_from(path_following(X, y), X, y)
    return [list(w), float(b)]


@right_answer("fit_hard_margin")
def fit_in_the_primal(X, y):
    outside = {"type": "ineq", "fun": lambda v: y * (X @ v[:-1] + v[-1]) - 1}
    v = minimize(lambda v: 0.5 * v[:-1] @ v[:-1], np.zeros(X.shape[1] + 1), constraints=outside).x
    return v[:-1], v[-1]
