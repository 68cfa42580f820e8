"""The submission_metadata.json that an old script gets where Gradescope gives none."""

import json
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone

from ...model.assignment import Assignment
from .old import OldAutograder

Person = tuple[str, str, str]  # name, student id, email
_ANYONE = ("Student", "1", "student@example.com")
_RELEASED = datetime(2000, 1, 1, 12, tzinfo=timezone(timedelta(hours=-8)))


def metadata_for(
    assignment: Assignment, people: Sequence[Person], created_at: datetime | None,
    due: datetime | None,
) -> bytes:
    """Return the file for a first attempt, or nothing if the assignment has no script to read it.

    A submission is on time unless both times are known.
    """
    if assignment.settings.suite.mode != "together":
        return b""
    created_at = created_at or (due - timedelta(minutes=1) if due else _RELEASED)
    due = (due or created_at + timedelta(minutes=1)).astimezone(created_at.tzinfo)
    dates = {"release_date": _stamp(_RELEASED), "due_date": _stamp(due), "late_due_date": None}
    return json.dumps({
        "id": 1, "created_at": _stamp(created_at), "submission_method": "upload",
        "previous_submissions": [],
        "assignment": {
            "id": 1, "course_id": 1, "title": assignment.settings.title, "group_size": None,
            "group_submission": len(people) > 1, "total_points": "100.0", **dates,
        },
        "users": [{"id": number, "sid": sid, "name": name, "email": email, "assignment": dates}
                  for number, (name, sid, email) in enumerate(people or [_ANYONE], 1)],
    }).encode()


def judges_lateness(assignment: Assignment) -> bool:
    """Say whether the assignment has a script that reads the deadline, so that it needs one."""
    if assignment.settings.suite.mode != "together":
        return False
    old = OldAutograder.of(assignment)
    return old.mentions("submission_metadata.json") and old.mentions("due_date")


def _stamp(time: datetime) -> str:
    return time.isoformat(timespec="microseconds")
