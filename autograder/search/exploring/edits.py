"""Edits of a tape: at random, and aimed at the other side of a comparison."""

import math
import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from typing import Any

from ..forms import Form
from ..tape import AFRESH, STEP, Chance, Entry
from ..values.phrases import edited, outline

_AIMED, _BLIND = 4, 10
_EXACT = 1 / 64  # a float holds its multiples with no error


def _with(entries: list[Entry], at: int, *values: Any) -> list[Entry]:
    return [*entries[:at], *((entries[at][0], one) for one in values), *entries[at + 1:]]


def _is_free(entry: Entry) -> bool:
    """Say whether an entry is a text that may be changed at will: one of a fixed form is not."""
    form, text = entry
    return type(text) is str and isinstance(form, Form) and not form.patterns and (
        "like examples" not in form.marks and ("person" not in form.marks or bool(form.limits)))


def any_edit(entries: list[Entry], chance: Chance, constants: list[Any]) -> list[Entry]:
    """Return a tape with one choice changed, repeated or left out."""
    places = [at for at, (_, value) in enumerate(entries) if value is not False]
    if not places:
        return entries
    at = chance.pick(places)
    key, value = entries[at]
    ends = [end for end in range(at + 1, len(entries)) if entries[end][0] == key]
    if ends and chance(0.4):  # all up to a later such choice, such as some steps of a case
        end = chance.pick((ends[0], ends[0], chance.pick(ends)))
        return entries[:at] + entries[at:end] * chance.pick((0, 2, 2, 3, 4)) + entries[end:]
    alike = [other for _, other in entries if type(other) is type(value)]
    choices: list[tuple[Any, ...]] = [(AFRESH,), (AFRESH,), (), (value, value), (AFRESH, value)]
    if type(value) in (int, float):
        choices += [(one,) for one in (value + 1, value - 1, value * 2, chance.pick(alike), 0,
                                       chance.pick(constants or [1]))]
        if ends and type(entries[ends[0]][1]) is type(value) and chance(0.2):  # the sum stays
            return _with(_with(entries, at, value + 1), ends[0], entries[ends[0]][1] - 1)
    elif _is_free(entries[at]):
        choices += [(edited(value, chance),)] * 4 + [(value[::-1],), (_with_same_sum(value),)]
    return _with(entries, at, *chance.pick(choices))


def _with_same_sum(text: str) -> str:
    """Move one letter up the alphabet and the next one down."""
    return re.sub("([a-y])([b-z])", lambda pair: chr(ord(pair[1]) + 1) + chr(ord(pair[2]) - 1),
                  text, count=1)


def steps_in(entries: list[Entry]) -> list[int]:
    """Return where each step of a life begins, and then where it ends."""
    return [at for at, (key, _) in enumerate(entries)
            if isinstance(key, tuple) and key[1:] == (STEP,)]


def _continued(entries: list[Entry], chance: Chance) -> list[Entry] | None:
    """Return the tape of a life with its last few steps taken once more."""
    starts = steps_in(entries)
    return entries[:starts[-1]] + entries[chance.pick(starts[:-1]):] if starts[1:] else None


def _beginnings(entries: list[Entry]) -> Iterator[list[Entry]]:
    """Yield the tape of a life that ends early, so that its last questions come there."""
    for end in steps_in(entries)[1:-1][:_BLIND]:
        yield [*entries[:end], (entries[end][0], ())]


def extended(entries: list[Entry], steps_of: Callable[[Any], Sequence[object]], chance: Chance,
             most: int = 4) -> list[Entry]:
    """Return the tape of a life with some new steps at its end."""
    key: Any = entries[end := steps_in(entries)[-1]][0]
    steps = steps_of(key[0])
    steps = chance.pick((steps, [chance.pick(steps)]))
    return [*entries[:end],
            *((key, (chance.pick(steps),)) for _ in range(chance.between(1, most))), (key, ())]


def crossed(entries: list[Entry], other: list[Entry], chance: Chance) -> list[Entry]:
    """Return a tape that has another's choices of one kind, such as for one parameter."""
    key = chance.pick(other or [(None, None)])[0]
    return [*(one for one in entries if one[0] != key), *(one for one in other if one[0] == key)]


