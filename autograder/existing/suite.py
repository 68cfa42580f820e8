"""An assignment's tests, run in the way that [suite] asks for. Only this folder knows the ways."""

import sys
from functools import cached_property
from typing import TYPE_CHECKING

from ..model.assignment import Assignment
from ..model.errors import AssignmentError
from ..model.outcome import Check, Grading
from ..model.upload import Upload
from ..sandbox.host.sandbox import Sandbox

if TYPE_CHECKING:
    from ..engine.checker import Checker
    from .protection import Isolation
    from .script.script_checker import ScriptChecker


def refuse_if_unrunnable(assignment: Assignment) -> None:
    """Raise if this system can grade nothing for the assignment."""
    if sys.platform == "win32" and assignment.settings.suite.mode == "together":
        raise AssignmentError(
            "An old autograder needs Linux or macOS, so nothing was graded. On Windows, run this "
            "command in WSL. `autograder build` works here, and its zip works on Gradescope."
        )


class Suite:
    """`script` runs the old autograder's own script, if the assignment has one."""

    def __init__(self, assignment: Assignment, expects_tools: bool = False) -> None:
        self._assignment, self._expects_tools = assignment, expects_tools
        self._sandbox: Sandbox | None = None
        self.script: ScriptChecker | None = None
        if assignment.settings.suite.mode == "together":
            from .script import script_checker

            self.script = script_checker.ScriptChecker(assignment)
        else:
            self._sandbox = self.sandbox  # it warms up while pytest is imported

    def __enter__(self) -> "Suite":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def sandbox(self) -> Sandbox:
        """The source of workers, for checks that run apart from the student's code."""
        if not self._sandbox:
            # Threads take turns at short messages; Python's 5 ms would leave workers idle.
            sys.setswitchinterval(0.0002)
            self._sandbox = Sandbox(self._assignment, self._expects_tools)
        return self._sandbox

    @cached_property
    def isolated(self) -> "Checker":
        """The runner of those checks."""
        return self.isolated_for(self._assignment)

    def isolated_for(self, assignment: Assignment) -> "Checker":
        """Return a runner for the same checks with other settings."""
        sandbox = self.sandbox
        from ..checks.early import SlowStages
        from ..engine.checker import Checker
        from .imitation.foreign import Imitation

        return Checker(assignment, sandbox, [SlowStages(), Imitation()])

    @cached_property
    def isolation(self) -> "Isolation":
        """The old script's tests, run apart from the student's code."""
        from .protection import Isolation

        assert self.script
        return Isolation(self._assignment, self.script)

    @property
    def rubric(self) -> list[Check]:
        """The checks, with their points."""
        return (self.script or self.isolated).rubric

    def grade(self, upload: Upload) -> Grading:
        """Return an outcome for every check."""
        if not (script := self.script):
            return self.isolated.grade(upload)
        if script.rubric and (trial := script.unproved):  # `verify` has not seen these files
            script.unproved = None
            self.isolation.prove(trial)
        return (self.isolation if script.learned.isolated_seconds else script).grade(upload)

    def files_to_ship(self) -> dict[str, bytes]:
        """Return what `verify` has learned, as files for the assignment's folder in the zip."""
        return self.script.files_to_ship() if self.script else {}

    def warning(self) -> str | None:
        """Say how grading on this machine falls short of grading on Gradescope."""
        if not self.script:
            _ = self.isolated  # pytest is imported while the sandbox warms up
        return (self.script or self.sandbox).warning()

    def close(self) -> None:
        """End all processes, and remove all that student code wrote."""
        if self._sandbox:
            self._sandbox.close()
        if "isolation" in vars(self):
            self.isolation.close()
