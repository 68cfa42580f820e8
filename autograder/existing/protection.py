"""Grades an old suite in the isolated mode too, where that gives the script's own rows."""

import glob
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec import structs

from ..feedback.finding import Finding
from ..feedback.text import listing
from ..model.assignment import Assignment
from ..model.errors import AssignmentError, GraderFault
from ..model.outcome import Grading, Outcome
from ..model.upload import Upload
from ..source.file import sources_of
from .imitation.ordinary_code import unusual_means
from .script.judging import Judged
from .script.script_checker import ScriptChecker, Trial

if TYPE_CHECKING:
    from ..engine.checker import Checker

_WRONG_VERSIONS = 3
_MOST_TRIED = 8
_SLOWEST_SUITE = 15  # seconds; a slower one has no time to run twice
_MOST_DATA = 20_000_000  # bytes; each check gets its own copy
_DIFFERS = Finding("Your code passes this test only when it runs inside the tests' own program.")


class Isolation:
    """The old test files, apart from the student's code. `checker_for` gives their runner."""

    def __init__(
        self, assignment: Assignment, script: ScriptChecker,
        checker_for: Callable[[Assignment], "Checker"],
    ) -> None:
        self._assignment, self._script, self._checker_for = assignment, script, checker_for
        self._checker: Checker | None = None

    def prove(self, trial: Trial) -> str:
        """Compare the two ways, and store the choice. Return why the script must grade alone."""
        script, run = self._script, trial.ending.run
        if trial.lacks:  # what another machine has proved still holds
            return "" if script.learned.isolated_seconds else "no solution could be graded here"
        if not (why := self._obstacle(trial)):
            slowest = max((step.seconds for step in run.journal.steps), default=0)
            script.learned.isolated_seconds, self._checker = max(3, math.ceil(10 * slowest)), None
            why = next(self._differences(trial), "")
        if why:
            script.learned.isolated_seconds = 0
        script.store()
        return why

    def describe(self, why_not: str) -> str:
        """Tell the instructor what `prove` found."""
        if not why_not:
            return ("ok  The tests run in the isolated mode, where student code cannot reach them. "
                    "It gives your script's scores to the solution, to no work and to wrong "
                    "versions. Your script still grades each honest upload.")
        lost = (" The script runs some code as another user, but here there is only one."
                if self._script.old.changes_user else "")
        return (f"Only your script can grade, because {why_not}. So student code shares a process "
                f"with the tests, as it did before.{lost} An upload that is seen to tamper gets no "
                "final grade, but a determined student could go unseen.")

    def grade(self, upload: Upload) -> Grading:
        """Return the isolated mode's verdict, unless the upload is one that the script can judge.

        Even then, no wrong answer that the isolated mode saw earns points without a review.
        """
        script, began = self._script, time.monotonic()
        isolated = self._isolated(upload)
        judged = script.judge(upload, began)
        unusual = sorted(unusual_means({**upload.others, **upload.files})
                         - unusual_means(self._assignment.part("solution")))
        paid = {} if judged.signs else {one.check.id: one.score for one in judged.grading.outcomes}
        gains = {name for name, one in isolated.items() if paid.get(name, 0) > one.score}
        if not judged.signs and (
            any(one.status == "fault" for one in judged.grading.outcomes)
            or not unusual and not any(_is_wrong_answer(isolated[name]) for name in gains)
        ):
            return judged.grading
        if isolated:
            return self._as_isolated(judged, isolated, gains, unusual)
        why = f"The tests could not run apart from this code, which uses {listing(unusual)}."
        return judged.for_review(script.rubric, script.learned, "" if judged.signs else why)

    def _as_isolated(
        self, judged: Judged, isolated: dict[str, Outcome], gains: set[str], unusual: list[str]
    ) -> Grading:
        why = judged.for_staff or (
            "The old script pays more for this than the isolated mode does."
            + (f" The code uses {listing(unusual)}." if unusual else ""))
        outcomes = []
        for check in self._script.rubric:
            one = replace(isolated[check.id], check=check)
            if check.id in gains or judged.signs and not _is_judged(one):
                found = judged.signs[0].finding if judged.signs else _DIFFERS
                one = Outcome(check, "review", [found], trace=why)
            elif not _is_judged(one):  # and the script pays no more
                one = replace(one, status="failed", findings=[Finding("This test did not pass.")])
            outcomes.append(one)
        board = [dict(zip(("name", "value", "order"), one.leaderboard))
                 for one in isolated.values() if one.leaderboard]
        notes = [f"{sign.finding.message} That earns nothing." for sign in judged.signs[:1]]
        return replace(judged.grading, outcomes=outcomes, notes=[*judged.grading.notes, *notes],
                       written={**self._script.learned.top, "leaderboard": board})

    def _isolated(self, upload: Upload) -> dict[str, Outcome]:
        """Return the outcomes by id, or none if the tests cannot run so. A hang ends the run."""
        try:
            self._checker = self._checker or self._checker_for(self._as_assignment())
            outcomes = self._checker.grade(upload, lambda so_far: any(map(_hangs, so_far))).outcomes
        except (AssignmentError, GraderFault):
            return {}
        found = {one.check.id: one for one in outcomes}
        return found if all(check.id in found for check in self._script.rubric) else {}

    def _as_assignment(self) -> Assignment:
        """Return the old files as an assignment of the usual kind."""
        old, settings = self._script.old, self._assignment.settings
        seconds = self._script.learned.isolated_seconds
        kept_apart = {*old.secret, *old.grading_files, *settings.files.uploaded}
        data = [name for name in old.files if name not in kept_apart]
        solution = {name: path for name, path in self._assignment.files.items()
                    if name.startswith("solution/")}
        settings = structs.replace(
            settings,
            files=structs.replace(settings.files, data=[*map(glob.escape, data)]),
            points={check.id: float(check.weight) for check in self._script.rubric},
            limits=structs.replace(settings.limits, seconds=seconds, total_seconds=10 * seconds),
            suite=structs.replace(settings.suite, mode="isolated", share_state=True,
                                  files=[*map(glob.escape, old.test_files)]),
        )
        in_old = {name: path for name, path in old.files.items()
                  if not name.startswith("solution/")}
        return Assignment(old.folder, settings, {**in_old, **solution})

    def _obstacle(self, trial: Trial) -> str:
        script, old = self._script, self._script.old
        if not self._assignment.solution or trial.fault:
            return "no solution could be graded here"
        if any(one.status != "passed" for one in trial.grading.outcomes):
            return "the solution does not pass every test"
        if not script.learned.adds_up or any(
            map(old.mentions, ("submission_metadata.json", "post_processor"))
        ):
            return "it does more than run tests and add them up"
        size = sum(path.stat().st_size for path in old.files.values())
        if trial.ending.run.seconds > _SLOWEST_SUITE or size > _MOST_DATA:
            return "it is too large to run twice"
        return ""

    def _differences(self, trial: Trial) -> Iterator[str]:
        script, solution = self._script, self._assignment.part("solution")
        if _scores(self._isolated(script.upload_of(solution))) != _scores(_by_id(trial.grading)):
            yield "its tests give the solution other scores in the isolated mode"
        no_work = script.upload_of(dict.fromkeys(self._assignment.solution, b""))
        if not self._agree(no_work, self._isolated(no_work)):
            yield "its tests give empty files other scores in the isolated mode"
        compared = 0
        for files in _wrong_versions(self._assignment.solution):
            isolated = self._isolated(upload := script.upload_of(solution | files))
            if any(map(_hangs, isolated.values())):  # the script would wait for minutes
                continue
            if not self._agree(upload, isolated):
                yield "its tests give wrong work other scores in the isolated mode"
            compared += any(one.status != "passed" for one in isolated.values())
            if compared == _WRONG_VERSIONS:
                return

    def _agree(self, upload: Upload, isolated: dict[str, Outcome]) -> bool:
        grading = self._script.grade(upload)
        return (bool(isolated) and _scores(isolated) == _scores(_by_id(grading))
                and not (grading.written or {}).get("beyond_rows"))


