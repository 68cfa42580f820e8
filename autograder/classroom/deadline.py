"""The time that `batch --due` takes, and times as the report shows them."""

import functools
import re
import zoneinfo
from datetime import datetime, timedelta, timezone, tzinfo

from dateutil import parser

from ..model.errors import AssignmentError

_EXAMPLE = ('Write it like 2026-09-11, "2026-09-11 11:59pm", or with a time zone: '
            '"2026-09-11 23:59 America/New_York" or 2026-09-11T23:59-04:00.')


def read_due(text: str) -> tuple[datetime, bool]:
    """Return the deadline, and whether its time zone had to be taken from this computer.

    A day with no time lasts to its end.
    """
    try:
        due = _parsed(text)
    except (parser.ParserError, OverflowError):
        raise AssignmentError(f"--due {text!r} is not a day, or a day and a time. {_EXAMPLE}")
    except ValueError as error:
        raise AssignmentError(f"--due {text!r} {error}. {_EXAMPLE}") from None
    if due.tzinfo is None:
        return due.astimezone(), True
    return due.replace(tzinfo=timezone(due.utcoffset() or timedelta(0))), False


def _parsed(text: str) -> datetime:
    zone: tzinfo | None = None
    if named := re.search(r"\s([A-Za-z_]+/[A-Za-z_/-]+)\s*$", text):
        known = {name.casefold(): name for name in zoneinfo.available_timezones()}
        if named[1].casefold() not in known:
            raise ValueError("names a time zone that is not known")
        text, zone = text[:named.start()], zoneinfo.ZoneInfo(known[named[1].casefold()])
    text = re.sub(r"(?i)(UTC|GMT) ?(?=[+-])", "", text)  # dateutil would turn the sign round
    if re.fullmatch(r"\s*\d{4}-\d\d-\d\d ?[+-][\d:]+\s*", text):  # or it would be the time
        raise ValueError("has a time zone's difference but no time")
    may_be_day_first = not re.match(r"\D*\d{4}", text)
    # What differs between the two readings is what the text leaves open.
    first, second = (
        parser.parse(text, default=default, tzinfos=_offset, dayfirst=day_first)
        for default, day_first in [(datetime(2000, 1, 1, 0), False),
                                   (datetime(2004, 3, 2, 1), may_be_day_first)])
    if first.year != second.year:
        raise ValueError("names no year")
    if first.date() != second.date():
        raise ValueError("leaves open which is the day and which the month")
    if first.hour != second.hour:
        first = first.replace(hour=23, minute=59, second=59, microsecond=999_999)
    return first.replace(tzinfo=zone) if zone else first


def _offset(name: str | None, seconds: int | None) -> int | None:
    if name and seconds is None:
        raise ValueError(f"has {name}, and such short names of time zones mean several things")
    return seconds


def on_course_clock(moment: datetime, due: datetime) -> datetime:
    """Return a time as a clock that showed the deadline shows it.

    The deadline holds only a difference from UTC. If any place with that difference has put its
    clocks back since, the course is taken to be there.
    """
    zones = _zones_at(due, due.utcoffset()) if moment - due > timedelta(days=1) else []
    offsets = [moment.astimezone(zone).utcoffset() for zone in zones] + [due.utcoffset()]
    at_due = due.utcoffset() or timedelta(0)
    set_back = at_due - timedelta(hours=1)
    return moment.astimezone(timezone(set_back if set_back in offsets else at_due))


@functools.cache
def _zones_at(due: datetime, offset: timedelta | None) -> list[tzinfo]:
    zones = map(zoneinfo.ZoneInfo, zoneinfo.available_timezones())
    return [zone for zone in zones if due.astimezone(zone).utcoffset() == offset]


def shown_time(moment: datetime) -> str:
    """Write a time to the minute or the second, with its zone."""
    clock = f"{moment:%H:%M:%S}".removesuffix(":00")
    zone = re.sub(r"(\d\d)(\d\d)", r"\1:\2", f"{moment:%z}").removeprefix("+00:00")
    return f"{moment.day} {moment:%B %Y}, {clock} UTC{zone}"
