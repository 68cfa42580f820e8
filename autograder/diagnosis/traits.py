"""Finds what all the failing inputs have in common, where that is more than chance."""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ..cases.values import is_empty
from ..feedback.topics import Topic

Arguments = tuple[Any, ...]
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_CHANCE = 0.01
_EMPTY = Topic("input:empty", "Fails on empty input")
_ZERO = Topic("input:zero", "Fails on 0")
_NEGATIVE = Topic("input:negative", "Fails on negative numbers")
_TIE = Topic("input:tie", "Fails on a tie")
_LAST = Topic("input:last", "Fails at the last position")


@dataclass(frozen=True)
class Trait:
    """`words` follow "In every failing call,". It is `exact` if no passing input has it."""

    words: str
    topic: Topic
    exact: bool


def _number(value: Any) -> Any:
    if type(value) not in (int, float):
        raise TypeError
    return value


def _items(value: Any) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise TypeError
    return list(value)


def _numbers(value: Any) -> list[Any]:
    return list(map(_number, _items(value)))


def _repeats(items: list[Any]) -> bool:
    return any(item in items[:at] for at, item in enumerate(items))


# What is said of an argument, the topic, and the test. An error in a test means no.
OF_ONE: list[tuple[str, Topic, Callable[[Any], object]]] = [
    ("is empty", _EMPTY, is_empty),
    ("is 0", _ZERO, lambda it: _number(it) == 0),
    ("is negative", _NEGATIVE, lambda it: _number(it) < 0),
    ("has length 1", Topic("input:single", "Fails on a single item"), lambda it: len(it) == 1),
    ("has the same item more than once", Topic("input:repeats", "Fails on repeats"),
     lambda it: _repeats(_items(it))),
    ("has a tie for its largest number", _TIE, lambda it: _numbers(it).count(max(it)) > 1),
    ("holds a negative number", _NEGATIVE, lambda it: min(_numbers(it)) < 0),
    ("holds only negative numbers", _NEGATIVE, lambda it: max(_numbers(it)) < 0),
    ("holds a 0", _ZERO, lambda it: 0 in _numbers(it)),
    ("has an even length", Topic("input:even_length", "Fails on an even length"),
     lambda it: len(it) % 2 == 0),
    ("is not in ascending order", Topic("input:unsorted", "Fails on unsorted input"),
     lambda it: _numbers(it) != sorted(it)),
    ("has a capital letter", Topic("input:capitals", "Fails on capital letters"),
     lambda it: it != it.lower()),
]
# The same for two arguments. {} is the other one.
OF_TWO: list[tuple[str, Topic, Callable[[Any, Any], object]]] = [
    ("equals {}", _TIE, lambda it, other: it == other),
    ("is in {}", Topic("input:present", "Fails when the item is there"),
     lambda it, other: it in _items(other)),
    ("is not in {}", Topic("input:absent", "Fails when the item is not there"),
     lambda it, other: not isinstance(it, list | dict | set | tuple) and it not in other),
    ("is the last item of {}", _LAST, lambda it, other: _items(other)[-1] == it),
    ("is larger than every number in {}", Topic("input:past_largest", "Fails past the largest"),
     lambda it, other: it > max(_numbers(other))),
]


def shared_trait(failing: list[Arguments], passing: list[Arguments]) -> Trait | None:
    """Return the trait of all failing inputs that the fewest passing ones have."""
    # If only empty inputs pass, whatever holds of all the others would look like the cause.
    if all(any(map(is_empty, given)) for given in passing):
        return None
    best, fewest = None, len(passing)
    counts = list(map(len, failing))
    for words, topic, test in _candidates(min(counts), max(counts)):
        if all(_holds(test, given) for given in failing):
            others = sum(_holds(test, given) for given in passing)
            share = (len(failing) + others) / (len(failing) + len(passing))
            if others:  # a trait that most inputs have, or that mostly passes, would mislead
                telling = share ** len(failing) < _CHANCE and (
                    others <= min(2 * len(failing), len(passing) / 2))
            else:
                telling = len(passing) >= min(3, len(failing))
            if telling and others < fewest:
                best, fewest = Trait(words, topic, not others), others
    return best


def _candidates(
    fewest: int, most: int
) -> Iterator[tuple[str, Topic, Callable[[Arguments], object]]]:
    def on(test: Callable[..., object], *places: int) -> Callable[[Arguments], object]:
        return lambda given: test(*(given[at] for at in places))

    names = [f"the {ordinal} argument" for ordinal in _ORDINALS[:fewest]]
    names = ["the argument"] * fewest if most == 1 else names
    for (words, topic, test), at in itertools.product(OF_ONE, range(len(names))):
        yield f"{names[at]} {words}", topic, on(test, at)
    for words, topic, both in OF_TWO:
        for at, other in itertools.permutations(range(len(names)), 2):
            yield f"{names[at]} {words.format(names[other])}", topic, on(both, at, other)


def _holds(test: Callable[[Arguments], object], arguments: Arguments) -> bool:
    with contextlib.suppress(TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
        return bool(test(arguments))
    return False
