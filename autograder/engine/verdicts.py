"""Decides a check's outcome from what it raised."""

import math
import os
import traceback
from fractions import Fraction
from itertools import takewhile
from pathlib import Path
from typing import Any

import pytest

from ..feedback.finding import Finding
from ..feedback.problems import Stopped
from ..feedback.render import headline
from ..feedback.text import clip, listing
from ..model.assignment import PACKAGE, Assignment
from ..model.errors import Failure, GraderFault, NeedsReview, NotRun, Unavailable
from ..model.outcome import Check, Outcome
from ..model.points import exact
from ..sandbox.host.machine import shortage
from .assertions import Compared, explain_assertion, explain_unusable
from .check_log import Blocked, CheckLog
from .imitation import TOGETHER_MODE, CannotImitate, library_names
from .modules import Unusable
from .rubric import declared
from .workspace import Workspace

FAULT = (
    "The grader had a problem with this check. This is not your fault, and it does not count "
    "as an attempt. Please tell the course staff."
)
# These raise what Python would if the student's code were in this process.
_PASSING_ON = ("engine/proxies/", "engine/modules.py", "existing/imitation/")
_CANNOT_JUDGE = "Your code works in a way that this check cannot judge."
_FOR_STAFF = f"For the staff: this check may need [suite] {TOGETHER_MODE}."


def fault(check: Check, trace: str, cannot_imitate: bool = False) -> Outcome:
    """Return the outcome that blames the grader."""
    advice = [Finding(_FOR_STAFF)] if cannot_imitate else []
    return Outcome(check, "fault", [Finding(FAULT), *advice], trace=trace,
                   cannot_imitate=cannot_imitate)


class Verdicts:
    """Judges the checks of one submission."""

    def __init__(self, workspace: Workspace, log: CheckLog) -> None:
        self._workspace, self._log = workspace, log
        self._explained: dict[str, str] = {}  # by file: the check that said why it is unusable
        # Checks that ended in a way that is the student's doing only if the solution passes.
        # Each has the fault that it is otherwise.
        self.needs_solution: dict[str, Outcome] = {}

    def of_error(
        self, check: Check, error: BaseException, in_setup: bool = False,
        compared: Compared | None = None,
    ) -> Outcome:
        """Return the outcome of a check that raised `error`."""
        workspace, kind = self._workspace, type(error)
        call = workspace.bridge.proxies.last_call
        if issubclass(kind, Stopped) or workspace.bridge.origin(error):
            error = workspace.failure(call or "Your code", error)
        elif isinstance(error, ImportError) and workspace.modules.last_missing:
            error = workspace.modules.last_missing[1]
        else:
            error = shortage(error) or error
        if isinstance(error, Failure):
            share = min(max(exact(error.credit), Fraction(0)), Fraction(1))
            score = Fraction(math.floor(check.weight * share * 100), 100)
            return Outcome(check, "failed", list(error.findings), score, cases=error.cases)
        if isinstance(error, Unusable):
            return self._of_unusable_file(check, error.file)
        if isinstance(error, NotRun):
            return self._of_not_run(check, error)
        if isinstance(error, NeedsReview):
            return Outcome(check, "review", [Finding(str(error))])
        trace = "".join(traceback.format_exception(error))
        if isinstance(error, GraderFault) or _is_ours(error, workspace.submission.assignment):
            return fault(check, trace, isinstance(error, CannotImitate))
        if isinstance(error, AssertionError | pytest.fail.Exception):
            folder = f"{workspace.submission.assignment.folder}{os.sep}"
            finding = explain_assertion(error, workspace.bridge, compared, folder)
            outcome = Outcome(check, "failed", [finding])
            if not in_setup:
                return outcome
        elif isinstance(error, pytest.skip.Exception):
            outcome = Outcome(check, "not_run", [Finding(f"The check was skipped: {error}")])
        else:
            outcome = Outcome(check, "failed", [explain_unusable(error, workspace.bridge)])
        self.needs_solution[check.id] = fault(check, trace)
        outcome.trace = trace
        return outcome

    def with_unseen_patches(self, outcome: Outcome) -> Outcome:
        """Take in that the check patched something which the student's code uses, to no effect.

        If the solution uses it too, the patch forbids nothing, and the solution can settle it.
        """
        unseen = self._workspace.patches.unseen
        assignment = self._workspace.submission.assignment
        if not unseen or outcome.status == "fault":
            return outcome
        why = CannotImitate(f"This check patches {listing(sorted(unseen))}, but the student's "
                            "code runs in another process, where that has no effect.")
        if not unseen <= library_names(assignment, assignment.solution):
            return Outcome(outcome.check, "review", [Finding(_CANNOT_JUDGE)], trace=str(why),
                           cannot_imitate=True)
        if outcome.status == "failed":
            self.needs_solution[outcome.check.id] = fault(outcome.check, str(why), True)
            outcome.trace = str(why)
        return outcome

    def _of_not_run(self, check: Check, error: NotRun) -> Outcome:
        if isinstance(error, Unavailable):
            return Outcome(check, "not_run", [Finding(str(error))], unavailable=True)
        blocker = error.blocker if isinstance(error, Blocked) else self._log.blocker
        if blocker is None:
            return Outcome(check, "not_run", [Finding(str(error))])
        topic = blocker.topic if blocker.check.visibility == "visible" else ""
        return Outcome(check, "not_run", [Finding(str(error), topic=topic)],
                       blocked_by=blocker.check.id)

    def _of_unusable_file(self, check: Check, file: str) -> Outcome:
        problem = self._workspace.submission.problems[file]
        if file in self._explained:
            return Outcome(check, "not_run", [Finding(headline(problem), topic=problem.topic)],
                           blocked_by=self._explained[file])
        if check.visibility == "visible":
            self._explained[file] = check.id
        return Outcome(check, "failed", [problem])


