"""For drivers of exercises whose answer is a Hypothesis strategy."""

import warnings
from typing import Any
from unittest import mock

from autograder.checks.fresh_values import fresh
from autograder.common.messages import msg


def examples_of(strategy: Any, count: int, seed: int = 0) -> list[Any]:
    """The first `count` examples that a test would see, or all that there are. The same on every machine."""
    import hypothesis
    from hypothesis.internal.conjecture import providers

    if not isinstance(strategy, hypothesis.strategies.SearchStrategy):
        raise TypeError(
            msg("A Hypothesis strategy was wanted, but this is of type {name}", name=type(strategy).__name__)
        )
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

    # Hypothesis would mix in the constants of whichever modules it can read.
    no_constants = mock.patch.object(providers, "_get_local_constants", lambda: providers.Constants())
    with no_constants, warnings.catch_warnings(action="ignore"):
        keep()
    return examples
