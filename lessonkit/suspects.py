"""Hard-margin solvers that each have one bug, for lesson 11 to hunt. Reading on spoils the hunt."""

from functools import partial

import numpy as np

from lessonkit import hulls

BUGS = ("no-half", "no-bias", "mean-bias", "median-bias", "capped", "integer-multipliers", "two-features")
# Hulls nearer than this have met, and leave no direction for w.
TOUCHING = 1e-9


def solve_with(bug: str, X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """(lam, w, b) from a solver that has this bug."""
    if bug not in BUGS:
        raise ValueError(f"{bug!r} is not one of {BUGS}")
    seen = X * (np.arange(X.shape[1]) < 2) if bug == "two-features" else X

    shares = hulls.nearest_shares(seen, y)
    length = np.linalg.norm(shares * y @ seen)
    lam = shares * (2 / length**2 if length > TOUCHING else 0)
    if bug == "no-half":
        lam = lam / 2
    elif bug == "capped":
        lam = np.minimum(lam, 1)
    elif bug == "integer-multipliers" and X.dtype.kind in "iu":
        lam = np.trunc(lam + TOUCHING)

    w = lam * y @ seen
    scores = X @ w
    if bug == "no-bias":
        return lam, w, 0.0
    if bug == "mean-bias":
        return lam, w, float(np.mean(y - scores))
    if bug == "median-bias":
        return lam, w, -float(np.median(scores))
    return lam, w, -float(shares @ scores) / 2


LINE_UP = {
    "A": partial(solve_with, "no-bias"),
    "B": partial(solve_with, "capped"),
    "C": partial(solve_with, "integer-multipliers"),
    "D": partial(solve_with, "two-features"),
}
