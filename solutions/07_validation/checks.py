"""Checks for lesson 7. Many splits are right, so splits are judged, and their mistakes named, by properties."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from autograder.checks import (
    Array,
    Criterion,
    Exercise,
    Indices,
    ListOf,
    Number,
    Parts,
    close,
    leaves_arguments_unchanged,
)
from autograder.checks.strategies import generators

Arguments = dict[str, Any]
Splits = list[tuple[np.ndarray, np.ndarray]]

# What people add to a denominator, or compare it with, to keep clear of zero is at most about this.
LARGEST_EPSILON = 2e-3
# Enough rows for a message to show the pattern.
ROWS_SHOWN = 6

SPLITS = ListOf(Parts(train=Indices(), test=Indices()))


def listed(rows: np.ndarray) -> str:
    return ", ".join(map(str, rows[:ROWS_SHOWN])) + (", …" if len(rows) > ROWS_SHOWN else "")


def is_range(rows: np.ndarray, start: int, stop: int) -> bool:
    """Whether these are the rows from start up to stop, once each, in any order."""
    return len(rows) == stop - start and sorted(rows.tolist()) == list(range(start, stop))


def all_tested(got: Splits) -> np.ndarray:
    return np.concatenate([np.zeros(0, dtype=int), *(test for _, test in got)])


def fold_sizes(got: Splits) -> list[int]:
    return [len(test) for _, test in got]


def swapped(got: Splits) -> Splits:
    return [(test, train) for train, test in got]


def counts_from_one(got: Splits, n: int) -> bool:
    rows = np.concatenate([all_tested(got), all_tested(swapped(got))])
    return len(rows) > 0 and rows.min() == 1 and rows.max() == n


def train_overlaps_test(got: Splits) -> bool:
    return any(np.isin(test, train).any() for train, test in got)


def wrong_count(got: Splits, k: int) -> str:
    return f"There should be {k} pairs, not {len(got)}."


# k_fold


def draw_folding(rng: np.random.Generator) -> Arguments:
    k = int(rng.integers(2, 11))
    return {"n": k * int(rng.integers(1, 7)) + int(rng.integers(k)), "k": k}


def each_row_tested_once(got: Splits, n: int, k: int) -> bool | str:
    if len(got) != k:
        return wrong_count(got, k)
    tested = all_tested(got)
    if is_range(tested, 0, n):
        return True
    rows, times = np.unique(tested, return_counts=True)
    if len(outside := rows[(rows < 0) | (rows >= n)]):
        return f"The rows are 0 to {n - 1}, but the tests include {listed(outside)}."
    if len(repeated := rows[times > 1]):
        return f"Tested more than once: {listed(repeated)}."
    return f"Never tested: {listed(np.setdiff1d(np.arange(n), rows))}."


def trains_on_the_rest(got: Splits, n: int) -> bool | str:
    for number, (train, test) in enumerate(got, 1):
        if not is_range(np.concatenate([train, test]), 0, n):
            return f"In pair {number}, train and test together do not hold each of the rows 0 to {n - 1} once."
    return True


def sizes_within_one(got: Splits) -> bool | str:
    sizes = fold_sizes(got)
    return not sizes or max(sizes) - min(sizes) <= 1 or f"The sizes run from {min(sizes)} to {max(sizes)}."


def is_partition(got: Splits, n: int) -> bool:
    return is_range(all_tested(got), 0, n)


def tests_overlap(got: Splits) -> bool:
    tested = all_tested(got)
    return len(np.unique(tested)) < len(tested)


def leaves_rows_untested(got: Splits, n: int) -> bool:
    return not tests_overlap(got) and len(all_tested(got)) < n


def all_but_one_have_size(got: Splits, size: int) -> bool:
    return sum(found not in (0, size) for found in fold_sizes(got)) <= 1


def misfits_with_size(got: Splits, n: int, k: int, size: int) -> bool:
    """Whether the tests are wrong because folds of one size cannot make up n rows."""
    uses_size = n % k > 0 and size in fold_sizes(got) and all_but_one_have_size(got, size)
    tests_are_right = each_row_tested_once(got, n, k) is True and sizes_within_one(got) is True
    return uses_size and not tests_overlap(got) and not tests_are_right


K_FOLD_SYMPTOMS: dict[str, Callable[..., Any]] = {
    "train-and-test-swapped": lambda got, n: is_partition(swapped(got), n) and trains_on_the_rest(got, n) is True,
    "counts-from-one": counts_from_one,
    "only-one-pair": lambda got: len(got) == 1,
    "one-pair-short": lambda got, k: len(got) == k - 1,
    "k-as-fold-size": lambda got, n, k: len(got) in (n // k, -(-n // k)) and k in fold_sizes(got),
    "remainder-as-extra-fold": lambda got, n, k: n % k and len(got) > k and all_but_one_have_size(got, n // k),
    "same-fold-every-time": lambda got: len(got) > 1 and len({tuple(sorted(test)) for _, test in got}) == 1,
    "drops-remainder": lambda got, n, k: leaves_rows_untested(got, n) and fold_sizes(got) == [n // k] * k,
    "remainder-in-one-fold": lambda got, n, k: (
        n % k > 1 and sorted(fold_sizes(got)) == [n // k] * (k - 1) + [n // k + n % k]
    ),
    "size-rounded-up": lambda got, n, k: misfits_with_size(got, n, k, n // k + 1) and sum(fold_sizes(got)) >= n,
    "uneven-folds": lambda got, n: is_partition(got, n) and sizes_within_one(got) is not True,
    "size-rounded-to-nearest": lambda got, n, k: misfits_with_size(got, n, k, round(n / k)),
    "wrong-number-of-pairs": lambda got, k: len(got) != k,
    "rows-never-tested": leaves_rows_untested,
    # Folds drawn independently may miss each other by luck. Had they always, the symptom above would hold.
    "tests-overlap": lambda got, n: tests_overlap(got) or leaves_rows_untested(got, n),
    "train-overlaps-test": train_overlaps_test,
    "train-misses-rows": lambda got, n: any(len(np.union1d(train, test)) < n for train, test in got),
}


# time_series_splits


def draw_series(rng: np.random.Generator) -> Arguments:
    k = int(rng.integers(2, 9))
    return {"n": k + int(rng.integers(1, 50)), "k": k}


def filled(got: Splits) -> Splits:
    return [(train, test) for train, test in got if len(train) and len(test)]


def trains_on_the_past_only(got: Splits, k: int) -> bool | str:
    if len(got) != k:
        return wrong_count(got, k)
    for train, test in filled(got):
        if train.max() >= test.min():
            return f"One pair trains on row {train.max()} and tests on row {test.min()}."
    return bool(filled(got)) or "No pair has both training and test rows."


def is_block(rows: np.ndarray) -> bool:
    return len(rows) > 0 and is_range(rows, rows.min(), rows.max() + 1)


def blocks_follow_on(got: Splits) -> bool | str:
    for number, (_, test) in enumerate(got, 1):
        if not is_block(test):
            return f"Test {number} is {'not one unbroken run of rows' if len(test) else 'empty'}."
    for (_, before), (_, after) in pairwise(got):
        if after.min() != before.max() + 1:
            return f"One test ends at row {before.max()}, and the next begins at row {after.min()}."
    return True


def last_tested(got: Splits) -> int:
    return int(all_tested(got).max(initial=-1))


def reaches_last_row(got: Splits, n: int) -> bool | str:
    return last_tested(got) == n - 1 or f"The last row is {n - 1}, but the tests end at row {last_tested(got)}."


def trains_on_all_the_past(got: Splits) -> bool | str:
    for number, (train, test) in enumerate(got, 1):
        if not len(train):
            return f"Pair {number} has no training rows."
        if len(test) and not is_range(train, 0, test.min()):
            return f"Test {number} begins at row {test.min()}, but its training rows are {listed(np.sort(train))}."
    return True


def is_forward_chain(got: Splits) -> bool:
    return len(got) > 0 and blocks_follow_on(got) is True and trains_on_all_the_past(got) is True


def blocks_overlap(got: Splits) -> bool:
    return all(is_block(test) for _, test in got if len(test)) and tests_overlap(got)


TIME_SERIES_SYMPTOMS: dict[str, Callable[..., Any]] = {
    "train-and-test-swapped": lambda got: is_forward_chain(swapped(got)),
    "newest-first": lambda got: len(got) > 1 and is_forward_chain(got[::-1]),
    "counts-from-one": counts_from_one,
    "too-few-pairs": lambda got, k: len(got) < k,
    "too-many-pairs": lambda got, k: len(got) > k,
    "train-overlaps-test": train_overlaps_test,
    "trains-on-the-future": lambda got: any(train.max() > test.min() for train, test in filled(got)),
    "empty-train": lambda got: any(not len(train) for train, _ in got),
    "empty-test": lambda got: 0 in fold_sizes(got),
    "runs-past-the-end": lambda got, n: last_tested(got) >= n,
    "tests-overlap": blocks_overlap,
    "rows-between-tests": lambda got: any(
        len(before) and len(after) and is_block(before) and after.min() > before.max() + 1
        for (_, before), (_, after) in pairwise(got)
    ),
    "stops-early": lambda got, n: last_tested(got) < n - 1,
    "forgets-early-rows": lambda got: any(train.min() > 0 for train, _ in filled(got)),
    "train-does-not-grow": lambda got: len(got) > 1 and len({tuple(sorted(train)) for train, _ in got}) == 1,
    "gap-before-test": lambda got: (
        any(train.max() < test.min() - 1 for train, test in filled(got))
        # A gap can swallow a short first training set.
        or any(not len(train) and len(test) and test.min() > 0 for train, test in got)
    ),
    "blocks-do-not-fit": lambda got, n: 0 in fold_sizes(got) or last_tested(got) != n - 1,
}


# scale_split


def split_case(X: list[list[float]], train: list[int], test: list[int]) -> Arguments:
    return {"X": np.array(X), "train": np.array(train), "test": np.array(test)}


def draw_table(rng: np.random.Generator) -> Arguments:
    n, d = int(rng.integers(4, 25)), int(rng.integers(1, 7))
    if rng.random() < 0.15:
        X = rng.integers(-20, 21, (n, d))
    else:
        X = (rng.uniform(-1, 1, (n, d)) * rng.choice([1, 10, 200], d) + rng.uniform(-50, 50, d)).round(3)
    rows = rng.permutation(n)[: n - int(rng.integers(2))]
    cut = int(rng.integers(2, len(rows)))
    return {"X": X, "train": rows[:cut], "test": rows[cut:]}


def tiny_ranges(rows: np.ndarray) -> np.ndarray:
    return np.ptp(rows, axis=0) < LARGEST_EPSILON * (1 + np.abs(rows).max(axis=0))


def has_constant_column(X: np.ndarray, train: np.ndarray) -> bool:
    return not np.ptp(X[train], axis=0).all()


def has_tiny_range(X: np.ndarray, train: np.ndarray) -> bool:
    return bool(tiny_ranges(X[train]).any())


def training_rows_span_the_unit_interval(got: tuple[np.ndarray, np.ndarray]) -> bool:
    ends = np.stack([got[0].min(axis=0), 1 - got[0].max(axis=0)])
    return close(ends, np.zeros_like(ends))


def wrong_columns(got: Any, expected: Any) -> list[int]:
    mine, wanted = np.vstack(got), np.vstack(expected)
    return [j for j in range(mine.shape[1]) if not close(mine[:, j], wanted[:, j])]


def range_is_padded(got: Any, expected: Any, X: np.ndarray, train: np.ndarray, test: np.ndarray) -> bool:
    """Whether each wrong column was divided by slightly more than its range."""
    columns = wrong_columns(got, expected)
    for j in columns:
        mine, offsets = np.vstack(got)[:, j], X[np.concatenate([train, test]), j] - X[train, j].min()
        if not mine.any():
            return False
        divisor = np.abs(offsets).max() / np.abs(mine).max()
        if not (0 < divisor - np.ptp(X[train, j]) < LARGEST_EPSILON and close(mine, offsets / divisor)):
            return False
    return bool(columns)


def small_range_is_zeroed(got: Any, expected: Any, X: np.ndarray, train: np.ndarray) -> bool:
    columns = wrong_columns(got, expected)
    return bool(columns and tiny_ranges(X[train])[columns].all() and not np.vstack(got)[:, columns].any())


# choose_cost


def score_table(costs: list[float], scores: list[list[float]]) -> Arguments:
    return {"costs": np.array(costs), "scores": np.array(scores)}


def draw_scores(rng: np.random.Generator) -> Arguments:
    costs = rng.permutation([0.001, 0.01, 0.1, 0.5, 1, 2.5, 10, 100, 1000])[: rng.integers(2, 9)]
    tie = rng.random() < 0.3
    # Sixty-fourths over 2, 4 or 8 folds have exact means, so a tie is a tie in any order of operations.
    folds = int(rng.choice([2, 4, 8]) if tie else rng.integers(2, 8))
    scores = rng.integers(24, 63, (len(costs), folds))
    best = int(scores.sum(axis=1).argmax())
    scores[best, 0] += 1
    if tie:
        for row in rng.choice(len(costs), 2, replace=False):
            scores[row] = rng.permutation(scores[best])
    return {"costs": costs, "scores": scores / 64}


def has_tie(scores: np.ndarray) -> bool:
    totals = scores.sum(axis=1)
    return bool(np.count_nonzero(totals == totals.max()) > 1)


EXERCISES = [
    Exercise(
        name="k_fold",
        inputs=generators().map(draw_folding),
        # 7 * (61 / 7) is just under 61 in floating point.
        examples=[
            {"n": n, "k": k}
            for n, k in [(6, 3), (7, 3), (8, 3), (4, 2), (5, 2), (4, 4), (6, 5), (10, 5), (14, 5), (2, 2)]
            + [(10, 4), (61, 7), (20, 20), (303, 12)]
        ],
        returns=SPLITS,
        criteria=[
            Criterion("There are k pairs, and each row is in exactly one test.", 1, each_row_tested_once),
            Criterion(
                "When k does not divide n, there are still k pairs and each row is in exactly one test.",
                0.5,
                each_row_tested_once,
                when=lambda n, k: n % k > 0,
            ),
            Criterion("Each train holds all the rows outside its test, and no others.", 1, trains_on_the_rest),
            Criterion("The sizes of the tests differ by at most 1.", 0.5, sizes_within_one),
        ],
        symptoms=K_FOLD_SYMPTOMS,
        hints=[
            "First divide the row numbers into k groups. Each group then takes one turn as the test.",
            "With 14 rows and 5 folds, each fold gets 2 rows and 4 are left over. Four folds take one more each.",
            "Deal the rows out like cards, one to each fold in turn, or let NumPy's array_split cut them. "
            "A fold's training rows are those that are not in it.",
        ],
    ),
    Exercise(
        name="time_series_splits",
        inputs=generators().map(draw_series),
        examples=[
            {"n": n, "k": k}
            for n, k in [(8, 3), (6, 2), (10, 3), (9, 3), (7, 2), (11, 3), (3, 2), (5, 4), (6, 4), (9, 5)]
            + [(61, 6), (20, 12), (303, 5)]
        ],
        returns=SPLITS,
        criteria=[
            Criterion("There are k pairs, and each trains only on rows before its test.", 1, trains_on_the_past_only),
            Criterion("Each train holds all the earlier rows, and is never empty.", 0.75, trains_on_all_the_past),
            Criterion("The tests are non-empty blocks, each straight after the last.", 0.75, blocks_follow_on),
            Criterion("The last test ends at the last row.", 0.5, reaches_last_row),
        ],
        symptoms=TIME_SERIES_SYMPTOMS,
        hints=[
            "The earliest rows can never be tested, since nothing comes before them. How many blocks do k tests need?",
            "Cut the rows, in order, into k + 1 blocks, with no row left over. Every block but the first is a test.",
            "A test's first row tells you its training rows: everything from row 0 up to, but not including, that row.",
        ],
    ),
    Exercise(
        name="scale_split",
        inputs=generators().map(draw_table),
        examples=[
            split_case([[10.0, 1.0], [30.0, 2.0], [20.0, 5.0], [40.0, 0.0], [15.0, 3.0]], [0, 1, 2], [3, 4]),
            split_case([[4.0], [-2.0], [9.0], [1.0], [-50.0], [2.0]], [3, 0, 1], [5, 2]),
            split_case([[-8.0, -1.0], [-2.0, -4.0], [-5.0, -7.0], [-1.0, -3.0]], [2, 0], [3, 1]),
            split_case([[0.123, 7.0, -3.0], [0.789, 1.0, 4.0], [0.456, 2.0, 8.0]], [0, 1], [2]),
            split_case([[1.0, 5.0], [3.0, 5.0], [2.0, 7.0], [6.0, 5.0]], [0, 1], [2, 3]),
            split_case([[1.0, 5.0], [3.0, 5.0], [2.0, 5.0]], [0, 1], [2]),
            split_case([[1.0, 2.0], [3.0, -4.0]], [0], [1]),
            split_case([[1, 10], [4, 30], [2, 20], [6, 15]], [0, 1, 2], [3]),
            split_case([[1e-13, 1.0], [5e-13, 2.0], [2e-13, 4.0], [7e-13, 3.0]], [0, 1, 2], [3]),
            split_case([[1000000.0], [1000004.0], [1000001.0], [1000006.0]], [0, 1, 2], [3]),
            split_case([[2e10, -2e10], [6e10, -5e10], [3e10, -3e10], [1e10, -4e10]], [0, 1, 2], [3]),
        ],
        returns=Parts(
            X_train=Array(lambda X, train: (len(train), X.shape[1])),
            X_test=Array(lambda X, test: (len(test), X.shape[1])),
        ),
        criteria=[
            Criterion("Both parts are scaled by the minimum and maximum of the training rows alone.", 1.75),
            Criterion("Each column of X_train runs from 0 to 1.", 0, training_rows_span_the_unit_interval),
            Criterion(
                "A column that is constant in the training rows becomes 0 in both parts.",
                0.5,
                when=has_constant_column,
            ),
            Criterion("A column with a tiny range is scaled like any other.", 0.25, when=has_tiny_range),
            Criterion("An integer X gives fractions too.", 0.25, when=lambda X: X.dtype.kind == "i"),
            leaves_arguments_unchanged(0.25),
        ],
        symptoms={"epsilon-in-range": range_is_padded, "small-range-as-constant": small_range_is_zeroed},
        hints=[
            "Split first. From then on, the test rows may be transformed but never measured.",
            "Take each column's minimum and maximum over the training rows, and use that one pair on both parts.",
            "Find the columns whose training range is exactly 0. Avoid dividing by that range, "
            "and set those columns to 0 in the test part as well as in the training part.",
        ],
    ),
    Exercise(
        name="choose_cost",
        inputs=generators().map(draw_scores),
        examples=[
            score_table([0.1, 10.0, 100.0], [[0.5, 0.75], [0.875, 0.75], [1.0, 0.5]]),
            score_table([10.0, 0.1, 1.0], [[0.25, 1.0, 1.0], [0.75, 0.75, 1.0], [0.875, 0.875, 0.5]]),
            score_table([2.5, 100.0], [[1.0, 0.5, 1.0, 1.0], [0.75, 0.75, 0.75, 0.75]]),
            score_table([1.0, 0.5, 50.0], [[0.5, 0.5], [0.75, 0.5], [0.75, 0.625]]),
            score_table([10.0, 1.0, 100.0, 0.1], [[1.0, 0.5], [0.75, 0.75], [0.5, 1.0], [0.5, 0.5]]),
            score_table([0.5, 5.0], [[0.5, 1.0], [0.75, 0.75]]),
            score_table([5.0, 0.5, 50.0], [[1.0] * 5, [1.0] * 5, [0.75] * 5]),
            score_table([3.0, 2.0, 4.0], [[0.0, 0.0], [0.0, 0.0], [0.0, 0.0]]),
            score_table([1.0, 10.0, 100.0], [[-0.5, -0.75], [-0.25, -0.125], [-0.5, -0.25]]),
            score_table([1.0, 10.0, 100.0], [[0.9, 0.90002], [0.9, 0.90008], [0.9, 0.9]]),
            score_table([100, 1, 10], [[0.5], [0.25], [0.75]]),
            score_table([0.00025], [[0.5, 0.75]]),
        ],
        returns=Number(),
        criteria=[
            Criterion("The result is the cost whose row has the highest mean.", 1),
            Criterion("The result is one of the costs.", 0, lambda got, costs: any(close(got, c) for c in costs)),
            Criterion("The best mean may be 0 or negative.", 0.25, when=lambda scores: scores.max() <= 0),
            Criterion("A tie goes to the smallest of the tied costs.", 0.5, when=has_tie),
            leaves_arguments_unchanged(0.25),
        ],
        hints=[
            "Reduce the table to one number for each cost. Check that you get as many numbers as there are costs.",
            "argmax gives the first of several equal values, and the first cost need not be the smallest.",
            "Find the highest mean, keep every cost whose mean equals it, and take the smallest of those.",
        ],
    ),
]
