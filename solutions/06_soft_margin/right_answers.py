"""Right answers for lesson 6, in styles unlike the reference. They are model-written."""

import numpy as np
import pandas as pd
from scipy.optimize import Bounds, LinearConstraint, minimize

from autograder.checks import right_answer


@right_answer("hinge_losses")
def hinge_by_comprehension(y, scores):
    return [max(0, 1 - label * score) for label, score in zip(y, scores, strict=True)]


@right_answer("hinge_losses")
def hinge_by_where(y, scores):
    return np.where(y * scores >= 1, 0, abs(y - scores))


@right_answer("hinge_losses")
def hinge_by_pandas(y, scores):
    return (1 - pd.Series(scores) * y).clip(lower=0)


@right_answer("solve_soft_dual")
def soft_dual_slsqp_gradient(K, y, C):
    Q = np.outer(y, y) * K
    result = minimize(
        lambda lam: 0.5 * lam @ Q @ lam - lam.sum(),
        np.zeros(len(y)),
        jac=lambda lam: Q @ lam - 1,
        method="SLSQP",
        bounds=[(0, cost) for cost in C],
        constraints={"type": "eq", "fun": lambda lam: lam @ y, "jac": lambda lam: y.astype(float)},
    )
    return result.x


@right_answer("solve_soft_dual")
def soft_dual_slsqp_plain(K, y, C):
    def negative_dual(lam):
        return 0.5 * (lam * y) @ K @ (lam * y) - lam.sum()

    bounds = [(0, cost) for cost in C]
    balance = {"type": "eq", "fun": lambda lam: np.dot(lam, y)}
    return minimize(negative_dual, np.zeros(len(y)), method="SLSQP", bounds=bounds, constraints=balance).x


@right_answer("solve_soft_dual")
def soft_dual_smo(K, y, C):
    lam = np.zeros(len(y))
    while True:
        slope = y - K @ (lam * y)
        room_up, room_down = np.where(y > 0, C - lam, lam), np.where(y > 0, lam, C - lam)
        i = np.argmax(np.where(room_up > 1e-12, slope, -np.inf))
        j = np.argmin(np.where(room_down > 1e-12, slope, np.inf))
        if slope[i] - slope[j] < 1e-3:
            return lam
        curvature = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
        step = min((slope[i] - slope[j]) / curvature, room_up[i], room_down[j])
        lam[i] += y[i] * step
        lam[j] -= y[j] * step


@right_answer("solve_soft_dual")
def soft_dual_trust_constr(K, y, C):
    Q = np.outer(y, y) * K
    result = minimize(
        lambda lam: 0.5 * lam @ Q @ lam - lam.sum(),
        C / 2,
        jac=lambda lam: Q @ lam - 1,
        hess=lambda lam: Q,
        method="trust-constr",
        bounds=Bounds(0, C),
        constraints=LinearConstraint([y], 0, 0),
    )
    return result.x


@right_answer("solve_soft_dual")
def soft_dual_projected_ascent(K, y, C):
    Q = np.outer(y, y) * K
    rate = 1 / np.linalg.eigvalsh(Q)[-1]
    lam = np.zeros(len(y))
    for _ in range(5000):
        uphill = lam + rate * (1 - Q @ lam)
        kinks = np.sort(np.concatenate([uphill * y, (uphill - C) * y]))
        imbalance = np.clip(uphill - np.outer(kinks, y), 0, C) @ y
        lam, before = np.clip(uphill - np.interp(0, -imbalance, kinks) * y, 0, C), lam
        if abs(lam - before).max() < 1e-4:
            break
    return list(lam)


@right_answer("soft_bias")
def soft_bias_by_loops(lam, K, y, C):
    estimates = []
    for i in range(len(y)):
        if 1e-3 * max(lam) < lam[i] < 0.999 * C[i]:
            estimates.append(y[i] - sum(lam[j] * y[j] * K[i, j] for j in range(len(y))))
    return sum(estimates) / len(estimates)


@right_answer("soft_bias")
def soft_bias_by_columns(lam, K, y, C):
    free = np.flatnonzero(np.logical_and(lam / lam.max() > 0.001, lam / C < 0.999))
    return y[free].mean() - ((lam * y) @ K[:, free]).mean()


@right_answer("soft_bias")
def soft_bias_by_pandas(lam, K, y, C):
    table = pd.DataFrame({"lam": lam, "C": C, "gap": y - (K * lam * y).sum(axis=1)})
    return table.gap[(table.lam > table.lam.max() / 1000) & (table.lam < 0.999 * table.C)].mean()


@right_answer("kernel_decision")
def decision_by_loops(K_new, lam, y, b):
    return [b + sum(lam[j] * y[j] * row[j] for j in range(len(y))) for row in K_new]


@right_answer("kernel_decision")
def decision_by_broadcasting(K_new, lam, y, b):
    return np.sum(K_new * lam * y, axis=1) + b


@right_answer("kernel_decision")
def decision_skipping_zeros(K_new, lam, y, b):
    used = lam != 0
    return np.einsum("j,j,ij->i", lam[used], y[used], K_new[:, used]) + b