def near_misses(entries: list[Entry], chance: Chance, seen: Counter[str]) -> Iterator[list[Entry]]:
    """Yield tapes whose first text differs by one character. Without a text, any small change.

    `seen` counts the outlines so far, so that none comes often.
    """
    at = next((at for at, (_, value) in enumerate(entries) if type(value) is str), None)
    if at is None:
        yield from (any_edit(entries, chance, []) for _ in range(20))
        return
    form, text = entries[at]
    letter = "A" if text.isupper() else "a"
    for place in chance.shuffled(range(len(text) + 1))[:10]:
        head, tail = text[:place], text[place:]
        for near in (head + tail[1:], head + tail[:2][::-1] + tail[2:], head + letter + tail,
                     head + "1" + tail, head + chance.pick(f"{letter}0!") + tail[1:],
                     head + text[place - 1:place] + tail[1:]):
            seen[shape := f"{outline(near)} {len(near) // 3} {set(near) == set(text)}"] += 1
            if seen[shape] > 3:
                continue
            if _is_free(entries[at]):
                yield _with(entries, at, near)
            else:
                yield [((form, "malformed"), True), ((form, "spoilt"), near), *entries]


def edits_towards(
    entries: list[Entry], left: Any, right: Any, goal: Any, chance: Chance,
    play: Callable[[list[Entry]], float | None], written: Container[float],
) -> Iterator[None]:
    """Play tapes on which `left - right` may be `goal`. `play` returns what it then is.

    `written` are the numbers in the code. A float that is worked out, such as 599.265, is not met
    exactly, since another order of the same sums may miss it. With zeros, all orders agree.
    """
    def shows(value: Any) -> bool:
        return value in (left, right) or type(value) is str and (
            len(value) in (left, right) or str(left) in value)

    def play_with(at: int, number: float) -> float | None:
        plain = round(number, 10)
        if not goal and plain % _EXACT and plain not in written and all(
            plain != value for _, value in entries
        ):
            play([(key, 0 if type(one) in (int, float) else one) for key, one in entries])
            return None
        is_rough = goal and type(number) is float  # any near it will do, so keep it readable
        digits = 2 if abs(goal) >= 0.01 else math.ceil(-math.log10(abs(goal or 1)))
        return play(_with(entries, at, round(number, digits) if is_rough else number))

    places = [at for at, entry in enumerate(entries) if type(entry[1]) in (int, float, str)]
    places = sorted(chance.shuffled(places), key=lambda at: (
        not shows(entries[at][1]), isinstance(entries[at][1], str) != isinstance(left, str)))
    for at in places[:_AIMED]:
        value = entries[at][1]
        if type(value) is str:
            for text in _texts(entries[at], left, right, goal, chance):
                play(_with(entries, at, text))
                yield
        elif not isinstance(left, str):
            gap = left - right
            step = gap - goal if value == right else goal - gap
            if type(value) is int and 0 < abs(step) < 1:  # which would be rounded off again
                step = math.copysign(1, step)
            after = play_with(at, value + step)
            yield
            if after is None:
                play_with(at, value - step)
            elif after != gap:  # a straight line through the two
                play_with(at, value + step * (goal - gap) / (after - gap))
            yield
    factors = [at for at, (key, one) in enumerate(entries)
               if type(one) is int and isinstance(key, Form)]
    if factors[1:] and left == math.prod(entries[at][1] for at in factors):  # no line leads there
        play([(key, right + goal if at == factors[-1] else 1 if at in factors else one)
              for at, (key, one) in enumerate(entries)])
        yield
    if type(left) is type(right) is int and 0 < right + goal < min(left, _BLIND):
        for shorter in _beginnings(entries):  # a small count may have gone too far
            play(shorter)
            yield
    for turn in range(_BLIND):
        play(turn % 2 and _continued(entries, chance) or any_edit(entries, chance, []))
        yield


def _texts(entry: Entry, left: Any, right: Any, goal: int, chance: Chance) -> Iterator[str]:
    text = entry[1]
    for old, new, step in ((left, right, goal), (right, left, -goal)):
        if isinstance(old, str):
            if old and old.lower() in text.lower() and _is_free(entry):
                yield re.sub(re.escape(old), lambda _: new, text, count=1, flags=re.IGNORECASE)
        elif type(old) is type(new) is int and 0 <= new + step:
            if len(text) == old and new < 60 and _is_free(entry):
                more = "".join(chance.pick(text.replace(" ", "") or "a") for _ in range(60))
                yield (text + more)[:new + step]
                yield (more + text)[60 + old - new - step:]  # it keeps its last word
            for found in re.finditer("[0-9]+", text):
                if int(found[0]) == old and len(str(new + step)) <= len(found[0]) and not (
                    getattr(entry[0], "marks", set()) & {"time", "like examples"}
                ):
                    yield (text[:found.start()] + str(new + step).zfill(len(found[0]))
                           + text[found.end():])
