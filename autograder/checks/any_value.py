"""The form for results that are not just numbers: lists, tuples, dicts, sets, strings, truth values and tables."""

from collections.abc import Generator, Iterator, Mapping
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import numpy as np

from autograder.checks.describing import WrongForm, describe_type, parts_of
from autograder.checks.forms import THE_RESULT
from autograder.checks.plain_values import Items, Opaque, PandasData
from autograder.checks.source_text import brief
from autograder.common.messages import Text, msg

_BUILT_IN = (bool, int, float, complex, str, bytes, type(None), list, tuple, set, frozenset, dict, np.ndarray)
_FITS = object()


def _is_pandas_type(kind: Any) -> bool:
    return getattr(kind, "__module__", "").startswith("pandas") and kind.__name__ in ("DataFrame", "Series")


def _is_instance(value: Any, kind: Any) -> bool:
    """Stricter than `isinstance`: True is not an int. As in type hints, an int will do for a float."""
    if kind in (Iterator, Generator):
        return isinstance(value, Items) and value.is_iterator
    if isinstance(value, PandasData):
        return _is_pandas_type(kind) and kind.__name__ == value.type_name
    return type(value) is kind or (kind is float and type(value) is int)


def _misfit(value: Any, hint: Any) -> Any:
    """The value, or else its first part, that does not fit the type hint."""
    kind, inner = get_origin(hint) or hint, get_args(hint)
    if hint in (Any, object):
        return _FITS
    if kind in (Union, UnionType):
        return _FITS if any(_misfit(value, option) is _FITS for option in inner) else value
    if kind is Literal:
        return _FITS if any(type(value) is type(option) and value == option for option in inner) else value
    if not _is_instance(value, type(None) if kind is None else kind):
        return value
    if not inner or kind is np.ndarray:
        return _FITS
    if kind is dict:
        hints = [inner[0]] * len(value) + [inner[1]] * len(value)
    elif kind is tuple and ... not in inner:
        hints = list(inner)
    else:
        hints = [inner[0]] * len(value)
    if len(hints) != len(parts := parts_of(value)):
        return value
    return next((found for found in map(_misfit, parts, hints) if found is not _FITS), _FITS)


def _check_hint(hint: Any) -> None:
    kind = get_origin(hint) or hint
    known = (*_BUILT_IN, None, ..., Any, object, Union, UnionType, Literal, Iterator, Generator)
    if kind not in known and not _is_pandas_type(kind):
        raise TypeError(
            msg(
                "A result cannot be checked for the type {hint}. Use built-in types, Iterator, DataFrame or Series, "
                "or write a driver that turns the result into those.",
                hint=_hint_text(hint),
            )
        )
    for part in () if kind in (Literal, np.ndarray) else get_args(hint):
        _check_hint(part)


def _hint_text(hint: Any) -> str:
    text = hint.__name__ if isinstance(hint, type) else str(hint)
    return text.replace("typing.", "").replace("collections.abc.", "")


def _first_opaque(value: Any) -> Opaque | None:
    return value if isinstance(value, Opaque) else next(filter(None, map(_first_opaque, parts_of(value))), None)


def _with_pandas(value: Any) -> Any:
    if isinstance(value, PandasData):
        return value.to_pandas()
    if type(value) in (list, tuple):
        return type(value)(map(_with_pandas, value))
    return {key: _with_pandas(item) for key, item in value.items()} if isinstance(value, dict) else value


class Value:
    """Any plain value, read as it is. A type hint such as `bool` or `list[tuple[str, int]]` narrows that."""

    def __init__(self, hint: Any = Any) -> None:
        _check_hint(hint)
        self.hint = hint

    def read(self, value: Any, arguments: Mapping[str, Any], subject: Text = THE_RESULT) -> Any:
        if (misfit := _misfit(value, self.hint)) is not _FITS:
            raise WrongForm(self._why_not(value, misfit, subject))
        if opaque := _first_opaque(value):
            fields = {"subject": subject, "found": describe_type(opaque)}
            if opaque is value:
                raise WrongForm(msg("{subject} is {found}, which cannot be compared.", **fields))
            raise WrongForm(msg("{subject} holds something {found}, which cannot be compared.", **fields))
        return _with_pandas(value)

    def _why_not(self, value: Any, misfit: Any, subject: Text) -> Text:
        fields = {"subject": subject, "hint": _hint_text(self.hint)}
        if misfit is not value:
            return msg("{subject} should be of type `{hint}`, but it holds `{part}`.", part=brief(misfit), **fields)
        if isinstance(value, Items | Opaque | PandasData) or value is None:
            found = describe_type(value)
            return msg("{subject} should be of type `{hint}`, but it is {found}.", found=found, **fields)
        return msg("{subject} should be of type `{hint}`, but it is `{value}`.", value=brief(value), **fields)
