"""Finds what all the failing inputs have in common, where that is more than chance."""

import contextlib
import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from .task import Case
from .values import Arguments, is_empty

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_CHANCE = 0.01
# Among a few inputs, some trait always fits by chance. Only these are likely to be the cause.
_USUAL_CAUSES = ("empty", "None", "on 0", "negative", "repeats", "tie", "last position", "capital",
                 "not there", "past the", "below the")
_LONGEST = 1000  # of an input, as source


@dataclass(frozen=True)
class Trait:
    """`words` follow "In every failing call,". It is `exact` if no passing input has it."""

    words: str
    topic: str
    exact: bool


def _is_number(value: object) -> bool:
    return type(value) in (int, float) and value == value


def _items(value: Any) -> list[Any]:
    if not isinstance(value, list | tuple | str):
        raise TypeError
    return list(value)


def _numbers(value: Any) -> list[Any]:
    if isinstance(value, dict) or not all(map(_is_number, value)):
        raise TypeError
    return list(value)


def _repeats(items: list[Any]) -> bool:
    return any(item in items[:at] for at, item in enumerate(items))


def _tie(items: list[Any], pick: Callable[[Any], Any]) -> bool:
    return items.count(pick(items)) > 1


def _most_frequent_tie(value: Any) -> bool:
    return _tie([value.count(one) for one in dict.fromkeys(_items(value))], max)


def _only_at(items: list[Any], item: object, at: int) -> bool:
    return items.count(item) == 1 and bool(items[at] == item)


def _rows(value: Any) -> list[Any]:
    if not all(isinstance(row, list | tuple) for row in _items(value)):
        raise TypeError
    return list(value)


# What is said of an argument, the topic, and the test. An error in a test means no.
_OF_ONE: list[tuple[str, str, Callable[[Any], object]]] = [
    ("is empty", "Fails on empty input", lambda it: len(it) == 0),
    ("is None", "Fails on None", lambda it: it is None),
    ("is 0", "Fails on 0", lambda it: _is_number(it) and it == 0),
    ("is 1", "Fails on 1", lambda it: _is_number(it) and it == 1),
    ("is negative", "Fails on negative numbers", lambda it: _is_number(it) and it < 0),
    ("is 0 or negative", "Fails on 0 and below", lambda it: _is_number(it) and it <= 0),
    ("has length 1", "Fails on a single item", lambda it: len(it) == 1),
    ("has the same item more than once", "Fails on repeats",
     lambda it: not isinstance(it, str) and _repeats(_items(it))),
    ("has the same character more than once", "Fails on repeats",
     lambda it: isinstance(it, str) and _repeats(list(it))),
    ("has equal items side by side", "Fails on repeats side by side",
     lambda it: not isinstance(it, str) and any(a == b for a, b in zip(_items(it), it[1:]))),
    ("has a tie for its largest number", "Fails on a tie", lambda it: _tie(_numbers(it), max)),
    ("has a tie for its smallest number", "Fails on a tie", lambda it: _tie(_numbers(it), min)),
    ("has a tie for its longest string", "Fails on a tie",
     lambda it: not isinstance(it, str) and _tie([len(one + "") for one in _items(it)], max)),
    ("has a tie for its most frequent item", "Fails on a tie", _most_frequent_tie),
    ("has a tie: two keys with the same value", "Fails on a tie",
     lambda it: _repeats(list(it.values()))),
    ("has a tie: two items that end with the same value", "Fails on a tie",
     lambda it: _repeats([row[-1] for row in _rows(it)])),
    ("has a tie: two items that begin with the same value", "Fails on a tie",
     lambda it: _repeats([row[0] for row in _rows(it)])),
    ("holds a negative number", "Fails on negative numbers", lambda it: min(_numbers(it)) < 0),
    ("holds only negative numbers", "Fails on negative numbers", lambda it: max(_numbers(it)) < 0),
    ("holds a 0", "Fails on 0", lambda it: 0 in _numbers(it)),
    ("has its largest number only in the last position", "Fails at the last position",
     lambda it: _only_at(_numbers(_items(it)), max(it), -1)),
    ("has its smallest number only in the last position", "Fails at the last position",
     lambda it: _only_at(_numbers(_items(it)), min(it), -1)),
    ("has its largest number only in the first position", "Fails at the first position",
     lambda it: _only_at(_numbers(_items(it)), max(it), 0)),
    ("has its smallest number only in the first position", "Fails at the first position",
     lambda it: _only_at(_numbers(_items(it)), min(it), 0)),
    ("has an even length", "Fails on an even length", lambda it: len(it) % 2 == 0),
    ("has an odd length", "Fails on an odd length", lambda it: len(it) % 2 == 1),
    ("is not in ascending order", "Fails on unsorted input",
     lambda it: _numbers(_items(it)) != sorted(it)),
    ("has a capital letter", "Fails on capital letters", lambda it: it != it.lower()),
    ("has a space", "Fails on spaces", lambda it: " " in it + ""),
    ("has a digit", "Fails on digits", lambda it: any(one.isdigit() for one in it + "")),
    ("has punctuation", "Fails on punctuation", lambda it: set(it + "") & set(".,;:!?'\"")),
    ("is even", "Fails on even numbers", lambda it: type(it) is int and it % 2 == 0),
    ("is odd", "Fails on odd numbers", lambda it: type(it) is int and it % 2 == 1),
    ("is not a whole number", "Fails on fractions", lambda it: type(it) is float and it % 1 > 0),
]
# The same for two arguments. {} is the other one.
_OF_TWO: list[tuple[str, str, Callable[[Any, Any], object]]] = [
    ("equals {}", "Fails on a tie", lambda it, other: it == other),
    ("is not in {}", "Fails when the item is not there",
     lambda it, other: not isinstance(it, list | dict | set | tuple) and it not in other),
    ("is in {}", "Fails when the item is there", lambda it, other: it in other),
    ("is in {} more than once", "Fails on repeats", lambda it, other: _items(other).count(it) > 1),
    ("is in the last position of {}", "Fails at the last position",
     lambda it, other: _items(other)[-1] == it),
    ("is in the first position of {}", "Fails at the first position",
     lambda it, other: _items(other)[0] == it),
    ("is larger than every number in {}", "Fails past the largest item",
     lambda it, other: it > max(_numbers(other))),
    ("is smaller than every number in {}", "Fails below the smallest item",
     lambda it, other: it < min(_numbers(other))),
    ("is larger than the length of {}", "Fails past the end",
     lambda it, other: type(it) is int and it > len(other)),
    ("equals the length of {}", "Fails at the last position",
     lambda it, other: type(it) is int and it == len(other)),
    ("has a different length from {}", "Fails on different lengths",
     lambda it, other: type(it) is type(other) and len(it) != len(other)),
    ("is larger than {}", "Fails when one argument is the larger",
     lambda it, other: _is_number(it) and _is_number(other) and it > other),
]


