"""Model-written wrong answers for lesson 7. The first docstring of each label is what the student reads."""

import numpy as np

from autograder.checks import mistake


def others(n, rows):
    return np.setdiff1d(np.arange(n), rows)


def with_trains(n, tests):
    return [(others(n, test), test) for test in tests]


def later_blocks(n, k):
    return np.array_split(np.arange(n), k + 1)[1:]


def with_pasts(tests):
    return [(np.arange(test[0]), test) for test in tests]


# A mistake in scale_split can come with any of three ways of treating a constant column.
def rescale(rows, seen):
    return np.where(np.ptp(seen, axis=0) == 0, 0.0, rescale_dividing_by_one(rows, seen))


def rescale_unguarded(rows, seen):
    return (rows - seen.min(axis=0)) / np.ptp(seen, axis=0)


def rescale_dividing_by_one(rows, seen):
    span = np.ptp(seen, axis=0)
    return (rows - seen.min(axis=0)) / np.where(span == 0, 1, span)


def smallest_best(costs, merits):
    return costs[merits == merits.max()].min()


@mistake("k_fold", "train-and-test-swapped")
def k_fold_train_and_test_swapped(n, k):
    """Each pair is (test, train) here. The training rows come first."""
    return [(test, others(n, test)) for test in np.array_split(np.arange(n), k)]


@mistake("k_fold", "counts-from-one")
def k_fold_counts_from_one(n, k):
    """The indices run from 1 to n here. Rows are numbered from 0 to n − 1."""
    return [(others(n, test) + 1, test + 1) for test in np.array_split(np.arange(n), k)]


@mistake("k_fold", "only-one-pair")
def k_fold_only_one_pair(n, k):
    """Only one pair comes back. Each of the k folds needs its turn as the test: check what is inside your
    loop and what comes after it."""
    for test in np.array_split(np.arange(n), k):
        return [(others(n, test), test)]


@mistake("k_fold", "one-pair-short")
def k_fold_one_pair_short(n, k):
    """There are only k − 1 pairs, so one fold never gets its turn. Check where your loop starts and stops."""
    return with_trains(n, np.array_split(np.arange(n), k)[1:])


@mistake("k_fold", "k-as-fold-size")
def k_fold_k_as_fold_size(n, k):
    """This makes folds of k rows. k is the number of folds, each of about n/k rows."""
    return with_trains(n, [np.arange(n)[start : start + k] for start in range(0, n, k)])


