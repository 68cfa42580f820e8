"""The text at the top of results: the score, notes, and the one thing to fix next."""

import html
from dataclasses import replace

import msgspec

from ..feedback.render import render
from ..feedback.text import clean, clip, points
from .document import Results, Test

_CHARACTERS = 5000


def write_summary(results: Results) -> None:
    """Set the summary from the rows. It gives nothing away of a hidden check."""
    run = results.extra_data
    shown = [row for row in results.tests if row.visibility == "visible"]
    if len(shown) < len(results.tests) or results.visibility != "visible":
        head = "Some checks are hidden for now, and so is your total."
    else:
        head = f"Score: {points(results.score)} of {points(run.max_score)}."
        if run.level:
            head += f" Level reached: {run.level}."
        elif run.first_level:
            head += f" The first level, {run.first_level}, is not reached yet."
    parts = [head, *run.notes]
    if any(row.extra_data.outcome == "fault" for row in shown):
        parts.append("The grader had a problem with some checks, so this result is incomplete. "
                     "That is not your fault. Please tell the course staff.")
    step = (f"Fix this first:\n{run.upload_problem}" if run.upload_problem
            else _next_step(shown, run.script is not msgspec.UNSET))
    text = clean(clip("\n".join(parts) + "\n\n" + step, _CHARACTERS))
    if run.comments:
        text += f"\n\nFrom the course staff:\n{render(run.comments)}"
    if results.output_format not in ("text", "ansi"):  # an old autograder's choice
        text = f"<pre>{html.escape(text)}</pre>"
    results.output = "\n\n".join(filter(None, [text, run.script_output]))


def _next_step(shown: list[Test], is_from_script: bool) -> str:
    open_ones = [row for row in shown if row.extra_data.outcome not in ("passed", "fault")]
    if not open_ones:
        return "There is nothing for you to fix in the checks shown."
    by_id = {row.extra_data.id: row for row in open_ones}
    open_ones = [row for row in open_ones if not obstacle(row, by_id).extra_data.set_by_staff]
    if not open_ones:
        return "The course staff set the points of the checks that lost some."

    def counts(row: Test) -> bool:
        # An old script may do anything with a row of no points, such as make it a gate.
        data = row.extra_data
        return bool(row.max_score or data.penalty or is_from_script and not data.extra_credit)

    first = min(open_ones, key=lambda row: (not counts(row), row.extra_data.outcome != "failed"))
    if counts(first):
        lead = "Fix next"
    else:
        lead = f"Optional, for {'extra credit' if first.extra_data.extra_credit else 'no points'}"
    first = obstacle(first, by_id)  # even if it carries no points itself
    data = first.extra_data
    said = render(replace(finding, trace="") for finding in data.findings)
    if data.outcome == "review" or data.unavailable:
        lead = "Still to be graded by the course staff"
    return f"{lead}: {first.name}\n{clip(said, 1200)}".rstrip()


def obstacle(row: Test, by_id: dict[str, Test]) -> Test:
    """Return the check that holds this one up, or else this one."""
    for _ in by_id:
        if row.extra_data.blocked_by not in by_id:
            break
        row = by_id[row.extra_data.blocked_by]
    return row
