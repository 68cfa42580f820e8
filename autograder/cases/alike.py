"""Decides whether a value is the expected one: as `==` does, with room for float error."""

import cmath
import numbers
from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from .printed import same_numbers
from .table_differences import same_table
from .tables import Table
from .values import Record

_TOLERANCE = 1e-9
_VIEWS: tuple[Any, ...] = (range, deque, type({}.keys()), type({}.values()), type({}.items()))
_SEQUENCES: tuple[Any, ...] = (list, *_VIEWS)


@dataclass(frozen=True)
class Alike:
    """Call it with what came and what was expected. 1, 1.0 and True are alike; () and [] are not.

    `scale` is the usual size of the floats. `attributes` are those of an object that count.
    """

    scale: float = 1
    attributes: tuple[str, ...] | None = None

    def __call__(self, got: Any, expected: Any) -> bool:
        if isinstance(expected, Table):
            return same_table(got, expected, self)
        got, expected = _unwrapped(got), _unwrapped(expected)
        if isinstance(expected, numbers.Number):
            return isinstance(got, numbers.Number) and self._close(got, expected)
        if isinstance(expected, str):
            return isinstance(got, str) and same_numbers(got, expected)
        if isinstance(expected, _VIEWS):  # that the solution made no list is no part of the task
            return isinstance(got, _SEQUENCES) and self(list(got), list(expected))
        if isinstance(expected, list | tuple):
            return (isinstance(got, list if isinstance(expected, list) else tuple)
                    and len(got) == len(expected) and all(map(self, got, expected)))
        if isinstance(expected, Mapping):
            if not isinstance(got, Mapping):
                return False
            if got.keys() == expected.keys():
                return all(self(got[key], expected[key]) for key in expected)
            return self.same_items(got.items(), expected.items())
        if isinstance(expected, set | frozenset):
            return isinstance(got, set | frozenset) and self.same_items(
                got - expected, expected - got)
        if isinstance(expected, Record) and expected._name in ("function", "generator"):
            return isinstance(got, Record)  # later steps use it
        if isinstance(expected, Record):
            return (isinstance(got, Record) and got._name == expected._name
                    and got._comparable == expected._comparable
                    and self.wrong_attribute(got, expected) is None)
        return bool(got == expected)

    def wrong_attribute(self, got: Record, expected: Record) -> str | None:
        """Return the first attribute that counts and is missing or wrong."""
        return next((name for name in self.owed(expected) if name not in got._fields
                     or not self(got._fields[name], expected._fields[name])), None)

    def owed(self, expected: Record) -> list[str]:
        """Return the attributes that count. A constant, such as FEE, does only if it is listed."""
        if self.attributes is None or expected._text:
            return [name for name in expected._fields if not name.isupper()]
        return [name for name in expected._fields if name in self.attributes]

    def same_items(self, got: Collection[Any], expected: Collection[Any]) -> bool:
        """Say whether both hold the same items as often, in any order."""
        if len(got) != len(expected):
            return False
        left = list(got)
        for wanted in expected:
            at = next((at for at, item in enumerate(left) if self(item, wanted)), None)
            if at is None:
                return False
            del left[at]
        return True

    def _close(self, got: Any, expected: Any) -> bool:
        # Near 0, the error is that of the numbers that cancelled. Large ones get less room.
        margin = _TOLERANCE * min(self.scale, max(1, min(self.scale / 1e3, 1e3)))
        try:
            if got == expected or got != got and expected != expected:  # NaN
                return True
            if isinstance(expected, float | complex):
                return cmath.isclose(got, expected, rel_tol=_TOLERANCE, abs_tol=margin)
            # An exact answer gets no room that grows with it: 1e20 is not 10**20 + 1.
            return isinstance(got, float) and abs(expected) < 2**53 and (
                abs(got - float(expected)) <= margin)
        except (ArithmeticError, TypeError, ValueError):
            return False


alike = Alike()


def _unwrapped(value: Any) -> Any:
    if isinstance(value, Table) and value.kind in ("array", "Index") and len(value.shape) == 1:
        return value.columns[0].cells()
    return value.tolist() if type(value).__module__ == "numpy" else value
