"""Model-written wrong answers to lesson 1. The first docstring under a label is what the student reads."""

import numpy as np

from autograder.checks import mistake


def divide_or_zero(top, bottom):
    return np.where(bottom == 0, 0.0, top / np.where(bottom == 0, 1, bottom))


@mistake("fit_min_max", "wrong-axis")
def bounds_of_rows(X):
    """These are the extremes of each row, which mixes one person's features. A feature is a column."""
    return X.min(axis=1), X.max(axis=1)


@mistake("fit_min_max", "wrong-axis")
def lows_by_column_highs_by_row(X):
    return X.min(axis=0), X.max(axis=1)


@mistake("fit_min_max", "whole-table")
def bounds_of_everything(X):
    """These are the extremes of the whole table. Each column needs its own, or the small features stay
    small."""
    return X.min(), X.max()


@mistake("fit_min_max", "whole-table")
def bounds_of_everything_repeated(X):
    return np.full(X.shape[1], X.min()), np.full(X.shape[1], X.max())


@mistake("fit_min_max", "swapped-order")
def bounds_high_first(X):
    """The largest values come first. Return (lo, hi), in that order."""
    return X.max(axis=0), X.min(axis=0)


@mistake("fit_min_max", "range-not-max")
def low_and_range(X):
    """The second part is the range, hi − lo. Return the largest values themselves."""
    return X.min(axis=0), np.ptp(X, axis=0)


@mistake("fit_min_max", "mean-and-deviation")
def mean_and_deviation(X):
    """These are the mean and standard deviation, which belong to standardisation. Min-max scaling needs
    the smallest and largest values."""
    return X.mean(axis=0), X.std(axis=0)


@mistake("fit_min_max", "index-not-value")
def positions_of_bounds(X):
    """These are the row numbers at which the extremes lie. Return the values."""
    return X.argmin(axis=0), X.argmax(axis=0)


@mistake("fit_min_max", "absolute-value")
def bounds_of_sizes(X):
    """Signs are ignored. The smallest value is the most negative one, not the one nearest to 0."""
    return np.abs(X).min(axis=0), np.abs(X).max(axis=0)


@mistake("fit_min_max", "absolute-value")
def high_from_sizes(X):
    return X.min(axis=0), np.abs(X).max(axis=0)


@mistake("fit_min_max", "starts-at-zero")
def bounds_from_zero(X):
    """0 comes back for a column that does not reach it, as when a running minimum or maximum starts at 0.
    Start from a value that is in the column."""
    return X.min(axis=0, initial=0), X.max(axis=0, initial=0)


@mistake("fit_min_max", "starts-at-zero")
def high_from_zero(X):
    return X.min(axis=0), X.max(axis=0, initial=0)


@mistake("fit_min_max", "starts-at-zero")
def low_from_zero(X):
    return X.min(axis=0, initial=0), X.max(axis=0)


@mistake("fit_min_max", "starts-at-zero")
def low_from_large_number_high_from_zero(X):
    return X.min(axis=0, initial=10**9), X.max(axis=0, initial=0)


@mistake("fit_min_max", "assumes-zero-minimum")
def low_always_zero(X):
    """`lo` is always 0. It should be the smallest value that the column really holds."""
    return np.zeros(X.shape[1]), X.max(axis=0)


@mistake("fit_min_max", "capped-extremes")
def bounds_from_large_numbers(X):
    """The result is wrong only for huge values, as when a running minimum or maximum starts at some large
    number. Start from a value that is in the column."""
    return X.min(axis=0, initial=10**9), X.max(axis=0, initial=-(10**9))


@mistake("fit_min_max", "assumes-sorted")
def first_and_last_row(X):
    """These are the first and last rows. The rows are in no order, so each column has to be searched."""
    return X[0], X[-1]


@mistake("fit_min_max", "whole-rows-compared")
def smallest_and_largest_row(X):
    """These are two whole rows, picked by their first feature. Each column's extremes may lie in other
    rows."""
    return min(X.tolist()), max(X.tolist())


