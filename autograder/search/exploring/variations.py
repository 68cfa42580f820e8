"""Writes some cases in another way that makes no difference to right code.

Python reuses equal literals, so `is` passes for `==` on them. And `line[:-1]` passes for `strip()`
while each line has its end.
"""

import ast
from collections.abc import Iterator
from dataclasses import replace

from ...cases.binary_files import BINARY
from ...cases.case import Case
from ..task.stated import says
from .explorer import Explorer, Trial

_MOST, _SHARED_INTS = 3, 256  # Python keeps one object for each int up to that


def variations(explorer: Explorer) -> Iterator[Trial]:
    """Yield those that the solution answers as it does the case that they come from."""
    trials = sorted(explorer.trials, key=lambda one: one.case.size)
    for trial, case in (*_with_equal_values(trials), *_with_open_ends(trials, explorer)):
        if (found := explorer.add(case)) and found.seen == trial.seen:
            yield found
        elif found:
            explorer.drop([found])


def _with_equal_values(trials: list[Trial]) -> list[tuple[Trial, Case]]:
    """For each test of equality, make an argument that meets it as the program runs."""
    found: dict[object, tuple[Trial, Case]] = {}
    for trial in (one for one in trials if not one.case.program):
        for site, left, right in trial.compared:
            is_made = len(left) > 1 if isinstance(left, str) else abs(left) > _SHARED_INTS
            if is_made and left == right and site not in found and (
                case := _made_anew(trial.case, left)
            ):
                found[site] = trial, case
    return [*found.values()][:2 * _MOST]


def _made_anew(case: Case, value: object) -> Case | None:
    for at, step in reversed([*enumerate(case.steps)]):
        tree = ast.parse(step)
        for call in (one for one in ast.walk(tree) if isinstance(one, ast.Call)):
            for place, one in reversed([*enumerate(call.args)]):
                if isinstance(one, ast.Constant) and repr(one.value) == repr(value):
                    call.args[place] = ast.Name(f"''.join({value!r})" if isinstance(value, str)
                                                else f"{type(value).__name__}('{value}')")
                    if "\n" not in (line := ast.unparse(tree)):
                        return replace(case, steps=(*case.steps[:at], line, *case.steps[at + 1:]))
    return None


def _with_open_ends(trials: list[Trial], explorer: Explorer) -> list[tuple[Trial, Case]]:
    """Take the last newline off each made file. Students may count on a supplied one's."""
    subject = explorer.subject
    if subject.data or says(r"(?<!written )end\w* (with|in) a new.?line", subject.program.text):
        return []
    some = [one for one in trials if not one.oddities and any(
        text.count("\n") > 1 and text[0] != BINARY for _, text in one.case.files)]
    return [(one, replace(one.case, files=tuple(
        (name, text.removesuffix("\n")) for name, text in one.case.files)))
        for one in some[::len(some) // _MOST + 1]
        if all(it.files.keys().isdisjoint(dict(one.case.files)) for it in one.seen.effects)]
