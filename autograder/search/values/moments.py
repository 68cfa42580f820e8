"""Dates and times: those that the clock shows in a case, and those that are passed to the code."""

import ast
import calendar
import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import cycle, islice, repeat
from typing import Any

from ...cases.case import Case
from ..tape import Chance
from ..task.target import Program, name_of

_YEARS = (1999, 2000, 2023, 2024, 2100)
_PRESENT = (2024, 2025, 2027, 2028, 2031)
_READERS = "now today utcnow localtime gmtime ctime asctime strftime time".split()
_READING = (r"\b(date|datetime|dt?)\.(today|now|utcnow)\b|\b(local|gm|c|asc)time\(\)$"
            r"|^(time\.)?strftime\('[^']*'\)$")
_FEWEST = 14  # moments for listed inputs: each day of the week, early and late


def reads_the_clock(nodes: Iterable[ast.AST]) -> bool:
    """Say whether code asks for the date or the time. A stopwatch does not."""
    uses = [ast.unparse(one) for one in nodes
            if isinstance(one, ast.Call | ast.Attribute) and name_of(one) in _READERS]
    seconds = [one for one in uses if one in ("time.time()", "time()")]
    return len(seconds) == 1 or any(re.search(_READING, one) for one in uses)


def dated(cases: list[Case], program: Program) -> list[Case]:
    """Set the clock for listed cases, if the solution reads it. A few are each tried often."""
    if all(case.now for case in cases) or not reads_the_clock(program.nodes):
        return cases
    found, chance = list[Case](), Chance()
    for turn, case in enumerate(islice(cycle(cases), max(len(cases), _FEWEST))):
        now = next(one for one in map(present, repeat(chance))
                   if one.weekday() == turn % 7 and (one.hour < 12) == turn % 2)
        found.append(replace(case, now=case.now or str(now)))
    return list(dict.fromkeys(found))


def present(chance: Chance) -> datetime:
    """Return a moment for the clock. Where clocks go forward, the small hours may not exist."""
    moment = any_moment(chance, _PRESENT)
    return moment + timedelta(hours=3 * (0 < moment.hour < 4))


def any_moment(chance: Chance, years: tuple[int, ...] = _YEARS) -> datetime:
    """Return one that is often at the end of a month, a day or an hour."""
    pick, between = chance.pick, chance.between
    year, month = pick(years), pick((2, 2, 12, *[between(1, 12)] * 5))
    last = calendar.monthrange(year, month)[1]
    return datetime(year, month, pick((1, 28, last - 1, last, last, *[between(1, last)] * 3)),
                    pick((0, 11, 12, 13, 23, between(0, 23))), pick((0, 5, 30, 59, between(0, 59))),
                    pick((0, between(0, 59))))


def near(now: datetime, chance: Chance, way: int) -> datetime:
    """Return a moment near an anniversary of `now`. `way` is -1 for the past, 1 for the future."""
    moment = any_moment(chance)
    way = way or chance.pick((-1, 1))
    years = chance.pick((0, 0, 0, 1) if way > 0 else (0, 1, 18, 21, chance.between(2, 70)))
    days = chance.pick((0, 0, 1, -1, chance.between(-31, 31), chance.between(-180, 180)))
    start = now.replace(year=now.year + way * years, day=1)
    day = start + timedelta(now.day - 1 + (days if years else way * abs(days)))
    return datetime.combine(day, moment.time())


def soon_after(earlier: datetime, chance: Chance, constants: list[float]) -> datetime:
    """Return a moment some days from another, often just as many as the code counts to."""
    edge = int(chance.pick([one for one in constants if one < 400] or [7])) + chance.between(-1, 1)
    days = chance.pick((0, 1, edge, edge, chance.between(-9, 9), chance.between(2, 60)))
    return datetime.combine(earlier + timedelta(days), any_moment(chance).time())


def are_in_order(start: Any, end: Any, lasts: bool) -> bool:
    """Compare numbers, dates or times. What lasts no time overlaps or not, as one sees it."""
    if isinstance(start, int | float):
        return bool(start < end if lasts else start <= end)
    first, last = ([int(part) for part in re.findall(r"\d+", getattr(one, "text", one))]
                   for one in (start, end))
    return first < last if lasts or ":" in str(start) else first <= last
