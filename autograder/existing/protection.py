"""Grades an old suite in the isolated mode too, where that gives the script's own rows."""

import contextlib
import glob
import math
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from ..feedback.finding import Finding
from ..feedback.text import listing
from ..model.assignment import Assignment
from ..model.errors import AssignmentError, GraderFault
from ..model.outcome import Grading, Outcome
from ..model.settings import Rubric
from ..model.upload import Upload
from ..source.file import sources_of
from .imitation.ordinary_code import unusual_means
from .script.judging import Judged
from .script.layout import installed_for
from .script.script_checker import ScriptChecker, Trial
from .suite import Suite

if TYPE_CHECKING:
    from ..engine.checker import Checker

_WRONG_VERSIONS = 3
_MOST_TRIED = 8
_SLOWEST_SUITE = 15  # seconds; a slower one has no time to run twice
_SLOWEST_ISOLATED = 8  # seconds of the grader's own; each call of a mock crosses over
_MOST_DATA = 20_000_000  # bytes; each check gets its own copy
_NO_END = ("endless_loop", "endless_printing", "too_slow")
_MARK = "AUTOGRADER_RAN_THE_UPLOAD"
_LEAVES_A_MARK = f"\n__import__('os').environ[{_MARK!r}] = '1'\n".encode()
_PASSES_ONLY_TOGETHER = Finding("Your code passes this test in one way of running it, and not in "
                                "another.")
_FAILS_TOGETHER = Finding(
    "This test did not pass.", hint="check that your file defines every name that the assignment "
    "asks for, and that importing it asks for no input and raises no error.")


class Isolation:
    """The old test files, apart from the student's code. Close it when done."""

    def __init__(self, assignment: Assignment, script: ScriptChecker) -> None:
        self._assignment, self._script = assignment, script
        self._checker: Checker | None = None
        self._open = contextlib.ExitStack()

    def close(self) -> None:
        """End its processes, and remove its copy of the old files."""
        self._open.close()
        self._checker = None

    def prove(self, trial: Trial) -> str:
        """Compare the two ways, and note the choice. Return why the script must grade alone."""
        script, run = self._script, trial.ending.run
        if trial.lacks:  # what another machine has proved still holds
            return "" if script.learned.isolated_seconds else "no solution could be graded here"
        if not (why := self._obstacle(trial)):
            slowest = max((step.seconds for step in run.journal.steps), default=0)
            script.learned.isolated_seconds = seconds = max(3, math.ceil(10 * slowest))
            usual = script.limits  # a wrong version may hang, and nobody should wait for it
            script.limits = structs.replace(usual, seconds=min(usual.seconds, seconds))
            why = next(self._differences(trial), "")
            script.limits = usual
            self.close()
        if why:
            script.learned.isolated_seconds = 0
        return why

    def choose(self, trial: Trial) -> str:
        """Store what `prove` finds in rubric.json, and return it in the instructor's words."""
        why_not = self.prove(trial)
        self._script.store()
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
        """Grade both ways. The script's results stand only for code that cannot have bent them."""
        script, began = self._script, time.monotonic()
        isolated = self._isolated(upload)
        if installed_for(self._assignment):  # the script may need all of Gradescope's memory
            self.close()
        judged = script.judge(upload, began)
        paid = {name: one.score for name, one in _by_id(judged.grading).items()}
        solution = self._assignment.part("solution")
        unusual = sorted(unusual_means(judged.code) - unusual_means(solution))
        if not judged.code and any(paid.get(name, 0) > one.score for name, one in isolated.items()):
            unusual = ["means that are unknown"]
        is_disputed = any(_is_wrong_answer(one) and paid.get(name, 0) > one.score
                          for name, one in isolated.items())
        is_fault = any(one.status == "fault" for one in judged.grading.outcomes)
        if not judged.signs and (is_fault or not (unusual or is_disputed)):
            return judged.grading
        if any(map(_hangs, isolated.values())):
            isolated = self._isolated(upload, ends_at_a_hang=False)
        uses = f" The code uses {listing(unusual)}." if unusual else ""
        adds_up = not (judged.grading.written or {}).get("beyond_rows") and not any(
            score for name, score in paid.items() if name not in isolated)
        if not isolated or not (adds_up or judged.signs):
            why = "" if judged.signs else f"This score could not be checked in isolation.{uses}"
            return judged.for_review(script.rubric, script.learned, why)
        outcomes = [_settled(isolated[check.id], paid.get(check.id, 0), judged, uses)
                    for check in script.rubric]
        board = [dict(zip(("name", "value", "order"), one.leaderboard))
                 for one in isolated.values() if one.leaderboard]
        notes = [f"{sign.finding.message} That earns nothing." for sign in judged.signs[:1]]
        return replace(judged.grading, outcomes=outcomes, notes=[*judged.grading.notes, *notes],
                       written={**script.learned.top, "leaderboard": board})

    def _isolated(self, upload: Upload, ends_at_a_hang: bool = True) -> dict[str, Outcome]:
        """Return the outcomes by id, or none if the tests cannot run so."""
        try:
            if not self._checker:  # the sandbox is the real folder's, and keeps that secret
                suite = self._open.enter_context(Suite(self._assignment))
                self._checker = suite.isolated_for(self._as_assignment())
            found = _by_id(self._checker.grade(
                upload, lambda so_far: ends_at_a_hang and any(map(_hangs, so_far))))
        except (AssignmentError, GraderFault):
            return {}
        for check in self._script.rubric:
            # Where two files share a test's name, the two runners name the folder differently.
            same = [name for name in found if f".{name}".endswith(f".{check.id}")]
            if check.id not in found and len(same) != 1:
                return {}
            one = found.pop(check.id if check.id in found else same[0])
            share = one.score / one.check.weight if one.check.weight else one.status == "passed"
            found[check.id] = replace(one, check=check, score=check.weight * share)
        return found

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
            points={}, visibility={}, rubric=Rubric(), levels={},
            limits=structs.replace(settings.limits, seconds=seconds, total_seconds=10 * seconds),
            suite=structs.replace(settings.suite, mode="isolated", share_state=True,
                                  files=[*map(glob.escape, old.test_files)]),
        )
        # Tests may write beside themselves, and old/ must stay as it is.
        folder = Path(self._open.enter_context(tempfile.TemporaryDirectory(
            prefix="autograder-", ignore_cleanup_errors=True))).resolve()
        for name, path in old.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name)
        copies = {name: folder / name for name in old.files if not name.startswith("solution/")}
        return Assignment(folder, settings, {**copies, **solution})

    def _obstacle(self, trial: Trial) -> str:
        script, old = self._script, self._script.old
        if not self._assignment.solution or trial.fault:
            return "no solution could be graded here"
        if script.learned.fails_the_solution:
            return "the solution earns nothing"
        if not script.learned.adds_up or script.learned.harmless or any(
            map(old.mentions, ("submission_metadata.json", "post_processor", "setrlimit"))
        ):
            return "it does more than run tests and add them up"
        size = sum(path.stat().st_size for path in old.files.values())
        if trial.ending.run.seconds > _SLOWEST_SUITE or size > _MOST_DATA:
            return "it is too large to run twice"
        return ""

    def _differences(self, trial: Trial) -> Iterator[str]:
        script, solution = self._script, self._assignment.part("solution")
        began = time.process_time()
        isolated = self._isolated(script.upload_of(solution))
        if time.process_time() - began > _SLOWEST_ISOLATED:
            yield "its tests take too long in the isolated mode"
        if _scores(isolated) != _scores(_by_id(trial.grading)):
            yield "its tests give the solution other scores in the isolated mode"
        self._isolated(script.upload_of(solution | {
            name: data + _LEAVES_A_MARK for name, data in self._assignment.solution.items()
            if name.endswith(".py")}))
        if os.environ.pop(_MARK, None):
            yield "its tests load a copy of the student's code, which cannot be isolated"
        no_work = script.upload_of(dict.fromkeys(self._assignment.solution, b""))
        if not self._agree(no_work, self._isolated(no_work)):
            yield "its tests give empty files other scores in the isolated mode"
        compared = 0
        for files in _wrong_versions(self._assignment.solution):
            isolated = self._isolated(upload := script.upload_of(solution | files))
            if any(map(_hangs, isolated.values())):  # it says nothing of the other tests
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