@mistake("fit_min_max", "whole-rows-compared")
def bounds_by_builtins(X):
    return min(X), max(X)


@mistake("fit_min_max", "row-skipped")
def bounds_without_last_row(X):
    """The first or last row is never looked at. Check where your loop or slice starts and stops."""
    rows = X[: max(1, len(X) - 1)]
    return rows.min(axis=0), rows.max(axis=0)


@mistake("fit_min_max", "row-skipped")
def bounds_without_first_row(X):
    return X[1:].min(axis=0), X[1:].max(axis=0)


@mistake("fit_min_max", "row-skipped")
def bounds_of_short_slice(X):
    return X[:-1].min(axis=0), X[:-1].max(axis=0)


@mistake("fit_min_max", "either-low-or-high")
def bounds_with_elif(X):
    """A value that lowers the minimum is never tried as the maximum, as with `elif`. The first value is
    both."""
    lo, hi = np.full(X.shape[1], np.inf), np.full(X.shape[1], -np.inf)
    for row in X:
        for j, value in enumerate(row):
            if value < lo[j]:
                lo[j] = value
            elif value > hi[j]:
                hi[j] = value
    return lo, hi


@mistake("fit_min_max", "outliers-trimmed")
def bounds_without_outer_twentieth(X):
    """These are percentiles, which leave out the most extreme values. Scaling removes no outliers: use the
    true extremes."""
    return np.percentile(X, [5, 95], axis=0)


@mistake("fit_min_max", "outliers-trimmed")
def bounds_without_outer_hundredth(X):
    return np.percentile(X, [1, 99], axis=0)


@mistake("fit_min_max", "outliers-trimmed")
def quartiles(X):
    return np.percentile(X, [25, 75], axis=0)


@mistake("fit_min_max", "extra-dimension")
def bounds_as_rows(X):
    """The values are right, but each part has shape (1, d). Return flat arrays of shape (d,)."""
    return X.min(axis=0, keepdims=True), X.max(axis=0, keepdims=True)


@mistake("fit_min_max", "pair-per-column")
def bounds_in_pairs(X):
    """This is one (min, max) pair for each column. Return two arrays: all the minima, then all the maxima."""
    return [(column.min(), column.max()) for column in X.T]


@mistake("fit_min_max", "two-features-only")
def bounds_of_two_columns(X):
    """Only the first two columns are covered. X may have any number of them."""
    return [X[:, 0].min(), X[:, 1].min()], [X[:, 0].max(), X[:, 1].max()]


@mistake("fit_min_max", "two-features-only")
def bounds_of_sliced_columns(X):
    return X[:, :2].min(axis=0), X[:, :2].max(axis=0)


@mistake("fit_min_max", "constant-column-widened")
def bounds_kept_apart(X):
    """A column with one value gets a `hi` above its `lo`. Report the true extremes, so that the scaling
    step can see that they are equal."""
    lo, hi = X.min(axis=0), X.max(axis=0)
    return lo, np.where(hi == lo, lo + 1, hi)


@mistake("fit_min_max", "epsilon")
def bounds_with_epsilon(X):
    """The bounds are very slightly off, as with an added epsilon. For a feature in tiny units that is a
    large error: return the exact extremes."""
    return X.min(axis=0), X.max(axis=0) + 1e-8


@mistake("fit_min_max", "integer-truncation")
def bounds_as_integers(X):
    """The bounds lose their fractions, as they do when stored in an array of integers."""
    return X.min(axis=0).astype(int), X.max(axis=0).astype(int)


@mistake("fit_min_max", "rounded")
def bounds_rounded(X):
    """The bounds are rounded. Return them in full, and round only when you print."""
    return X.min(axis=0).round(4), X.max(axis=0).round(4)


@mistake("min_max_scale", "no-zero-guard")
def scale_unguarded(X, lo, hi):
    """A column where `hi` equals `lo` is divided by zero. Find those columns before you divide, and give
    them 0."""
    return (X - lo) / (hi - lo)


