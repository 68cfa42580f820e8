"""What all the chosen cases have in common. Code that counts on it earns full marks.

It is read off the cases, so it is true however a docstring was understood.
"""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from ...cases.outcomes import NUMBER
from ...cases.step import step_of
from ...source.scopes import Definition
from ..composing.subject import Subject
from .explorer import Trial

_FEWEST = 12  # different values. Fewer have much in common by chance
_Facts = dict[str, Callable[[Any], object]]
# In each table, only the first that holds is told.
_OF_NUMBERS: list[_Facts] = [
    {"above 0": lambda one: one > 0, "never negative": lambda one: one >= 0},
    {"odd": lambda one: one % 2 == 1, "even": lambda one: one % 2 == 0}]
_OF_TEXTS: list[_Facts] = [
    {"of digits only": str.isdigit, "in lower case": str.islower, "in upper case": str.isupper}]
_OF_LISTS: list[_Facts] = [
    {"sorted": lambda one: [*one] in (sorted(one), sorted(one, reverse=True))},
    {"free of repeats": lambda one: len(set(one)) == len(one)}]


def common_ground(subject: Subject, chosen: list[Trial]) -> Iterator[str]:
    """Yield a sentence on each prompt, function or method whose inputs are narrower than types."""
    yield from _of_typing(chosen)
    steps = [step_of(step) for one in chosen if not one.case.program for step in one.case.steps]
    for node in subject.called:
        calls = [one.arguments for one in steps if one.about == node.name]
        if said := [*_of_arguments(subject, node, calls)]:
            yield f"In every case of {node.name}, {'; '.join(said)}."


def _of_typing(chosen: list[Trial]) -> Iterator[str]:
    answers: dict[str, list[str]] = {}
    for printed, typed in (turn for one in chosen for effect in one.seen.effects
                           for turn in effect.turns):
        answers.setdefault(printed.rpartition("\n")[2].strip(), []).extend(typed.splitlines()[:1])
    for prompt, texts in answers.items():
        numbers = [float(one) for one in texts if NUMBER.fullmatch(one)]
        if prompt and (facts := " and ".join(_facts(numbers))):
            yield f'In every run, a number that is typed at "{prompt}" is {facts}.'


def _of_arguments(subject: Subject, node: Definition,
                  calls: list[dict[str, object]]) -> Iterator[str]:
    for at, form in enumerate(one.form for one in subject.flow.parameters(node)):
        values = [call[key] for call in calls for key in (str(at), form.name) if key in call]
        if "file" not in form.uses and "output" not in form.marks:
            if facts := " and ".join(_facts(values)):
                yield f"{form.name} is {facts}"
            items = [item for one in values if isinstance(one, list) for item in one]
            if facts := " and ".join(_facts(items, with_sizes=False)):
                yield f"each item of {form.name} is {facts}"


def _facts(values: list[Any], with_sizes: bool = True) -> Iterator[str]:
    kinds = {*map(type, values)}
    if len({*map(repr, values)}) < _FEWEST:
        return
    tables = _OF_NUMBERS if kinds <= {int, float} else _OF_TEXTS if kinds == {str} else (
        _OF_LISTS * (kinds == {list}))
    if with_sizes and kinds <= {str, list, dict, set}:
        least, *others = sorted({*map(len, values)})
        yield from [f"of length {least}"] if not others else [
            "never empty" if least == 1 else f"of length {least} or more"] * bool(least)
    for table in tables:
        with contextlib.suppress(TypeError):  # its items have no order, or no hash
            yield from [words for words, holds in table.items()
                        if all(holds(one) for one in values if one != "")][:1]
