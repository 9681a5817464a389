"""Whether a result is the expected one."""

import cmath
import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from autograder.checks.plain_values import WIDE_DTYPES, Items, PandasData, as_numbers, as_sequence, is_pandas

# Far above the rounding of any honest order of operations, far below any slip in a formula.
FORMULA_TOLERANCE = 1e-6
# For a float where an int is expected. It is not relative, so that 1000000.5 is not a million.
WHOLE_NUMBER_TOLERANCE = 1e-9


def close(got: Any, expected: Any, tolerance: float = FORMULA_TOLERANCE) -> bool:
    """Whether shapes agree and each number is within tolerance * (1 + |expected|)."""
    if isinstance(expected, list | tuple):
        return len(got) == len(expected) and all(
            close(mine, wanted, tolerance) for mine, wanted in zip(got, expected, strict=True)
        )
    if isinstance(expected, float) and isinstance(got, float):
        return abs(got - expected) <= tolerance * (1 + abs(expected))
    got, expected = np.asarray(got, dtype=float), np.asarray(expected, dtype=float)
    return got.shape == expected.shape and bool((abs(got - expected) <= tolerance * (1 + abs(expected))).all())


def same(got: Any, expected: Any, tolerance: float = FORMULA_TOLERANCE) -> bool:
    """Python's `==`, except that an expected float allows for rounding and NaN equals NaN.

    So a tuple is not a list, and neither is a generator. An expected array or generator takes any sequence.
    """
    if isinstance(expected, float | complex | np.inexact):
        return _same_number(got, expected, tolerance)
    if isinstance(expected, np.ndarray):
        return _same_array(got, expected, tolerance)
    if isinstance(expected, Items):
        return _same_in_order(as_sequence(got), expected, tolerance)
    if isinstance(expected, list | tuple):
        return type(got) is type(expected) and _same_in_order(got, expected, tolerance)
    if isinstance(expected, dict):
        has_the_keys = isinstance(got, dict) and got.keys() == expected.keys()
        return has_the_keys and all(same(got[key], value, tolerance) for key, value in expected.items())
    if isinstance(expected, set | frozenset):
        return isinstance(got, set | frozenset) and (got == expected or same_in_any_order(got, expected, tolerance))
    if _is_table(expected):
        return _is_table(got) and same(_labelled_rows(got), _labelled_rows(expected), tolerance)
    if isinstance(got, np.ndarray) and not got.ndim:
        got = got.item()
    if type(expected) is int and isinstance(got, float):
        return math.isfinite(got) and abs(Fraction(got) - expected) <= min(tolerance, WHOLE_NUMBER_TOLERANCE)
    return not (isinstance(got, np.ndarray) or _is_table(got)) and bool(got == expected)


def same_in_any_order(got: Iterable[Any], expected: Iterable[Any], tolerance: float = FORMULA_TOLERANCE) -> bool:
    """Whether the items can be paired off, so that repeats count."""
    left = list(got)
    for wanted in expected:
        position = next((at for at, item in enumerate(left) if same(item, wanted, tolerance)), None)
        if position is None:
            return False
        del left[position]
    return not left


def _same_number(got: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(got, np.ndarray) and not got.ndim:
        got = got.item()
    if not isinstance(got, int | float | complex | np.number):
        return False
    try:
        if not cmath.isfinite(expected):
            return bool(got == expected) or (cmath.isnan(got) and cmath.isnan(expected))
        return bool(abs(got - expected) <= tolerance * (1 + abs(expected)))
    except OverflowError:
        return False


def _same_array(got: Any, expected: np.ndarray, tolerance: float) -> bool:
    if not expected.ndim:
        return same(got, expected.item(), tolerance)
    if expected.dtype.kind not in WIDE_DTYPES:
        return _same_in_order(as_sequence(got), as_sequence(expected) or [], tolerance)
    numbers = as_numbers(got)
    if numbers is None or numbers.shape != expected.shape:
        return False
    if expected.dtype.kind != "f":
        return bool((numbers == expected).all())
    # Most results are right to the last bit, and comparing bytes is many times quicker than arithmetic.
    if numbers.dtype == expected.dtype and numbers.tobytes() == expected.tobytes():
        return True
    if np.isfinite(expected).all():
        return close(numbers, expected, tolerance)
    return np.allclose(numbers, expected, tolerance, tolerance, equal_nan=True)


def _same_in_order(got: Any, expected: Any, tolerance: float) -> bool:
    if got is None or len(got) != len(expected):
        return False
    return all(same(mine, wanted, tolerance) for mine, wanted in zip(got, expected, strict=True))


def _is_table(value: Any) -> bool:
    return isinstance(value, PandasData) or is_pandas(value)


def _labelled_rows(table: Any) -> list[Any]:
    columns = list(table.columns) if table.values.ndim == 2 else None
    return [list(table.index), columns, table.values.tolist()]
