"""Turns outcomes into results: the rows, the exact total, and the summary at the top."""

import base64
import html
from fractions import Fraction

from ..feedback.finding import Finding, tidied
from ..feedback.render import render
from ..feedback.text import clean, clip, points
from ..model.outcome import Check, Grading, Outcome, deciding
from ..model.settings import Settings
from .document import CheckData, Entry, Results, RunData, Test, to_bytes

MOST_BYTES = 240_000  # leaves room under 256 KB for the policy's words
_PICTURE_BYTES = 110_000
_OUTPUT_CHARACTERS = 5000
_MOST_FINDINGS = 20
_DIGITS = 4
UNFINISHED = (
    "The grader did not finish. This is not your fault, and it does not count as an attempt. "
    "Please tell the course staff."
)


def rounded(amount: Fraction) -> float:
    """Round points, once."""
    return float(round(amount, _DIGITS))


def compose(grading: Grading, settings: Settings, share_kept: Fraction = Fraction(1)) -> Results:
    """Return the results of a grading. `share_kept` is what lateness leaves of the score."""
    outcomes = grading.outcomes
    score = sum((outcome.score for outcome in outcomes), Fraction(0)) * share_kept
    level = _level(outcomes, settings)
    run = RunData(
        max_score=rounded(sum((outcome.check.weight for outcome in outcomes), Fraction(0))),
        isolation=grading.isolation, level=level,
        upload_problem=clean(clip(render(grading.problems[:1]), 1000)),
        grader_fault=any(outcome.status == "fault" for outcome in outcomes),
    )
    summary = clean(clip(_summary(grading, rounded(score), run, settings), _OUTPUT_CHARACTERS))
    leaderboard = [
        Entry(board[0], clean(board[1]) if isinstance(board[1], str) else board[1], board[2])
        for outcome in outcomes
        if (board := outcome.leaderboard) and outcome.check.visibility == "visible"
    ]
    limit = _OUTPUT_CHARACTERS
    while True:
        results = Results(rounded(score), summary, _rows(outcomes, limit), run, leaderboard)
        if limit < 20 or len(to_bytes(results)) <= MOST_BYTES:
            return results
        limit //= 2


def unfinished(checks: list[Check], settings: Settings) -> Results:
    """Return what stands in results.json until grading is done."""
    outcomes = [Outcome(check, "fault", [Finding(UNFINISHED)]) for check in checks]
    results = compose(Grading(outcomes), settings)
    results.output = UNFINISHED
    results.extra_data.grader_fault, results.extra_data.uncounted_attempts = True, 1
    return results


def _rows(outcomes: list[Outcome], limit: int) -> list[Test]:
    rows, room_for_pictures = [], _PICTURE_BYTES
    for outcome in outcomes:
        check, text = outcome.check, clean(clip(outcome.message, limit))
        row = Test(
            name=clean(clip(check.title, 200)), name_format="text", visibility=check.visibility,
            score=rounded(outcome.score), max_score=rounded(check.weight), tags=list(check.tags),
            status="passed" if outcome.status in ("passed", "review") else "failed",
            output=text, output_format="text",
            extra_data=CheckData(check.id, outcome.status, clean(clip(outcome.topic, 120)),
                                 clean(clip(outcome.trace, limit)), outcome.unavailable,
                                 _stored(outcome.findings, limit)),
        )
        if check.number is not None:
            row.number = check.number
        if 0 < len(outcome.picture) <= room_for_pictures:
            room_for_pictures -= len(outcome.picture)
            row.output_format = "html"
            row.output = (
                f'<pre>{html.escape(text)}</pre><img alt="Screenshot" '
                f'src="data:image/png;base64,{base64.b64encode(outcome.picture).decode()}">'
            )
        rows.append(row)
    return rows


def _stored(findings: list[Finding], limit: int) -> list[Finding]:
    """Return findings fit for the file. Where room is short, their topics matter most."""
    kept = findings[:min(_MOST_FINDINGS, limit // 20)]
    return [tidied(one, limit // len(kept)) for one in kept]


def _level(outcomes: list[Outcome], settings: Settings) -> str | None:
    level = None
    for name, group in settings.levels.items():
        if any(outcome.status != "passed" for outcome in deciding(group, outcomes)):
            break
        level = name
    return level if outcomes else None


def _summary(grading: Grading, score: float, run: RunData, settings: Settings) -> str:
    shown = [outcome for outcome in grading.outcomes if outcome.check.visibility == "visible"]
    if len(shown) < len(grading.outcomes):
        head = "Some checks are hidden for now, and so is your total."
    else:
        head = f"Score: {points(score)} of {points(run.max_score)}."
        if run.level:
            head += f" Level reached: {run.level}."
        elif settings.levels:
            head += f" The first level, {next(iter(settings.levels))}, is not reached yet."
    parts = [head, *grading.notes]
    if run.grader_fault and any(outcome.status == "fault" for outcome in shown):
        parts.append("The grader had a problem with some checks, so this result is incomplete. "
                     "That is not your fault. Please tell the course staff.")
    return "\n".join(parts) + "\n\n" + _next_step(grading, shown)


def _next_step(grading: Grading, shown: list[Outcome]) -> str:
    if grading.problems:
        return f"Fix this first:\n{render(grading.problems[:1])}"
    open_ones = [outcome for outcome in shown if outcome.status not in ("passed", "fault")]
    if not open_ones:
        return "There is nothing for you to fix in the checks shown."
    first = min(open_ones, key=lambda one: (not one.check.weight, one.status != "failed"))
    if first.status == "review" or first.unavailable:
        lead = "Still to be graded"
    else:
        lead = "Fix next" if first.check.weight else "Optional, for no points"
    said = render(first.findings) if first.status == "not_run" else first.message
    return f"{lead}: {first.check.title}\n{clip(said, 1200)}"
