"""Turns outcomes into results: the rows and the exact total."""

from fractions import Fraction

from ..feedback.finding import Finding, tidied
from ..feedback.render import render
from ..feedback.text import clean, clip, points
from ..model.errors import AssignmentError
from ..model.outcome import Check, Grading, Outcome, deciding
from ..model.points import exact, maximum
from ..model.settings import Settings
from .document import UNFINISHED, CheckData, Entry, Results, RunData, Test, rounded, to_bytes
from .imported import as_written
from .inline_picture import with_picture
from .summary import write_summary

MOST_BYTES = 240_000  # leaves room under 256 KB for the policy's words
_PICTURE_CHARACTERS = 150_000  # for all the rows together
_OUTPUT_CHARACTERS = 5000
_MOST_FINDINGS = 20


def compose(grading: Grading, settings: Settings) -> Results:
    """Return the results of a grading, before any policy."""
    manual = manual_checks(settings, [outcome.check for outcome in grading.outcomes])
    outcomes = grading.outcomes + [Outcome(check, "review") for check in manual]
    score = max(sum((outcome.earned for outcome in outcomes), Fraction(0)), Fraction(0))
    run = RunData(
        max_score=rounded(maximum(outcome.check for outcome in outcomes)),
        isolation=grading.isolation, first_level=next(iter(settings.levels), None),
        upload_problem=clean(clip(render(grading.problems[:1]), 1500)),
        notes=[clean(clip(note, 400)) for note in grading.notes[:10]],
        grader_fault=any(outcome.status == "fault" for outcome in outcomes),
    )
    leaderboard = [
        Entry(board[0], clean(board[1]) if isinstance(board[1], str) else board[1], board[2])
        for outcome in outcomes
        if (board := outcome.leaderboard) and outcome.check.visibility == "visible"
    ]
    limit = _OUTPUT_CHARACTERS
    results = Results(rounded(score), "", _rows(outcomes, limit), run, leaderboard)
    run.level = level_of(results.tests, settings)
    write_summary(results)
    while limit >= 20 and len(to_bytes(results)) > MOST_BYTES:
        limit //= 2
        results.tests = _rows(outcomes, limit)
    if grading.written is not None:
        as_written(results, grading)
        write_summary(results)
    return results


def manual_checks(settings: Settings, others: list[Check]) -> list[Check]:
    """Return the checks of [manual], which follow the `others` in the rubric."""
    if taken := [check.id for check in others if check.id in settings.manual]:
        raise AssignmentError(f"assignment.toml: [manual.{taken[0]}] has the id of another "
                              "check. Give it a name of its own.")
    return [Check(name, one.title or name.replace("_", " ").capitalize(), exact(one.points),
                  manual=True) for name, one in settings.manual.items()]


def unfinished(checks: list[Check], settings: Settings) -> Results:
    """Return what stands in results.json until grading is done."""
    outcomes = [Outcome(check, "fault", [Finding(UNFINISHED)]) for check in checks]
    results = compose(Grading(outcomes), settings)
    results.output = UNFINISHED
    results.extra_data.grader_fault, results.extra_data.uncounted_attempts = True, 1
    return results


def level_of(rows: list[Test], settings: Settings) -> str | None:
    """Return the last of [levels] whose checks, and all before them, passed."""
    outcomes = [Outcome(Check(row.extra_data.id, row.name, exact(row.max_score)),
                        row.extra_data.outcome) for row in rows if settings.levels]
    level = None
    for name, group in settings.levels.items():
        if any(outcome.status != "passed" for outcome in deciding(group, outcomes)):
            break
        level = name
    return level if rows else None


def _rows(outcomes: list[Outcome], limit: int) -> list[Test]:
    rows, characters_left = [], _PICTURE_CHARACTERS
    for outcome in outcomes:
        row = _row(outcome, limit)
        if outcome.picture:
            page = with_picture(row.output, outcome.picture)
            if page and len(page) <= characters_left:
                characters_left -= len(page)
                row.output, row.output_format = page, "html"
            else:
                row.output += "\nA picture was left out, because it is too large to show here."
        rows.append(row)
    return rows


def _row(outcome: Outcome, limit: int) -> Test:
    check = outcome.check
    lines = [clean(clip(outcome.message, limit))]
    if check.penalty and outcome.status == "failed":
        lines.append(f"Failing this check takes {points(float(check.penalty))} off your total.")
    if check.extra_credit:
        lines.append(f"This check is extra credit. It adds up to {points(float(check.weight))}.")
    cases = list(outcome.cases.items())[:min(_MOST_FINDINGS, limit // 200)]
    row = Test(
        name=clean(clip(check.title, 200)), name_format="text", visibility=check.visibility,
        score=rounded(outcome.earned), max_score=rounded(check.maximum), tags=list(check.tags),
        status="passed" if outcome.status in ("passed", "review") else "failed",
        output="\n".join(filter(None, lines)), output_format="text",
        extra_data=CheckData(
            check.id, outcome.status, clean(clip(outcome.topic, 120)),
            clean(clip(outcome.trace, limit)), outcome.unavailable,
            _stored(outcome.findings, limit), outcome.blocked_by,
            rounded(check.weight - check.maximum), rounded(check.penalty),
            {case: clean(clip(name, 200)) for case, name in cases}, check.manual,
        ),
    )
    if check.number is not None:
        row.number = check.number
    return row


def _stored(findings: list[Finding], limit: int) -> list[Finding]:
    """Return findings fit for the file. Where room is short, their topics matter most."""
    kept = findings[:min(_MOST_FINDINGS, limit // 20)]
    return [tidied(one, limit // len(kept)) for one in kept]
