"""Plain values as bytes, for the pipe between judge and worker and for stored cases."""

from typing import Any, TypeVar

import msgspec
import numpy as np

from autograder.checks.plain_values import DTYPES, MAX_DEPTH, MAX_NUMBERS, Opaque, short_text

T = TypeVar("T")

_ARRAY, _OPAQUE = 1, 2


def _encode_extension(value: Any) -> Any:
    if isinstance(value, Opaque):
        return msgspec.msgpack.Ext(_OPAQUE, value.type_name.encode())
    if isinstance(value, np.generic):
        return value.item()
    kind = value.dtype.kind
    data = value.astype(DTYPES[kind], copy=False).tobytes()
    return msgspec.msgpack.Ext(_ARRAY, msgspec.msgpack.encode((kind, value.shape, data)))


_array_decoder = msgspec.msgpack.Decoder(tuple[str, tuple[int, ...], bytes])


def _decode_extension(code: int, payload: memoryview) -> Any:
    if code != _ARRAY:
        return Opaque(short_text(str(payload, "utf-8")))
    kind, shape, data = _array_decoder.decode(payload)
    if kind not in DTYPES or len(shape) > MAX_DEPTH or max(shape, default=0) > MAX_NUMBERS:
        raise ValueError("not a plain array")
    return np.frombuffer(data, DTYPES[kind]).reshape(shape)


def encode(value: Any) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_encode_extension)


def decode(data: bytes, kind: type[T]) -> T:
    """Raises ValueError for anything that is not a `kind`. Arrays come back read-only."""
    try:
        return msgspec.msgpack.decode(data, type=kind, ext_hook=_decode_extension)
    except (msgspec.DecodeError, RecursionError, TypeError, OverflowError) as error:
        raise ValueError(str(error)) from None