@mistake("k_fold", "remainder-as-extra-fold")
def k_fold_remainder_as_extra_fold(n, k):
    """The rows left over when k does not divide n become extra folds here. Keep to k folds, and give some of
    them one more row."""
    return with_trains(n, [np.arange(n)[start : start + n // k] for start in range(0, n, n // k)])


@mistake("k_fold", "same-fold-every-time")
def k_fold_same_fold_every_time(n, k):
    """Every pair has the same test rows. The test has to move on to a new fold each time."""
    return with_trains(n, [np.arange(n // k)] * k)


@mistake("k_fold", "drops-remainder")
def k_fold_drops_remainder(n, k):
    """Every fold has n // k rows, so the rows left over are never tested. Give one of them to each of several
    folds."""
    return with_trains(n, np.arange(n - n % k).reshape(k, -1))


@mistake("k_fold", "drops-remainder")
def k_fold_drops_remainder_shuffled(n, k):
    return with_trains(n, np.random.default_rng(0).permutation(n)[: n - n % k].reshape(k, -1))


@mistake("k_fold", "remainder-in-one-fold")
def k_fold_remainder_in_one_fold(n, k):
    """One fold takes all the rows left over, which can make it much larger than the others. Give one of them
    to each of several folds."""
    return with_trains(n, np.split(np.arange(n), n // k * np.arange(1, k)))


@mistake("k_fold", "size-rounded-up")
def k_fold_size_rounded_up(n, k):
    """The fold size is n/k rounded up, so the rows run out before the last fold is full. Only as many folds
    as there are rows left over should get the larger size."""
    size = -(-n // k)
    return with_trains(n, [np.arange(n)[i * size : (i + 1) * size] for i in range(k)])


@mistake("k_fold", "size-rounded-up")
def k_fold_size_rounded_up_stepping(n, k):
    size = -(-n // k)
    return with_trains(n, [np.arange(n)[start : start + size] for start in range(0, n, size)])


@mistake("k_fold", "uneven-folds")
def k_fold_uneven_folds(n, k):
    """Each row is tested once, but the folds are too unequal. Decide the sizes first: n // k rows each, and
    one more for as many folds as there are rows left over."""
    folds = np.random.default_rng(0).integers(k, size=n)
    return with_trains(n, [np.flatnonzero(folds == i) for i in range(k)])


@mistake("k_fold", "uneven-folds")
def k_fold_uneven_folds_by_rounding(n, k):
    return with_trains(n, np.split(np.arange(n), round(n / k) * np.arange(1, k)))


@mistake("k_fold", "size-rounded-to-nearest")
def k_fold_size_rounded_to_nearest(n, k):
    """The fold size is n/k rounded, and k folds of that size do not add up to n rows. Use two sizes: n // k,
    and one more for as many folds as there are rows left over."""
    size = round(n / k)
    return with_trains(n, [np.arange(n)[i * size : (i + 1) * size] for i in range(k)])


@mistake("k_fold", "wrong-number-of-pairs")
def k_fold_wrong_number_of_pairs(n, k):
    """The number of pairs is not k. There is one for each fold, and the argument k says how many folds to
    make."""
    return with_trains(n, np.array_split(np.arange(n), 5))


@mistake("k_fold", "rows-never-tested")
def k_fold_rows_never_tested(n, k):
    """Some rows are in no test. Check the ends of your ranges: a range stops before its end value, and
    cutting a float down to an integer can lose a row."""
    return with_trains(n, np.array_split(np.arange(n - 1), k))


@mistake("k_fold", "rows-never-tested")
def k_fold_rows_never_tested_by_float_size(n, k):
    size = n / k
    return with_trains(n, [np.arange(int(i * size), int((i + 1) * size)) for i in range(k)])


@mistake("k_fold", "tests-overlap")
def k_fold_tests_overlap(n, k):
    """Some rows are tested more than once. Divide the rows into folds once, with each fold starting where the
    last stopped; do not draw or shuffle afresh for each fold."""
    rng = np.random.default_rng(0)
    return with_trains(n, [rng.choice(n, n // k, replace=False) for _ in range(k)])


@mistake("k_fold", "tests-overlap")
def k_fold_tests_overlap_at_the_ends(n, k):
    return with_trains(n, [np.arange(n)[i * n // k : (i + 1) * n // k + 1] for i in range(k)])


@mistake("k_fold", "tests-overlap")
def k_fold_tests_overlap_by_fixed_starts(n, k):
    size = n // k
    return with_trains(n, [np.arange(i * size, (i + 1) * size + (i < n % k)) for i in range(k)])


@mistake("k_fold", "train-overlaps-test")
def k_fold_train_overlaps_test(n, k):
    """Some test rows are also training rows, so the model would be tested on rows that it has seen. Take all
    of a fold's rows out of its training set."""
    return [(np.arange(n), test) for test in np.array_split(np.arange(n), k)]


@mistake("k_fold", "train-overlaps-test")
def k_fold_train_overlaps_test_by_fold_number(n, k):
    return [(np.delete(np.arange(n), i), test) for i, test in enumerate(np.array_split(np.arange(n), k))]


@mistake("k_fold", "train-misses-rows")
def k_fold_train_misses_rows(n, k):
    """Some rows are in neither train nor test. A fold's training set is all the other rows, both before and
    after it."""
    return [(np.arange(test[0]), test) for test in np.array_split(np.arange(n), k)]


@mistake("k_fold", "train-misses-rows")
def k_fold_train_misses_rows_before(n, k):
    return [(np.arange(test[-1] + 1, n), test) for test in np.array_split(np.arange(n), k)]


@mistake("k_fold", "tests-only")
def k_fold_tests_only(n, k):
    """These are the folds alone. Each has to be paired with its training rows, as (train, test)."""
    return np.array_split(np.arange(n), k)


@mistake("k_fold", "tests-only")
def k_fold_tests_only_dealt(n, k):
    return [np.arange(fold, n, k) for fold in range(k)]


@mistake("k_fold", "two-lists")
def k_fold_two_lists(n, k):
    """This is all the trains followed by all the tests. Return one (train, test) pair for each fold."""
    tests = np.array_split(np.arange(n), k)
    return [others(n, test) for test in tests], tests


@mistake("k_fold", "train-not-joined")
def k_fold_train_not_joined(n, k):
    """Each train is a list of folds here. Join them into one flat sequence of row indices."""
    folds = np.array_split(np.arange(n), k)
    return [(folds[:i] + folds[i + 1 :], folds[i]) for i in range(k)]


@mistake("k_fold", "masks-not-indices")
def k_fold_masks_not_indices(n, k):
    """These are masks of True and False. Return the indices of the rows."""
    masks = [np.isin(np.arange(n), test) for test in np.array_split(np.arange(n), k)]
    return [(~mask, mask) for mask in masks]


@mistake("k_fold", "masks-not-indices")
def k_fold_masks_not_indices_dealt(n, k):
    return [(np.arange(n) % k != fold, np.arange(n) % k == fold) for fold in range(k)]


@mistake("time_series_splits", "train-and-test-swapped")
def time_series_train_and_test_swapped(n, k):
    """Each pair is (test, train) here. The training rows come first."""
    return [(test, np.arange(test[0])) for test in later_blocks(n, k)]


@mistake("time_series_splits", "newest-first")
def time_series_newest_first(n, k):
    """The pairs run backwards in time. Put the earliest test first."""
    return with_pasts(later_blocks(n, k))[::-1]


@mistake("time_series_splits", "counts-from-one")
def time_series_counts_from_one(n, k):
    """The indices run from 1 to n here. Rows are numbered from 0 to n − 1."""
    return [(np.arange(test[0]) + 1, test + 1) for test in later_blocks(n, k)]


@mistake("time_series_splits", "too-few-pairs")
def time_series_too_few_pairs(n, k):
    """There are fewer than k pairs. The first block is only ever trained on, so k tests need k + 1 blocks."""
    return with_pasts(np.array_split(np.arange(n), k)[1:])


@mistake("time_series_splits", "too-many-pairs")
def time_series_too_many_pairs(n, k):
    """There are more than k pairs. The first block is not a test, and rows left over should join a block, not
    form another."""
    size = n // (k + 1)
    return with_pasts([np.arange(n)[start : start + size] for start in range(size, n, size)])


@mistake("time_series_splits", "train-overlaps-test")
def time_series_train_overlaps_test(n, k):
    """Some test rows are also training rows. Training has to stop just before the test's first row."""
    return [(np.arange(test[0] + 1), test) for test in later_blocks(n, k)]


@mistake("time_series_splits", "train-overlaps-test")
def time_series_train_overlaps_test_entirely(n, k):
    return [(np.arange(test[-1] + 1), test) for test in later_blocks(n, k)]


@mistake("time_series_splits", "trains-on-the-future")
def time_series_trains_on_the_future(n, k):
    """Some training rows come later than rows of their test, as in ordinary or shuffled k-fold. A forecast
    can learn only from the past."""
    return with_trains(n, np.array_split(np.arange(n), k))


@mistake("time_series_splits", "trains-on-the-future")
def time_series_trains_on_the_future_in_later_blocks(n, k):
    return with_trains(n, later_blocks(n, k))


@mistake("time_series_splits", "trains-on-the-future")
def time_series_trains_on_the_future_shuffled(n, k):
    blocks = np.array_split(np.random.default_rng(0).permutation(n), k + 1)
    return [(np.concatenate(blocks[:i]), blocks[i]) for i in range(1, k + 1)]


@mistake("time_series_splits", "empty-train")
def time_series_empty_train(n, k):
    """A pair has no rows to train on. Keep a first block that is never tested, so that k tests come from k +
    1 non-empty blocks."""
    return with_pasts(np.array_split(np.arange(n), k))


@mistake("time_series_splits", "empty-test")
def time_series_empty_test(n, k):
    """A test has no rows, because the rows run out before there are k tests. Your block sizes have to work
    for any k up to n − 1."""
    size = -(-n // (k + 1))
    return [(np.arange(n)[: i * size], np.arange(n)[i * size : (i + 1) * size]) for i in range(1, k + 1)]


@mistake("time_series_splits", "runs-past-the-end")
def time_series_runs_past_the_end(n, k):
    """The tests include rows that do not exist. The last row is n − 1, and k + 1 blocks have to fit into the
    n rows."""
    size = n // k
    return with_pasts([np.arange(i * size, (i + 1) * size + (i == k) * (n % k)) for i in range(1, k + 1)])


@mistake("time_series_splits", "tests-overlap")
def time_series_tests_overlap(n, k):
    """Some rows are tested more than once. Each test should stop just before the next one starts."""
    return with_pasts([np.arange(test[0], n) for test in later_blocks(n, k)])


@mistake("time_series_splits", "rows-between-tests")
def time_series_rows_between_tests(n, k):
    """Some rows fall between one test and the next. Each test should run right up to the start of the
    next."""
    return with_pasts([test[:1] for test in later_blocks(n, k)[:-1]] + later_blocks(n, k)[-1:])


@mistake("time_series_splits", "stops-early")
def time_series_stops_early(n, k):
    """The newest rows are never tested. The last test must end at row n − 1, so any rows left over have to
    join one of the blocks."""
    size = n // (k + 1)
    return with_pasts([np.arange(i * size, (i + 1) * size) for i in range(1, k + 1)])


@mistake("time_series_splits", "forgets-early-rows")
def time_series_forgets_early_rows(n, k):
    """Training does not always start at row 0. A sliding window has its uses, but here each train is all the
    earlier rows."""
    blocks = np.array_split(np.arange(n), k + 1)
    return [(blocks[i], blocks[i + 1]) for i in range(k)]


@mistake("time_series_splits", "train-does-not-grow")
def time_series_train_does_not_grow(n, k):
    """Every pair has the same training rows. Once a block has been tested, it joins the training rows of the
    later pairs."""
    tests = later_blocks(n, k)
    return [(np.arange(tests[0][0]), test) for test in tests]


@mistake("time_series_splits", "blocks-do-not-fit")
def time_series_blocks_do_not_fit(n, k):
    """The blocks do not fit the rows: a test is empty, or the last one does not end at row n − 1. Count the
    first training block too, so that k + 1 blocks share exactly n rows."""
    size = n // k
    return with_pasts([np.arange(i * size, (i + 1) * size) for i in range(1, k + 1)])


@mistake("time_series_splits", "gap-before-test")
def time_series_gap_before_test(n, k):
    """Training stops short of the test. It should include the row just before the test's first; a range
    already leaves out its end value."""
    return [(np.arange(test[0] - 1), test) for test in later_blocks(n, k)]


@mistake("scale_split", "scaled-before-split")
def scale_split_scaled_before_split(X, train, test):
    """The minimum and maximum come from the test rows as well as the training rows. That is the leak: measure
    the training rows alone."""
    return rescale(X[train], X), rescale(X[test], X)


@mistake("scale_split", "scaled-before-split")
def scale_split_scaled_before_split_unguarded(X, train, test):
    return rescale_unguarded(X[train], X), rescale_unguarded(X[test], X)


@mistake("scale_split", "scaled-before-split")
def scale_split_scaled_before_split_dividing_by_one(X, train, test):
    return rescale_dividing_by_one(X[train], X), rescale_dividing_by_one(X[test], X)


@mistake("scale_split", "scaled-before-split")
def scale_split_scaled_before_split_joined(X, train, test):
    seen = X[np.concatenate([train, test])]
    return rescale(X[train], seen), rescale(X[test], seen)


@mistake("scale_split", "scaled-before-split")
def scale_split_scaled_before_split_joined_unguarded(X, train, test):
    seen = X[np.concatenate([train, test])]
    return rescale_unguarded(X[train], seen), rescale_unguarded(X[test], seen)


@mistake("scale_split", "scaled-before-split")
def scale_split_scaled_before_split_joined_dividing_by_one(X, train, test):
    seen = X[np.concatenate([train, test])]
    return rescale_dividing_by_one(X[train], seen), rescale_dividing_by_one(X[test], seen)


@mistake("scale_split", "test-scaled-by-itself")
def scale_split_test_scaled_by_itself(X, train, test):
    """The test rows are scaled by their own minimum and maximum, so one value means different things in the
    two parts. Use the training rows' minimum and maximum for both."""
    return rescale(X[train], X[train]), rescale(X[test], X[test])


@mistake("scale_split", "test-scaled-by-itself")
def scale_split_test_scaled_by_itself_unguarded(X, train, test):
    return rescale_unguarded(X[train], X[train]), rescale_unguarded(X[test], X[test])


@mistake("scale_split", "test-scaled-by-itself")
def scale_split_test_scaled_by_itself_dividing_by_one(X, train, test):
    return rescale_dividing_by_one(X[train], X[train]), rescale_dividing_by_one(X[test], X[test])


@mistake("scale_split", "fitted-on-test")
def scale_split_fitted_on_test(X, train, test):
    """The minimum and maximum come from the test rows. They should come from the training rows."""
    return rescale(X[train], X[test]), rescale(X[test], X[test])


@mistake("scale_split", "fitted-on-test")
def scale_split_fitted_on_test_unguarded(X, train, test):
    return rescale_unguarded(X[train], X[test]), rescale_unguarded(X[test], X[test])


@mistake("scale_split", "fitted-on-test")
def scale_split_fitted_on_test_dividing_by_one(X, train, test):
    return rescale_dividing_by_one(X[train], X[test]), rescale_dividing_by_one(X[test], X[test])


@mistake("scale_split", "fitted-on-all-but-test")
def scale_split_fitted_on_all_but_test(X, train, test):
    """The minimum and maximum come from every row outside the test. Some rows may be in neither part, such as
    the future of a time series, so use the rows in train."""
    seen = np.delete(X, test, axis=0)
    return rescale(X[train], seen), rescale(X[test], seen)


@mistake("scale_split", "fitted-on-all-but-test")
def scale_split_fitted_on_all_but_test_unguarded(X, train, test):
    seen = np.delete(X, test, axis=0)
    return rescale_unguarded(X[train], seen), rescale_unguarded(X[test], seen)


@mistake("scale_split", "fitted-on-all-but-test")
def scale_split_fitted_on_all_but_test_dividing_by_one(X, train, test):
    seen = np.delete(X, test, axis=0)
    return rescale_dividing_by_one(X[train], seen), rescale_dividing_by_one(X[test], seen)


@mistake("scale_split", "test-not-scaled")
def scale_split_test_not_scaled(X, train, test):
    """The test rows come back unscaled. They need the same transformation as the training rows."""
    return rescale(X[train], X[train]), X[test]


@mistake("scale_split", "test-not-scaled")
def scale_split_test_not_scaled_unguarded(X, train, test):
    return rescale_unguarded(X[train], X[train]), X[test]


@mistake("scale_split", "test-not-scaled")
def scale_split_test_not_scaled_dividing_by_one(X, train, test):
    return rescale_dividing_by_one(X[train], X[train]), X[test]


@mistake("scale_split", "clipped")
def scale_split_clipped(X, train, test):
    """Test values are clipped to the range 0 to 1. A test row may lie outside the training range, and should
    stay outside."""
    return rescale(X[train], X[train]), np.clip(rescale(X[test], X[train]), 0, 1)


@mistake("scale_split", "clipped")
def scale_split_clipped_unguarded(X, train, test):
    return rescale_unguarded(X[train], X[train]), np.clip(rescale_unguarded(X[test], X[train]), 0, 1)


@mistake("scale_split", "clipped")
def scale_split_clipped_dividing_by_one(X, train, test):
    return rescale_dividing_by_one(X[train], X[train]), np.clip(rescale_dividing_by_one(X[test], X[train]), 0, 1)


@mistake("scale_split", "parts-swapped")
def scale_split_parts_swapped(X, train, test):
    """The parts are the wrong way round. Return the training rows first."""
    return rescale(X[test], X[train]), rescale(X[train], X[train])


@mistake("scale_split", "parts-swapped")
def scale_split_parts_swapped_unguarded(X, train, test):
    return rescale_unguarded(X[test], X[train]), rescale_unguarded(X[train], X[train])


@mistake("scale_split", "parts-swapped")
def scale_split_parts_swapped_dividing_by_one(X, train, test):
    return rescale_dividing_by_one(X[test], X[train]), rescale_dividing_by_one(X[train], X[train])


@mistake("scale_split", "one-range-for-all")
def scale_split_one_range_for_all(X, train, test):
    """One minimum and one maximum are taken over all the columns together. Each column needs its own."""
    return rescale(X[train], X[train].ravel()), rescale(X[test], X[train].ravel())


@mistake("scale_split", "one-range-for-all")
def scale_split_one_range_for_all_unguarded(X, train, test):
    return rescale_unguarded(X[train], X[train].ravel()), rescale_unguarded(X[test], X[train].ravel())


@mistake("scale_split", "one-range-for-all")
def scale_split_one_range_for_all_dividing_by_one(X, train, test):
    return rescale_dividing_by_one(X[train], X[train].ravel()), rescale_dividing_by_one(X[test], X[train].ravel())


@mistake("scale_split", "rows-reordered")
def scale_split_rows_reordered(X, train, test):
    """The rows come back in their order in X. Keep the order of the indices, or the rows will no longer match
    their labels."""
    return rescale(X[np.sort(train)], X[train]), rescale(X[np.sort(test)], X[train])


@mistake("scale_split", "rows-reordered")
def scale_split_rows_reordered_unguarded(X, train, test):
    return rescale_unguarded(X[np.sort(train)], X[train]), rescale_unguarded(X[np.sort(test)], X[train])


@mistake("scale_split", "rows-reordered")
def scale_split_rows_reordered_dividing_by_one(X, train, test):
    return rescale_dividing_by_one(X[np.sort(train)], X[train]), rescale_dividing_by_one(X[np.sort(test)], X[train])


@mistake("scale_split", "split-by-position")
def scale_split_split_by_position(X, train, test):
    """This takes the first rows of X for training and the next for testing. The indices in train and test say
    which rows to take."""
    first, rest = X[: len(train)], X[len(train) :]
    return rescale(first, first), rescale(rest, first)


@mistake("scale_split", "split-by-position")
def scale_split_split_by_position_unguarded(X, train, test):
    first, rest = X[: len(train)], X[len(train) :]
    return rescale_unguarded(first, first), rescale_unguarded(rest, first)


@mistake("scale_split", "split-by-position")
def scale_split_split_by_position_dividing_by_one(X, train, test):
    first, rest = X[: len(train)], X[len(train) :]
    return rescale_dividing_by_one(first, first), rescale_dividing_by_one(rest, first)


@mistake("scale_split", "no-zero-guard")
def scale_split_no_zero_guard(X, train, test):
    """A column that is constant in the training rows is divided by its range of 0. It should become 0 in both
    parts."""
    return rescale_unguarded(X[train], X[train]), rescale_unguarded(X[test], X[train])


@mistake("scale_split", "no-zero-guard")
def scale_split_no_zero_guard_for_test(X, train, test):
    return rescale(X[train], X[train]), rescale_unguarded(X[test], X[train])


@mistake("scale_split", "constant-column-in-test")
def scale_split_constant_column_in_test(X, train, test):
    """A column that is constant in the training rows is not 0 in the test rows. Replacing its range by 1, or
    cleaning up NaN, is not enough, since a test row may hold another value there."""
    return rescale_dividing_by_one(X[train], X[train]), rescale_dividing_by_one(X[test], X[train])


@mistake("scale_split", "constant-column-in-test")
def scale_split_constant_column_in_test_nan_to_num(X, train, test):
    return tuple(np.nan_to_num(rescale_unguarded(X[rows], X[train])) for rows in (train, test))


@mistake("scale_split", "constant-column-in-test")
def scale_split_constant_column_in_test_only_nan(X, train, test):
    parts = [rescale_unguarded(X[rows], X[train]) for rows in (train, test)]
    return [np.where(np.isnan(part), 0, part) for part in parts]


@mistake("scale_split", "constant-column-not-zero")
def scale_split_constant_column_not_zero(X, train, test):
    """A column that is constant in the training rows is kept, or filled with some other value. It should
    become 0 in both parts."""
    scaled = np.where(np.ptp(X[train], axis=0) == 0, X, rescale(X, X[train]))
    return scaled[train], scaled[test]


@mistake("scale_split", "constant-column-not-zero")
def scale_split_constant_column_not_zero_half(X, train, test):
    scaled = np.where(np.ptp(X[train], axis=0) == 0, 0.5, rescale(X, X[train]))
    return scaled[train], scaled[test]


@mistake("scale_split", "constant-column-not-zero")
def scale_split_constant_column_not_zero_one(X, train, test):
    scaled = np.where(np.ptp(X[train], axis=0) == 0, 1, rescale(X, X[train]))
    return scaled[train], scaled[test]


@mistake("scale_split", "epsilon-in-range")
def scale_split_epsilon_in_range(X, train, test):
    """A small number is added to the range, or stands in for it. That distorts a column with a tiny range,
    and makes test values huge in a constant one. Treat a range of exactly 0 separately."""
    scaled = (X - X[train].min(axis=0)) / (np.ptp(X[train], axis=0) + 1e-8)
    return scaled[train], scaled[test]


@mistake("scale_split", "epsilon-in-range")
def scale_split_epsilon_in_range_as_floor(X, train, test):
    scaled = (X - X[train].min(axis=0)) / np.maximum(np.ptp(X[train], axis=0), 1e-12)
    return scaled[train], scaled[test]


@mistake("scale_split", "small-range-as-constant")
def scale_split_small_range_as_constant(X, train, test):
    """A column with a small range is treated as constant. Small units are no reason to lose a feature: only a
    range of exactly 0 is constant."""
    scaled = rescale(X, X[train])
    scaled[:, np.isclose(X[train].min(axis=0), X[train].max(axis=0))] = 0
    return scaled[train], scaled[test]


@mistake("scale_split", "divides-by-maximum")
def scale_split_divides_by_maximum(X, train, test):
    """This divides by the maximum. After subtracting the minimum, divide by the range, which is the maximum
    minus the minimum."""
    scaled = (X - X[train].min(axis=0)) / X[train].max(axis=0)
    return scaled[train], scaled[test]


@mistake("scale_split", "divides-by-maximum")
def scale_split_divides_by_maximum_guarded(X, train, test):
    lo, hi = X[train].min(axis=0), X[train].max(axis=0)
    scaled = np.where(hi == lo, 0, (X - lo) / hi)
    return scaled[train], scaled[test]


@mistake("scale_split", "minimum-not-subtracted")
def scale_split_minimum_not_subtracted(X, train, test):
    """This divides by the range without first subtracting the minimum, so the training rows do not start at
    0."""
    span = np.ptp(X[train], axis=0)
    scaled = np.where(span == 0, 0, X / span)
    return scaled[train], scaled[test]


@mistake("scale_split", "minimum-not-subtracted")
def scale_split_minimum_not_subtracted_unguarded(X, train, test):
    span = np.ptp(X[train], axis=0)
    return X[train] / span, X[test] / span


@mistake("scale_split", "standardised")
def scale_split_standardised(X, train, test):
    """This scales by the mean and the standard deviation. The exercise asks for the minimum and the range."""
    scaled = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
    return scaled[train], scaled[test]


@mistake("scale_split", "standardised")
def scale_split_standardised_guarded(X, train, test):
    spread = X[train].std(axis=0)
    scaled = np.where(spread == 0, 0, (X - X[train].mean(axis=0)) / spread)
    return scaled[train], scaled[test]


@mistake("scale_split", "standardised")
def scale_split_standardised_dividing_by_one(X, train, test):
    spread = X[train].std(axis=0)
    scaled = (X - X[train].mean(axis=0)) / np.where(spread == 0, 1, spread)
    return scaled[train], scaled[test]


@mistake("scale_split", "scales-rows")
def scale_split_scales_rows(X, train, test):
    """Each row is scaled by its own minimum and maximum. Scale each column, by what the training rows hold in
    it."""
    return rescale(X[train].T, X[train].T).T, rescale(X[test].T, X[test].T).T


@mistake("scale_split", "scales-rows")
def scale_split_scales_rows_unguarded(X, train, test):
    return rescale_unguarded(X[train].T, X[train].T).T, rescale_unguarded(X[test].T, X[test].T).T


@mistake("scale_split", "scales-rows")
def scale_split_scales_rows_dividing_by_one(X, train, test):
    return rescale_dividing_by_one(X[train].T, X[train].T).T, rescale_dividing_by_one(X[test].T, X[test].T).T


@mistake("scale_split", "integer-truncation")
def scale_split_integer_truncation(X, train, test):
    """The fractions are cut off when X holds integers. An array made like X is an integer array too; the
    result needs floats."""
    scaled = rescale(X, X[train]).astype(X.dtype)
    return scaled[train], scaled[test]


@mistake("choose_cost", "first-of-tie")
def choose_cost_first_of_tie(costs, scores):
    """A tie goes to whichever cost is listed first. The costs are in no particular order, so look for the
    smallest of the tied ones."""
    return costs[np.argmax(scores.mean(axis=1))]


@mistake("choose_cost", "last-of-tie")
def choose_cost_last_of_tie(costs, scores):
    """A tie goes to whichever cost is listed last. It should go to the smallest of the tied ones."""
    return costs[::-1][np.argmax(scores.mean(axis=1)[::-1])]


@mistake("choose_cost", "largest-of-tie")
def choose_cost_largest_of_tie(costs, scores):
    """A tie goes to the largest cost. It should go to the smallest, which prefers the wider margin."""
    return max(zip(scores.mean(axis=1), costs, strict=True))[1]


@mistake("choose_cost", "returns-index")
def choose_cost_returns_index(costs, scores):
    """This is the position of a best row. Return the cost that stands at that position."""
    return np.argmax(scores.mean(axis=1))


@mistake("choose_cost", "returns-index")
def choose_cost_returns_index_of_smallest(costs, scores):
    return list(costs).index(smallest_best(costs, scores.mean(axis=1)))


@mistake("choose_cost", "returns-score")
def choose_cost_returns_score(costs, scores):
    """This is the best mean score. Return the cost that achieved it."""
    return scores.mean(axis=1).max()


@mistake("choose_cost", "wrong-axis")
def choose_cost_wrong_axis(costs, scores):
    """This averages down the columns, which gives a number for each fold. Average along each row, to get one
    for each cost."""
    return smallest_best(costs, scores.mean(axis=0))


@mistake("choose_cost", "wrong-axis")
def choose_cost_wrong_axis_first(costs, scores):
    return costs[np.argmax(scores.mean(axis=0))]


@mistake("choose_cost", "wrong-axis")
def choose_cost_wrong_axis_by_zip(costs, scores):
    return min(zip(-scores.mean(axis=0), costs, strict=False))[1]


@mistake("choose_cost", "lowest-mean")
def choose_cost_lowest_mean(costs, scores):
    """This picks the lowest mean. These are scores, not errors, so higher is better."""
    return smallest_best(costs, -scores.mean(axis=1))


@mistake("choose_cost", "lowest-mean")
def choose_cost_lowest_mean_first(costs, scores):
    return costs[np.argmax(-scores.mean(axis=1))]


@mistake("choose_cost", "best-single-fold")
def choose_cost_best_single_fold(costs, scores):
    """This picks the cost with the best single fold, which rewards luck. Compare the means over all the
    folds."""
    return smallest_best(costs, scores.max(axis=1))


@mistake("choose_cost", "best-single-fold")
def choose_cost_best_single_fold_first(costs, scores):
    return costs[np.argmax(scores.max(axis=1))]


@mistake("choose_cost", "worst-fold")
def choose_cost_worst_fold(costs, scores):
    """This compares the costs by their worst fold. Compare their means."""
    return smallest_best(costs, scores.min(axis=1))


@mistake("choose_cost", "worst-fold")
def choose_cost_worst_fold_first(costs, scores):
    return costs[np.argmax(scores.min(axis=1))]


@mistake("choose_cost", "median-not-mean")
def choose_cost_median_not_mean(costs, scores):
    """This compares the medians of the folds. Compare their means."""
    return smallest_best(costs, np.median(scores, axis=1))


@mistake("choose_cost", "median-not-mean")
def choose_cost_median_not_mean_first(costs, scores):
    return costs[np.argmax(np.median(scores, axis=1))]


@mistake("choose_cost", "one-fold-only")
def choose_cost_one_fold_only(costs, scores):
    """Only one fold is looked at. Compare the means over all the folds."""
    return smallest_best(costs, scores[:, 0])


@mistake("choose_cost", "one-fold-only")
def choose_cost_one_fold_only_first(costs, scores):
    return costs[np.argmax(scores[:, 0])]


@mistake("choose_cost", "one-fold-only")
def choose_cost_one_fold_only_last(costs, scores):
    return smallest_best(costs, scores[:, -1])


@mistake("choose_cost", "one-fold-only")
def choose_cost_one_fold_only_last_first(costs, scores):
    return costs[np.argmax(scores[:, -1])]


@mistake("choose_cost", "costs-sorted-alone")
def choose_cost_costs_sorted_alone(costs, scores):
    """The costs are sorted but the rows of scores are not, so they no longer belong together. Reorder both or
    neither."""
    return np.sort(costs)[np.argmax(scores.mean(axis=1))]


@mistake("choose_cost", "smallest-cost-always")
def choose_cost_smallest_cost_always(costs, scores):
    """This is the smallest cost, whatever the scores. The size of a cost only decides between those with the
    highest mean."""
    return costs.min()


@mistake("choose_cost", "rounded-means")
def choose_cost_rounded_means(costs, scores):
    """Means that are close but different count as a tie here. Compare them as they are, without rounding or a
    wide tolerance."""
    return smallest_best(costs, scores.mean(axis=1).round(4))


@mistake("choose_cost", "rounded-means")
def choose_cost_rounded_means_three(costs, scores):
    return smallest_best(costs, scores.mean(axis=1).round(3))


@mistake("choose_cost", "rounded-means")
def choose_cost_rounded_means_two(costs, scores):
    return smallest_best(costs, scores.mean(axis=1).round(2))


@mistake("choose_cost", "rounded-means")
def choose_cost_rounded_means_by_tolerance(costs, scores):
    means = scores.mean(axis=1)
    return costs[means > means.max() - 0.01].min()


@mistake("choose_cost", "cost-truncated")
def choose_cost_cost_truncated(costs, scores):
    """The cost is cut down to a whole number. Costs such as 0.1 must come back as they are."""
    return int(smallest_best(costs, scores.mean(axis=1)))


@mistake("choose_cost", "best-starts-at-zero")
def choose_cost_best_starts_at_zero(costs, scores):
    """A mean has to beat 0 to be chosen here. Every mean may be 0 or negative, so start the search from the
    first row or from minus infinity."""
    best, best_mean = None, 0
    for i in np.argsort(costs):
        if scores[i].mean() > best_mean:
            best, best_mean = costs[i], scores[i].mean()
    return best


@mistake("choose_cost", "best-starts-at-zero")
def choose_cost_best_starts_at_zero_from_first(costs, scores):
    best, best_mean = costs[0], 0
    for cost, mean in zip(costs, scores.mean(axis=1), strict=True):
        if mean > best_mean or (mean == best_mean and cost < best):
            best, best_mean = cost, mean
    return best


@mistake("choose_cost", "best-starts-at-zero")
def choose_cost_best_starts_at_zero_from_none(costs, scores):
    best, best_mean = None, 0
    for cost, mean in zip(costs, scores.mean(axis=1), strict=True):
        if mean > best_mean or (mean == best_mean and cost < best):
            best, best_mean = cost, mean
    return best


@mistake("choose_cost", "best-starts-at-zero")
def choose_cost_best_starts_at_zero_checking_none(costs, scores):
    best, best_mean = None, 0
    for cost, mean in zip(costs, scores.mean(axis=1), strict=True):
        if mean > best_mean or (mean == best_mean and (best is None or cost < best)):
            best, best_mean = cost, mean
    return best


@mistake("choose_cost", "best-starts-at-zero")
def choose_cost_best_starts_at_zero_from_infinity(costs, scores):
    best, best_mean = np.inf, 0
    for cost, mean in zip(costs, scores.mean(axis=1), strict=True):
        if mean > best_mean or (mean == best_mean and cost < best):
            best, best_mean = cost, mean
    return best


@mistake("choose_cost", "wrong-axis")
def choose_cost_wrong_axis_by_positions(costs, scores):
    means = scores.mean(axis=0)
    return costs[np.flatnonzero(means == means.max())].min()


@mistake("scale_split", "test-is-the-rest")
def scale_split_test_is_the_rest(X, train, test):
    """This tests on every row that is not in train. Use the indices in test, which may leave rows out."""
    return rescale(X[train], X[train]), rescale(np.delete(X, train, axis=0), X[train])