def _is_ours(error: BaseException, assignment: Assignment) -> bool:
    """Recognise an error in the grader's own code, which no student must pay for."""
    if not isinstance(error, Exception):  # pytest's own ways to skip and to fail
        return False
    suite = (assignment.folder, *assignment.libraries)
    paths = [Path(frame.f_code.co_filename) for frame, _ in traceback.walk_tb(error.__traceback__)]
    below = takewhile(lambda path: not any(map(path.is_relative_to, suite)), reversed(paths))
    ours = [path.relative_to(PACKAGE).as_posix() for path in below if path.is_relative_to(PACKAGE)]
    if isinstance(error, ImportError):  # a student's own is known by its origin
        return bool(ours) or any(path.is_relative_to(PACKAGE) for path in paths[-1:])
    return bool(ours) and (isinstance(error, NameError) or not ours[-1].startswith(_PASSING_ON))


def apply_decorators(item: Any, outcome: Outcome) -> Outcome:
    """Take in what `partial_credit` and `leaderboard` recorded during the run."""
    check, given = outcome.check, declared(item, "__score__")
    if given is not None and outcome.status in ("passed", "failed"):
        if not isinstance(given, int | float) or not math.isfinite(given):
            return fault(check, f"set_score was given {given!r}, which is not a finite number.")
        out_of = exact(declared(item, "__weight__") or 0)
        share = min(max(exact(given) / out_of, Fraction(0)), Fraction(1)) if out_of else Fraction(1)
        outcome.score = check.weight * share
        if given > out_of:
            outcome.trace = f"set_score was given {given:g}, but the most is {float(out_of):g}."
        if share < 1:
            outcome.status = "failed"
    value = declared(item, "__leaderboard_value__")
    if type(value) is str or type(value) in (int, float) and abs(value) < 1e300:
        outcome.leaderboard = (
            str(declared(item, "__leaderboard_column__")),
            clip(value, 100) if type(value) is str else value,
            str(declared(item, "__leaderboard_sort_order__")),
        )
    return outcome
