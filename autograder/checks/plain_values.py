"""Plain data: all that crosses between student code and the judge. Reading it runs no code."""

import numbers
from collections.abc import Iterator, MappingView, Sequence
from decimal import Decimal
from typing import Any

import numpy as np

# One call's result. No exercise comes near these; they keep a runaway result from costing the judge.
MAX_NUMBERS = 20_000
MAX_DEPTH = 6
MAX_TEXT = 300

DTYPES = {"b": "|b1", "i": "<i8", "u": "<u8", "f": "<f8"}


class Opaque:
    """Stands for a value that is not plain data. Not a dataclass, which msgspec would send as a dict."""

    def __init__(self, type_name: str) -> None:
        self.type_name = type_name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Opaque) and other.type_name == self.type_name


_SCALARS = {float, bool, type(None), Opaque}
_SEQUENCES = {list, tuple, range}
_NUMBERS = {int, float, np.int64, np.float64}


class _TooLarge(Exception):
    pass


def to_plain(value: Any) -> Any:
    """Copies a result into numbers, text, numeric arrays and lists."""
    room = MAX_NUMBERS

    def convert(value: Any, depth: int) -> Any:
        nonlocal room
        room -= (value.size or sum(value.shape)) if isinstance(value, np.ndarray) else 1
        if room < 0 or depth > MAX_DEPTH:
            raise _TooLarge
        if type(value) in _SCALARS or (type(value) is int and -(2**63) <= value < 2**63):
            return value
        if type(value) in _SEQUENCES:
            # A flat list of numbers goes in one piece, which is many times quicker than number by number.
            is_flat = 0 < len(value[: room + 1]) <= room and _NUMBERS.issuperset(map(type, value))
            if is_flat and (array := np.array(value)).dtype != object:
                return convert(array, depth)
            return [convert(item, depth + 1) for item in value]
        if isinstance(value, np.ndarray):
            if type(value) is not np.ndarray and np.ma.is_masked(value):
                value = np.ma.filled(value.astype(float), np.nan)
            if value.dtype.kind in DTYPES:
                return np.array(value, DTYPES[value.dtype.kind])
            return convert(value.tolist(), depth + 1)
        if isinstance(value, np.bool_):
            return bool(value)
        if isinstance(value, numbers.Integral) and abs(int(value)) < 2**63:
            return int(value)
        if isinstance(value, numbers.Real | Decimal):
            return float(value)
        if isinstance(value, str):
            return short_text(value)
        if isinstance(value, Sequence | Iterator | MappingView):
            return [convert(item, depth + 1) for item in value]  # type: ignore[union-attr]
        if hasattr(type(value), "__array__"):
            return convert(np.asarray(value), depth + 1)
        return Opaque(short_text(type(value).__name__))

    try:
        return convert(value, 0)
    except _TooLarge:
        return Opaque(f"{short_text(type(value).__name__)}, and far too large")


def short_text(text: str) -> str:
    return text[:MAX_TEXT].encode(errors="replace").decode()


def as_numbers(value: Any) -> np.ndarray | None:
    """A plain value as one numeric array, if it is one."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array if array.dtype.kind in DTYPES else None
