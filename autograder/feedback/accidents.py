"""Differences between two runs that are nobody's mistake. The grader and check.py allow both."""

import math
import random
import re
from collections.abc import Iterable
from typing import Any

_FLOAT = re.compile(r"\d+\.\d+")
_IN_FULL = 16  # characters
_ROUNDS = re.compile(rb"\bround\(|[:%][^\s{}]*\.[\d{]|\bDecimal\b")


def may_round(source: bytes) -> bool:
    """Say whether a program may round the numbers that it prints."""
    return bool(_ROUNDS.search(source))


def with_floats_of(got: Iterable[str], expected: Iterable[str], rounded: bool = False) -> list[str]:
    """Return the `expected` texts, with the floats of `got` where only float error parts them.

    So 0.30000000000000004 can stand for 0.3, unless the expected numbers may be `rounded`.
    """
    yours = (number for text in got for number in _FLOAT.findall(text))

    def chosen(found: re.Match[str]) -> str:
        one, right = next(yours, found[0]), found[0]
        in_full = len(right) >= _IN_FULL or len(one) >= _IN_FULL and not rounded
        plain = in_full and all(text == repr(float(text)) for text in (one, right))
        return one if plain and math.isclose(float(one), float(right), rel_tol=1e-11) else right

    return [_FLOAT.sub(chosen, text) for text in expected]


def keep_the_seed() -> None:
    """Ignore `random.seed()` with no value, which would leave a right program's grade to chance."""
    seed = random.seed

    def only_with_a_value(a: Any = None, version: int = 2) -> None:
        if a is not None:
            seed(a, version)

    setattr(random, "seed", only_with_a_value)
