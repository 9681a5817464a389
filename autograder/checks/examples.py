"""Draws from a Hypothesis strategy in the same way on every machine. It also runs in the worker, for drivers."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from autograder.checks.fresh_values import fresh
from autograder.common.messages import msg


@contextmanager
def without_local_constants() -> Iterator[None]:
    """Hypothesis draws constants from whichever modules are loaded, so a notebook and a terminal would differ.

    It has no setting for that, so a private function is replaced. A version that lacks it still draws valid cases,
    and so gets a warning instead of an error.
    """
    from hypothesis.internal.conjecture import providers

    try:
        no_constants, original = providers.Constants(), providers._get_local_constants
    except AttributeError:
        warnings.warn("This version of Hypothesis may draw other cases from the same seed.", RuntimeWarning, 3)
        yield
        return
    providers._get_local_constants = lambda: no_constants
    try:
        yield
    finally:
        providers._get_local_constants = original


def examples_of(strategy: Any, count: int, seed: int | str = 0) -> list[Any]:
    """The first `count` examples that a test would see, or all that there are."""
    import hypothesis

    if not isinstance(strategy, hypothesis.strategies.SearchStrategy):
        name = type(strategy).__name__
        raise TypeError(msg("The result should be a Hypothesis strategy, but it is of type {name}.", name=name))
    examples = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=count,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategy)
    def keep(example: Any) -> None:
        examples.append(fresh(example))

    with without_local_constants(), warnings.catch_warnings(action="ignore"):
        keep()
    return examples
