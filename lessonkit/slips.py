"""Tests for slips that any closed formula invites, for a check's `when` and `symptoms`."""

from typing import Any

import numpy as np

from autograder.checks import close

# Rounding to more places than this stays within the tolerance of a closed formula.
MOST_DECIMALS = 5
# A rounded result is the rounded number itself, give or take the last bits.
ROUNDING_TOLERANCE = 1e-12


def has_integers(*arrays: np.ndarray) -> bool:
    return any(array.dtype.kind == "i" for array in arrays)


def _flat(result: Any) -> np.ndarray:
    return np.hstack([np.ravel(part) for part in result]) if isinstance(result, tuple) else np.ravel(result)


def is_whole(result: Any) -> bool:
    return not (_flat(result) % 1).any()


def is_truncated(got: Any, expected: Any, *inputs: np.ndarray) -> bool:
    """Whether `got` has lost its fractions. From integer `inputs` it may have lost them at any step."""
    got, expected = _flat(got), _flat(expected)
    if not is_whole(got) or is_whole(expected):
        return False
    # Either neighbour of a whole number may be reached by cutting it off after a rounding error.
    return has_integers(*inputs) or bool((abs(got - expected) <= 1).all())


def is_rounded(got: Any, expected: Any) -> bool:
    """Whether `got` is `expected` to a few decimal places. A number exactly halfway may go either way."""
    got, expected = _flat(got), _flat(expected)
    return not np.allclose(got, expected, rtol=ROUNDING_TOLERANCE, atol=0) and any(
        close(got, np.round(got, places), ROUNDING_TOLERANCE)
        and abs(got - expected).max() <= 0.5 * 10.0**-places + ROUNDING_TOLERANCE
        for places in range(MOST_DECIMALS + 1)
    )
