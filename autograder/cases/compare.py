"""The one comparison. A student owes what the task says, and not the solution's own ways."""

import contextlib
import copy
import csv
import inspect
import json
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from ..feedback.answers import kind_of
from . import pictures
from .aliases import HOLDS, IS, TWICE
from .alike import Alike
from .binary_files import BINARY
from .case import Case
from .observation import Effect, Observation
from .printed import (
    Turns, in_their_order, reads_like, same_output, same_text, trimmed, without_numbers,
    with_their_prompts, with_their_words,
)
from .step import step_of
from .task import ALL, Rules
from .values import Code, Record, parts, unpacked, with_real_tables

Same = Callable[..., object]
Part = Literal["stopped", "raised", "not raised", "value", "printed", "argument", "changed",
               "attribute", "shared", "file", "picture", "chance", "always", "misfit", "exit",
               "message", "status", "stderr"]
MISSING = Code("nothing")
_JSON_OBJECT = re.compile(r'[\[\s]*\{\s*"')
# By a file's ending. How such data is laid out or quoted is free.
_READERS: dict[str, Callable[[str], Any]] = {
    "json": json.loads, "csv": lambda text: [*csv.reader(text.rstrip().splitlines())]}


@dataclass(frozen=True)
class Mismatch:
    """The first thing that is wrong in a case. `where` is an argument, an attribute or a file."""

    step: int
    part: Part
    got: Any = None
    expected: Any = None
    where: str = ""


@dataclass(frozen=True)
class Habit:
    """What the solution does in any of the steps about one subject."""

    returns: bool = True
    prints: bool = True
    changes: tuple[str, ...] = ()  # arguments, by position or keyword
    scale: float = 1  # of its floats
    kinds: tuple[str, ...] = ()  # of its answers
    shapes: tuple[str, ...] = ()  # of the lines whose words count, if others are free


