"""What is counted in the runs of code that uses chance.

Parts of an outcome repeat, also where the whole never does.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from .outcomes import NUMBER, OF_A_TEXT, Outcome, Reading

_MOST_ITEMS, _MOST_WORDS, _LINE, _LONGEST_SPELLED = 12, 60, 80, 200
_KINDS = {"numeric": str.isdigit, "upper-case": str.isupper, "lower-case": str.islower,
          "alphabetic": str.isalpha}
Tally = dict[str, dict[str, int]]  # by what is counted, then by outcome


def tally_of(readings: Sequence[Reading]) -> Tally:
    """Count some runs of a case."""
    seen = Counter[tuple[int, Outcome, str | None]]()  # each is taken apart once
    for reading, times in Counter(readings).items():
        before = None
        for at, outcome in reading:
            numbers = _numbers_in(outcome)[:_MOST_ITEMS]
            seen[at, outcome, before if numbers else None] += times
            before = numbers[-1] if numbers else before
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    for (at, outcome, before), times in seen.items():
        for what, value in _features(outcome, before):
            tally[f"{at} {what}"][value] += times
    return {what: dict(counts) for what, counts in tally.items()}


def usual_in(tally: Tally, readings: Sequence[Reading]) -> Tally:
    """Return what is mostly the same. Of a thing that never varies, the whole says it all."""
    wholes: dict[str, list[str]] = defaultdict(list)
    for at, outcome in set(readings[0]).intersection(*readings):
        wholes[str(at)].append(outcome.subject)

    def is_implied(at: str, _: str, what: str) -> bool:
        return what not in wholes[at] and any(one in what for one in wholes[at])

    return {what: counts for what, counts in tally.items()
            if sum(counts.values()) == len(readings) <= 2 * max(counts.values())
            and not is_implied(*what.partition(" "))}


def in_plain_words(event: str) -> str:
    """Say "the output had the word 'six' twice", where a tally speaks of its count."""
    found = re.fullmatch(r"the count of (the (?:line|word) '.*') in (.*) was (\d+)", event)
    if not found:
        return event
    times = {"1": "once", "2": "twice"}.get(found[3], f"{found[3]} times")
    return f"{found[2]} had {found[1]} exactly {times}"


def are_numbers(outcomes: Iterable[str]) -> bool:
    """Say whether each is the text of one number."""
    return all(map(NUMBER.fullmatch, outcomes))


def can_be_spelled(what: str, outcomes: Iterable[str]) -> bool:
    """Say whether they are words or short lines, as the code gave them."""
    return not what.endswith(",") and all(
        len(text) < _LONGEST_SPELLED and (text[:1] in "'\"" or text.isalpha()) for text in outcomes)


def spellings(tally: Tally, spelled: Sequence[str]) -> Tally:
    """Count the characters of some texts in a tally."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for what in spelled:
        at, _, subject = what.partition(" ")
        for outcome, times in tally.get(what, {}).items():
            text = outcome[1:-1] if outcome[:1] in "'\"" else outcome
            found[f"{at} the number of characters in {subject}"][str(len(text))] += times
            for kind, count in _kinds(text[:_LONGEST_SPELLED]):
                found[f"{at} the count of {kind} characters in {subject}"][count] += times
            for char, many in Counter(text).items():
                found[f"{at} the count of {char!r} in {subject}"][str(many)] += times
            for place, char in enumerate(text[:_MOST_ITEMS], 1):
                found[f"{at} character {place} of {subject}"][repr(char)] += times
    return {what: dict(counts) for what, counts in found.items()}


@lru_cache(maxsize=4096)
def _numbers_in(outcome: Outcome) -> list[str]:
    return [*filter(NUMBER.fullmatch, outcome.items or [outcome.whole])]


def _features(outcome: Outcome, before: str | None) -> Iterator[tuple[str, str]]:
    """Yield what can be counted. The plain ones lead, since students are told of one."""
    subject, whole, items, unit, *_ = outcome
    units = " and ".join(f"{word}s" for word in unit.split(" or "))
    numbers = _numbers_in(outcome)
    if unit == OF_A_TEXT:
        lines = whole[1:-1].split("\\n") if items else []
        for kind, found in (("line", lines), ("word", [*filter(str.isalpha, items)])):
            counts = Counter(found if lines[1:] or kind == "word" else ())
            yield from ((f"the count of the {kind} '{one}' in {subject}", str(counts[one]))
                        for one in counts if len(counts) <= _MOST_WORDS and len(one) <= _LINE)
        yield f"the count of lines in {subject}", str(len(lines))
    yield subject, whole
    if items:
        yield f"the count of {units} in {subject}", str(len(items))
    if items[1:]:
        yield f"the count of different {units} in {subject}", str(len(set(items)))
    if numbers[1:]:
        yield f"the smallest number in {subject}", min(numbers, key=float)
        yield f"the largest number in {subject}", max(numbers, key=float)
        yield f"the last number in {subject}", numbers[-1]
    for at, text in enumerate(numbers[:_MOST_ITEMS], 1):
        which = f"number {at} in {subject}" if items else subject
        if items:
            yield which, text
        if before:
            sign = (float(text) > float(before)) - (float(text) < float(before))
            yield f"{which}, beside the number before,", ("the same", "larger", "smaller")[sign]
        if at > 2:
            yield f"{which}, beside the numbers before,", _relation(*map(float, numbers[:at]))
        before = text
    if items[1:]:
        yield from ((f"{unit} {at} of {subject}", item)
                    for at, item in enumerate(items[:_MOST_ITEMS], 1))
        yield f"the last {unit} of {subject}", items[-1]
        yield f"{subject}, sorted,", ", ".join(sorted(items))
        known = set(numbers)
        yield f"{subject}, without its numbers,", " ".join(it for it in items if it not in known)
        for kind, count in _kinds([item.strip("'") for item in items]):
            yield f"the count of {kind} {units} in {subject}", count


def _relation(*numbers: float) -> str:
    """Say how the last number comes from those before it."""
    *earlier, first, second, last = numbers
    results = {"the sum": first + second, "the product": first * second,
               "the difference": first - second}
    named = {f"{name} of the last two": result for name, result in results.items()}
    named["the sum of them all"] = sum(earlier) + first + second
    return next((name for name in named if math.isclose(named[name], last)),
                "not their sum, product or difference")


def _kinds(items: Sequence[str]) -> Iterator[tuple[str, str]]:
    return ((kind, str(sum(map(test, items)))) for kind, test in _KINDS.items())
