"""Finds how every wrong answer relates to the right one."""

import contextlib
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ...feedback.sameness import alike, same_items
from .values import shown

_LONGEST = 300  # items in an answer


@dataclass(frozen=True)
class Relation:
    """`words` follow "your answer". It takes `least` failures to make it more than chance."""

    words: str
    topic: str
    hint: str
    holds: Callable[[Any, Any], object]
    least: int = 1
    blames_limits: bool = False  # its hint is only for code with a loop, a count or a comparison


def _within(few: Any, many: Any) -> bool:
    """Say whether `many` holds all of `few`, each at least as often, and more."""
    left = list(many)
    for item in few:
        del left[[alike(item, other) for other in left].index(True)]
    return bool(left)


_EDGE = "check where your counting or your loop starts and stops, and < against <=."
_SKIPS = "follow your code by hand, and find the step at which something is left out."
_ADDS = "follow your code by hand, and find the step that adds or keeps too much."
_OF_VERDICTS = [
    Relation("is True where it should be False", "Says True too often",
             "which case should be ruled out, and is not?", lambda got, right: got, 2),
    Relation("is False where it should be True", "Says False too often",
             "which case is ruled out, and should not be?", lambda got, right: right, 2),
]
_OF_NUMBERS = [
    Relation("is the right one without its decimals", "Drops the decimals",
             "// and int() drop the decimals, and / keeps them.",
             lambda got, right: got == math.trunc(right), 2),
    Relation("is the right one, rounded down", "Drops the decimals",
             "// rounds down, and / does not.", lambda got, right: got == math.floor(right), 2),
    Relation("is 1 too large", "Off by one", _EDGE,
             lambda got, right: alike(got - 1, right),
             blames_limits=True),
    Relation("is 1 too small", "Off by one", _EDGE,
             lambda got, right: alike(got + 1, right),
             blames_limits=True),
    Relation("is off by one", "Off by one", _EDGE,
             lambda got, right: alike(got - 1, right) or alike(got + 1, right), 3,
             blames_limits=True),
    Relation("has the wrong sign", "Wrong sign", "check the order of each subtraction.",
             lambda got, right: alike(-got, right), 2),
    Relation("is the right one, rounded", "Rounds the answer", "return the number unrounded.",
             lambda got, right: any(got == round(right, digits) for digits in range(9)), 2),
    Relation("is twice the right one", "Twice too large", "is something counted twice?",
             lambda got, right: alike(got / 2, right), 3),
    Relation("is too large", "Answers too large", "", lambda got, right: got > right, 8),
    Relation("is too small", "Answers too small", "", lambda got, right: got < right, 8),
]
_OF_TEXTS = [
    Relation("differs only in capital and small letters", "Wrong letter case", "",
             lambda got, right: got.lower() == right.lower()),
    Relation("differs only in white space", "Wrong spacing",
             "look at the spaces between the quotes, also at both ends.",
             lambda got, right: "".join(got.split()) == "".join(right.split())),
]
_IN_ORDER = [
    Relation("is the right one reversed", "Reversed", "check the direction of your loop or sort.",
             lambda got, right: alike(got[::-1], right)),
    Relation("has the right {item}s in another order", "Wrong order",
             "check which order the assignment asks for.", same_items),
    Relation("lacks the last {item}", "Last item missing", _EDGE,
             lambda got, right: right and alike(got, right[:-1]),
             blames_limits=True),
    Relation("lacks the first {item}", "First item missing", _EDGE,
             lambda got, right: right and alike(got, right[1:]),
             blames_limits=True),
    Relation("has one {item} too many, at the end", "Extra item at the end", _EDGE,
             lambda got, right: got and alike(got[:-1], right),
             blames_limits=True),
    Relation("has one {item} too many, at the start", "Extra item at the start", _EDGE,
             lambda got, right: got and alike(got[1:], right),
             blames_limits=True),
]
_OF_COLLECTIONS = [
    Relation("has one {item} missing", "Items missing", _SKIPS,
             lambda got, right: len(got) + 1 == len(right) and _within(got, right)),
    Relation("has one or more {item}s missing", "Items missing", _SKIPS, _within),
    Relation("has all the right {item}s, and more", "Extra items", _ADDS,
             lambda got, right: _within(right, got)),
]
_OF_DICTS = [
    Relation("has the right keys, but not the right values", "Wrong values in a dictionary",
             "pick a key whose value is wrong, and follow each line that sets that value.",
             lambda got, right: got.keys() == right.keys()),
    Relation("lacks one or more keys", "Items missing", _SKIPS,
             lambda got, right: got.keys() < right.keys()),
    Relation("has all the right keys, and more", "Extra items", _ADDS,
             lambda got, right: got.keys() > right.keys()),
]
_BY_TYPE: list[tuple[tuple[type, ...], list[Relation]]] = [
    ((bool,), _OF_VERDICTS), ((int, float), _OF_NUMBERS),
    ((str,), _OF_TEXTS + _IN_ORDER + _OF_COLLECTIONS), ((list,), _IN_ORDER + _OF_COLLECTIONS),
    ((tuple,), _IN_ORDER + _OF_COLLECTIONS), ((set, frozenset), _OF_COLLECTIONS),
    ((dict,), _OF_DICTS),
]


def shared_relation(pairs: list[tuple[Any, Any]]) -> Relation | None:
    """Return the first relation that holds for every pair of a wrong and a right answer."""
    values = [value for pair in pairs for value in pair]
    if any(isinstance(one, list | tuple | set | str) and len(one) > _LONGEST for one in values):
        return None
    if len({shown(right) for _, right in pairs}) > 2 and len({shown(got) for got, _ in pairs}) == 1:
        first = pairs[0][0]
        if len(shown(first)) < 40 and all(alike(got, first) for got, _ in pairs):
            return Relation(f"is {shown(first)}", "Always the same wrong answer", "", alike)
    for kinds, relations in _BY_TYPE:
        for one in relations if all(type(value) in kinds for value in values) else ():
            with contextlib.suppress(ValueError, ArithmeticError):
                if len(pairs) >= one.least and all(one.holds(*pair) for pair in pairs):
                    words = one.words.format(item="character" if kinds == (str,) else "item")
                    return replace(one, words=words)
    return None
