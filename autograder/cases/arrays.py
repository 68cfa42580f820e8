"""NumPy's numbers and arrays of them as plain data. Nothing is imported until one crosses."""

import binascii
import importlib
import math
import re
import sys
from typing import Any

_MOST_ITEMS = 10_000_000
_MOST_BYTES = 100_000
_SIMPLE = re.compile(r"[<>|]([biufcU][1-9]\d*|[Mm]8\[[a-zA-Z]+\])")  # objects are pointers


def array_type() -> Any:
    """Return NumPy's array class, or None while NumPy is not loaded."""
    return getattr(sys.modules.get("numpy"), "ndarray", None)


def is_array(value: Any) -> bool:
    """Say whether `value` is an array that can cross by copy."""
    return type(value) is array_type() and bool(_SIMPLE.fullmatch(value.dtype.str))


def pack(value: Any) -> list[Any] | None:
    """Return the data for a small array or a NumPy number, or None for any other value."""
    if is_array(value) and value.nbytes > _MOST_BYTES and value.dtype.kind != "c":
        return None  # it crosses as a table
    kinds = getattr(sys.modules.get("numpy"), "ScalarType", ())
    if is_array(value) or type(value) in kinds and _SIMPLE.fullmatch(_dtype(value)):
        shape = list(value.shape) if is_array(value) else None
        return [_dtype(value), shape, binascii.b2a_base64(value.tobytes()).decode()]
    return None


def unpack(dtype: str, shape: list[int] | None, text: str) -> Any:
    """Undo `pack`."""
    # An empty array may claim any number of rows, which a check would then walk through.
    if not _SIMPLE.fullmatch(dtype) or math.prod(filter(None, shape or ())) > _MOST_ITEMS:
        raise ValueError(dtype)
    flat = importlib.import_module("numpy").frombuffer(binascii.a2b_base64(text), dtype)
    return flat[0] if shape is None else flat.reshape(shape).copy()


def _dtype(value: Any) -> str:
    return str(value.dtype.str) if hasattr(value, "dtype") else ""
