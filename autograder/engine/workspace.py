"""Where a check's use of student code takes place: a scratch folder, and one worker at a time."""

import contextlib
import copy
import math

from ..feedback.problems import Raised, Stopped
from ..model.errors import Failure
from ..sandbox.host.connection import Worker
from .calls import GaveUp
from .check_log import CheckLog
from .imitation import WatchedPatches, library_names
from .left_behind import read_left_behind
from .modules import Modules, Unusable
from .proxies.bridge import Bridge
from .submission import Submission
from .time_budget import TimeBudget


class Workspace:
    """Each check finds `starting_files` in the folder. Close it when done."""

    def __init__(self, submission: Submission, budget: TimeBudget) -> None:
        self.submission, self._budget = submission, budget
        self.starting_files = submission.staged()
        self.scratch = submission.sandbox.scratch_folder(self.starting_files)
        self.patches = WatchedPatches(
            library_names(submission.assignment, submission.files),
            str(submission.assignment.folder), self.scratch.adopt,
        )
        self.bridge = Bridge(self._open_worker, self.patches)
        self.modules = Modules(submission, self.bridge, str(self.scratch.path), self.start_over)
        # As the running check asked for them:
        self.seconds: float | None = None
        self.display: str | None = None

    def close(self) -> None:
        """End the worker and remove the folder."""
        self.restart()
        self.scratch.remove()

    def restart(self, seconds: float | None = None, display: str | None = None) -> None:
        """Go on with fresh module state; if given, with another time limit or an X display."""
        self._budget.charge(self.bridge.disconnect())
        self.seconds, self.display = seconds, display

    def start_over(self) -> None:
        """Go on with fresh module state, and without the files that student code wrote."""
        self.restart(self.seconds, self.display)
        self.scratch.fill(self.starting_files)

    def keep_files(self) -> None:
        """Let the files that shared set-up wrote be there for each check."""
        self.starting_files = {**self.scratch.contents(), **self.submission.staged()}

    def try_loading(self, module: str) -> None:
        """Find out, once, whether a top-level line must be left out of the module."""
        if module not in self.modules.tried:
            with contextlib.suppress(Stopped, Unusable):  # Modules keeps what went wrong
                self.modules.load(module)
                notebooks, file = self.submission.notebooks, self.modules.files.get(module, "")
                if file in notebooks.cells:
                    notebooks.left_behind[file] = read_left_behind(
                        self.bridge, file, self.submission.assignment)
            self._budget.charge(self.bridge.disconnect(), to_check=False)
            self.start_over()

    def failure(
        self, subject: str, problem: Raised | BaseException, bridge: Bridge | None = None
    ) -> Failure:
        """Word an error or a stop of student code, with the line and a hint."""
        bridge = bridge or self.bridge
        problem = problem.error if isinstance(problem, GaveUp) else problem
        cause = problem if isinstance(problem, Raised | Stopped) else bridge.origin(problem)
        if cause is None:
            assert isinstance(problem, BaseException)
            raise problem  # it did not come from student code
        return Failure(self.submission.explain(subject, cause))

    def _limits(self) -> tuple[float, float | None]:
        """Return the seconds that the next worker gets in all, and for one call."""
        limits = self.submission.settings.limits
        return self.seconds or limits.seconds, self.seconds or limits.call_seconds

    def _open_worker(self) -> Worker:
        self._budget.require_time_left()
        if self.scratch.is_overfull():  # or this worker would be blamed for an earlier one's files
            self.scratch.fill(self.starting_files)
        seconds, call_seconds = self._limits()
        return self.submission.sandbox.worker(
            self.scratch, seconds, loading=self.submission.loading(self.scratch),
            call_seconds=call_seconds, display=self.display,
        )


class UnchargedWorkspace(Workspace):
    """A copy of a workspace. Nothing that happens in it can change a score."""

    def __init__(self, original: Workspace, call_seconds: float) -> None:
        submission = copy.copy(original.submission)
        submission.stop_lines, submission.ungraded_reads = dict(submission.stop_lines), set()
        super().__init__(submission, TimeBudget(math.inf, CheckLog()))
        self._call_seconds = call_seconds
        self.starting_files, self.display = original.starting_files, original.display
        self.start_over()

    def _limits(self) -> tuple[float, float | None]:
        total = self.submission.settings.limits.total_seconds
        return max(total, self._call_seconds), self._call_seconds
