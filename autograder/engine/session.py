"""The grading of one submission, while its checks run: the worker, the room and the accounts."""

import contextlib
from collections.abc import Iterator
from functools import partial

from ..feedback.finding import Finding
from ..feedback.problems import Raised, Stopped
from ..feedback.text import points
from ..model.errors import Failure, NotRun
from ..model.outcome import Check, Outcome
from ..sandbox.host.connection import Worker
from .ahead import Ahead, Batch
from .background import Background
from .calls import GaveUp
from .early_calls import EarlyCalls, Waiter
from .imitation import WatchedPatches, library_names
from .modules import Modules, Unusable
from .proxies.bridge import Bridge
from .submission import Submission

_SMALL_MB = 128  # one more worker of this size still fits in Gradescope's 768 MB


class Blocked(NotRun):
    """A check cannot run because an earlier one failed."""

    def __init__(self, reason: str, blocker: Outcome | None) -> None:
        super().__init__(reason)
        self.blocker = blocker


class Session:
    """Checks never see this: they have `Student`, and ready-made ones have `Workbench` too."""

    def __init__(self, submission: Submission, works_ahead: bool) -> None:
        self.submission = submission
        self.starting_files = submission.staged()
        self.room = submission.sandbox.room(self.starting_files)
        self.patches = WatchedPatches(
            library_names(submission.assignment, submission.files),
            str(submission.assignment.folder), self.room.adopt,
        )
        self.bridge = Bridge(self._open_worker, self.patches)
        self.modules = Modules(submission, self.bridge, str(self.room.path), self.start_over)
        threads = 2 if submission.settings.limits.memory_mb <= _SMALL_MB else 1
        self.background, self.ahead = Background(threads if works_ahead else 0), Ahead(submission)
        self.early_calls = EarlyCalls(
            submission.shelf, self._queue, lambda: not self.outcomes, lambda: self.starting_files)
        self.outcomes: dict[str, Outcome] = {}
        # Of the check that is running:
        self.check: Check | None = None
        self.notes: list[Finding] = []
        self.picture = b""
        self.blocker: Outcome | None = None  # the first check that it asked about in vain
        self.seconds: float | None = None
        self.display: str | None = None
        self._spent: dict[str, float] = {}

    def begin(self, check: Check) -> None:
        """Start the record of another check."""
        self.check, self.notes, self.picture, self.blocker = check, [], b"", None
        self.patches.unseen.clear()

    def close(self) -> None:
        """End all workers and remove their files."""
        self.restart()
        self.background.finish()
        self.ahead.close()
        self.room.remove()

    def restart(self, seconds: float | None = None, display: str | None = None) -> None:
        """Go on with fresh module state; if given, with another time limit or an X display."""
        self.charge(self.bridge.disconnect())
        self.seconds, self.display = seconds, display

    def start_over(self) -> None:
        """Go on with fresh module state, and without the files that student code wrote."""
        self.restart(self.seconds, self.display)
        self.room.fill(self.starting_files)

    def try_loading(self, module: str) -> None:
        """Find out, once, whether a top-level line must be left out of the module."""
        if module not in self.modules.tried:
            with contextlib.suppress(Stopped, Unusable):  # Modules keeps what went wrong
                self.modules.load(module)
            running, self.check = self.check, None  # whichever check asked, this time is not its
            self.start_over()
            self.check = running

    def _queue(self, batch: Batch) -> Waiter:
        self.try_loading(batch.module)
        if self.modules.files.get(batch.module) in self.submission.problems:
            return lambda: None
        job = partial(self.ahead.run, batch, self.starting_files)
        self.background.add(job, job)
        return partial(self.background.result, job, job)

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

    def charge(self, seconds: float) -> None:
        """Count a worker's time against the submission's total."""
        name = self.check.id if self.check else ""
        self._spent[name] = self._spent.get(name, 0) + seconds

    def require_time_left(self) -> None:
        """End the check as not run if the submission has used all of its time."""
        if sum(self._spent.values()) < (total := self.submission.settings.limits.total_seconds):
            return
        used = f"Earlier checks used all {points(total)} s that a submission may take."
        failed = [outcome for outcome in self.outcomes.values() if outcome.status == "failed"]
        if sum(self._spent.get(one.check.id, 0) for one in failed) < total / 2:
            raise Blocked(f"{used} Your code is too slow, even where its answers are right. Look "
                          "for sleep(), or for work that is done far more often than it needs to "
                          "be.", None)
        # Whole seconds, so that among checks that all ran into the limit it is always the first.
        slowest = max(failed, key=lambda one: round(self._spent.get(one.check.id, 0)))
        raise Blocked(f"{used} Fix the slow or endless code that they report.", slowest)

    @contextlib.contextmanager
    def charged_worker(
        self, files: dict[str, bytes], seconds: float, tools: bool
    ) -> Iterator[Bridge]:
        """Give a worker in a room of its own, and count its time."""
        self.require_time_left()
        with self.submission.separate_worker(files, seconds, tools) as bridge:
            try:
                yield bridge
            finally:
                self.charge(bridge.disconnect())

    def _open_worker(self) -> Worker:
        self.require_time_left()
        if self.room.is_overfull():  # or this worker would be blamed for an earlier one's files
            self.room.fill(self.starting_files)
        limits = self.submission.settings.limits
        return self.submission.sandbox.worker(
            self.room, self.seconds or limits.seconds, stop_lines=self.submission.stop_lines,
            call_seconds=self.seconds or limits.call_seconds, display=self.display,
        )