def _settled(one: Outcome, paid: Fraction | int, judged: Judged, uses: str) -> Outcome:
    """Return an isolated outcome, given what the script `paid` for it. None of its text is used."""
    if judged.signs:
        return one if _is_judged(one) else Outcome(
            one.check, "review", [judged.signs[0].finding], trace=judged.for_staff)
    if paid > one.score:
        return Outcome(one.check, "review", [_PASSES_ONLY_TOGETHER], trace=(
            f"The old script pays more for this than the isolated mode does.{uses}"))
    if paid < one.score or not _is_judged(one):
        return Outcome(one.check, "failed", [_FAILS_TOGETHER], Fraction(paid))
    return one


def _wrong_versions(solution: dict[str, bytes]) -> Iterator[dict[str, bytes]]:
    """Yield a few edits of the solution, from all over its functions and classes."""
    from ..search.versions.mutants import mutants

    edits = [(source, edit) for source in sources_of(solution).values()
             for edit in mutants([part for part in source.tree.body if hasattr(part, "name")]
                                 or [source.tree])]
    spread = edits[::math.ceil(len(edits) / _MOST_TRIED) or 1]
    for source, edit in spread[::3] + spread[2::3] + spread[1::3]:
        yield {source.name: edit.applied_to(source.text).encode(source.encoding)}


def _by_id(grading: Grading) -> dict[str, Outcome]:
    return {one.check.id: one for one in grading.outcomes}


def _scores(outcomes: dict[str, Outcome]) -> dict[str, Fraction]:
    return {name: round(one.score, 4) for name, one in outcomes.items() if one.score}


def _hangs(outcome: Outcome) -> bool:
    return any(one.cause in _NO_END for one in outcome.findings)


def _is_judged(outcome: Outcome) -> bool:
    return outcome.status in ("passed", "failed") or bool(outcome.blocked_by)


def _is_wrong_answer(outcome: Outcome) -> bool:
    """Tell a wrong value from an error or a stop, which may come of the isolation itself."""
    return (outcome.status == "failed" and not outcome.trace
            and not any(one.happened for one in outcome.findings))
