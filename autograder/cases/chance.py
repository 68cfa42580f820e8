"""Judges code that uses chance: it may draw in any way, if the same things come about as often."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..feedback.text import clip
from . import pictures
from .alike import Alike
from .case import Case
from .compare import Comparison, Habit, Mismatch
from .observation import Effect, Observation
from .values import Record, unpacked, written

_UNLIKELY = math.log(1e-8)  # right code gets a count this far off less often than that
_MOST_ITEMS, _MOST_OUTCOMES, _CUTS = 12, 200, 20
_WORD = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?|[^\W\d]+|\S")
_IN_FULL = re.compile(r"(?<!\d)\d+\.\d{11,}")
_NUMBER = re.compile(r"-?\d")
Tally = dict[str, dict[str, int]]  # by what is counted, then by outcome


@dataclass(frozen=True)
class Odds:
    """What came of `count` runs of the solution. Students' code gets `draws` runs."""

    count: int
    draws: int
    errors: Sequence[str]
    tally: Tally

    @classmethod
    def of(
        cls, comparison: Comparison, case: Case, right: Observation, runs: Sequence[Observation],
        draws: int,
    ) -> "Odds":
        """Count what the solution did."""
        errors = {_error(comparison, case, at, effect) for run in runs
                  for at, effect in enumerate(run.effects) if effect.raised}
        errors |= {"EOFError" for run in runs if run.last.ran_dry}
        tally = _tally(comparison, case, runs, right)
        return cls(len(runs), draws, sorted(errors), {
            what: counts for what, counts in tally.items()
            if len(counts) <= _MOST_OUTCOMES or _are_numbers(counts)})

    def crash_in(self, run: Observation) -> Mismatch | None:
        """Return an error or a stop that the solution never has."""
        if run.last.ran_dry and "EOFError" in self.errors and not run.is_costly:
            return None
        for at, effect in enumerate(run.effects):
            if effect.raised and not {*self.errors} & {*effect.error_classes}:
                return Mismatch(at, "raised", effect.raised)
        stopped = run.stop or not run.effects
        return Mismatch(max(0, len(run.effects) - 1), "stopped") if stopped else None

    def verdict(
        self, comparison: Comparison, case: Case, right: Observation, runs: Sequence[Observation]
    ) -> tuple[Observation, Mismatch | None]:
        """Return a run that crashed, or else something that comes far too often or too seldom."""
        for run in runs:
            if crash := self.crash_in(run):
                return run, crash
        tally = _tally(comparison, case, runs, right)
        for what, expected in self.tally.items():
            found = [(_log_chance(yours, len(runs), wanted, self.count), words, yours, wanted)
                     for words, yours, wanted in _events(tally.get(what, {}), expected)]
            chance, words, yours, wanted = min(found, default=(0, "", 0, 0))
            if chance < _UNLIKELY:
                at, _, subject = what.partition(" ")
                return runs[0], Mismatch(int(at), "chance", yours / len(runs), wanted / self.count,
                                         f"{subject} {words}")
        return runs[0], None


