"""The forms that a result may take. Each turns what came back into arrays that criteria can trust."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

import numpy as np

from autograder.checks.by_name import call_by_name
from autograder.checks.plain_values import Opaque, as_numbers


class WrongForm(Exception):
    """The result cannot be what was asked for, whatever its values. The text is for the student."""


class Form(Protocol):
    def read(self, value: Any, arguments: Mapping[str, Any], subject: str) -> Any: ...


def describe(value: Any) -> str:
    if value is None:
        return "None"
    if isinstance(value, Opaque):
        return f"of type {value.type_name}"
    if isinstance(value, str):
        return "text"
    numbers = as_numbers(value)
    if numbers is None:
        return f"a sequence of {len(value)} items that are not all numbers or not all of one shape"
    return f"of shape {numbers.shape}" if numbers.ndim else "a single number"


def _finite_floats(value: Any, shape: tuple[int, ...], subject: str) -> np.ndarray:
    numbers = as_numbers(value)
    if numbers is None or numbers.shape != shape:
        wanted = f"have shape {shape}" if shape else "be a single number"
        raise WrongForm(f"{subject} should {wanted}, but it is {describe(value)}.")
    if not np.isfinite(numbers).all():
        raise WrongForm(f"{subject} holds NaN or infinity. Look for a division by zero or an empty mean.")
    return numbers.astype(float, copy=False)


class Number:
    """One finite number, read as a float."""

    def read(self, value: Any, arguments: Mapping[str, Any], subject: str) -> float:
        return float(_finite_floats(value, (), subject))


class Array:
    """Finite numbers, read as floats. `shape` gives a length or a tuple from the arguments."""

    def __init__(self, shape: Callable[..., int | tuple[int, ...]]) -> None:
        self.shape = shape

    def read(self, value: Any, arguments: Mapping[str, Any], subject: str) -> np.ndarray:
        shape = call_by_name(self.shape, arguments)
        return _finite_floats(value, shape if isinstance(shape, tuple) else (shape,), subject)


class Indices:
    """Any number of integers, in one dimension."""

    def read(self, value: Any, arguments: Mapping[str, Any], subject: str) -> np.ndarray:
        numbers = as_numbers(value)
        if numbers is None or numbers.ndim != 1:
            raise WrongForm(f"{subject} should be a flat sequence of indices, but it is {describe(value)}.")
        if numbers.size and numbers.dtype.kind not in "iu":
            kind = "True and False" if numbers.dtype.kind == "b" else "floats"
            raise WrongForm(f"{subject} should hold integer indices, but it holds {kind}.")
        return numbers.astype(np.int64, copy=False)


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


class Parts:
    """A tuple of named parts, such as `Parts(lo=..., hi=...)`."""

    def __init__(self, **parts: Form) -> None:
        self.parts = parts

    def read(self, value: Any, arguments: Mapping[str, Any], subject: str) -> tuple[Any, ...]:
        if not _is_sequence(value) or len(value) != len(self.parts):
            raise WrongForm(f"{subject} should be ({', '.join(self.parts)}), but it is {describe(value)}.")
        return tuple(
            form.read(item, arguments, f"`{name}`")
            for (name, form), item in zip(self.parts.items(), value, strict=True)
        )


class ListOf:
    """Any number of items of one form."""

    def __init__(self, item: Form) -> None:
        self.item = item

    def read(self, value: Any, arguments: Mapping[str, Any], subject: str) -> list[Any]:
        if not _is_sequence(value):
            raise WrongForm(f"{subject} should be a list, but it is {describe(value)}.")
        return [self.item.read(item, arguments, "Each item") for item in value]
