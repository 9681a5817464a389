"""Says what kind of thing came back, when it is not the kind that was asked for."""

from typing import Any

import numpy as np

from autograder.checks.plain_values import Items, Opaque, PandasData, as_numbers, as_sequence
from autograder.common.messages import Text, msg, plural


class WrongForm(Exception):
    """The result cannot be what was asked for, whatever its values. The text is for the student."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text


def describe_type(value: Any) -> Text:
    if value is None:
        return "None"
    if isinstance(value, Opaque) and value.is_too_large:
        return msg("of type {name}, and far too large", name=value.type_name)
    name = value.type_name if isinstance(value, Items | Opaque | PandasData) else type(value).__name__
    return msg("of type {name}", name=name)


def describe_shape(value: Any) -> Text:
    """For a result that should be numbers."""
    if isinstance(value, str):
        return msg("text")
    if (numbers := as_numbers(value)) is not None:
        return msg("of shape {shape}", shape=numbers.shape) if numbers.ndim else msg("a single number")
    if (items := as_sequence(value)) is None:
        return describe_type(value)
    return plural(
        "a sequence of {count} item that is not numeric",
        "a sequence of {count} items that are not all numbers or not all of one shape",
        len(items),
    )


def parts_of(value: Any) -> list[Any]:
    """What a container holds directly."""
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, PandasData):
        return [value.values, value.index, value.columns]
    if isinstance(value, np.ndarray):
        return list(value.flat) if value.dtype == object else []
    return list(value) if isinstance(value, list | tuple | set | frozenset) else []
