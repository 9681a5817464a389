"""Building blocks for an exercise's `inputs`. They shrink towards few rows and small whole numbers.

Hypothesis takes about 50 µs for each choice that it makes, so a whole array or row is one choice: a string of bytes,
which Hypothesis shrinks byte by byte.
"""

import math
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from autograder.checks.examples import without_local_constants

# Codes outnumber a grid's values by at least this factor, so that no value is much likelier than another.
CODES_PER_VALUE = 8
# Removes the error of multiplying by a step such as 0.1.
DECIMALS = 12


@dataclass(frozen=True)
class Grid:
    """The multiples of `step` from `low` to `high`, which are integers if `step` is.

    Steps that are powers of two keep sums and products exact, so that a tie is a tie in any order of operations.
    In `tables`, `columns` gives each row so many of these numbers instead of one.
    """

    low: float
    high: float
    step: float = 1
    columns: int | None = None

    @cached_property
    def _multiples(self) -> range:
        return range(math.ceil(self.low / self.step), math.floor(self.high / self.step) + 1)

    @cached_property
    def code_bytes(self) -> int:
        return next(size for size in (1, 2, 4, 8) if 256**size >= CODES_PER_VALUE * len(self._multiples))

    def values(self, data: bytes) -> np.ndarray:
        """The codes 0, 1, 2, 3, ... stand for 0, 1, −1, 2, ..., and reach the fractions by wrapping round."""
        first, count = self._multiples.start, len(self._multiples)
        simplest = min(max(first, 0), self._multiples[-1])
        stride = max(round(1 / self.step), 1)
        if math.gcd(stride, count) > 1:
            stride = 1
        codes = (np.frombuffer(data, f">u{self.code_bytes}").astype(np.uint64) % count).astype(np.int64)
        if first < 0:
            codes = np.where(codes % 2, (codes + 1) // 2, -codes // 2)
        multiples = first + (simplest - first + codes * stride) % count
        return np.round(multiples * self.step, DECIMALS)


def _data(size: int) -> st.SearchStrategy[bytes]:
    return st.binary(min_size=size, max_size=size)


def arrays(shape: int | tuple[int, ...], low: float, high: float, step: float = 0.25) -> st.SearchStrategy[np.ndarray]:
    """Multiples of `step` from `low` to `high`. A step of type int gives an integer array."""
    return _arrays(Grid(low, high, step), type(step), (shape,) if np.ndim(shape) == 0 else tuple(shape))  # type: ignore[arg-type]


@cache
def _arrays(grid: Grid, kind: type, shape: tuple[int, ...]) -> st.SearchStrategy[np.ndarray]:
    """`kind` keeps a step of 1 apart from one of 1.0, which equals it."""
    return _data(grid.code_bytes * math.prod(shape)).map(lambda data: grid.values(data).reshape(shape))


def numbers(low: float, high: float, step: float = 0.25) -> st.SearchStrategy[float]:
    """One Python number from the same grid."""
    return arrays((), low, high, step).map(np.ndarray.item)


def tables(fewest_rows: int, most_rows: int, /, **grids: Grid) -> st.SearchStrategy[dict[str, np.ndarray]]:
    """Arrays with the same number of rows, by name. Any row can shrink away from all of them at once."""
    widths = [grid.code_bytes * (grid.columns or 1) for grid in grids.values()]
    starts = np.cumsum([0, *widths]).tolist()

    def read(rows: list[bytes]) -> dict[str, np.ndarray]:
        table = {}
        for (name, grid), start, width in zip(grids.items(), starts, widths, strict=False):
            values = grid.values(b"".join(row[start : start + width] for row in rows))
            table[name] = values.reshape(-1, grid.columns) if grid.columns else values
        return table

    return st.lists(_data(starts[-1]), min_size=fewest_rows, max_size=most_rows).map(read)


def both_classes(bits: np.ndarray) -> np.ndarray:
    """Labels of +1 and −1 from two or more zeros and ones. If all are alike, the last is turned over."""
    y = 1 - 2 * bits
    if abs(y.sum()) == len(y):
        y[-1] = -y[-1]
    return y


def labels(n: int) -> st.SearchStrategy[np.ndarray]:
    """`n` labels of +1 and −1, with both present."""
    return arrays(n, 0, 1, 1).map(both_classes)


def one_in(times: int) -> st.SearchStrategy[bool]:
    """True about once in so many draws. It shrinks to False."""
    return st.sampled_from([False] * (times - 1) + [True])


def generators() -> st.SearchStrategy[np.random.Generator]:
    """NumPy generators, for inputs that are hard to write as a strategy. What is made with them cannot shrink."""
    return _data(8).map(lambda seed: np.random.default_rng(list(seed)))


@contextmanager
def isolated() -> Iterator[None]:
    """Makes what Hypothesis draws depend on the seed alone, and keeps it from warning or leaving files."""
    with without_local_constants(), warnings.catch_warnings(action="ignore"), tempfile.TemporaryDirectory() as home:
        set_hypothesis_home_dir(home)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)