def argument(at: int, count: int) -> str:
    """Name an argument by its position among `count`, to follow "the" or "its"."""
    if count == 1:
        return "argument"
    return f"{ORDINALS[at]} argument" if at < len(ORDINALS) else f"argument number {at + 1}"


def shared_trait(failing: list[Case], passing: list[Case]) -> Trait | None:
    """Return the trait of all failing inputs that the fewest passing ones have."""
    # If only empty inputs pass, whatever holds of all the others would look like the cause.
    if all(any(map(is_empty, case.given.arguments)) for case in passing) or any(
        len(case.given.source) > _LONGEST for case in failing + passing
    ):
        return None
    best, fewest = None, len(passing)
    counts = [len(case.given.arguments) for case in failing]
    for words, topic, test in _candidates(min(counts), max(counts)):
        if "most frequent" in words and not _some_repeat(passing):
            continue  # any two different items would be such a tie
        if all(_holds(test, case.given.arguments) for case in failing):
            others = sum(_holds(test, case.given.arguments) for case in passing)
            share = (len(failing) + others) / (len(failing) + len(passing))
            if others:  # a trait that most inputs have, or that mostly passes, would mislead
                telling = share ** len(failing) < _CHANCE and (
                    others <= min(2 * len(failing), len(passing) / 2))
            else:
                usual = any(cause in topic for cause in _USUAL_CAUSES)
                telling = len(passing) >= min(3, len(failing)) and (
                    usual or math.comb(len(failing) + len(passing), len(failing)) > 10 / _CHANCE)
            if telling and others < fewest:
                best, fewest = Trait(words, topic, not others), others
    return best


def _some_repeat(cases: list[Case]) -> bool:
    return any(_holds(lambda given: _repeats(_items(given[0])), (one,))
               for case in cases for one in case.given.arguments)


def _candidates(
    fewest: int, most: int
) -> Iterator[tuple[str, str, Callable[[Arguments], object]]]:
    def on(test: Callable[..., object], *places: int) -> Callable[[Arguments], object]:
        return lambda given: test(*(given[at] for at in places))

    names = [f"the {argument(at, most)}" for at in range(min(fewest, len(ORDINALS)))]
    for (words, topic, test), at in itertools.product(_OF_ONE, range(len(names))):
        yield f"{names[at]} {words}", topic, on(test, at)
    for words, topic, both in _OF_TWO:
        for at, other in itertools.permutations(range(len(names)), 2):
            yield f"{names[at]} {words.format(names[other])}", topic, on(both, at, other)
    if most > 2:
        yield "two of the arguments are equal", "Fails on a tie", lambda given: _repeats([*given])
    if most > 1:
        yield "an argument is empty", "Fails on empty input", lambda given: any(
            map(is_empty, given))
        yield "an argument is negative", "Fails on negative numbers", lambda given: any(
            _is_number(one) and one < 0 for one in given)


def _holds(test: Callable[[Arguments], object], arguments: Arguments) -> bool:
    with contextlib.suppress(TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
        return bool(test(arguments))
    return False
