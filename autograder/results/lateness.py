"""The penalty for late work."""

import math
from datetime import datetime, timedelta
from fractions import Fraction

from ..feedback.text import points
from ..model.points import exact
from ..model.settings import Policy
from .document import Results, rounded
from .summary import write_summary


def days_late(policy: Policy, submitted_at: datetime | None, due: datetime | None) -> int:
    """Count the started days after the deadline and its grace."""
    if not (policy.late_percent_per_day and submitted_at and due):
        return 0
    late = submitted_at - due - timedelta(minutes=policy.late_grace_minutes)
    if late <= timedelta(0):
        return 0
    # The day on which the clocks go back has 25 hours, and is still one day.
    set_back = (due.utcoffset() or timedelta(0)) - (submitted_at.utcoffset() or timedelta(0))
    if timedelta(0) < set_back <= timedelta(hours=1):
        late -= set_back
    return max(1, math.ceil(late / timedelta(days=1)))


def apply_lateness(results: Results, policy: Policy, days: int) -> None:
    """Take the penalty off results that have had none, and explain it."""
    run = results.extra_data
    run.days_late = days
    if days:
        percent = min(exact(policy.late_percent_per_day) * days, Fraction(100))
        earned = exact(results.score)
        results.score = rounded(earned - max(earned, Fraction(0)) * percent / 100)
        late = "1 day" if days == 1 else f"{days} days"
        run.notes.insert(0, f"This submission is {late} late (a started day counts), so "
                            f"{points(float(percent))}% of the points earned is taken off.")
        write_summary(results)
