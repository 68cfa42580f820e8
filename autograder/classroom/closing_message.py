"""What `batch` prints when it is done."""

from ..feedback.text import listing
from ..intake.handed_in import one_line
from .gradebook import Gradebook
from .matching import Matching
from .report.overview import head_count
from .report.write import Report
from .store import CANVAS, REPORT

_MOST_PAIRS = 5
_MOST_CHANGES = 20


def closing_message(
    report: Report, graded_now: int, gradebook: Gradebook | None, unclear: list[str]
) -> list[str]:
    """Return the lines. `unclear` has one for each check whose cases most of the class fails."""
    grades, download = report.overview.grades, report.download
    lines = [f"Submissions in this {download.kind}: {len(grades)} ({graded_now} graded now, "
             f"{len(grades) - graded_now} kept from an earlier run). "
             f"Students: {head_count(grades)}.",
             *report.rulings.facts]
    lines += _section("Not graded", list(map(one_line, download.skipped)))
    lines += _section("Changed since the last run", [
        f"{grade.label}: {grade.since_last_run}" for grade in grades if grade.since_last_run],
        _MOST_CHANGES)
    lines += _section("Need a person", [
        f"{grade.label}: {' '.join(whys)}" for grade in grades
        if (whys := [one.why for one in grade.concerns if not one.is_routine])
    ])
    if left := sum(any(one.is_routine for one in grade.concerns) for grade in grades):
        lines += ["", f"Submissions left to grade by hand: {left}. Grade them in {REPORT}."]
    lines += _section("Cases to look at", unclear)
    if report.similar and report.similar.found:
        lines += ["", f"Groups and pairs with similar code: {report.similar.found}. They are leads "
                      f"to look at in {REPORT}, and change no score."]
        lines += [f"  {listing([grades[file.submission].label for file in one.files], 4)}: "
                  f"{one_line(one.files[0].name)}" for one in report.similar.matches[:_MOST_PAIRS]]
        lines += ["  ..."] * (report.similar.found > _MOST_PAIRS)
    if gradebook and report.matching:
        lines += _canvas_lines(gradebook, report.matching)
    return lines


def _canvas_lines(gradebook: Gradebook, matching: Matching) -> list[str]:
    lines = ["", f"Grades filled in for {one_line(gradebook.column)}: {len(matching.filled)}."]
    if matching.no_submission:
        lines.append(f"No submission was matched to: {'; '.join(matching.no_submission)}.")
    lines += _section(f"Left out of {CANVAS}", [
        f"{one.name} ({', '.join(filter(None, (one.id, one.email))) or one.source}): {why}"
        for one, why in matching.left_out
    ])
    return lines + _section("Grades in Canvas that the import replaces", [
        f"{one.rows[0].name}: {change}" for one, change in matching.replaced])


def _section(heading: str, entries: list[str], most: int | None = None) -> list[str]:
    shown = entries[:most] + [f"The rest are in {REPORT}."] * (len(entries[:most]) < len(entries))
    return ["", f"{heading} ({len(entries)}):", *(f"  {one}" for one in shown)] if entries else []
