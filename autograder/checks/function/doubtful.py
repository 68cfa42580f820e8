"""A float that raises CloseCall where its last digits would decide something.

This file is copied into the solution's worker, so it imports nothing of the grader's.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

_ERROR = 1e-12


class CloseCall(BaseException):
    """The same formula, written in another way, could give another answer."""


class Doubtful(float):
    """A quotient, or a constant such as 0.1, or what was worked out from one."""

    rough = False  # error may have entered on the way, even if the number now looks whole

    def __round__(self, digits: Any = None) -> Any:
        return _decided(lambda number: round(number, digits), self)

    def __format__(self, spec: str) -> Any:
        rounds = "." in spec or spec.endswith(tuple("eEfFgG%"))
        return _decided(lambda number: format(number, spec), self, rounds)

    def __abs__(self) -> Any:
        return marked(abs(self.real), self.rough)

    def __neg__(self) -> Any:
        return marked(-self.real, self.rough)


def marked(value: Any, rough: bool = False) -> Any:
    """Return a float as a Doubtful, and any other value as it is."""
    if type(value) is float and math.isfinite(value):
        value = Doubtful(value)
        value.rough = rough or value.real * 2**20 % 1 != 0
    return value


def scaled(first: Any, second: Any, divisor: Any) -> Any:
    """Return `first * second / divisor`, which is rough if another order gives another number."""
    value = marked(first * second / divisor)
    if isinstance(value, Doubtful):
        orders = (value, first / divisor * second, second / divisor * first)
        value.rough |= len({one.real for one in orders}) > 1
    return value


def filled(text: str, values: Any) -> str:
    """Return `text % values`, which does not ask a float to format itself."""
    each = values if isinstance(values, tuple) else (values,)
    for at, one in enumerate(each):
        if isinstance(one, Doubtful) and "%s" not in text:
            _decided(lambda number: text % (*each[:at], number, *each[at + 1:]), one)
    return str(text % values)


def _decided(decide: Callable[[float], Any], number: float, in_doubt: bool = True) -> Any:
    plain = number.real
    error = _ERROR * max(1, abs(plain)) * bool(plain)
    if in_doubt and decide(plain - error) != decide(plain + error):
        raise CloseCall
    return decide(plain)


def _cut(decide: Callable[[float], int]) -> Any:
    # 24 / 12 is exact however it is written, and is just where ceil() must be tested.
    return lambda self: _decided(decide, self, self.rough)


def _arithmetic(work: Callable[[Any, Any], Any], swapped: bool) -> Any:
    def method(self: Doubtful, other: Any) -> Any:
        if not isinstance(other, int | float):
            return NotImplemented
        left, right = (other.real, self.real) if swapped else (self.real, other.real)
        rough = self.rough or getattr(other, "rough", False)
        if work in (operator.floordiv, operator.mod, divmod):
            _decided(math.floor, left / right, rough)
            return work(left, right)
        return marked(work(left, right), rough)
    return method


def _comparison(work: Callable[[Any, Any], Any]) -> Any:
    def method(self: Doubtful, other: Any) -> Any:
        # Equal numbers are a boundary that the solution meets exactly, so it is kept.
        if isinstance(other, int | float) and 0 < abs(self.real - other.real) < _ERROR * max(
            1, abs(self.real)
        ):
            raise CloseCall
        return work(self.real, other)
    return method


for _name in ("int", "trunc", "floor", "ceil"):
    setattr(Doubtful, f"__{_name}__", _cut(getattr(math, _name, int)))
for _name in ("add", "sub", "mul", "truediv", "pow", "floordiv", "mod", "divmod"):
    setattr(Doubtful, f"__{_name}__", _arithmetic(getattr(operator, _name, divmod), False))
    setattr(Doubtful, f"__r{_name}__", _arithmetic(getattr(operator, _name, divmod), True))
for _name in ("lt", "le", "gt", "ge", "eq", "ne"):
    setattr(Doubtful, f"__{_name}__", _comparison(getattr(operator, _name)))
