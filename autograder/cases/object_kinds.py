"""What both sides know of the objects that cannot cross by copy."""

from collections.abc import Callable
from typing import Any

_ARITHMETIC = "add sub mul matmul truediv floordiv mod pow and or xor lshift rshift".split()
SPECIAL_METHODS = frozenset(
    f"__{name}__"
    for name in (
        "call len iter next reversed contains getitem setitem delitem enter exit bool int float "
        "index abs neg pos invert round lt le gt ge await aiter anext aenter aexit".split()
        + [side + name for name in _ARITHMETIC for side in ("", "r", "i")]
    )
)
# How to read the value inside an instance of a subclass without calling the subclass.
PLAIN_BASES: dict[type, Callable[[Any], object]] = {
    int: int.__int__,
    float: float.__float__,
    str: str.__str__,
    list: list.copy,
    tuple: lambda value: tuple(tuple.__iter__(value)),
    dict: lambda value: dict(dict.items(value)),
    set: lambda value: set(set.__iter__(value)),
}


def plain_base(kind: type) -> type | None:
    """Return the plain type that `kind` extends, as an IntEnum does int."""
    return next((base for base in PLAIN_BASES if issubclass(kind, base)), None)
