"""Decides whether an answer is the expected one: as `==` does, with room for rounding."""

import cmath
import numbers
from collections import deque
from collections.abc import Collection, Mapping
from typing import Any

TOLERANCE = 1e-9
_VIEWS: tuple[Any, ...] = (range, deque, type({}.keys()), type({}.values()), type({}.items()))
_SEQUENCES: tuple[Any, ...] = (list, *_VIEWS)


class Record:
    """An object that is not a plain value: the name of its class, and its attributes.

    Only a `comparable` one, such as a dataclass, says by its attributes which value it is.
    """

    def __init__(self, name: str, fields: dict[str, Any], comparable: bool, text: str) -> None:
        vars(self).update(fields)
        self._name, self._fields, self._comparable, self._text = name, fields, comparable, text

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._fields.items())
        return self._text or f"{self._name}({fields})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and alike(self, other)

    def __hash__(self) -> int:
        return hash(self._name) if self._comparable else id(self)


def alike(got: Any, expected: Any) -> bool:
    """Say whether `got` counts as `expected`. 1, 1.0 and True do; a tuple for a list does not."""
    got, expected = _unwrapped(got), _unwrapped(expected)
    if isinstance(expected, numbers.Number):
        return isinstance(got, numbers.Number) and _close(got, expected)
    if isinstance(expected, _VIEWS):  # that the solution made no list of it is no part of the task
        return isinstance(got, _SEQUENCES) and alike(list(got), list(expected))
    if isinstance(expected, list | tuple):
        return (isinstance(got, list if isinstance(expected, list) else tuple)
                and len(got) == len(expected) and all(map(alike, got, expected)))
    if isinstance(expected, Mapping):
        if not isinstance(got, Mapping):
            return False
        if got.keys() == expected.keys():
            return all(alike(got[key], expected[key]) for key in expected)
        return same_items(got.items(), expected.items())
    if isinstance(expected, set | frozenset):
        return isinstance(got, set | frozenset) and same_items(got - expected, expected - got)
    if isinstance(expected, Record):
        return (isinstance(got, Record) and expected._comparable and got._name == expected._name
                and all(name in got._fields and alike(got._fields[name], value)
                        for name, value in expected._fields.items()))
    return bool(got == expected)


def same_items(got: Collection[Any], expected: Collection[Any]) -> bool:
    """Say whether both hold the same items as often, in any order."""
    if len(got) != len(expected):
        return False
    left = list(got)
    for wanted in expected:
        at = next((at for at, item in enumerate(left) if alike(item, wanted)), None)
        if at is None:
            return False
        del left[at]
    return True


def _unwrapped(value: Any) -> Any:
    return value.tolist() if type(value).__module__ == "numpy" else value


def _close(got: Any, expected: Any) -> bool:
    try:
        if got == expected or got != got and expected != expected:  # NaN
            return True
        if isinstance(expected, float | complex):
            return cmath.isclose(got, expected, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
        # An exact answer gets no room that grows with it: 1e20 is not 10**20 + 1.
        return isinstance(got, float) and abs(expected) < 2**53 and (
            abs(got - float(expected)) <= TOLERANCE)
    except (ArithmeticError, TypeError, ValueError):
        return False
