"""From a grading to a grade: the staff's decisions, lateness, and what is not final yet."""

import copy
from collections.abc import Iterator
from datetime import datetime, timedelta, timezone

from ..existing.script.made_up_metadata import judges_lateness, metadata_for
from ..feedback.finding import Finding, Place
from ..feedback.text import listing, points
from ..intake.handed_in import Download, Submission, one_line
from ..model.assignment import Assignment
from ..model.outcome import Check
from ..model.upload import Upload
from ..results.adjustment import add_comments, outcome_with, set_points, set_total
from ..results.document import Results
from ..results.lateness import apply_lateness, days_late
from ..source.file import source_of
from ..source.notebook import python_name
from . import concerns
from .adjustments import worths
from .deadline import on_course_clock
from .decisions import CONFIRM, DAYS_LATE, TOTAL, Decided, Decision
from .grade import Concern, Grade
from .this_machine import Machine
from .uploads import Origin, digest_of_files

_ANY_TIME = datetime(2001, 1, 1, 12, tzinfo=timezone.utc)


class Settler:
    """Knows the terms that all submissions of a run share."""

    def __init__(
        self, assignment: Assignment, rubric: list[Check], download: Download,
        due: datetime | None, machine: Machine,
    ) -> None:
        self._assignment, self._settings = assignment, assignment.settings
        self._worths, self._due, self._machine = worths(rubric), due, machine
        self._script_counts = judges_lateness(assignment)
        # With no late policy there, Gradescope would have recorded 0 days for everyone.
        self._gradescope_counted = any(one.on_gradescope.days_late for one in download.submissions)

    def metadata(self, submission: Submission, decided: Decided) -> bytes:
        """Return what an old autograder's script is told of who handed in, and when."""
        time, due = submission.submitted_at, self._due
        if days := decided.setting(DAYS_LATE):
            time = time or _ANY_TIME
            due = time - timedelta(days=days.points) if days.points else None
        people = [(one.name, one.id, one.email) for one in submission.people]
        return metadata_for(self._assignment, people, time, due)

    def granted(self, graded: Results, decided: Decided) -> set[str]:
        """Return the checks that staff passed, if any check has waited for one of them."""
        passed = {
            row.extra_data.id for row in graded.tests
            if (one := decided.setting(row.extra_data.id)) and row.extra_data.outcome != "passed"
            and outcome_with(row, self._given(one), one.gives_all) == "passed"}
        return passed if any(row.extra_data.blocked_by in passed for row in graded.tests) else set()

    def settle(
        self, grade: Grade, graded: Results, upload: Upload, origin: Origin, decided: Decided
    ) -> Results:
        """Return the final results, and fill in `grade` from them."""
        results = copy.deepcopy(graded) if decided.applied or self._due else graded
        grade.decisions, grade.disagreements = decided.applied, decided.disagreements
        grade.decision_ids = decided.ids
        found = list(self._give_points(grade, results, decided))
        self._give_comments(results, upload, decided)
        if total := decided.setting(TOTAL):
            grade.remarks.append(f"Staff set the total to {total.amount}. The checks give "
                                 f"{points(results.score)}. ({total.by})")
            set_total(results, self._given(total))
            grade.late, found = grade.submission.late, []
            found += concerns.of_worth(total, self._worths[TOTAL])
        else:
            found += concerns.of_results(results)
            found += self._machine.concerns(results, upload)
            found += self._apply_policy(grade, results, decided)
            found += concerns.of_upload(grade, results, upload, origin, self._assignment)
        found += concerns.of_changed_files(grade)
        if decided.other_names:
            found.append(Concern(
                f"Staff decided on this submission when it was by {listing(decided.other_names)}. "
                "Those decisions are not applied.", "Make them again, and confirm the score."))
        grade.score, grade.faulty = results.score, results.extra_data.grader_fault
        grade.remarks += [one_line(f"Comment: {one.comment} ({one.by})") for one in decided.applied
                          if one.comment and one.points is None]
        grade.concerns = [*concerns.of_disagreements(grade), *self._unconfirmed(grade, found)]
        for row in results.tests if grade.confirmed else []:
            if row.extra_data.outcome == "review" and not row.extra_data.manual:
                set_points(results, self._settings, row, row.score, passes=False)
        return results

    def _given(self, decision: Decision) -> float:
        """Return a decision's points today. Full marks stay full when a check's worth changes."""
        worth = self._worths.get(decision.check, decision.points or 0)
        if decision.check == TOTAL:
            return worth if decision.is_full else decision.points or 0
        return worth if decision.gives_all else min(decision.points or 0, worth)

    def _give_points(self, grade: Grade, results: Results, decided: Decided) -> Iterator[Concern]:
        for row in results.tests:
            if one := decided.setting(check := row.extra_data.id):
                grade.adjusted[check], grade.own_points[check] = row.extra_data.outcome, row.score
                given = self._given(one)
                grade.remarks.append(one_line(f"Staff set {check} to {points(given)}, from "
                                              f"{points(row.score)}. {one.comment} ({one.by})"))
                set_points(results, self._settings, row, given, one.gives_all)
                if one.points and not one.gives_all:
                    yield from concerns.of_worth(one, self._worths.get(check, 0))
        known = {TOTAL, DAYS_LATE, CONFIRM, *grade.adjusted}
        for one in decided.applied:
            if one.points is not None and one.check not in known:
                yield Concern(f"These results have no check {one.check}, so the points that staff "
                              f"gave it ({one.origin}) are not applied.",
                              "Give them to another check, and withdraw this decision.")

    def _give_comments(self, results: Results, upload: Upload, decided: Decided) -> None:
        rows = {row.extra_data.id: row for row in results.tests}
        comments: dict[str, dict[Finding, None]] = {}
        for one in decided.applied:
            if one.comment:
                comments.setdefault(one.check if one.check in rows else "", {})[
                    Finding(one.comment, places=_places(one, upload))] = None
        for check, findings in comments.items():
            add_comments(results, rows.get(check), list(findings))

    def _apply_policy(self, grade: Grade, results: Results, decided: Decided) -> Iterator[Concern]:
        policy, submission, due = self._settings.policy, grade.submission, self._due
        if given := decided.setting(DAYS_LATE):
            grade.days_late, grade.late = int(given.points or 0), bool(given.points)
            grade.remarks.append(one_line(
                f"Staff set the days late to {given.amount}. {given.comment} ({given.by})"))
        elif due and (time := submission.submitted_at):
            grade.days_late = days_late(policy, on_course_clock(time, due), due)
            grade.late = time - due > timedelta(minutes=policy.late_grace_minutes)
            yield from self._extension(grade, results)
        else:
            grade.late = submission.late
            way = "Run again with --due, or give" if submission.submitted_at else "Give"
            if self._script_counts and (submission.submitted_at or submission.late or due):
                yield Concern("The old autograder takes its own late penalty, and was told that "
                              "this was on time.", f"{way} the days late.")
            elif policy.late_percent_per_day and (submission.late or due):
                why = "It was late" if submission.late else "It is not known when it came in"
                yield Concern(f"{why}, and this score is before the late penalty.",
                              f"{way} the days late.")
        if grade.days_late and policy.late_percent_per_day:
            before = results.score
            apply_lateness(results, policy, grade.days_late)
            grade.lost_to_lateness = before - results.score
            grade.remarks.append(f"Days late: {grade.days_late}. That takes off "
                                 f"{points(grade.lost_to_lateness)}.")
        if submission.over_limit and (policy.max_submissions or policy.max_submissions_per_day):
            yield Concern(
                "It was past the submission limit, so Gradescope kept an earlier score.",
                "On Gradescope, make the last submission within the limit the active one, and "
                "export again. Or set the total.")

    def _extension(self, grade: Grade, results: Results) -> Iterator[Concern]:
        """Gradescope knew each student's own deadline, and --due does not."""
        recorded, old = grade.submission.on_gradescope.days_late, grade.submission.old_score
        if recorded is not None and recorded < grade.days_late:
            said = f"Days late: {grade.days_late} by --due, but {recorded} on Gradescope."
            grade.days_late, grade.late = recorded, recorded > 0
            if self._gradescope_counted:
                grade.remarks.append(f"{said} That is taken as an extension.")
            else:
                yield Concern(f"{said} This score takes that as an extension.",
                              "Confirm the score, or give the days late.")
        elif grade.late and old and old > results.score + 0.005 and self._script_counts:
            yield Concern(f"It is late by --due, and had more on Gradescope: {points(old)}. The "
                          "student may have an extension.",
                          "Confirm the score, or give the days late.")

    def _unconfirmed(self, grade: Grade, found: list[Concern]) -> list[Concern]:
        """Return the concerns that are left if someone has confirmed this very score."""
        confirmations = [one for one in grade.decisions if one.check == CONFIRM]
        standing = [one for one in confirmations if one.upload in ("", grade.upload)
                    and one.out_of == self._worths[CONFIRM]
                    and (one.points is None or abs(one.points - grade.score) < 0.005)]
        if standing:
            grade.confirmed = True
            grade.remarks.append(
                f"Staff confirmed the score. ({listing([one.by for one in standing])})")
            return [one for one in found if not one.confirmable]
        return found + [Concern(
            f"Staff confirmed a score of {one.amount} ({one.by}), but the score, the rubric or the "
            "files have changed since.", "Look again, and confirm the score.", holds=False)
            for one in confirmations[-1:]]


def _places(decision: Decision, upload: Upload) -> tuple[Place, ...]:
    if not decision.line:
        return ()
    name = python_name(decision.file)
    source = source_of(name, (upload.files | upload.others).get(name, b""))
    if decision.line <= len(source.lines) and decision.upload in ("", digest_of_files(upload)):
        return (source.place(decision.line),)
    return (Place(name, decision.line, "(that line is not in this upload)"),)
