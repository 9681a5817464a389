"""Model-written right answers to lesson 1, in styles unlike the reference."""

import numpy as np
import pandas as pd

from autograder.checks import right_answer


@right_answer("fit_min_max")
def bounds_by_loop(X):
    lo, hi = list(X[0]), list(X[0])
    for row in X:
        for j, value in enumerate(row):
            lo[j], hi[j] = min(lo[j], value), max(hi[j], value)
    return [lo, hi]


@right_answer("fit_min_max")
def bounds_by_sorting(X):
    return np.sort(X, axis=0)[[0, -1]]


@right_answer("fit_min_max")
def bounds_by_pandas(X):
    frame = pd.DataFrame(X)
    return frame.min(), frame.max()


@right_answer("fit_min_max")
def bounds_by_range(X):
    lo = np.amin(X.T, axis=1)
    return lo, lo + np.ptp(X, axis=0)


@right_answer("min_max_scale")
def scale_by_loop(X, lo, hi):
    return [
        [(x - low) / (high - low) if high != low else 0 for x, low, high in zip(row, lo, hi, strict=True)]
        for row in X.tolist()
    ]


@right_answer("min_max_scale")
def scale_by_factor_and_offset(X, lo, hi):
    factor = 1 / np.where(hi == lo, np.inf, hi - lo)
    return X * factor - lo * factor


@right_answer("min_max_scale")
def scale_then_mend(X, lo, hi):
    scaled = (X - lo) / (hi - lo)
    scaled[~np.isfinite(scaled)] = 0
    return scaled


@right_answer("min_max_scale")
def scale_by_pandas(X, lo, hi):
    return pd.DataFrame(X).sub(lo).div(pd.Series(hi - lo).replace(0, np.nan)).fillna(0.0)
