"""Turns what the script wrote or reported into an outcome for every row."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ...feedback.finding import Finding
from ...feedback.render import render
from ...feedback.text import clip
from ...feedback.topics import Topic
from ...model.outcome import Check, Grading, Outcome
from ...model.points import configured, exact
from ...model.settings import Settings
from .layout import Job
from .learned import Known, Learned, reported_score
from .mistakes import Mistakes
from .needs import Lack, is_students_own, lacking, may_be_harmless, unexplained_imports
from .reruns import Ending
from .rows import Row, ids, visibility_of
from .tampering import Sign, signs_in
from .vanished import at_usual_weight, inflation

_NOT_OUR_FAULT = "The grader could not run this part. That is not your fault."
_DID_NOT_RUN = Finding("This test did not run for your submission.",
                       topic=Topic("tests_did_not_run", "The tests did not run"))
_NO_END = Finding("The tests could not finish with your files. Check their names, and that they "
                  "run without an error.")
_WHOLE = Known("total", "", {"name": "The whole assignment"})


def known_rows(learned: Learned) -> list[Known]:
    """Return the rubric's rows. A script that gives only a total has one."""
    whole = {**_WHOLE.row, "max_score": max(learned.solution_score or 0, 0)}
    return learned.rows or [Known(_WHOLE.id, "", whole)]


def beyond_maximum(learned: Learned) -> float:
    """Return what the assignment is out of on top of its rows: a script may scale to 100."""
    most = sum(Row(known.row).max_score for known in known_rows(learned))
    best = learned.solution_score or 0
    is_scaled = best == 100 and learned.sets_total
    return best - most if best > 0 and (not most or is_scaled) else 0


def check_of(name: str, row: Row, top: dict[str, Any], settings: Settings) -> Check:
    """Return the rubric's entry for a row, with the settings applied."""
    tags, number = row.data.get("tags"), row.data.get("number")
    return configured(Check(
        name, row.name, exact(row.max_score), visibility_of(row.data, top),
        None if number is None else str(number),
        tuple(map(str, tags)) if isinstance(tags, list) else (),
    ), settings)


def at_fault(learned: Learned, settings: Settings, why: str) -> Grading:
    """Return a grading that is no grade. `why` is for staff."""
    return Grading([
        Outcome(check_of(known.id, Row(known.row), learned.top, settings), "fault",
                [Finding(_NOT_OUR_FAULT)], trace=why)
        for known in known_rows(learned)
    ], written=dict(learned.top))


@dataclass
class Judged:
    """What the script gave, and the signs that it was not given honestly."""

    grading: Grading
    signs: list[Sign]
    code: dict[str, bytes]  # the student's files that were seen to run

    @property
    def for_staff(self) -> str:
        """The signs, in one line."""
        said = " ".join(sign.finding.message for sign in self.signs[:5])
        return said and f"The upload seems to interfere with the tests: {said}"

    def for_review(self, rubric: list[Check], learned: Learned, why: str = "") -> Grading:
        """Return a grading that gives no points, and none of the script's text."""
        findings = [sign.finding for sign in self.signs[:3]] or [Finding(why)]
        outcomes = [Outcome(check, "review", findings, trace=why or self.for_staff)
                    for check in rubric]
        return replace(self.grading, outcomes=outcomes, problems=[],
                       written={**learned.top, "beyond_maximum": beyond_maximum(learned)})


