"""Gradescope's submission_metadata.json."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from ..model.errors import AssignmentError
from ..model.gradescope_values import moment, number


@dataclass(frozen=True)
class Previous:
    """An earlier submission. Only the latest has `results`."""

    time: datetime | None
    score: float
    had_error: bool
    results: dict[str, Any]


@dataclass(frozen=True)
class Metadata:
    """When a submission was made and due, and those before it, oldest first."""

    created_at: datetime | None = None
    due: datetime | None = None
    previous: list[Previous] = field(default_factory=list)
    document: dict[str, Any] = field(default_factory=dict)  # the whole file


class _Deadline(msgspec.Struct):
    due_date: str | None = None


class _User(msgspec.Struct):
    assignment: _Deadline | None = None


class _Earlier(msgspec.Struct):
    submission_time: str | None = None


class _Shape(_User):
    created_at: str | None = None
    users: list[_User] | None = None
    previous_submissions: list[_Earlier] | None = None


def read_metadata(path: Path) -> Metadata:
    """Read Gradescope's own file, which must never stop a grading, even if missing or broken."""
    try:
        return parse_metadata(json.loads(path.read_bytes()))
    except (OSError, ValueError):
        return Metadata()


def read_named_metadata(path: Path) -> Metadata:
    """Read a file that someone asked for. What is wrong in it must not drop a penalty."""
    try:
        data = json.loads(path.read_bytes())
        shaped = msgspec.convert(data, _Shape)
    except ValueError as error:
        raise AssignmentError(f"{path} is not a submission_metadata.json: {error}") from None
    deadlines = [one.assignment for one in [shaped, *(shaped.users or [])] if one.assignment]
    times = [shaped.created_at, *(one.due_date for one in deadlines),
             *(one.submission_time for one in shaped.previous_submissions or [])]
    for time in times:
        if time and not moment(time):
            raise AssignmentError(f"{path}: {time!r} is not a time like 2026-10-01T23:59:00-07:00.")
    return parse_metadata(data)


def parse_metadata(data: object) -> Metadata:
    """Take what is usable from the file's JSON."""
    top = _table(data)
    own = [moment(_table(_table(user).get("assignment")).get("due_date"))
           for user in _list(top.get("users"))]
    general = moment(_table(top.get("assignment")).get("due_date"))
    deadlines = [deadline for deadline in (one or general for one in own) if deadline]
    previous = [
        Previous(moment(one.get("submission_time")), number(one.get("score")),
                 one.get("autograder_error") in (True, "true"), _table(one.get("results")))
        for one in map(_table, _list(top.get("previous_submissions")))
    ]
    if all(one.time for one in previous):
        previous.sort(key=lambda one: one.time or datetime.min)
    # A group has the latest of its members' deadlines.
    return Metadata(moment(top.get("created_at")), max(deadlines, default=general), previous, top)


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
