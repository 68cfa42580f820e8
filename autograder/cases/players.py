"""Lines of typing that are worked out as the program reads them.

No fixed typing often answers a drawn sum, or finds a drawn number.
"""

import operator
import re
from collections.abc import Callable, Sequence

from .printed import without_numbers

RIGHT_ANSWER = "<the right answer>\n"
GUESSES = "<guesses that halve {} to {}>\n"
_GUESSES = re.compile(GUESSES.replace("{}", r"(-?\d{1,9})"))
_NUMBER = re.compile(r"(?<![\d.])-?\d{1,15}(?:\.\d{1,15})?")
_SIGNS: dict[str, Callable[[float, float], float]] = {
    r"\+|\b(plus|sum|add)\b": operator.add,
    r"(?<=\d)\s*[-−]\s*(?=-?\d)|\b(minus|difference)\b": operator.sub,
    r"\*|×|(?<![a-z])x(?![a-z])|\b(times|product|multipl\w+)\b": operator.mul,
    r"(?<=\d)\s*/\s*(?=-?\d)|÷|\bdivided?\b": operator.truediv,
    r"//": operator.floordiv, r"%|\b(mod|remainder)\b": operator.mod}
_LOOKED_AT = 400  # characters before the input


class Player:
    """Plays through one case."""

    def __init__(self) -> None:
        self._guess: int | None = None
        self._low = self._high = 0
        self._replies: list[str] = []  # the one for too low, then the one for too high

    def lines_for(self, line: str, shown: Sequence[str]) -> str:
        """Return what takes the place of a line, after what was `shown` before each input."""
        if line == RIGHT_ANSWER:
            return next(filter(None, map(answer_to, shown[::-1])), "0\n")
        if not (ends := _GUESSES.fullmatch(line)):
            return line
        if self._guess is None:  # the lowest number shows how a program says "too low"
            self._low, self._high = map(int, ends.groups())
            self._guess, self._replies = self._low, []
            return f"{self._guess}\n{line}"
        reply = without_numbers(shown[-1].strip().partition("\n")[0]).strip()
        self._replies += [reply] * (reply not in self._replies)
        if reply == self._replies[0]:
            self._low = self._guess + 1
        else:
            self._high = self._guess - 1
        is_over = self._replies[2:] or self._low > self._high
        self._guess = None if is_over else (self._low + self._high) // 2
        return "" if is_over else f"{self._guess}\n{line}"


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
