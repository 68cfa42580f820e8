"""What is counted in the runs of code that uses chance.

Parts of an outcome repeat, also where the whole never does.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from . import pictures
from .alike import Alike
from .arrays import is_array
from .case import Case
from .compare import Comparison, Habit
from .observation import Effect, Observation
from .tables import Table
from .values import Record, parts, unpacked, written

_MOST_ITEMS, _LONGEST_SPELLED = 12, 200
_WORD = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?|[^\W\d]+|\S")
_IN_FULL = re.compile(r"(?<!\d)\d+\.\d{11,}")
_NUMBER = re.compile(r"-?\d")
_KINDS = {"numeric": str.isdigit, "upper-case": str.isupper, "lower-case": str.islower,
          "alphabetic": str.isalpha}
Tally = dict[str, dict[str, int]]  # by what is counted, then by outcome
Owed = frozenset[tuple[str, tuple[str, ...]]]  # each class's name, with the attributes that count


class Outcome(NamedTuple):
    """One thing that a step left. `unit` is what its items are called."""

    subject: str
    whole: str
    items: tuple[str, ...] = ()
    unit: str = "item"


def tally_of(
    comparison: Comparison, case: Case, runs: Sequence[Observation], right: Observation
) -> Tally:
    """Count some runs of a case. `right` is one of the solution's."""
    alike = Alike(1, comparison.rules.attributes)
    objects = {name: one for effect in right.effects for name, text in effect.objects.items()
               if isinstance(one := unpacked(text), Record)}
    attributes = {name: alike.owed(one) for name, one in objects.items()}
    met = parts([*objects.values(), *(effect.value for effect in right.effects)])
    owed = frozenset({one._name: tuple(alike.owed(one))
                      for one in met if isinstance(one, Record) and one._fields}.items())
    keys = [repr([vars(effect) for effect in run.effects]) for run in runs]
    distinct = dict(zip(keys, runs))
    seen = Counter[tuple[int, Outcome, str | None]]()  # each is taken apart once
    for key, times in Counter(keys).items():
        before = None
        for at, effect in enumerate(distinct[key].effects):
            habit = comparison.habits.get(case.about(at), Habit())
            for outcome in _outcomes(effect, habit, attributes, owed):
                numbers = _numbers_in(outcome)[:_MOST_ITEMS]
                seen[at, outcome, before if numbers else None] += times
                before = numbers[-1] if numbers else before
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    for (at, outcome, before), times in seen.items():
        for what, value in _features(outcome, before):
            tally[f"{at} {what}"][value] += times
    return {what: dict(counts) for what, counts in tally.items()}


def are_numbers(outcomes: Iterable[str]) -> bool:
    """Say whether each is the text of one number."""
    return all(_NUMBER.match(text) and _WORD.fullmatch(text) for text in outcomes)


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
            for place, char in enumerate(text[:_MOST_ITEMS], 1):
                found[f"{at} character {place} of {subject}"][repr(char)] += times
    return {what: dict(counts) for what, counts in found.items()}


def _outcomes(
    effect: Effect, habit: Habit, attributes: dict[str, list[str]], owed: Owed
) -> Iterator[Outcome]:
    if not effect.ran_dry:
        yield Outcome("the number of errors", str(int(bool(effect.raised))))
    if habit.returns and not effect.raised and effect.returned not in effect.objects.values():
        yield from _of_value("the answer", effect.returned, "", owed)
    if habit.prints:
        # What follows the end of the typing is no part of the task.
        read = next((at for at, (_, typed) in enumerate(effect.turns) if not typed), None)
        turns = effect.turns[:read + 1] if effect.ran_dry and read is not None else effect.turns
        yield _of_text("the output", "\n".join(printed for printed, _ in turns))
    for key, (_, now) in effect.changed.items():
        if key in habit.changes and not habit.returns:
            yield from _of_value("the argument afterwards", now, "", owed)
    for name, text in effect.objects.items():
        for word in attributes.get(name, ()):
            yield from _of_value(f"{name}.{word}", text, word, owed)
    for name, content in effect.files.items():
        yield _of_text(name, content or "")
    if effect.pictures is not None:
        yield from (Outcome(*pair) for pair in pictures.measures(effect.pictures))


