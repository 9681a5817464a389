"""Authors' functions ask for what they need by parameter name, as pytest tests ask for fixtures."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from autograder.checks.fresh_values import fresh


@cache
def parameter_names(function: Callable[..., Any]) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)


def call_by_name(function: Callable[..., Any], available: Mapping[str, Any]) -> Any:
    """With copies, so that a criterion that sorts a list does not sort it for the next student."""
    return function(*[fresh(available[name], share_arrays=True) for name in parameter_names(function)])
