"""What learners get wrong in lesson 1. These slips are model-written."""

import numpy as np

from autograder.checks import Recipe, Slip, Step, mistake


def highs_with_elif(rows):
    lows_so_far = np.minimum.accumulate(np.vstack([np.full(rows.shape[1], np.inf), rows[:-1]]))
    return np.where(rows < lows_so_far, -np.inf, rows).max(axis=0)


FIT_MIN_MAX = Recipe(
    "fit_min_max",
    Step("rows", lambda X: X),
    Slip("wrong-axis", lambda X: X.T).says(
        "These are the extremes of each row, which mixes one person's features. A feature is a column."
    ),
    Slip("whole-table", lambda X: X.ravel(), lambda X: np.tile(X.reshape(-1, 1), X.shape[1])).says(
        "These are the extremes of the whole table. Each column needs its own, or the small features stay small."
    ),
    Slip("absolute-value", lambda X: abs(X)).says(
        "Signs are ignored. The smallest value is the most negative one, not the one nearest to 0."
    ),
    Slip("row-skipped", lambda X: X[: max(1, len(X) - 1)], lambda X: X[1:], lambda X: X[:-1]).says(
        "The first or last row is never looked at. Check where your loop or slice starts and stops."
    ),
    Slip("two-features-only", lambda X: X[:, [0, 1]], lambda X: X[:, :2]).says(
        "Only the first two columns are covered. X may have any number of them."
    ),
    Step("lo", lambda rows: rows.min(axis=0)),
    Slip("starts-at-zero", lambda rows: rows.min(axis=0, initial=0)).says(
        "0 comes back for a column that does not reach it, as when a running minimum or maximum starts at 0. Start "
        "from a value that is in the column."
    ),
    Slip("assumes-zero-minimum", lambda rows: np.zeros(rows.shape[1:])).says(
        "`lo` is always 0. It should be the smallest value that the column really holds."
    ),
    Slip("capped-extremes", lambda rows: rows.min(axis=0, initial=10**9)).says(
        "The result is wrong only for huge values, as when a running minimum or maximum starts at some large number. "
        "Start from a value that is in the column."
    ),
    Step("hi", lambda rows: rows.max(axis=0)),
    Slip("wrong-axis", lambda rows: rows.max(axis=1)),
    Slip("absolute-value", lambda rows: abs(rows).max(axis=0)),
    Slip("starts-at-zero", lambda rows: rows.max(axis=0, initial=0)),
    Slip("capped-extremes", lambda rows: rows.max(axis=0, initial=-(10**9))),
    Slip("range-not-max", lambda rows: np.ptp(rows, axis=0)).says(
        "The range, hi − lo, stands in place of `hi`. Return the largest values."
    ),
    Slip("either-low-or-high", highs_with_elif).says(
        "A value that lowers the minimum is never tried as the maximum, as with `elif`. The first value is both."
    ),
    Slip("constant-column-widened", lambda rows, lo: np.where(rows.max(axis=0) == lo, lo + 1, rows.max(axis=0))).says(
        "A column with one value gets a `hi` above its `lo`. Report the true extremes, so that the scaling step can "
        "see that they are equal."
    ),
    Slip("epsilon", lambda rows: rows.max(axis=0) + 1e-8).says(
        "The bounds are very slightly off, as with an added epsilon. For a feature in tiny units that is a large "
        "error: return the exact extremes."
    ),
    Step("bounds", lambda lo, hi: (lo, hi)),
    Slip("mean-and-deviation", lambda rows: (rows.mean(axis=0), rows.std(axis=0))).says(
        "These are the mean and standard deviation, which belong to standardisation. Min-max scaling needs the "
        "smallest and largest values."
    ),
    Slip("index-not-value", lambda rows: (rows.argmin(axis=0), rows.argmax(axis=0))).says(
        "These are the row numbers at which the extremes lie. Return the values."
    ),
    Slip("assumes-sorted", lambda rows: (rows[0], rows[-1])).says(
        "These are the first and last rows. The rows are in no order, so each column has to be searched."
    ),
    Slip(
        "whole-rows-compared",
        lambda rows: (min(rows.tolist()), max(rows.tolist())),
        lambda rows: (min(rows), max(rows)),
    ).says("These are two whole rows, picked by their first feature. Each column's extremes may lie in other rows."),
    Slip("outliers-trimmed", lambda rows, cut: np.percentile(rows, [cut, 100 - cut], axis=0), cut=[1, 5, 25]).says(
        "These are percentiles, which leave out the most extreme values. Scaling removes no outliers: use the true "
        "extremes."
    ),
    Step("bounds"),
    Slip("swapped-order", lambda bounds: bounds[::-1]).says(
        "The two parts have changed places. Return (lo, hi), in that order."
    ),
    Slip("extra-dimension", lambda bounds, axis: np.expand_dims(bounds, axis), axis=[1, -1]).says(
        "Each part has a dimension too many, as `keepdims` leaves. Return flat arrays of shape (d,)."
    ),
    Slip("pair-per-column", lambda bounds: np.transpose(bounds)).says(
        "This is one (min, max) pair for each column. Return two arrays: all the minima, then all the maxima."
    ),
    Slip("integer-truncation", lambda bounds: np.trunc(bounds)).says(
        "The bounds lose their fractions, as they do when stored in an array of integers."
    ),
    Slip("rounded", lambda bounds: np.round(bounds, 4)).says(
        "The bounds are rounded. Return them in full, and round only when you print."
    ),
)

