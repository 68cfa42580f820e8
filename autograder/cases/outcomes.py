"""What a run of code that uses chance left, as texts that can be counted."""

import contextlib
import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from . import pictures
from .alike import Alike
from .arrays import is_array
from .case import Case
from .compare import Comparison, Habit
from .observation import Effect, Observation
from .printed import Turns, trimmed, with_sorted_sets, without_minus_zero
from .step import argument_in_words, step_of
from .tables import Table
from .task import ALL
from .values import Record, parts, unpacked, written

NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?")
OF_A_TEXT = "word or sign"
# What an outcome is called, by the part of a mismatch.
SUBJECTS = {"value": "the answer", "printed": "the output",
            **dict.fromkeys(("raised", "not raised"), "the number of errors")}
_WORD = re.compile(rf"{NUMBER.pattern}|[^\W\d]+|\S")
_IN_FULL = re.compile(r"(?<!\d)\d+\.\d{11,}")
_CHANGED = {True: "changed", False: "left unchanged"}
_TYPES = (list, tuple, set, dict, str)
Owed = frozenset[tuple[str, tuple[str, ...]]]  # each class's name, with the attributes that count


class Outcome(NamedTuple):
    """One thing that a step left. `unit` is what its items are called."""

    subject: str
    whole: str
    items: tuple[str, ...] = ()
    unit: str = "item"
    turns: Turns = ()  # of output whose order counts
    is_a_value: bool = False  # the code gave it, and it is no fact about one


Reading = tuple[tuple[int, Outcome], ...]  # of one run, each with its step


class OutcomeReader:
    """Reads from a run what `Comparison` would compare, and leaves free what that leaves free."""

    def __init__(self, comparison: Comparison, case: Case, right: Observation) -> None:
        self._comparison, self._rules, self._case = comparison, comparison.rules, case
        self._right = right
        alike = Alike(1, self._rules.attributes)
        objects = {name: one for effect in right.effects for name, text in effect.objects.items()
                   if isinstance(one := unpacked(text), Record)}
        self._attributes = {name: alike.owed(one) for name, one in objects.items()}
        met = parts([*objects.values(), *(effect.value for effect in right.effects)])
        self._owed = frozenset({one._name: tuple(alike.owed(one))
                                for one in met if isinstance(one, Record) and one._fields}.items())

    def read(self, runs: Sequence[Observation]) -> list[Reading]:
        """Return what each run left. Runs that are alike are read once."""
        keys = [repr([vars(effect) for effect in run.effects]) for run in runs]
        read = {key: tuple((at, outcome) for at, effect in enumerate(run.effects)
                           for outcome in (*self._outcomes(at, effect), *self._echoes(at, run)))
                for key, run in dict(zip(keys, runs)).items()}
        return [read[key] for key in keys]

    def _outcomes(self, at: int, effect: Effect) -> Iterator[Outcome]:
        about, rules = self._case.about(at), self._rules
        habit = self._comparison.habits.get(about, Habit())
        right = self._right.effects[at] if at < len(self._right.effects) else Effect()
        any_order, answer = bool({about, ALL} & {*rules.any_order}), None
        if not effect.ran_dry:
            yield Outcome(SUBJECTS["raised"], str(int(bool(effect.raised))))
        if not {about, ALL} & {*rules.may_change}:
            yield Outcome("an argument that must stay as it is",
                          _CHANGED[bool(effect.changed.keys() - {*habit.changes})])
        if habit.prints and rules.printed:
            turns = tuple(self._turns(effect, right))
            output = "\n".join(printed for printed, _ in turns)
            yield _of_text(SUBJECTS["printed"], "\n".join(sorted(output.split("\n")))) if (
                any_order and not habit.returns
            ) else _of_text(SUBJECTS["printed"], output)._replace(turns=turns)
        if habit.returns and not effect.raised and effect.returned not in effect.objects.values():
            found = _of_value(SUBJECTS["value"], effect.returned, self._owed, any_order)
            yield from found[right.listed:]  # where it is an iterator, its type is free
            answer = found[1].whole
        for key in self._comparison.owed_changes(about):
            subject = f"the {argument_in_words(key, len(step_of(self._case.steps[at]).arguments))}"
            yield Outcome(subject, _CHANGED[key in effect.changed])
            if key in effect.changed:
                found = _of_value(f"{subject} afterwards", effect.changed[key][1], self._owed)
                if answer:  # as for a card that is dealt
                    yield Outcome(f"the number of times that the answer is still in {subject}",
                                  str(found[1].items.count(answer)))
                yield from found
        for name, packed in effect.objects.items():
            for word in self._attributes.get(name, ()):
                yield from _of_value(f"{name}.{word}", _fields(packed).get(word, "null"),
                                     self._owed)
        for name, text in (dict.fromkeys(right.files) | self._case.present | effect.files).items():
            yield Outcome(f"the file {name}", "missing" if text is None else "there")
            data = self._comparison.file_data(name, text or "")
            yield _of_text(f"the text of {name}",
                           text or "" if data is None else _text_of(_plain(data, {})))
        if effect.pictures is not None:
            yield from (Outcome(*pair) for pair in pictures.measures(effect.pictures))

    def _echoes(self, at: int, run: Observation) -> Iterator[Outcome]:
        """Say whether a step shows an earlier draw again, or has drawn anew."""
        steps, effect = self._case.steps, run.effects[at]
        right = self._right.effects[at] if at < len(self._right.effects) else Effect()
        if right.returned == "null" or right.returned[0] in "[{":
            return
        for before in [one for one in range(at) if steps[one] == steps[at]][-1:]:
            is_same = _text_of(effect.value) == _text_of(run.effects[before].value)
            yield Outcome("the answer, beside that of the same call before,",
                          "the same" if is_same else "another")
        for name, packed in effect.objects.items():
            wanted = right.objects.get(name, "null")
            for word in self._attributes.get(name, ()) if name in steps[at] else ():
                is_exact = "." not in _fields(wanted).get(word, ".")  # unlike a float
                if is_exact and _shows(right.returned, wanted, word):
                    is_shown = _shows(effect.returned, packed, word)
                    yield Outcome(f"the {word} of {name}",
                                  "in the answer" if is_shown else "not in the answer")

    def _turns(self, effect: Effect, right: Effect) -> Iterator[tuple[str, str]]:
        # Code that prints a line more before its first input asks in that way each time.
        prints_prompts = not self._rules.prompts and _first_lines(effect) > _first_lines(right)
        for printed, typed in effect.turns:
            if not self._rules.prompts and (typed or effect.ran_dry):
                printed = (printed.rstrip() if prints_prompts else printed).rpartition("\n")[0]
            yield _tidy(with_sorted_sets(printed)), typed
            if effect.ran_dry and not typed:  # what follows is no part of the task
                break