@mistake("min_max_scale", "no-zero-guard")
def scale_guarded_if_all_constant(X, lo, hi):
    return np.zeros(X.shape) if np.all(hi == lo) else (X - lo) / (hi - lo)


@mistake("min_max_scale", "only-nan-replaced")
def scale_with_nan_replaced(X, lo, hi):
    """0/0 is dealt with, but a new value in a constant column is not 0/0: it gives infinity. Decide by
    whether `hi` equals `lo`, before you divide."""
    scaled = (X - lo) / (hi - lo)
    return np.where(np.isnan(scaled), 0.0, scaled)


@mistake("min_max_scale", "range-replaced-by-one")
def scale_with_range_of_one(X, lo, hi):
    """A constant column comes back as x − lo, as when its range is replaced by 1. That is 0 for the training
    rows but not for new ones. The whole column should be 0."""
    return (X - lo) / np.where(hi == lo, 1, hi - lo)


@mistake("min_max_scale", "bounds-overwritten")
def scale_with_raised_high(X, lo, hi):
    """The caller's bounds are changed to avoid a range of zero, and new values in a constant column do
    not become 0. Leave `lo` and `hi` alone, and give such a column 0."""
    hi[hi == lo] += 1
    return (X - lo) / (hi - lo)


@mistake("min_max_scale", "epsilon")
def scale_with_epsilon(X, lo, hi):
    """A tiny number stands in for a range of zero, so a new value in a constant column becomes enormous.
    Give such a column 0, and divide the others by their exact range."""
    return (X - lo) / (hi - lo + 1e-8)


@mistake("min_max_scale", "epsilon")
def scale_with_smallest_range(X, lo, hi):
    return (X - lo) / np.maximum(hi - lo, 1e-12)


@mistake("min_max_scale", "threshold-for-zero")
def scale_with_isclose(X, lo, hi):
    """The result is off only where the range is very narrow, the mark of `isclose`, a threshold, an
    epsilon or lost precision. A column is constant only if `hi` equals `lo` exactly."""
    return np.where(np.isclose(hi, lo), 0.0, divide_or_zero(X - lo, hi - lo))


@mistake("min_max_scale", "threshold-for-zero")
def scale_with_threshold(X, lo, hi):
    return np.where(hi - lo < 1e-12, 0.0, divide_or_zero(X - lo, hi - lo))


@mistake("min_max_scale", "constant-column-not-zero")
def scale_constant_to_half(X, lo, hi):
    """The columns with a range are right, but one where `hi` equals `lo` is not. It should be 0 in every row,
    whatever X holds there."""
    return np.where(hi == lo, 0.5, divide_or_zero(X - lo, hi - lo))


@mistake("min_max_scale", "constant-column-not-zero")
def scale_leaving_constant(X, lo, hi):
    return np.where(hi == lo, X, divide_or_zero(X - lo, hi - lo))


@mistake("min_max_scale", "constant-column-not-zero")
def scale_with_nan_to_num(X, lo, hi):
    return np.nan_to_num((X - lo) / (hi - lo))


@mistake("min_max_scale", "one-guard-for-all-columns")
def scale_all_to_zero(X, lo, hi):
    """One test decides for all the columns at once. Each column is constant or not by itself, and the others
    must still be scaled."""
    return np.zeros(X.shape) if np.any(hi == lo) else (X - lo) / (hi - lo)


@mistake("min_max_scale", "one-guard-for-all-columns")
def scale_with_plain_if(X, lo, hi):
    return np.zeros(X.shape) if hi == lo else (X - lo) / (hi - lo)


@mistake("min_max_scale", "guard-looks-at-data")
def scale_unless_values_equal(X, lo, hi):
    """A column gets 0 when its values in X are all equal, as they are in any single row. What makes a column
    constant is that the given `hi` equals `lo`."""
    return np.where(np.ptp(X, axis=0) == 0, 0.0, (X - lo) / (hi - lo))