def _events(got: dict[str, int], expected: dict[str, int]) -> Iterator[tuple[str, int, int]]:
    """Yield what can happen, and how often it did on each side."""
    if len(expected) <= _MOST_OUTCOMES:
        for outcome in {**expected, **got}:
            yield f"was {clip(outcome, 200)}", got.get(outcome, 0), expected.get(outcome, 0)
        # Right code meets a new outcome about as often as the solution met one only once.
        new = {outcome: count for outcome, count in got.items() if outcome not in expected}
        if len(new) > 1 and sum(new.values()) > (once := [*expected.values()].count(1)):
            example = clip(min(new, key=len), 200)
            yield f"was unexpected, such as {example},", sum(new.values()), once
    if len(expected) > 2 and _are_numbers(expected):
        sides = [[(float(text), count) for text, count in one.items() if _are_numbers([text])]
                 for one in (got, expected)]
        values = sorted(value for value, _ in sides[1])
        for cut in {*values[::1 + len(values) // _CUTS], values[-1]}:
            for words, sign in (("above", 1), ("below", -1)):
                yours, wanted = (sum(count for value, count in side if (value - cut) * sign > 0)
                                 for side in sides)
                yield f"was {words} {cut:.10g}", yours, wanted


def _log_chance(yours: int, runs: int, wanted: int, count: int) -> float:
    """Return how likely it is that one source would split its hits so between two samples."""
    def ways(total: int, hits: int) -> float:
        return math.lgamma(total + 1) - math.lgamma(hits + 1) - math.lgamma(total - hits + 1)

    return ways(runs, yours) + ways(count, wanted) - ways(runs + count, yours + wanted)


def _are_numbers(outcomes: Any) -> bool:
    return all(_NUMBER.match(text) and _WORD.fullmatch(text) for text in outcomes)


def _error(comparison: Comparison, case: Case, at: int, effect: Effect) -> str:
    return comparison.rules.owes(case.about(at), effect) or effect.error_classes[0]


def _tally(
    comparison: Comparison, case: Case, runs: Sequence[Observation], right: Observation
) -> Tally:
    alike = Alike(1, comparison.rules.attributes)
    owed = {name: alike.owed(one) for effect in right.effects
            for name, text in effect.objects.items() if isinstance(one := unpacked(text), Record)}
    keys = [repr([vars(effect) for effect in run.effects]) for run in runs]
    distinct = dict(zip(keys, runs))
    seen = Counter[tuple[int, str, str, tuple[str, ...], str | None]]()  # each is taken apart once
    for key, times in Counter(keys).items():
        before = None
        for at, effect in enumerate(distinct[key].effects):
            habit = comparison.habits.get(case.about(at), Habit())
            for subject, value, items in _outcomes(effect, habit, owed):
                numbers = _numbers_in(value, tuple(items))[:_MOST_ITEMS]
                seen[at, subject, value, tuple(items), before if numbers else None] += times
                before = numbers[-1] if numbers else before
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    for (at, subject, value, parts, before), times in seen.items():
        for what, outcome in _features(subject, value, parts, before):
            tally[f"{at} {what}"][outcome] += times
    return {what: dict(counts) for what, counts in tally.items()}


def _outcomes(
    effect: Effect, habit: Habit, owed: dict[str, list[str]]
) -> Iterator[tuple[str, str, list[str]]]:
    """Yield each thing that a step left: words for it, the whole, and its items."""
    if not effect.ran_dry:
        yield "the number of errors", str(int(bool(effect.raised))), []
    if habit.returns and not effect.raised and effect.returned not in effect.objects.values():
        yield "the answer", *_itemised(effect.value)
    if habit.prints:
        # What follows the end of the typing is no part of the task.
        read = next((at for at, (_, typed) in enumerate(effect.turns) if not typed), None)
        turns = effect.turns[:read + 1] if effect.ran_dry and read is not None else effect.turns
        yield "the output", *_worded("\n".join(printed for printed, _ in turns))
    for key, (_, now) in effect.changed.items():
        if key in habit.changes and not habit.returns:
            yield "the argument afterwards", *_itemised(unpacked(now))
    for name, text in effect.objects.items():
        for word in owed.get(name, ()):
            yield f"{name}.{word}", *_attribute(text, word)
    for name, content in effect.files.items():
        yield name, *_worded(content or "")
    if effect.pictures is not None:
        yield from ((what, value, []) for what, value in pictures.measures(effect.pictures))


@lru_cache(maxsize=1024)  # an object mostly stays as it is from step to step
def _attribute(packed: str, name: str) -> tuple[str, list[str]]:
    return _itemised(getattr(unpacked(packed), "_fields", {}).get(name))


@lru_cache(maxsize=4096)
def _numbers_in(whole: str, items: tuple[str, ...]) -> list[str]:
    return [item for item in items or [whole] if _are_numbers([item])]


def _features(
    subject: str, whole: str, items: tuple[str, ...], before: str | None
) -> Iterator[tuple[str, str]]:
    """Yield what can be counted. Parts of an outcome repeat, also where the whole never does."""
    yield subject, whole
    numbers = _numbers_in(whole, items)
    if len(items) > 1:
        yield f"the length of {subject}", str(len(items))
        yield f"the number of different items in {subject}", str(len(set(items)))
        yield f"{subject}, sorted,", ", ".join(sorted(items))
        yield from ((f"item {at} of {subject}", item)
                    for at, item in enumerate(items[:_MOST_ITEMS], 1))
        yield f"the last item of {subject}", items[-1]
        yield f"{subject}, without its numbers,", " ".join(it for it in items if it not in numbers)
        for kind in ("digit", "upper", "lower", "alnum"):
            words = {"digit": "digits", "alnum": "letters and digits"}.get(kind, f"{kind} case")
            count = sum(getattr(item.strip("'"), f"is{kind}")() for item in items)
            yield f"the count of {words} in {subject}", str(count)
    for at, text in enumerate(numbers[:_MOST_ITEMS], 1):
        which = f"number {at} in {subject}" if len(items) > 1 else subject
        if len(items) > 1:
            yield which, text
        if before:
            sign = (float(text) > float(before)) - (float(text) < float(before))
            yield f"{which}, beside the number before,", ("the same", "larger", "smaller")[sign]
        before = text


def _itemised(value: Any) -> tuple[str, list[str]]:
    if isinstance(value, str):
        return _worded(value) if " " in value.strip() else (
            repr(value.rstrip()), [*map(repr, value.rstrip())])
    if isinstance(value, Record):
        value = tuple(value._fields[name] for name in sorted(value._fields))
    if isinstance(value, dict):
        value = sorted(value.items(), key=repr)
    if isinstance(value, list | tuple):
        items = [_itemised(one)[0] for one in value]
        return ("[{}]" if isinstance(value, list) else "({})").format(", ".join(items)), items
    is_number = type(value) is float or type(value) is int and abs(value) < 10**10
    return f"{value + 0:.10g}" if is_number else written(value), []


def _worded(text: str) -> tuple[str, list[str]]:
    text = _IN_FULL.sub(lambda found: f"{float(found[0]):.10g}", text)
    return repr(" ".join(text.split())), _WORD.findall(text)
