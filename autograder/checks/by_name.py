"""Authors' functions ask for what they need by parameter name, as pytest tests ask for fixtures."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any


@cache
def parameter_names(function: Callable[..., Any]) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)


def call_by_name(function: Callable[..., Any], available: Mapping[str, Any]) -> Any:
    return function(*[available[name] for name in parameter_names(function)])
