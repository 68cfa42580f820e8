"""A float that falls either way where its last digits would decide something.

This file is copied into the solution's worker, so it imports nothing of the grader's.
"""

import math
import operator
import sys
from collections.abc import Callable
from typing import Any

MARK = "\0"  # goes to standard error at each tie
_ERROR = 1e-12
_pattern = _ties = 0
_values_left = math.inf


class EndlessLoop(BaseException):
    """A loop that waits for a float may never end once a tie has fallen the other way."""


def begin(pattern: int, most_values: int) -> None:
    """Let the bits of `pattern` say which way the next ties fall. After four, they repeat."""
    global _pattern, _ties, _values_left
    _pattern, _ties, _values_left = pattern, 0, most_values


def _either(one: Any, other: Any) -> Any:
    global _ties
    sys.stderr.write(MARK)
    _ties += 1
    return other if _pattern >> (_ties - 1) % 4 & 1 else one


class TieFloat(float):
    """A float that is used in a formula, or comes of one."""

    rough = False  # error may have entered on the way, even if the number now looks whole
    cancelled = 0.0  # the size of what it was subtracted from, and so of its error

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
    """Return a float as a TieFloat, and any other value as it is."""
    global _values_left
    if (_values_left := _values_left - 1) < 0:
        _values_left = math.inf  # the next case loads its modules before it begins
        raise EndlessLoop
    if type(value) is float and math.isfinite(value):
        value = TieFloat(value)
        value.rough = rough or value.real * 2**20 % 1 != 0
    return value


def scaled(first: Any, second: Any, divisor: Any) -> Any:
    """Return `first * second / divisor`, which is rough if another order gives another number."""
    value = marked(first * second / divisor)
    if isinstance(value, TieFloat):
        orders = (value, first / divisor * second, second / divisor * first)
        value.rough |= len({one.real for one in orders}) > 1
    return value


def filled(text: str, values: Any) -> str:
    """Return `text % values`, which does not ask a float to format itself."""
    each = list(values) if isinstance(values, tuple) else [values]
    if "%s" in text or not any(isinstance(one, TieFloat) for one in each):
        return str(text % values)
    for at, one in enumerate(each):
        if isinstance(one, TieFloat):
            sides = _sides(one)
            low, high = (text % (*each[:at], side, *each[at + 1:]) for side in sides)
            each[at] = one.real if low == high else _either(*sides)
    return text % tuple(each)


def _sides(number: float) -> tuple[float, float]:
    return number.real - _ERROR * abs(number.real), number.real + _ERROR * abs(number.real)


def _decided(decide: Callable[[float], Any], number: float, in_doubt: bool = True) -> Any:
    low, high = map(decide, _sides(number))
    return _either(low, high) if in_doubt and low != high else decide(number.real)


def _cut(decide: Callable[[float], int]) -> Any:
    # 24 / 12 is exact however it is written, and is just where ceil() must be tested.
    return lambda self: _decided(decide, self, self.rough)


def _arithmetic(work: Callable[[Any, Any], Any], swapped: bool) -> Any:
    def method(self: TieFloat, other: Any) -> Any:
        if not isinstance(other, int | float):
            return NotImplemented
        left, right = (other.real, self.real) if swapped else (self.real, other.real)
        rough = self.rough or getattr(other, "rough", False)
        if work in (operator.floordiv, operator.mod, divmod):
            # 0.3 // 0.1 is 2, where 3 is meant.
            sides = [work(side, right) for side in _sides(left)]
            parted = rough and len({side // right for side in _sides(left)}) > 1
            return _either(*sides) if parted else work(left, right)
        result = marked(work(left, right), rough)
        if isinstance(result, TieFloat) and work in (operator.add, operator.sub):
            result.cancelled = max(abs(left), self.cancelled, getattr(other, "cancelled", 0))
        return result
    return method


def _comparison(work: Callable[[Any, Any], Any]) -> Any:
    def method(self: TieFloat, other: Any) -> Any:
        # Equal numbers are a boundary that the solution meets exactly, so it is kept.
        if isinstance(other, int | float) and 0 < abs(self.real - other.real) < _ERROR * max(
            abs(self.real), self.cancelled
        ):
            return _either(work(self.real, other), work(0, 0))
        return work(self.real, other)
    return method


for _name in ("int", "trunc", "floor", "ceil"):
    setattr(TieFloat, f"__{_name}__", _cut(getattr(math, _name, int)))
for _name in ("add", "sub", "mul", "truediv", "pow", "floordiv", "mod", "divmod"):
    setattr(TieFloat, f"__{_name}__", _arithmetic(getattr(operator, _name, divmod), False))
    setattr(TieFloat, f"__r{_name}__", _arithmetic(getattr(operator, _name, divmod), True))
for _name in ("lt", "le", "gt", "ge", "eq", "ne"):
    setattr(TieFloat, f"__{_name}__", _comparison(getattr(operator, _name)))
