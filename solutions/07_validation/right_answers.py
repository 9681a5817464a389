"""Model-written right answers for lesson 7, in styles unlike the reference."""

import random
import statistics

import numpy as np
import pandas as pd

from autograder.checks import right_answer


@right_answer("k_fold")
def k_fold_by_dealing(n, k):
    return [([i for i in range(n) if i % k != fold], list(range(fold, n, k))) for fold in range(k)]


@right_answer("k_fold")
def k_fold_by_unseeded_shuffle(n, k):
    folds = np.array_split(np.random.permutation(n), k)
    return [(np.concatenate(folds[:i] + folds[i + 1 :]), folds[i]) for i in range(k)]


@right_answer("k_fold")
def k_fold_as_generator(n, k):
    for fold in range(k):
        start, stop = fold * n // k, (fold + 1) * n // k
        yield [*range(start), *range(stop, n)], range(start, stop)


@right_answer("k_fold")
def k_fold_by_pandas(n, k):
    labels = [i % k for i in range(n)]
    random.Random(7).shuffle(labels)
    folds = pd.Series(labels)
    return tuple((folds.index.difference(rows.index), rows.index) for _, rows in folds.groupby(folds))


@right_answer("time_series_splits")
def time_series_with_equal_tests(n, k):
    size = n // (k + 1)
    return [(list(range(start)), list(range(start, start + size))) for start in range(n - k * size, n, size)]


@right_answer("time_series_splits")
def time_series_one_row_at_a_time(n, k):
    for row in range(n - k, n):
        yield range(row), [row]


@right_answer("time_series_splits")
def time_series_with_long_last_test(n, k):
    edges = [(i + 1) * (n // (k + 1)) for i in range(k)] + [n]
    return [(np.arange(edges[i]), np.arange(edges[i], edges[i + 1])) for i in range(k)]


@right_answer("time_series_splits")
def time_series_from_one_training_row(n, k):
    return [[np.arange(test[0]), test] for test in np.array_split(np.arange(1, n), k)]


@right_answer("scale_split")
def scale_split_by_lists(X, train, test):
    columns = list(zip(*[X[i].tolist() for i in train], strict=True))

    def scale(row):
        return [
            0 if min(column) == max(column) else (value - min(column)) / (max(column) - min(column))
            for value, column in zip(row, columns, strict=True)
        ]

    return [scale(X[i]) for i in train], [scale(X[i]) for i in test]


@right_answer("scale_split")
def scale_split_by_pandas(X, train, test):
    table = pd.DataFrame(X)
    lo, hi = table.iloc[train].min(), table.iloc[train].max()
    scaled = ((table - lo) / (hi - lo).replace(0, np.nan)).fillna(0.0)
    return scaled.iloc[train], scaled.iloc[test]


@right_answer("scale_split")
def scale_split_by_factor_and_shift(X, train, test):
    factor = np.array([1 / span if span else 0.0 for span in np.ptp(X[train], axis=0)])
    shift = -X[train].min(axis=0) * factor
    return [X[rows] * factor + shift for rows in (train, test)]


@right_answer("choose_cost")
def choose_cost_by_key(costs, scores):
    return min(zip(costs, scores.tolist(), strict=True), key=lambda p: (-statistics.fmean(p[1]), p[0]))[0]


@right_answer("choose_cost")
def choose_cost_by_pandas(costs, scores):
    return pd.DataFrame(scores, index=costs).sort_index().mean(axis=1).idxmax()


@right_answer("choose_cost")
def choose_cost_by_loop(costs, scores):
    best, best_total = None, -np.inf
    for cost, row in zip(costs, scores, strict=True):
        if sum(row) > best_total or (sum(row) == best_total and cost < best):
            best, best_total = cost, sum(row)
    return float(best)


@right_answer("choose_cost")
def choose_cost_allowing_for_rounding(costs, scores):
    means = np.average(scores, axis=1)
    return np.min(costs[np.isclose(means, means.max())])
