"""Right answers for lesson 11, in styles unlike the reference. They are model-written."""

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from autograder.checks import right_answer


@right_answer("is_feasible")
def feasible_by_loop(X, y, w, b, tol):
    return all(label * (np.dot(x, w) + b) >= 1 - tol for x, label in zip(X, y, strict=True))


@right_answer("is_feasible")
def feasible_by_worst_loss(X, y, w, b, tol):
    return np.max(1 - y * (X @ w + b)) <= tol


@right_answer("is_feasible")
def feasible_by_class(X, y, w, b, tol):
    scores = X.dot(w) + b
    return not ((scores[y == 1] < 1 - tol).any() or (scores[y == -1] > tol - 1).any())


@right_answer("duality_gap")
def gap_by_loops(lam, X, y, w):
    rows = range(len(y))
    pairs = sum(lam[i] * lam[j] * y[i] * y[j] * np.dot(X[i], X[j]) for i in rows for j in rows)
    return 0.5 * np.linalg.norm(w) ** 2 - (sum(lam) - 0.5 * pairs)


@right_answer("duality_gap")
def gap_by_completing_the_square(lam, X, y, w):
    v = X.T @ (lam * y)
    return float(np.sum((w - v) ** 2) / 2 + v @ w - lam.sum())


@right_answer("is_optimal")
def optimal_by_kkt(lam, X, y, w, b):
    heights, total = y * (X @ w + b), abs(lam).sum()
    return (
        heights.min() >= 0.99
        and lam.min() >= -0.01 * abs(lam).max()
        and abs(lam @ y) <= 0.01 * total
        and np.linalg.norm(w - (lam * y) @ X) <= 0.01 * np.linalg.norm(w)
        and abs(lam * (heights - 1)).sum() <= 0.01 * total
    )


@right_answer("is_optimal")
def optimal_as_strictly_as_allowed(lam, X, y, w, b):
    if lam.max() <= 0:
        return False
    heights, supports = y * (X @ w + b), lam > 1e-3 * lam.max()
    errors = [
        1 - heights.min(),
        -lam.min() / lam.max(),
        abs(lam @ y) / lam.max(),
        abs(w - X.T @ (lam * y)).max() / abs(w).max(),
        abs(heights[supports] - 1).max(),
        abs(lam.sum() / (w @ w) - 1),
    ]
    return max(errors) <= 0.005


@right_answer("is_optimal")
def optimal_as_leniently_as_allowed(lam, X, y, w, b):
    Q = np.outer(y, y) * (X @ X.T)
    primal, dual = w @ w / 2, lam.sum() - lam @ Q @ lam / 2
    if any(y * (X @ w + b) < 0.95) or any(lam < -0.05 * abs(lam).sum()):
        return False
    return abs(lam @ y) <= 0.05 * abs(lam).sum() and primal - dual <= 0.05 * (abs(primal) + abs(dual))


@right_answer("separable_problems")
@st.composite
def problems_from_a_plane(draw):
    n, d = draw(st.integers(2, 20)), draw(st.integers(1, 4))
    if draw(st.booleans()):
        X = draw(arrays(np.int64, (n, d), elements=st.integers(-20, 20)))
    else:
        X = draw(arrays(float, (n, d), elements=st.floats(-20, 20)))
    scores = X @ draw(arrays(float, d, elements=st.floats(-1, 1)))
    scores -= scores.mean()
    keep = abs(scores) > 0.05
    assume((scores[keep] > 0).any() and (scores[keep] < 0).any())
    return X[keep], np.sign(scores[keep])


def pushed_apart(d, axis, cut, gap, positives, negatives):
    X = np.array(positives + negatives)[:, :d]
    y = [1] * len(positives) + [-1] * len(negatives)
    X = X.astype(type(gap))
    X[:, axis % d] = cut + y * (abs(X[:, axis % d]) + gap)
    return X.tolist(), y


@right_answer("separable_problems")
def problems_by_builds():
    points = st.lists(st.tuples(*[st.integers(-3, 3)] * 4), min_size=1, max_size=5)
    gaps = st.integers(1, 3) | st.floats(0.06, 0.5)
    return st.builds(pushed_apart, st.integers(1, 4), st.integers(0, 3), st.integers(-9, 9), gaps, points, points)


def from_a_seed(seed):
    rng = np.random.default_rng(seed)
    n, d = rng.integers(2, 21), rng.integers(1, 5)
    X = rng.uniform(-20, 20, (n, d)) * rng.choice([0.1, 1])
    if rng.random() < 0.3:
        X = X.round().astype(int)
    scores = X @ rng.normal(size=d)
    return X, np.where(scores > rng.uniform(scores.min(), scores.max()), 1, -1)


@right_answer("separable_problems")
def problems_from_seeds():
    return st.integers(0, 2**32).map(from_a_seed).filter(lambda problem: len(set(problem[1])) == 2)
