"""The time that `batch --due` takes, and times as the report shows them."""

import re
from datetime import datetime

from ..model.errors import AssignmentError

_TIME = re.compile(
    r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d)?(?:\.\d+)? ?(Z|[+-]\d\d(?::?\d\d)?)?", re.I)


def read_due(text: str) -> tuple[datetime, bool]:
    """Return the deadline, and whether its time zone had to be taken from this computer."""
    if match := _TIME.fullmatch(text.strip()):
        day, minute, second, zone = match.groups("")
        offset = zone.upper() + "00" * (len(zone) == 3)
        try:
            due = datetime.strptime(f"{day} {minute}{second or ':00'}{offset}",
                                    "%Y-%m-%d %H:%M:%S" + "%z" * bool(zone))
            return (due, False) if zone else (due.astimezone(), True)
        except (ValueError, OverflowError):
            pass
    raise AssignmentError(
        f"--due {text!r} is not a day and a time of day. Write it like 2026-09-11T23:59-04:00, "
        "where -04:00 is your time zone's difference from UTC."
    )


def shown_time(moment: datetime) -> str:
    """Write a time to the minute or the second, with its zone."""
    clock = f"{moment:%H:%M:%S}".removesuffix(":00")
    zone = re.sub(r"(\d\d)(\d\d)", r"\1:\2", f"{moment:%z}").removeprefix("+00:00")
    return f"{moment.day} {moment:%B %Y}, {clock} UTC{zone}"
