"""Puts what a person decided into results: a check's points, a total and comments."""

import html
from dataclasses import replace
from fractions import Fraction

from ..feedback.finding import Finding, tidied
from ..feedback.render import render
from ..feedback.text import points
from ..model.outcome import Status
from ..model.points import exact
from ..model.settings import Settings
from .compose import level_of
from .document import Results, Test, rounded
from .summary import write_summary

_LONGEST_COMMENT = 20_000


def is_settled(row: Test) -> bool:
    """Say whether a check's points are a true judgement of the work."""
    return row.extra_data.outcome not in ("review", "fault") and not row.extra_data.unavailable


def outcome_with(row: Test, given: float, passes: bool) -> Status:
    """Return a check's outcome once a person has given it points. Its own points change nothing."""
    if not passes and given == row.score and is_settled(row):
        return row.extra_data.outcome
    return "passed" if passes or given >= (row.max_score or row.extra_data.extra_credit) else (
        "failed")


def set_points(results: Results, settings: Settings, row: Test, given: float, passes: bool) -> None:
    """Change one row, and all that follows from it. Lateness is applied afterwards."""
    data, run = row.extra_data, results.extra_data
    if given != row.score:
        # A total of 0 may stand for less, where penalties took more than was earned.
        rows = sum((exact(one.score) for one in results.tests), Fraction(0))
        before = exact(results.score) or min(rows, Fraction(0))
        results.score = rounded(max(before - exact(row.score) + exact(given), Fraction(0)))
    outcome = outcome_with(row, given, passes)
    if not is_settled(row) or data.outcome == "not_run" != outcome:
        _clear(row)
    verb = "passed this check" if passes and not given else f"set this check to {points(given)}"
    _put_first(row, [Finding(f"The course staff {verb}.")])
    row.score, row.status = given, "passed" if outcome == "passed" else "failed"
    data.outcome, data.set_by_staff = outcome, True
    run.grader_fault = any(one.extra_data.outcome == "fault" for one in results.tests)
    run.level = level_of(results.tests, settings)
    write_summary(results)


def add_comments(results: Results, row: Test | None, comments: list[Finding]) -> None:
    """Add the staff's words to a check, or else to the whole."""
    if row:
        _put_first(row, comments)
    else:
        results.extra_data.comments += map(_note, comments)
    write_summary(results)


def set_total(results: Results, total: float) -> None:
    """Give the whole a score, whatever its checks add up to."""
    for row in results.tests:
        if not is_settled(row):
            _clear(row)
            _put_first(row, [Finding("This is part of the total that the course staff set.")])
            row.extra_data.outcome, row.extra_data.set_by_staff = "not_run", True
    results.score, results.extra_data.grader_fault = total, False
    results.extra_data.notes.insert(0, "The course staff set your total.")
    write_summary(results)


def _clear(row: Test) -> None:
    """Take out what says why a check has no points yet. The staff's words stay."""
    data = row.extra_data
    data.findings, data.blocked_by, data.unavailable = data.findings[:data.staff_notes], "", False
    row.output, row.output_format = render(data.findings), "text"


def _put_first(row: Test, findings: list[Finding]) -> None:
    """Add to the staff's words, which come before the check's own."""
    data = row.extra_data

    def lead() -> str:
        text = render(data.findings[:data.staff_notes])
        if row.output_format in ("text", "ansi"):
            return text and f"{text}\n"
        return text and f"<pre>{html.escape(text)}</pre>\n\n"

    own = f"{row.output}\n".removeprefix(lead())
    data.findings[data.staff_notes:data.staff_notes] = map(_note, findings)
    data.staff_notes += len(findings)
    row.output = (lead() + own).rstrip()


def _note(finding: Finding) -> Finding:
    return tidied(replace(finding, is_note=True), _LONGEST_COMMENT)