@dataclass(frozen=True)
class Comparison:
    """`same` is the instructor's own test of an answer. `rounded`: the solution may round."""

    rules: Rules
    habits: dict[str, Habit]
    same: Same | None = None
    rounded: bool = False

    @classmethod
    def of(
        cls, rules: Rules, solved: Iterable[tuple[Case, Observation]], same: Same | None = None,
        rounded: bool = False,
    ) -> "Comparison":
        """Learn the solution's habits from what it did."""
        effects, scripts = defaultdict(list), set()
        for case, observation in solved:
            scripts |= {*case.program[:1]}
            for at, effect in enumerate(observation.effects):
                effects[case.about(at)].append(effect)
        return cls(rules, {about: _habit(some, about in scripts, rules.any_words)
                           for about, some in effects.items()}, same, rounded)

    def mismatch(self, case: Case, expected: Observation, got: Observation) -> Mismatch | None:
        """Return the first way in which `got` is wrong, if there is one."""
        return next(self.mismatches(case, expected, got), None)

    def mismatches(self, case: Case, expected: Observation, got: Observation) -> Iterator[Mismatch]:
        """Yield all that is wrong, step by step."""
        for at, right in enumerate(expected.effects):
            if at >= len(got.effects) - bool(got.stop):
                yield Mismatch(at, "stopped")
                return
            if got.effects[at] != right or self.same:
                for found in self._differences(case, at, got.effects[at], right):
                    yield Mismatch(at, *found)

    def _differences(self, case: Case, at: int, got: Effect, right: Effect) -> Iterator[Any]:
        about, rules = case.about(at), self.rules
        habit = self.habits.get(about, Habit())
        alike = Alike(habit.scale, rules.attributes)
        owed = rules.owes(about, right) or right.raised and right.raised.kind
        if got.raised and owed not in got.error_classes:
            yield "raised", got.raised, owed
            return
        if owed and not got.raised:
            yield "not raised", got.value, owed
            return
        yield from _ending(got, right, rules, alike, self.rounded)

        def agree(one: Any, other: Any) -> bool:
            return self._ask_same(one, other, case, at) if self.same else alike(one, other)

        # An object that the step names is compared below, attribute by attribute.
        name = "" if case.program else step_of(case.steps[at]).name
        is_new_object = name in right.objects and name in got.objects
        if habit.returns and not owed and not is_new_object:
            value, wanted = got.value, right.value
            if right.listed and isinstance(value, tuple | range):
                value = list(value)  # `list(call)` is what is compared
            if {about, ALL} & {*rules.any_order} and _same_items(
                value, wanted, alike, rules.any_inner_order
            ):
                value = wanted
            if got.listed and not right.listed:
                yield "value", Code("an iterator"), wanted
            elif not (self._same_answer(value, wanted, case, at) if type(value) is type(wanted)
                      is str and not self.same else agree(value, wanted)):
                yield "value", value, wanted
        # sys.exit("Too few arguments") is a script's error. On a terminal, a print looks the same.
        refuses = right.exit_code and right.errors.strip()
        if refuses and same_text(got.printed + got.errors, right.printed + right.errors, False,
                                 self.rounded):
            pass
        elif refuses and not got.exit_code and not got.errors.strip():
            yield "exit", got.printed, right.errors.strip()
        elif habit.prints and rules.printed and not (
            agree(trimmed(got.printed), trimmed(right.printed)) if self.same and not habit.returns
            else same_output(got.turns, self.turns(about, got, right), rules.exact, self.rounded)
        ):
            yield "printed", got.printed, right.printed
        may_change = {about, ALL} & {*rules.may_change}
        for key in sorted({*got.changed, *right.changed}):
            before = (right.changed.get(key) or got.changed[key])[0]
            now, wanted = (unpacked(one.changed.get(key, ("", before))[1]) for one in (got, right))
            if key not in habit.changes and not (may_change or alike(now, wanted)):
                yield "changed", now, wanted, key
            elif key in self.owed_changes(about) and not (
                alike(now, wanted) if habit.returns else agree(now, wanted)
            ):
                yield "argument", now, wanted, key
        passed = re.findall(r"\w+", case.steps[at].partition("(")[2]) if (
            ALL in may_change and at == len(case.steps) - 1) else []
        yield from _attributes(got, right, alike, rules.any_order, passed)
        for how, name in got.shares:
            free = {(how, name), (IS, name)} if how == HOLDS else {(how, name)}
            if free.isdisjoint(right.shares) and (how == TWICE or {about, ALL} & {*rules.copies}):
                yield "shared", how, None, name
        yield from self._files(case, got, right)
        if right.pictures is not None and pictures.difference(got.pictures, right.pictures):
            yield "picture", got.pictures, right.pictures

    def owed_changes(self, about: str) -> tuple[str, ...]:
        """Return the arguments that students must change."""
        habit = self.habits.get(about, Habit())
        # Beside an answer or a print, a change may be only the solution's way of working.
        in_place = {about, ALL} & {*self.rules.changes} or not (habit.returns or habit.prints)
        return habit.changes if in_place else ()

    def file_data(self, name: str, text: str) -> Any:
        """Return what a file holds, where its layout is free. Else return None."""
        read = None if self.rules.exact else _READERS.get(name.rpartition(".")[2])
        with contextlib.suppress(ValueError, RecursionError, csv.Error):
            return read and read(text)
        return None

    def turns(self, about: str, got: Effect, right: Effect) -> Turns:
        """Return what should have been printed, in the student's own way where that is free."""
        turns = with_their_words(got.turns, right.turns, self.rules.any_words, self.habits.get(
            about, Habit()).shapes) if self.rules.any_words else right.turns
        turns = turns if self.rules.prompts else with_their_prompts(got.turns, turns)
        is_free = {about, ALL} & {*self.rules.any_order} and right.returned == "null"
        return in_their_order(got.turns, turns) if is_free else turns

    def _same_answer(self, got: str, expected: str, case: Case, at: int) -> bool:
        """Compare returned texts. White space that came in with an argument is the task's own."""
        exact = self.rules.exact or any(
            type(one) is str and one != trimmed(one) for one in parts(case.arguments_at(at)))
        return same_text(got, expected, exact, rounded=False) or not exact and bool(
            _JSON_OBJECT.match(expected)) and _same_json(got, expected)

    def _files(self, case: Case, got: Effect, right: Effect) -> Iterator[Any]:
        given = case.present
        for name in sorted(right.files.keys() | (got.files.keys() & given.keys())):
            text, wanted = (one.files.get(name, given.get(name)) for one in (got, right))
            if text != wanted and (text is None or wanted is None
                                   or not self._same_file(name, text, wanted)):
                yield "file", text, wanted, name

    def _same_file(self, name: str, got: str, expected: str) -> bool:
        if expected == BINARY:
            return got.startswith(BINARY)
        data = self.file_data(name, expected)
        return data is not None and Alike()(self.file_data(name, got), data) or same_text(
            got.replace("\r\n", "\n"), expected.replace("\r\n", "\n"), self.rules.exact,
            self.rounded)

    def _ask_same(self, got: Any, expected: Any, case: Case, at: int) -> bool:
        try:
            return self.ask_same(got, expected, case.arguments_at(at))
        except Exception as error:  # as for sorted(None). The solution's answers are known to pass
            if hasattr(error, "findings"):  # the instructor's own words for the student
                raise
            return False

    def ask_same(self, got: Any, expected: Any, arguments: tuple[Any, ...]) -> bool:
        """Return what the instructor's `same` says."""
        assert self.same
        more = [arguments] if _required_parameters(self.same) >= 3 else []
        return bool(self.same(*with_real_tables(copy.deepcopy([got, expected, *more]))))


