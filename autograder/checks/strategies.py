"""Building blocks for an exercise's `inputs`."""

import numpy as np
from hypothesis import strategies as st


def generators() -> st.SearchStrategy[np.random.Generator]:
    """NumPy generators. One draw fills a whole array, which is quicker and more varied than a draw a number."""
    return st.binary(min_size=8, max_size=8).map(lambda seed: np.random.default_rng(list(seed)))


def arrays(shape: int | tuple[int, ...], low: float, high: float, step: float = 0.25) -> st.SearchStrategy[np.ndarray]:
    """Multiples of `step` from `low` to `high`. A step of type int gives an integer array.

    Steps that are powers of two keep sums and products exact, so that a tie is a tie in any order of operations.
    """
    first, last = int(np.ceil(low / step)), int(np.floor(high / step))
    return generators().map(lambda rng: np.round(rng.integers(first, last, shape, endpoint=True) * step, 12))