MIN_MAX_SCALE = Recipe(
    "min_max_scale",
    Step("bounds", lambda lo, hi: (lo, hi)),
    Slip("refitted", lambda X: (X.min(axis=0), X.max(axis=0)), lambda X: (X.min(), X.max())).says(
        "The scaling depends on the extremes of X itself. Use the given `lo` and `hi`, so that new rows are measured "
        "with the same ruler as the training rows."
    ),
    Slip("one-range-for-all-columns", lambda lo, hi: (lo.min(), hi.max())).says(
        "Every column is scaled by the same range, so the small features stay small. Each has its own `lo` and `hi`."
    ),
    Step("shifted", lambda X, bounds: X - bounds[0]),
    Slip("shift-left-out", lambda X: X).says(
        "`lo` is not subtracted from the values, so the smallest does not land on 0. Shift first, then divide."
    ),
    Slip("absolute-value", lambda X, bounds: abs(X - bounds[0])).says(
        "A value below `lo` comes out positive, as if it were above. Keep the sign of x − lo."
    ),
    Slip("wrong-end", lambda bounds, X: bounds[1] - X, lambda X, bounds: X - bounds[1]).says(
        "`lo` and `hi` have changed places somewhere. Try x = lo, which must give 0, and x = hi, which must give 1."
    ),
    Slip("centred", lambda X: X - X.mean(axis=0), lambda X, bounds: 2 * X - bounds[0] - bounds[1]).says(
        "The values are centred on 0. That is another convention; here `lo` goes to 0 and `hi` to 1."
    ),
    Slip("refitted", lambda X: X - X.min(axis=0)),
    Step("span", lambda bounds: bounds[1] - bounds[0]),
    Slip("divided-by-max", lambda bounds: bounds[1]).says(
        "You divide by `hi`. Once `lo` is subtracted, the largest value is hi − lo, and that is what must become 1."
    ),
    Slip("divided-by-sum", lambda bounds: bounds[1] + bounds[0]).says(
        "You divide by hi + lo. The range is their difference."
    ),
    Slip("wrong-end", lambda bounds: bounds[0] - bounds[1]),
    Slip("range-plus-one", lambda bounds: bounds[1] - bounds[0] + 1).says(
        "1 is added to every range, so `hi` no longer lands on 1. Treat the constant columns separately."
    ),
    Slip("range-at-least-one", lambda bounds: np.maximum(bounds[1] - bounds[0], 1)).says(
        "A range below 1 is treated as 1, so small features are not stretched. Only a range of 0 is special."
    ),
    Slip(
        "epsilon",
        lambda bounds, tiny: bounds[1] - bounds[0] + tiny,
        lambda bounds: np.maximum(bounds[1] - bounds[0], 1e-12),
        tiny=[1e-8, 1e-6, 1e-7, 1e-9, 1e-10, 1e-12],
    ).says(
        "A tiny number stands in for a range of zero, so a new value in a constant column becomes enormous. Give such "
        "a column 0, and divide the others by their exact range."
    ),
    Step("shares", lambda shifted, span: shifted / span),
    Slip("division-left-out", lambda shifted: shifted).says(
        "The values are shifted but keep their units. Divide each column by its range."
    ),
    Slip("missing-brackets", lambda X, lo, span: X - lo / span, lambda shifted, hi, lo: shifted / hi - lo).says(
        "The division happens before a subtraction. Both x − lo and hi − lo need brackets."
    ),
    Slip("integer-truncation", lambda shifted, span: shifted // span).says(
        "The fractions are lost, as they are with `//` or in an array of integers. A copy of an integer X, or an array "
        "made to be like it, holds integers too: ask for floats."
    ),
    Step("scaled", lambda span, shares: np.where(span == 0, 0, shares)),
    Slip("no-zero-guard", lambda shares: shares, lambda span, shares: np.where(np.all(span == 0), 0, shares)).says(
        "Where a range is 0, the code divides by it. Find the constant columns before you divide, and give them 0."
    ),
    Slip("only-nan-replaced", lambda shares: np.where(np.isnan(shares), 0, shares)).says(
        "0/0 is dealt with, but a new value in a constant column is not 0/0: it gives infinity. Decide by whether `hi` "
        "equals `lo`, before you divide."
    ),
    Slip("range-replaced-by-one", lambda span, shifted, shares: np.where(span == 0, shifted, shares)).says(
        "A constant column comes back as x − lo, as when its range is replaced by 1. That is 0 for the training rows "
        "but not for new ones. The whole column should be 0."
    ),
    Slip("threshold-for-zero", lambda hi, lo, shares: np.where(np.isclose(hi, lo), 0, shares)).says(
        "The result is off only where the range is very narrow, the mark of `isclose`, a threshold, an epsilon or lost "
        "precision. A column is constant only if `hi` equals `lo` exactly."
    ),
    Slip(
        "constant-column-not-zero",
        lambda span, shares: np.where(span == 0, 0.5, shares),
        lambda shares: np.nan_to_num(shares),
    ).says(
        "The columns with a range are right, but one where `hi` equals `lo` is not. It should be 0 in every row, "
        "whatever X holds there."
    ),
    Slip(
        "one-guard-for-all-columns",
        lambda span, shares: np.where(np.any(span == 0), 0, shares),
        lambda X, span, shares, tiny: np.zeros(X.shape) if abs(span) <= tiny else shares,
        tiny=[0, 1e-12, 1e-8],
    ).says(
        "One test decides for all the columns at once. Each column is constant or not by itself, and the others must "
        "still be scaled."
    ),
    Slip("guard-looks-at-data", lambda X, shares: np.where(np.ptp(X, axis=0) == 0, 0, shares)).says(
        "A column gets 0 when its values in X are all equal, as they are in any single row. What makes a column "
        "constant is that the given `hi` equals `lo`."
    ),
    Step("scaled"),
    Slip(
        "clipped",
        lambda scaled: scaled.clip(0, 1),
        lambda scaled: scaled.clip(min=0),
        lambda scaled: scaled.clip(max=1),
    ).says(
        "Values beyond the training range are pulled back to 0 or 1, which makes different values look alike. Let them "
        "fall outside."
    ),
    Slip("integer-truncation", lambda scaled, X: scaled.astype(X.dtype)),
    Slip("rounded", lambda scaled: scaled.round(4)).says(
        "The scaled values are rounded. Return them in full, and round only when you print."
    ),
    common=["refitted", "no-zero-guard", "clipped", "epsilon", "range-replaced-by-one", "divided-by-max"],
)


@mistake("min_max_scale", "bounds-overwritten")
def scale_with_raised_high(X, lo, hi):
    """The caller's bounds are changed to avoid a range of zero, and new values in a constant column do
    not become 0. Leave `lo` and `hi` alone, and give such a column 0."""
    hi[hi == lo] += 1
    return (X - lo) / (hi - lo)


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
