"""Finds how every wrong answer relates to the right one. That is a fact, and names no cause."""

import contextlib
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ..cases.alike import alike
from ..cases.values import shown
from ..feedback.topics import Topic

_LONGEST = 300  # items in an answer
_OFF_BY_ONE = Topic("answer:off_by_one", "Off by one")
_MISSING = Topic("answer:items_missing", "Items missing")
_EXTRA = Topic("answer:extra_items", "Extra items")


@dataclass(frozen=True)
class Relation:
    """`words` follow "your answer". It takes `least` failures to make it more than chance."""

    words: str
    topic: Topic
    holds: Callable[[Any, Any], object]
    least: int = 1


def _left_over(few: Any, many: Any) -> int:
    """Return how many more items `many` has. Raise ValueError unless it has all of `few`."""
    left = list(many)
    for item in few:
        del left[[alike(item, other) for other in left].index(True)]
    return len(left)


_OF_VERDICTS = [
    Relation("is True where it should be False", Topic("answer:true", "Says True too often"),
             lambda got, right: got, 2),
    Relation("is False where it should be True", Topic("answer:false", "Says False too often"),
             lambda got, right: right, 2),
]
_OF_NUMBERS = [
    Relation("is the right one, rounded down", Topic("answer:floor", "Drops the decimals"),
             lambda got, right: got == math.floor(right), 2),
    Relation("is 1 too large", _OFF_BY_ONE, lambda got, right: alike(got - 1, right), 2),
    Relation("is 1 too small", _OFF_BY_ONE, lambda got, right: alike(got + 1, right), 2),
    Relation("has the wrong sign", Topic("answer:sign", "Wrong sign"),
             lambda got, right: alike(-got, right), 2),
    Relation("is the right one, rounded", Topic("answer:rounded", "Rounds the answer"),
             lambda got, right: any(got == round(right, digits) for digits in range(9)), 2),
]
_OF_TEXTS = [
    Relation("differs only in capital and small letters", Topic("answer:case", "Wrong letter case"),
             lambda got, right: got.lower() == right.lower()),
    Relation("differs only in white space", Topic("answer:spacing", "Wrong spacing"),
             lambda got, right: "".join(got.split()) == "".join(right.split())),
]
_IN_ORDER = [
    Relation("is the right one reversed", Topic("answer:reversed", "Reversed"),
             lambda got, right: alike(got[::-1], right)),
    Relation("has the right {item}s in another order", Topic("answer:order", "Wrong order"),
             lambda got, right: not _left_over(got, right)),
    Relation("lacks the last {item}", Topic("answer:last_missing", "Last item missing"),
             lambda got, right: right and alike(got, right[:-1])),
    Relation("lacks the first {item}", Topic("answer:first_missing", "First item missing"),
             lambda got, right: right and alike(got, right[1:])),
]
_OF_COLLECTIONS = [
    Relation("has one or more {item}s missing", _MISSING, _left_over),
    Relation("has all the right {item}s, and more", _EXTRA,
             lambda got, right: _left_over(right, got)),
]
_OF_DICTS = [
    Relation("has the right keys, but not the right values",
             Topic("answer:values", "Wrong values in a dictionary"),
             lambda got, right: got.keys() == right.keys()),
    Relation("lacks one or more keys", _MISSING, lambda got, right: got.keys() < right.keys()),
    Relation("has all the right keys, and more", _EXTRA,
             lambda got, right: got.keys() > right.keys()),
]
BY_TYPE: list[tuple[tuple[type, ...], list[Relation]]] = [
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
    answers = {shown(got) for got, _ in pairs}
    # "" in place of "X" is another verdict, and no text that lacks a letter.
    if answers == {shown("")} or len(answers) == 1 and len({shown(one) for _, one in pairs}) > 2:
        if len(first := shown(pairs[0][0])) < 40:
            return Relation(f"is {first}", Topic("answer:same", "Always the same wrong answer"),
                            alike)
    for kinds, relations in BY_TYPE:
        for one in relations if all(type(value) in kinds for value in values) else ():
            with contextlib.suppress(ValueError, ArithmeticError):
                if len(pairs) >= one.least and all(one.holds(*pair) for pair in pairs):
                    item = "character" if kinds == (str,) else "item"
                    return replace(one, words=one.words.format(item=item))
    return None