@mistake("min_max_scale", "clipped")
def scale_clipped(X, lo, hi):
    """Values beyond the training range are pulled back to 0 or 1, which makes different values look alike.
    Let them fall outside."""
    return np.clip(divide_or_zero(X - lo, hi - lo), 0, 1)


@mistake("min_max_scale", "clipped")
def scale_clipped_unguarded(X, lo, hi):
    return np.clip((X - lo) / (hi - lo), 0, 1)


@mistake("min_max_scale", "clipped")
def scale_clipped_below(X, lo, hi):
    return np.maximum(divide_or_zero(X - lo, hi - lo), 0)


@mistake("min_max_scale", "clipped")
def scale_clipped_above(X, lo, hi):
    return np.minimum(divide_or_zero(X - lo, hi - lo), 1)


@mistake("min_max_scale", "absolute-value")
def scale_without_sign(X, lo, hi):
    """A value below `lo` comes out positive, as if it were above. Keep the sign of x − lo."""
    return divide_or_zero(np.abs(X - lo), hi - lo)


@mistake("min_max_scale", "refitted")
def scale_by_own_range(X, lo, hi):
    """The scaling depends on the extremes of X itself. Use the given `lo` and `hi`, so that new rows are
    measured with the same ruler as the training rows."""
    return divide_or_zero(X - X.min(axis=0), np.ptp(X, axis=0))


@mistake("min_max_scale", "refitted")
def scale_by_own_range_unguarded(X, lo, hi):
    return (X - X.min(axis=0)) / np.ptp(X, axis=0)


@mistake("min_max_scale", "refitted")
def scale_from_own_minimum(X, lo, hi):
    return divide_or_zero(X - X.min(axis=0), hi - lo)


@mistake("min_max_scale", "divided-by-max")
def scale_over_high(X, lo, hi):
    """You divide by `hi`. Once `lo` is subtracted, the largest value is hi − lo, and that is what must
    become 1."""
    return divide_or_zero(X - lo, hi)


@mistake("min_max_scale", "divided-by-max")
def scale_over_high_unguarded(X, lo, hi):
    return (X - lo) / hi


@mistake("min_max_scale", "divided-by-max")
def scale_over_high_with_range_guard(X, lo, hi):
    return np.where(hi == lo, 0.0, (X - lo) / hi)


@mistake("min_max_scale", "shift-left-out")
def scale_without_shift(X, lo, hi):
    """`lo` is not subtracted from the values, so the smallest does not land on 0. Shift first, then
    divide."""
    return divide_or_zero(X, hi - lo)


@mistake("min_max_scale", "shift-left-out")
def scale_without_shift_unguarded(X, lo, hi):
    return X / (hi - lo)


@mistake("min_max_scale", "shift-left-out")
def scale_as_share_of_high(X, lo, hi):
    return X / hi


@mistake("min_max_scale", "shift-left-out")
def scale_as_share_of_high_guarded(X, lo, hi):
    return divide_or_zero(X, hi)


@mistake("min_max_scale", "shift-left-out")
def scale_as_share_of_high_with_range_guard(X, lo, hi):
    return np.where(hi == lo, 0.0, X / hi)


@mistake("min_max_scale", "division-left-out")
def scale_only_shifted(X, lo, hi):
    """The values are shifted but keep their units. Divide each column by its range."""
    return X - lo


@mistake("min_max_scale", "missing-brackets")
def scale_without_top_brackets(X, lo, hi):
    """The division happens before a subtraction. Both x − lo and hi − lo need brackets."""
    return X - lo / (hi - lo)


@mistake("min_max_scale", "missing-brackets")
def scale_without_top_brackets_guarded(X, lo, hi):
    return X - divide_or_zero(lo, hi - lo)


@mistake("min_max_scale", "missing-brackets")
def scale_without_bottom_brackets(X, lo, hi):
    return (X - lo) / hi - lo