class Judge:
    """Judges one ending. `grades_solution` says whether the script does that on this machine."""

    def __init__(
        self, job: Job, ending: Ending, learned: Learned,
        grades_solution: Callable[[], bool] = lambda: False,
    ) -> None:
        self._job, self._ending, self._learned = job, ending, learned
        self._grades_solution = grades_solution
        self._settings = job.assignment.settings
        self._mistakes = Mistakes(job, ending, grades_solution)
        self._top = {**learned.top} if not ending.written else dict(ending.written.top)
        self._tests = {step.key: step for step in ending.run.journal.steps if step.is_test}
        upload = job.upload
        self._problems = [upload.problems[name] for name in self._settings.files.required
                          if name in upload.problems] + self._mistakes.unusable()

    def judged(self) -> Judged:
        """Return the grading, with the signs of tampering."""
        return Judged(self.grading(), signs_in(self._job, self._ending, self._learned),
                      self._ending.run.code_that_ran(self._job.uploaded))

    def grading(self) -> Grading:
        """Return an outcome for each row that the script wrote, and for each that it lost."""
        run, written = self._ending.run, self._ending.written
        outcomes = self._as_written() if written else self._as_reported()
        reasons = self.lacks()
        is_of_the_upload = False
        if not written and not reasons and (reasons := self._why_no_grade(outcomes)):
            is_of_the_upload = self._grades_solution()
        unearned = inflation(written, self._learned) if written else 0
        if unearned is None and not reasons:
            reasons = ["Some tests gave no row, and the old script still gave its highest total. "
                       "It may have left them out of the maximum, so check this score yourself."]
        if reasons:
            grading = at_fault(self._learned, self._settings, "\n".join(reasons))
            if is_of_the_upload:
                why = [_NO_END, *(self._problems or self._mistakes.anywhere())[:1]]
                grading.outcomes = [replace(one, status="review", findings=why)
                                    for one in grading.outcomes]
        else:
            if self._lost_points and (unclear := unexplained_imports(self._job, run)):
                outcomes = [replace(one, status="review", trace=unclear[0].message)
                            if one.status == "failed" else one for one in outcomes]
            # The total need not be the sum. A row that we add for the whole holds it all.
            beyond = written.beyond_rows if written and not self._lacks_the_whole else 0
            grading = Grading(outcomes, problems=self._problems if self._lost_points else [],
                              written={**self._top, "beyond_rows": beyond - (unearned or 0),
                                       "beyond_maximum": beyond_maximum(self._learned)})
        grading.isolation, grading.notes = run.layers, self._job.upload.notes
        return grading

    def lacks(self) -> list[str]:
        """Return what this machine lacked, if that may have cost points."""
        return [lack.message for lack in (self._refused() if self._lost_points else ())
                if str(lack) not in self._learned.harmless
                and not (lack.is_guess and (is_students_own(lack, self._job, self._ending.run)
                                            or self._grades_solution()))]

    def harmless(self) -> list[str]:
        """Return what the solution's run lacked, if that cost it nothing."""
        return [str(lack) for lack in (() if self._lost_points else self._refused())
                if may_be_harmless(lack, self._job)]

    def _refused(self) -> list[Lack]:
        run, written = self._ending.run, self._ending.written
        said = [str(row.data.get("output")) for row in written.rows] if written else []
        return lacking(self._job, run, "\n".join([run.log, *said]))

    @property
    def _lost_points(self) -> bool:
        written = self._ending.written
        return (not written or written.score <= 0 or len(written.rows) < len(self._learned.rows)
                or any(row.is_import_error or not row.passed for row in written.rows)
                or not written.rows and written.score != self._learned.solution_score
                or written.score < (self._learned.solution_score or 0))

    @property
    def _lacks_the_whole(self) -> bool:
        """Whether the script gives only a total, and any rows that it has are remarks."""
        written = self._ending.written
        rows = written.rows if written else []
        return not self._learned.rows and (not rows or bool(self._learned.solution_score)
                                           and not any(row.score or row.max_score for row in rows))

    def _as_written(self) -> list[Outcome]:
        assert self._ending.written
        rows, rubric = self._ending.written.rows, known_rows(self._learned)
        if self._lacks_the_whole:
            whole = Row({**rubric[0].row, "score": self._ending.written.score})
            status = "passed" if whole.passed else "failed"  # "Syntax error" must not look passed
            rows = [whole, *(Row({"status": status, **row.data}, row.step) for row in rows)]
        matched = {0: rubric[0]} if self._lacks_the_whole else _match(rows, self._learned.rows)
        if len(matched) < len(self._learned.rows):
            rows = [at_usual_weight(row, matched[at]) if at in matched else row
                    for at, row in enumerate(rows)]
        names = {row.name for at, row in enumerate(rows) if at in matched and row.step}
        # gradescope-utils lists a test twice if its tearDown fails too.
        kept = {at: row for at, row in enumerate(rows)
                if at in matched or row.step or row.score or row.name not in names}
        strangers = [at for at in kept if at not in matched]
        taken = {known.id for known in rubric}
        named = dict(zip(strangers, ids([rows[at] for at in strangers], taken)))
        named |= {at: known.id for at, known in matched.items()}
        outcomes = [self._outcome(named[at], row) for at, row in kept.items()]
        # Rows that stand for others, such as one "It does not compile", already hold their points.
        spare = (sum(Row(known.row).max_score for known in self._learned.rows)
                 - sum(row.max_score for row in kept.values()))
        for known in self._learned.rows:
            worth = Row(known.row).max_score
            # A row with no test and no points is a remark on the solution, such as "All passed".
            if known.id not in named.values() and (worth or known.test) and worth < spare + 1e-6:
                spare -= worth
                outcomes.append(self._vanished(known))
        if order := {known.id: at for at, known in enumerate(rubric) if len(outcomes) > len(kept)}:
            outcomes.sort(key=lambda one: order.get(one.check.id, -1))
        return outcomes

    def _as_reported(self) -> list[Outcome]:
        outcomes = []
        for known in known_rows(self._learned):
            step = self._tests.get(known.test)
            if step and step.end:
                row = Row(dict(known.row), step)
                score = reported_score(row)
                row.data["status"] = "passed" if step.end.passed else "failed"
                row.data |= {"score": score} if score or "max_score" in row.data else {}
                if step.end.passed and score < row.max_score:
                    row.data["status"] = "failed"
                if step.errors and not step.end.passed and not step.start.hides_errors:
                    row.data["output"] = f"Test Failed: {step.errors[-1].message}"
                outcomes.append(self._outcome(known.id, row))
            else:
                outcomes.append(self._vanished(known))
        return outcomes

    def _why_no_grade(self, outcomes: list[Outcome]) -> list[str]:
        """Say why rows that we composed in the script's place cannot stand, if they cannot."""
        # A student's print() spoils the file of a script that sends its output there.
        steps = [self._tests.get(known.test) for known in self._learned.rows]
        all_ended = bool(steps) and self._learned.adds_up and all(one and one.end for one in steps)
        if any(one.score for one in outcomes) and not self._learned.adds_up:
            why = ("The old script wrote no results.json. It may do more than add up its tests, "
                   "so those that ran do not give its score.")
        elif not (all_ended or self._problems or self._mistakes.anywhere()):
            why = "The old script wrote no results.json with a score in it."
        else:
            return []
        return [f"{self._ending.run.end_of_log}\n{why}"]

    def _vanished(self, known: Known) -> Outcome:
        step = self._tests.get(known.test)
        if step and step.end:
            findings = self._mistakes.in_test(step, None) or [Finding(
                "This test was skipped, or gave no result, so it earns nothing."
            )]
        else:
            findings = (self._problems[:1] or self._mistakes.outside_tests(known.test)
                        or ([] if self._ending.written else self._mistakes.anywhere())
                        or [_DID_NOT_RUN])
        row = Row({**known.row, "status": "failed", "output": render(findings),
                   "output_format": "text", **({"score": 0} if "max_score" in known.row else {})})
        check = check_of(known.id, row, {**self._learned.top, **self._top}, self._settings)
        return Outcome(check, "failed", findings, row=row.data)

    def _outcome(self, name: str, row: Row) -> Outcome:
        check = check_of(name, row, self._top, self._settings)
        score = exact(row.score)
        if check.weight != exact(row.max_score):  # [points] keeps the share that was earned
            share = score / exact(row.max_score) if row.max_score else Fraction(row.passed)
            score = check.weight * share
        if row.passed and not row.is_import_error:
            return Outcome(check, "passed", score=score, row=row.data)
        said = str(row.data.get("output") or "")
        if row.step:
            ours = self._mistakes.in_test(row.step, said)
        else:
            module = row.name.partition(" ")[0]
            ours = self._mistakes.outside_tests(module) if row.is_import_error else []
        if row.is_import_error:  # it is no test, and the rows of those that it cost follow
            row = Row({"score": 0, "max_score": 0, **row.data})
        shown_as = row.data.get("output_format") or self._top.get("test_output_format") or "text"
        findings = ours or [Finding(clip(said.strip(), 2000) if shown_as == "text" else "")]
        return Outcome(check, "failed", findings, score,
                       row={**row.data, "explanation": render(ours)})


def _match(rows: list[Row], rubric: list[Known]) -> dict[int, Known]:
    """Pair rows with the rubric's: by test, then by name, and the rest in order if they fit."""
    matched: dict[int, Known] = {}
    free = dict(enumerate(rubric))
    for by_test in (True, False):
        places: dict[str, list[int]] = {}
        for place, known in free.items():
            places.setdefault(known.test if by_test else Row(known.row).name, []).append(place)
        for at, row in enumerate(rows):
            key = (row.step.key if row.step else None) if by_test else row.name
            if at not in matched and key is not None and places.get(key):
                matched[at] = free.pop(places[key].pop(0))
    # Some scripts put the verdict, or the input, in a row's name.
    rest = [at for at, row in enumerate(rows) if at not in matched and not row.is_import_error]
    if [rows[at].max_score for at in rest] == [Row(one.row).max_score for one in free.values()]:
        matched |= zip(rest, free.values())
    return matched
