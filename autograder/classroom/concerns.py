"""Reasons for a person to look at a submission, each with what to do about it."""

from collections.abc import Iterator

from ..feedback.text import clip, listing, points
from ..intake.handed_in import one_line
from ..model.assignment import Assignment
from ..model.upload import Upload
from ..results.document import Results, Test
from .decisions import CONFIRM, DAYS_LATE, TOTAL, Decision
from .grade import Concern, Grade
from .store import MENDED
from .uploads import Origin

_AGAIN = "Decide it again in the report, or change the row's points or its comment."


def of_disagreements(grade: Grade) -> Iterator[Concern]:
    """Yield each check for which graders gave different points."""
    for sides in grade.disagreements:
        check = sides[0].check
        given = "; ".join(f"{one.amount} ({', '.join(filter(None, (one.grader, one.origin)))})"
                          for one in sides)
        yield Concern(
            f"Graders disagree on {check.strip('()')}: {given}.",
            "None of these applies yet. Decide it in the report, or mend one of the files and give "
            "it again.", confirmable=False)


def of_worth(decision: Decision, worth: float) -> Iterator[Concern]:
    """Yield a concern if points were given out of another worth than today's."""
    if decision.out_of not in (None, worth) and not decision.is_full:
        yield Concern(
            f"Staff gave {decision.amount} of {points(decision.out_of or 0)} for "
            f"{decision.check.strip('()')} ({decision.by}), but it is now out of {points(worth)}.",
            f"{_AGAIN} Or confirm the score.")


def of_changed_files(grade: Grade) -> Iterator[Concern]:
    """Yield a concern if points were given for other files than today's."""
    earlier = [one for one in grade.decisions if one.check != CONFIRM and grade.upload
               and one.upload not in ("", grade.upload) and (one.points is not None or one.line)]
    if earlier:
        names = dict.fromkeys(one.check.strip("()") or "a comment on a line" for one in earlier)
        may_cost = any(one.check == TOTAL or one.check != DAYS_LATE and one.points is not None
                       and one.points < grade.own_points.get(one.check, 0) for one in earlier)
        yield Concern(f"The files changed after staff set {listing(list(names))}.",
                      "That decision still applies. Look at the new files. Then confirm the score, "
                      "or decide again.", holds=may_cost)


def of_results(results: Results) -> Iterator[Concern]:
    """Yield the checks that have no true points yet."""
    if results.extra_data.grader_fault:
        cause = _cause([row for row in results.tests if row.extra_data.outcome == "fault"])
        yield Concern(f"The grader had a fault. {cause}".strip(),
                      "Run the same command again. If the fault stays, read the error on the "
                      "student's page, and mend the check or give its points.", confirmable=False)
    counted = [row for row in results.tests if _counts(row)]
    in_review = [row for row in results.tests if row.extra_data.outcome == "review"
                 and (_counts(row) or row.extra_data.trace)]
    freed = {row.extra_data.id for row in results.tests
             if row.extra_data.set_by_staff and row.extra_data.outcome == "passed"}
    read = "Read the code and the feedback, then give the points."
    for why, action, confirmable, rows in [
        ("Staff must grade", read, True, [row for row in in_review if not row.extra_data.manual]),
        ("Still to be graded by hand", read, False,
         [row for row in in_review if row.extra_data.manual]),
        ("This machine cannot run", "Supply what the feedback says is missing and run again, or "
         "give the points.", False, [row for row in counted if row.extra_data.unavailable]),
        ("These still cannot run, though staff passed the check that they waited for",
         "Give their points too, or confirm the score.", True,
         [row for row in counted
          if row.extra_data.blocked_by in freed and not row.extra_data.set_by_staff]),
    ]:
        if rows:
            yield Concern(
                f"{why}: {listing([row.name for row in rows], 3)}. {_cause(rows)}".strip(), action,
                confirmable=confirmable,
                is_routine=rows[0].extra_data.manual and rows[0].extra_data.outcome == "review")


def of_appeal(first: Results, final: Results) -> Iterator[Concern]:
    """Yield a concern if checks that ran only after an appeal have failed."""
    waited = {row.extra_data.id for row in first.tests if row.extra_data.blocked_by}
    if failed := [row.name for row in final.tests if row.extra_data.id in waited and _counts(row)
                  and row.extra_data.outcome == "failed" and not row.extra_data.set_by_staff]:
        yield Concern(f"These ran after the appeal, and failed: {listing(failed, 3)}.",
                      "The score stands unless you act. If the cause is the one that you forgave, "
                      "give their points too.", holds=False)


def of_upload(
    grade: Grade, results: Results, upload: Upload, origin: Origin, assignment: Assignment
) -> Iterator[Concern]:
    """Yield what is wrong with the files, or with whose they are."""
    problems = [line for line in results.extra_data.upload_problem.splitlines()
                if line.strip(" ^~") and not line.startswith("Hint: ")]
    problems += [f"{name} is empty." for name in assignment.settings.files.required
                 if not upload.files.get(name, b"-").strip(b" \t\r\n\xef\xbb\xbf")
                 and assignment.solution.get(name, b"-").strip()]
    if said := one_line(" ".join(problems)):
        # Whoever began to grade it by hand may have missed the checks that never had a chance.
        left = grade.adjusted and any(
            row.score < row.max_score and not row.extra_data.set_by_staff for row in results.tests)
        action = ("Give the others, or confirm the score." if left
                  else "The score stands unless you act.")
        yield Concern(
            said + " Staff gave points for only some of its checks." * bool(left),
            f"{action} To grade a mended file, put it in {MENDED}/{grade.anchor} in the output "
            "folder, and run again.", holds=bool(left))
    if origin.outdated:
        yield Concern(f"The files in {origin.mended} mend an earlier upload, and are not used.",
                      "Mend the new upload there, or delete that folder.", holds=bool(said))
    elif origin.mended:
        grade.remarks.append(f"Graded with the files in {origin.mended}.")
    if not grade.submission.people:
        yield Concern("The export names no submitter.",
                      "Look for a name in the code. Add the student to this submission on "
                      "Gradescope, and export again.", holds=False)


def _counts(row: Test) -> bool:
    return bool(row.max_score or row.extra_data.extra_credit or row.extra_data.penalty)


def _cause(rows: list[Test]) -> str:
    traces = (row.extra_data.trace.strip() for row in rows)
    return one_line(clip(next(filter(None, traces), "").rpartition("\n")[2], 300))
