"""One submission's grade: its results with adjustments and lateness, and why to look at it."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from ..feedback.render import facts, headline
from ..feedback.text import clip, listing, points
from ..intake.submission import Submission, one_line
from ..model.outcome import Status
from ..model.settings import Settings
from ..results.adjustment import adjust
from ..results.document import Results, Test
from ..results.lateness import apply_lateness, days_late
from .adjustments import DAYS_LATE, Adjustment, csv_line
from .people import Student

_UNSETTLED = ("review", "fault")


@dataclass
class Concern:
    """Why a person should look, and what to do. While one `holds`, the score is not final."""

    why: str
    action: str
    holds: bool = True
    lines: list[str] = field(default_factory=list)  # for the file of --adjust


@dataclass
class Grade:
    """A submission in brief."""

    submission: Submission
    students: list[Student]
    anchor: str
    score: float = 0
    faulty: bool = False
    late: bool = False
    lost_to_lateness: float = 0
    adjusted: dict[str, Status] = field(default_factory=dict)  # the outcome that each check had
    points: list[float | None] = field(default_factory=list)  # None where nothing is settled
    concerns: list[Concern] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def held(self) -> list[Concern]:
        """Why the score is not a true grade yet."""
        return [one for one in self.concerns if one.holds]

    @property
    def label(self) -> str:
        """The students' names."""
        return " & ".join(one.label for one in self.students)

    def line(self, check: str, amount: str = "POINTS") -> str:
        """Return a row to paste into the file of --adjust."""
        return csv_line(self.students[0].key, check, amount, "")


def settle(
    grade: Grade, graded: Results, settings: Settings, adjustments: list[Adjustment],
    due: datetime | None,
) -> Results:
    """Return the final results, and fill in `grade` from them."""
    results = copy.deepcopy(graded) if adjustments or due else graded
    rows = {row.extra_data.id: row for row in results.tests}
    days = None
    for one in adjustments:
        if row := rows.get(one.check):
            grade.adjusted[one.check] = row.extra_data.outcome
            said = f"Staff set {one.check} to {points(one.points)}, from {points(row.score)}."
            adjust(results, settings, one.check, one.points, one.comment)
        elif one.check == DAYS_LATE:
            days = int(one.points)
            said = f"Staff set the days late to {days}."
        else:
            grade.concerns.append(Concern(
                f"These results have no check {one.check}, so its adjustment is not applied.",
                f"Remove line {one.line} of the adjustments."))
            continue
        grade.remarks.append(one_line(f"{said} {one.comment}"))
    grade.concerns += _incomplete(grade, results)
    _apply_policy(grade, results, settings, days, due)
    grade.concerns += _about_upload(grade, results)
    grade.score, grade.faulty = results.score, results.extra_data.grader_fault
    return results


def is_settled(row: Test) -> bool:
    """Say whether a check's points are a true judgement of the work."""
    return row.extra_data.outcome not in _UNSETTLED and not row.extra_data.unavailable


def _apply_policy(
    grade: Grade, results: Results, settings: Settings, days: int | None, due: datetime | None
) -> None:
    policy, submission = settings.policy, grade.submission
    if days is not None:
        grade.late = days > 0
    elif due and submission.submitted_at:
        days = days_late(policy, submission.submitted_at, due)
        grade.late = submission.submitted_at - due > timedelta(minutes=policy.late_grace_minutes)
    else:
        grade.late = submission.late
        if policy.late_percent_per_day and (submission.late or due and not submission.submitted_at):
            why = "It was late" if submission.late else "It is not known when it came in"
            way = "Run again with --due, or give" if submission.submitted_at else "Give"
            grade.concerns.append(Concern(
                f"{why}, and this score is before the late penalty.",
                f"{way} the days late with --adjust.", lines=[grade.line(DAYS_LATE, "DAYS")]))
    if days:
        before = results.score
        apply_lateness(results, policy, days)
        grade.lost_to_lateness = before - results.score
        grade.remarks.append(f"Days late: {days}. That takes off {points(grade.lost_to_lateness)}.")
    if submission.over_limit and (policy.max_submissions or policy.max_submissions_per_day):
        grade.concerns.append(Concern(
            "It was past the submission limit, so Gradescope kept an earlier score.",
            "On Gradescope, make the last submission within the limit the active one, and export "
            "again. Or enter the score yourself."))


def _incomplete(grade: Grade, results: Results) -> Iterator[Concern]:
    if results.extra_data.grader_fault:
        traces = (row.extra_data.trace.strip() for row in results.tests
                  if row.extra_data.outcome == "fault")
        cause = next(filter(None, traces), "").rpartition("\n")[2]
        yield Concern(f"The grader had a fault. {clip(cause, 200)}".strip(),
                      "Run the same command again. If the fault stays, read the error on the "
                      "student's page, and mend the check or give its points with --adjust.")
    counted = [row for row in results.tests
               if row.max_score or row.extra_data.extra_credit or row.extra_data.penalty]
    freed = {row.extra_data.id for row in results.tests
             if row.extra_data.id in grade.adjusted and row.extra_data.outcome == "passed"}
    for why, action, rows in [
        ("Staff must grade", "Read the code and the feedback, then give the points with --adjust.",
         [row for row in counted if row.extra_data.outcome == "review"]),
        ("This machine cannot run", "Supply what the feedback says is missing and run again, or "
         "give the points with --adjust.", [row for row in counted if row.extra_data.unavailable]),
        ("Never run, as they waited for a check that staff have since passed",
         "Give the points for these too with --adjust. 0 leaves the score as it is.",
         [row for row in counted if row.extra_data.blocked_by in freed]),
    ]:
        if rows:
            yield Concern(f"{why}: {listing([row.name for row in rows], 3)}.", action,
                          lines=[grade.line(row.extra_data.id) for row in rows])


def _about_upload(grade: Grade, results: Results) -> Iterator[Concern]:
    if (problem := results.extra_data.upload_problem) and not grade.adjusted:
        said = problem.partition("\n")[0]
        findings = (one for row in results.tests for one in row.extra_data.findings)
        if whole := next((one for one in findings if headline(one) == said), None):
            lines = "\n".join(facts(replace(whole, places=()))).splitlines()
            said = " ".join(line for line in lines if line.strip(" ^~"))  # no caret, on one line
        yield Concern(one_line(said),
                      "The score stands unless you act. To accept a mended file, put it in the "
                      "download and run again.", holds=False)
    if not grade.submission.people:
        yield Concern("The export names no submitter.",
                      "Look for a name in the code. Add the student to this submission on "
                      "Gradescope, and export again.", holds=False)