@lru_cache(maxsize=1024)  # an object mostly stays as it is from step to step
def _of_value(subject: str, packed: str, attribute: str, owed: Owed) -> list[Outcome]:
    value = unpacked(packed)
    value = _plain(getattr(value, "_fields", {}).get(attribute) if attribute else value, dict(owed))
    if isinstance(value, str):
        return [_of_text(subject, value) if " " in value.strip() else
                Outcome(subject, _text_of(value), tuple(map(repr, value.rstrip())), "character")]
    items = value if isinstance(value, list | tuple) else ()
    found = [Outcome(subject, _text_of(value), tuple(map(_text_of, items)))]
    if any(isinstance(one, list | tuple) for one in items):
        leaves = tuple(map(_text_of, _leaves(value)))
        found.append(Outcome(f"all that {subject} holds", "", leaves, "value"))
    return found


def _of_text(subject: str, text: str) -> Outcome:
    return Outcome(subject, _text_of(text), tuple(_WORD.findall(_rounded(text))), "word or sign")


def _plain(value: Any, owed: dict[str, tuple[str, ...]]) -> Any:
    """Return a value with a list or a tuple in place of each thing that holds others."""
    if isinstance(value, Record):
        value = tuple(map(value._fields.get, sorted(owed.get(value._name, value._fields))))
    elif is_array(value):
        value = value.tolist()
    elif isinstance(value, Table):
        value = [value.shape, *(column.cells() for column in value.columns)]
    elif isinstance(value, dict | set | frozenset):
        value = sorted(value.items() if isinstance(value, dict) else value, key=repr)
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(_plain(one, owed) for one in value)
    return value


def _leaves(value: Any) -> list[Any]:
    return [leaf for one in value for leaf in _leaves(one)] if (
        isinstance(value, list | tuple)) else [value]


def _text_of(value: Any) -> str:
    if isinstance(value, str):
        return repr(" ".join(_rounded(value).split()))
    if isinstance(value, list | tuple):
        return ("[{}]" if isinstance(value, list) else "({})").format(
            ", ".join(map(_text_of, value)))
    is_number = type(value) is float or type(value) is int and abs(value) < 10**10
    return f"{value + 0:.10g}" if is_number else written(value)


def _rounded(text: str) -> str:
    return _IN_FULL.sub(lambda found: f"{float(found[0]):.10g}", text)


@lru_cache(maxsize=4096)
def _numbers_in(outcome: Outcome) -> list[str]:
    return [item for item in outcome.items or [outcome.whole] if are_numbers([item])]


def _features(outcome: Outcome, before: str | None) -> Iterator[tuple[str, str]]:
    """Yield what can be counted. A student is told of the first that is off, so plain ones lead."""
    subject, whole, items, unit = outcome
    units = " and ".join(f"{word}s" for word in unit.split(" or "))
    numbers = _numbers_in(outcome)
    yield subject, whole
    yield f"the count of {units} in {subject}", str(len(items))
    if items[1:]:
        yield f"the count of different {units} in {subject}", str(len(set(items)))
    if numbers[1:]:
        yield f"the smallest number in {subject}", min(numbers, key=float)
        yield f"the largest number in {subject}", max(numbers, key=float)
    for at, text in enumerate(numbers[:_MOST_ITEMS], 1):
        which = f"number {at} in {subject}" if items else subject
        if items:
            yield which, text
        if before:
            sign = (float(text) > float(before)) - (float(text) < float(before))
            yield f"{which}, beside the number before,", ("the same", "larger", "smaller")[sign]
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


def _kinds(items: Sequence[str]) -> Iterator[tuple[str, str]]:
    return ((kind, str(sum(map(test, items)))) for kind, test in _KINDS.items())
