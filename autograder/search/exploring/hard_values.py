"""Values that break a student's own way, where the solution leaves the work to Python.

No branch of `min(numbers)` leads to a number above 999999, and none of `date` to the year 2100.
"""

import ast
from calendar import monthrange
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from ..forms import DATE_PARTS, NUMBERS, Form
from ..tape import Entry
from ..task.stated import says
from ..task.target import name_of
from .explorer import Explorer, Trial

_TRIES = 8
_FAR = 10**7
_CALENDARS = {"date", "datetime", "timedelta", "monthrange", "isleap", "weekday", "strptime"}
_EXTREMES = r"\b(m[ai][xn](imum)?|(small|larg|great|bigg|low|high)est)\b"
_ANY_NUMBERS = r"\b(number|integer|int|value|element|item)s?\b"
_JUDGES_A_DATE = r"valid|exist|real date|legal|no such"
_MONTH_ENDS = [*((2023, month, monthrange(2023, month)[1] + step)
                 for month in range(1, 13) for step in (0, 1)),
               *((year, 2, 29) for year in (1900, 2000, 2024)), (2024, 2, 30), (2023, 5, 0)]
_NEARLY_PRIME = (49, 121, 221, 289, 961)  # no small number divides them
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
    has_a_calendar = not _CALENDARS.isdisjoint(map(name_of, program.nodes)) or (
        {12, 28, 30, 31} <= {*explorer.subject.constants})
    if has_a_calendar and not explorer.subject.reads_the_clock:
        changes += [(_on_the_day, (year, *day))
                    for year in (2000, 2100) for day in ((2, 28), (3, 1))]
        if says(_JUDGES_A_DATE, told):
            changes += [(_on_the_day, day) for day in _MONTH_ENDS]
    changes += [(_on_the_number, one) for one in _NEARLY_PRIME * says(r"\bprimes?\b", told)]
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


def _on_the_number(entries: list[Entry], number: int) -> list[Entry]:
    return [(form, number if isinstance(form, Form) and type(value) is int else value)
            for form, value in entries]


def _on_the_day(entries: list[Entry], first: tuple[int, int, int]) -> list[Entry]:
    """Put the first date on a day, which need not exist, and later ones past its leap day."""
    found, seen = list[Entry](), set[str]()
    for form, value in entries:
        if isinstance(form, Form) and form.marks.isdisjoint(("past", "to come")) and (
            part := _part_of_a_date(form)
        ):
            day = (first[0], 3, 2) if part in seen else first
            seen.add(part)
            if part in DATE_PARTS:
                value = day[DATE_PARTS.index(part)]
            elif form.kind == "str":
                value = _written(day, form.patterns[0])
            elif 0 < day[2] <= monthrange(*day[:2])[1]:
                value = datetime(*day)
        found.append((form, value))
    return found


def _written(day: tuple[int, int, int], pattern: str) -> str:
    return datetime(*day[:2], min(max(day[2], 1), 28)).strftime(
        pattern.replace("%d", f"{day[2]:02}"))


def _part_of_a_date(form: Form) -> str:
    if form.kind in ("date", "datetime") or "time" in form.marks and "%Y" in form.patterns[0] and (
        "unpadded" not in form.marks
    ):
        return "all"
    return next((one for one in DATE_PARTS if form.kind == "int" and (
        f"its {one}" in form.marks or form.plain_name.rpartition("_")[2] == one)), "")
