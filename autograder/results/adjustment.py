"""Puts points that a person gave in place of a check's own."""

import html
from fractions import Fraction

from ..feedback.finding import Finding, tidied
from ..feedback.render import render
from ..feedback.text import points
from ..model.points import exact
from ..model.settings import Settings
from .compose import level_of
from .document import Results, Test, rounded
from .summary import write_summary


def allowed_points(row: Test) -> tuple[float, float]:
    """Return the least and the most that a check can give."""
    return -row.extra_data.penalty, row.max_score or row.extra_data.extra_credit


def adjust(results: Results, settings: Settings, check: str, given: float, comment: str) -> None:
    """Change one row, and all that follows from it. Lateness is applied afterwards."""
    row = next(row for row in results.tests if row.extra_data.id == check)
    data, run = row.extra_data, results.extra_data
    # A total of 0 may stand for less, where penalties took more than was earned.
    rows = sum((exact(one.score) for one in results.tests), Fraction(0))
    before = exact(results.score) or min(rows, Fraction(0))
    results.score = rounded(max(before - exact(row.score) + exact(given), Fraction(0)))
    said = f"The course staff set this check to {points(given)}. {comment}".strip()
    note = tidied(Finding(said, is_note=True), 1000)
    text = render([note])
    if row.output_format == "text":
        row.output = f"{text}\n{row.output}".rstrip()
    else:
        row.output = f"<pre>{html.escape(text)}</pre>\n\n{row.output}"
    row.score = given
    row.status = data.outcome = "passed" if given >= allowed_points(row)[1] else "failed"
    data.findings.insert(0, note)
    data.unavailable, data.blocked_by = False, ""
    run.grader_fault = any(one.extra_data.outcome == "fault" for one in results.tests)
    run.level = level_of(results.tests, settings)
    write_summary(results)