def _same_json(got: str, expected: str) -> bool:
    with contextlib.suppress(ValueError, RecursionError):
        return Alike()(json.loads(got), json.loads(expected))
    return False


def _ending(got: Effect, right: Effect, rules: Rules, alike: Alike, rounded: bool) -> Iterator[Any]:
    """Compare an error, an exit status and standard error, as far as the rules say they count."""
    if got.raised and right.raised:
        yours, wanted = (one.message.strip("'\"") for one in (got.raised, right.raised))
        if wanted in rules.messages and yours != wanted:
            yield "message", yours, wanted
        mine, fields = (getattr(unpacked(one.error), "_fields", {}) for one in (got, right))
        for word in (one for one in rules.attributes or () if one in fields):
            if not alike(value := mine.get(word, MISSING), fields[word]):
                yield "attribute", value, fields[word], f"{right.raised.kind}.{word}"
    if rules.stderr and not same_text(got.errors, right.errors, rules.exact, rounded):
        yield "stderr", trimmed(got.errors), trimmed(right.errors)
    if rules.exit_status and got.exit_code != right.exit_code:
        yield "status", got.exit_code, right.exit_code


def _attributes(
    got: Effect, right: Effect, alike: Alike, any_order: tuple[str, ...], free: list[str]
) -> Iterator[Any]:
    for name, text in right.objects.items():
        if got.objects.get(name) == text or name in free:
            continue
        yours, wanted = unpacked(got.objects.get(name, "null")), unpacked(text)
        if not isinstance(yours, Record) or not isinstance(wanted, Record):
            if name in got.objects and not alike(yours, wanted):  # as for a subclass of list
                yield "attribute", yours, wanted, name
            continue
        for word in alike.owed(wanted):
            one, other = yours._fields.get(word, MISSING), wanted._fields[word]
            if not (alike(one, other) or word in any_order and _same_items(one, other, alike)):
                yield "attribute", one, other, f"{name}.{word}"


def _same_items(got: Any, expected: Any, alike: Alike, is_nested: bool = False) -> bool:
    """Compare in any order. If `is_nested`, so too the lists among the items or the values."""
    if is_nested and isinstance(got, dict) and isinstance(expected, dict):
        return got.keys() == expected.keys() and all(
            alike(got[key], one) or type(one) is list and _same_items(got[key], one, alike)
            for key, one in expected.items())
    return type(got) is type(expected) in (list, tuple) and alike.same_items(*(
        [sorted(one, key=repr) if is_nested and type(one) is list else one for one in items]
        for items in (got, expected)))


def _habit(effects: list[Effect], is_script: bool, free: tuple[str, ...]) -> Habit:
    values = [unpacked(text) for text in {effect.returned for effect in effects}]
    changes = {key: (before, now) for effect in effects
               for key, (before, now) in effect.changed.items()
               if not Alike(0)(unpacked(now), unpacked(before))}
    floats = sorted(abs(part) for part in parts(values)
                    if type(part) is float and part and math.isfinite(part))
    return Habit(
        returns=any(value is not None for value in values),
        # A script that does nothing else must at least be silent.
        prints=any(effect.printed.strip() for effect in effects) or is_script and not any(
            effect.files or effect.pictures is not None for effect in effects),
        changes=tuple(sorted(changes)), scale=floats[len(floats) // 2] if floats else 1,
        kinds=tuple(sorted({kind_of(value) for value in values} - {""})),
        shapes=tuple(sorted({without_numbers(line.strip()) for effect in effects * bool(free)
                             for printed, _ in effect.turns for line in printed.split("\n")
                             if not reads_like(line, free)})),
    )


def _required_parameters(same: Same) -> int:
    try:
        parameters = inspect.signature(same).parameters.values()
    except ValueError:  # some built-in functions have no signature
        return 2
    return sum(one.default is one.empty and one.kind <= one.POSITIONAL_OR_KEYWORD
               for one in parameters)
