"""Reads the times and numbers that Gradescope writes, which may be strings or null."""

import math
from datetime import datetime, timezone
from typing import Any

import msgspec


def moment(value: object) -> datetime | None:
    """Read an ISO 8601 time. One with no zone is taken as UTC."""
    try:
        parsed = msgspec.convert(value, datetime)  # Python 3.10's own reader refuses many
    except ValueError:
        return None
    return parsed if parsed.tzinfo else parsed.replace(tzinfo=timezone.utc)


def number(value: Any) -> float:
    """Read a number that may have come as a string or null."""
    try:
        return float(value) if math.isfinite(float(value)) else 0
    except (TypeError, ValueError, OverflowError):
        return 0
