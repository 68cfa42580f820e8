"""Typing that answers the sum that a quiz has just drawn. No fixed typing is often right."""

import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from .case import Case
from .observation import Observation

RIGHT_ANSWER = "<the right answer>\n"  # a line of typing, which is worked out when it is read
_NUMBER = re.compile(r"(?<![\d.])-?\d{1,15}(?:\.\d{1,15})?")
_SIGNS: dict[str, Callable[[float, float], float]] = {
    r"\+|\b(plus|sum|add)\b": operator.add,
    r"(?<=\d)\s*[-−]\s*(?=-?\d)|\b(minus|difference)\b": operator.sub,
    r"\*|×|(?<![a-z])x(?![a-z])|\b(times|product|multipl\w+)\b": operator.mul,
    r"(?<=\d)\s*/\s*(?=-?\d)|÷|\bdivided?\b": operator.truediv,
    r"//": operator.floordiv, r"%|\b(mod|remainder)\b": operator.mod}
_LOOKED_AT = 400  # characters before the input


def answer_to(printed: str) -> str | None:
    """Work out the last two numbers with a sign between them, or else with a word before them."""
    text = printed[-_LOOKED_AT:].lower()
    numbers = [*_NUMBER.finditer(text)]
    pairs = [*zip(numbers, numbers[1:])][::-1]
    places = [(first.end() - 1, second.end()) for first, second in pairs]
    places += [(text.rfind("\n", 0, first.start()) + 1, first.start()) for first, _ in pairs]
    for (first, second), (start, end) in zip(pairs * 2, places):
        for sign, apply in _SIGNS.items():
            if re.search(sign, text[start:end]):
                try:
                    return f"{apply(float(first[0]), float(second[0])):.15g}\n"
                except ZeroDivisionError:
                    return None
    return None


def answering(solved: Iterable[tuple[Case, Observation]]) -> list[Case]:
    """Return cases that answer each sum rightly, and cases that answer some rightly."""
    each, some = list[Case](), list[Case]()
    for case, run in solved:
        turns, answer = [], None
        for printed, typed in (turn for effect in run.effects for turn in effect.turns if turn[1]):
            answer = answer_to(printed) or answer  # after "Try again", it is still the same sum
            turns.append((typed, answer if _NUMBER.fullmatch(typed.strip()) else None))
        if any(typed == answer for typed, answer in turns):
            some.append(replace(case, typed="".join(
                RIGHT_ANSWER if typed == answer else typed for typed, answer in turns)))
            each.append(replace(case, typed="".join(
                RIGHT_ANSWER if answer else typed for typed, answer in turns)))
    return [*dict.fromkeys([*each[:1], *each[-1:], *some[::1 + len(some) // 4]])]