def _shows(answer: str, packed: str, attribute: str) -> bool:
    """Say whether an answer has an object's attribute in it, if that is as long as an id is."""
    text = _fields(packed).get(attribute, "").strip('"').removesuffix(".0")
    return len(text) > 3 and text in answer


def _first_lines(effect: Effect) -> int:
    first = "".join(printed for printed, _ in effect.turns[:1])
    return sum(bool(line.strip()) for line in first.split("\n")[:-1])


@lru_cache(maxsize=64)  # an object mostly stays as it is from step to step
def _fields(packed: str) -> dict[str, str]:
    """Return an object's attributes, each still packed. Most are the same in every run."""
    with contextlib.suppress(ValueError, RecursionError):  # student code may have written it
        match json.loads(packed):
            case {"record": [_, dict(fields), *_]}:
                return {name: json.dumps(one, ensure_ascii=False) for name, one in fields.items()}
    return {}


@lru_cache(maxsize=1024)
def _of_value(subject: str, packed: str, owed: Owed, any_order: bool = False) -> list[Outcome]:
    """Return the value's type, then the value, and then all that is nested in it."""
    value = unpacked(packed)
    kind = next((one.__name__ for one in _TYPES if isinstance(value, one)), "another one")
    found, value = [Outcome(f"the type of {subject}", kind)], _plain(value, dict(owed))
    if isinstance(value, str):
        text = _of_text(subject, value) if value.split()[1:] else Outcome(
            subject, _text_of(value), tuple(map(repr, value.rstrip())), "character")
        return [*found, text._replace(is_a_value=True)]
    if any_order and isinstance(value, list | tuple):
        value = type(value)(sorted(value, key=_text_of))
    items = value if isinstance(value, list | tuple) else ()
    found.append(Outcome(subject, _text_of(value), tuple(map(_text_of, items)), is_a_value=True))
    if any(isinstance(one, list | tuple) for one in items):
        leaves = tuple(map(_text_of, _leaves(value)))
        found.append(Outcome(f"all that {subject} holds", "", leaves, "value"))
    return found


@lru_cache(maxsize=64)  # a file that is only read stays as it is
def _of_text(subject: str, text: str) -> Outcome:
    text = _tidy(text)
    return Outcome(subject, repr(text), tuple(_WORD.findall(text)), OF_A_TEXT)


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
        return repr(_tidy(value))
    if isinstance(value, list | tuple):
        return ("[{}]" if isinstance(value, list) else "({})").format(
            ", ".join(map(_text_of, value)))
    is_number = type(value) is float or type(value) is int and abs(value) < 10**10
    return f"{value + 0:.10g}" if is_number else written(value)


def _tidy(text: str) -> str:
    """Drop float error, the sign of a zero, blank lines and the spaces that end a line."""
    text = _IN_FULL.sub(lambda found: f"{float(found[0]):.10g}", text)
    return "\n".join(filter(None, trimmed(without_minus_zero(text)).split("\n")))