@mistake("min_max_scale", "wrong-end")
def scale_down_from_high(X, lo, hi):
    """`lo` and `hi` have changed places somewhere. Try x = lo, which must give 0, and x = hi, which must
    give 1."""
    return divide_or_zero(hi - X, hi - lo)


@mistake("min_max_scale", "wrong-end")
def scale_down_from_high_unguarded(X, lo, hi):
    return (hi - X) / (hi - lo)


@mistake("min_max_scale", "wrong-end")
def scale_minus_high(X, lo, hi):
    return divide_or_zero(X - hi, hi - lo)


@mistake("min_max_scale", "wrong-end")
def scale_over_negated_range(X, lo, hi):
    return divide_or_zero(X - lo, lo - hi)


@mistake("min_max_scale", "divided-by-sum")
def scale_over_sum(X, lo, hi):
    """You divide by hi + lo. The range is their difference."""
    return divide_or_zero(X - lo, hi + lo)


@mistake("min_max_scale", "range-plus-one")
def scale_over_widened_range(X, lo, hi):
    """1 is added to every range, so `hi` no longer lands on 1. Treat the constant columns separately."""
    return (X - lo) / (hi - lo + 1)


@mistake("min_max_scale", "range-at-least-one")
def scale_over_range_of_one_or_more(X, lo, hi):
    """A range below 1 is treated as 1, so small features are not stretched. Only a range of 0 is special."""
    return (X - lo) / np.maximum(hi - lo, 1)


@mistake("min_max_scale", "centred")
def scale_to_plus_minus_one(X, lo, hi):
    """The values are centred on 0. That is another convention; here `lo` goes to 0 and `hi` to 1."""
    return 2 * divide_or_zero(X - lo, hi - lo) - 1


@mistake("min_max_scale", "centred")
def scale_around_mean(X, lo, hi):
    return divide_or_zero(X - X.mean(axis=0), hi - lo)


@mistake("min_max_scale", "one-range-for-all-columns")
def scale_by_overall_range(X, lo, hi):
    """Every column is scaled by the same range, so the small features stay small. Each has its own `lo`
    and `hi`."""
    return divide_or_zero(X - lo.min(), hi.max() - lo.min())


@mistake("min_max_scale", "integer-truncation")
def scale_into_array_like_input(X, lo, hi):
    """The fractions are lost, as they are with `//` or in an array of integers. A copy of an integer X, or
    an array made to be like it, holds integers too: ask for floats."""
    scaled = np.zeros_like(X)
    scaled[:] = divide_or_zero(X - lo, hi - lo)
    return scaled


@mistake("min_max_scale", "integer-truncation")
def scale_by_floor_division(X, lo, hi):
    return np.where(hi == lo, 0, (X - lo) // np.where(hi == lo, 1, hi - lo))


@mistake("min_max_scale", "changes-arguments")
def scale_in_place(X, lo, hi):
    """The caller's X is overwritten. `-=`, `/=` and `X[:, j] = ...` work in place, and cannot put fractions
    into an array of integers. Build a new array of floats."""
    X -= lo
    X /= np.where(hi == lo, np.inf, hi - lo)
    return X


@mistake("min_max_scale", "changes-arguments")
def scale_column_by_column_in_place(X, lo, hi):
    for j in range(X.shape[1]):
        X[:, j] = 0 if hi[j] == lo[j] else (X[:, j] - lo[j]) / (hi[j] - lo[j])
    return X


@mistake("min_max_scale", "integer-in-place")
def scale_into_integer_output(X, lo, hi):
    """This fails when X holds integers, because NumPy will not write fractions into an integer array with
    `/=` or `out=`. Make the array that you write into one of floats."""
    return np.divide(X - lo, hi - lo, out=np.zeros_like(X), where=hi != lo)


@mistake("min_max_scale", "rounded")
def scale_rounded(X, lo, hi):
    """The scaled values are rounded. Return them in full, and round only when you print."""
    return np.round(divide_or_zero(X - lo, hi - lo), 4)
