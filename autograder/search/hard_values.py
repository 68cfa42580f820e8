"""Values that break a student's own way, where the solution leaves the work to Python.

No branch of `min(numbers)` leads to a number above 999999, and none of `date` to the year 2100.
"""

import ast
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from .explorer import Explorer, Trial
from .forms import DATE_PARTS, NUMBERS, Form
from .stated import says
from .tape import Entry
from .target import name_of

_TRIES = 8
_FAR = 10**7
_CALENDARS = {"date", "datetime", "timedelta", "monthrange", "isleap", "weekday", "strptime"}
_EXTREMES = r"\b(m[ai][xn](imum)?|(small|larg|great|bigg|low|high)est)\b"
_ANY_NUMBERS = r"\b(number|integer|int|value|element|item)s?\b"
_BOUNDED = r"temperature|\b(age|score|grade|mark|height|weight|percent|hour|minute|year)s?\b"


def hard_cases(explorer: Explorer) -> Iterator[Trial]:
    """Yield a case for each kind of such values that the task has room for."""
    program = explorer.subject.program
    trials = sorted((one for one in explorer.trials if not one.oddities),
                    key=lambda one: one.case.size)
    changes: list[Any] = []
    told = " ".join([program.task.name.replace("_", " "), program.text, *(
        str(one.value) for one in program.nodes  # a program's own words say what it is about
        if isinstance(one, ast.Constant) and program.task.kind == "script")])
    if says(_EXTREMES, told) and says(_ANY_NUMBERS, told) and not says(_BOUNDED, told):
        changes += [(_far_off, sign) for sign in (1, -1)]
    if not _CALENDARS.isdisjoint(map(name_of, program.nodes)) and (
        not explorer.subject.reads_the_clock
    ):
        changes += [(_on_the_day, datetime(year, *day))
                    for year in (2000, 2100) for day in ((2, 28), (3, 1))]
    for change, how in changes:
        tapes = [new for one in trials[len(trials) // 3:]
                 if (new := change(one.entries, how)) != one.entries][:_TRIES]
        if found := next(filter(None, map(explorer.play, tapes)), None):
            yield found


def _far_off(entries: list[Entry], sign: int) -> list[Entry]:
    """Move all numbers past what a student may take for the worst possible."""
    def is_free(form: object) -> bool:
        return isinstance(form, Form) and form.kind in NUMBERS and form.high is None and (
            form.depth > 0 and not says(_BOUNDED, f"{form.name.replace('_', ' ')} {form.prompt}")
            and form.marks.isdisjoint(("count", "index", "divided")))

    return [(form, sign * (abs(value) + 1) * _FAR if is_free(form) else value)
            for form, value in entries]


def _on_the_day(entries: list[Entry], first: datetime) -> list[Entry]:
    """Put the first date beside a leap day, and later ones past it."""
    found, seen = list[Entry](), set[str]()
    for form, value in entries:
        if isinstance(form, Form) and form.marks.isdisjoint(("past", "to come")) and (
            part := _part_of_a_date(form)
        ):
            day = first.replace(month=3, day=2) if part in seen else first
            seen.add(part)
            value = getattr(day, part) if part in DATE_PARTS else (
                day.strftime(form.patterns[0]) if form.kind == "str" else day)
        found.append((form, value))
    return found


def _part_of_a_date(form: Form) -> str:
    if form.kind in ("date", "datetime") or "time" in form.marks and "%Y" in form.patterns[0] and (
        "unpadded" not in form.marks
    ):
        return "all"
    return next((one for one in DATE_PARTS if form.kind == "int" and (
        f"its {one}" in form.marks or form.plain_name.rpartition("_")[2] == one)), "")