def _wrong_versions(solution: dict[str, bytes]) -> Iterator[dict[str, bytes]]:
    """Yield a few edits of the solution, from all over its functions and classes."""
    from ..search.mutants import mutants

    edits = [(source, edit) for source in sources_of(solution).values()
             for edit in mutants([part for part in source.tree.body if hasattr(part, "name")]
                                 or [source.tree])]
    spread = edits[::math.ceil(len(edits) / _MOST_TRIED) or 1]
    for source, edit in spread[::3] + spread[2::3] + spread[1::3]:
        yield {source.name: edit.applied_to(source.text).encode(source.encoding)}


def _by_id(grading: Grading) -> dict[str, Outcome]:
    return {one.check.id: one for one in grading.outcomes}


def _scores(outcomes: dict[str, Outcome]) -> dict[str, Fraction | None]:
    return {name: round(one.score, 4) if _is_judged(one) else None
            for name, one in outcomes.items() if one.score or not _is_judged(one)}


def _hangs(outcome: Outcome) -> bool:
    return any(one.cause in ("endless_loop", "too_slow") for one in outcome.findings)


def _is_judged(outcome: Outcome) -> bool:
    return outcome.status in ("passed", "failed") or bool(outcome.blocked_by)


def _is_wrong_answer(outcome: Outcome) -> bool:
    """Tell a wrong value from an error or a stop, which may come of the isolation itself."""
    return (outcome.status == "failed" and not outcome.trace
            and not any(one.happened for one in outcome.findings))
