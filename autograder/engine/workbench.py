"""What a ready-made check can use, beyond what `student` offers to every check."""

import ast
import contextlib
import io
import math
from collections.abc import Callable, Hashable, Iterator
from typing import TypeVar

from ..feedback.finding import Finding
from ..feedback.problems import Raised
from ..model.errors import Failure, GraderFault
from ..model.outcome import Check
from ..sandbox.protocol.folders import module_name
from ..sandbox.protocol.requests import Kind
from ..source.file import Source, source_of
from .modules import Unusable
from .proxies.bridge import Bridge
from .reading import read
from .student import Student
from .workspace import UnchargedWorkspace

Result = TypeVar("Result")
Files = dict[str, bytes]


class Workbench:
    """`files` are the uploaded ones that Python accepts."""

    def __init__(self, student: Student) -> None:
        self._session = student._session
        self._submission = submission = self._session.submission
        self.assignment, self.settings = submission.assignment, submission.settings
        self.upload, self.files = submission.upload, submission.files
        self.explainer, self.notebooks = submission.explainer, submission.notebooks

    @property
    def check(self) -> Check:
        """The check that is running."""
        if self._session.log.check is None:
            raise GraderFault("A ready-made check can only be called inside a test.")
        return self._session.log.check

    def source(self, file: str) -> bytes:
        """Return an uploaded or a provided file. End the check if it is missing or unreadable."""
        if file in self.settings.files.provided:
            return self.assignment.supplied[file]
        if file not in self.files:
            raise Unusable(file)
        return self.files[file]

    def parsed(self, file: str) -> Source:
        """Return the record of `source(file)`."""
        return source_of(file, self.source(file))

    def tree(self, file: str) -> ast.Module:
        """Return the syntax tree of `source(file)`. It is shared: read it only."""
        return self.parsed(file).tree

    def load_error(self, file: str) -> Finding | None:
        """Return what stops a Python file on its way down, if anything does.

        Ask before a worker imports the file: later workers then leave out a line that hangs.
        """
        self._session.workspace.try_loading(module_name(file))
        return self._session.workspace.modules.load_errors.get(file)

    def loads_until(self, file: str) -> float:
        """Return the top-level line at which a file stops loading, or infinity."""
        return self._session.workspace.modules.stopped_at.get(file, math.inf)

    def failure(
        self, subject: str, problem: Raised | BaseException, bridge: Bridge | None = None
    ) -> Failure:
        """Word an error or a stop of student code that ran behind `bridge`."""
        return self._session.workspace.failure(subject, problem, bridge)

    @contextlib.contextmanager
    def student_worker(
        self, extra: Files | None = None, seconds: float | None = None
    ) -> Iterator[Bridge]:
        """Give a fresh worker on the student's files and `extra`. Its time is the student's."""
        limits, budget = self.settings.limits, self._session.budget
        seconds = seconds or self._session.workspace.seconds
        files = {**self._session.workspace.starting_files, **(extra or {})}
        budget.require_time_left()
        with self._submission.separate_worker(files, seconds or limits.seconds) as bridge:
            try:
                if limits.call_seconds and not seconds:
                    bridge.connect().watchdog.call_seconds = limits.call_seconds
                yield bridge
            finally:
                budget.charge(bridge.disconnect())

    @contextlib.contextmanager
    def uncharged_worker(self, seconds: float) -> Iterator[Bridge]:
        """Give a fresh worker whose requests may take `seconds` each, and cost the student nothing.

        Inside, `student` uses that worker too, and nothing that is printed is kept. One worker
        lasts for at most [limits] total_seconds.
        """
        session, unseen = self._session, io.StringIO()
        original = session.workspace
        session.workspace = UnchargedWorkspace(original, seconds)
        try:
            with contextlib.redirect_stdout(unseen), contextlib.redirect_stderr(unseen):
                yield session.workspace.bridge
        finally:
            session.workspace.close()
            session.workspace = original

    def solution_worker(
        self, extra: Files | None = None, seconds: float | None = None, kind: Kind = "plain"
    ) -> contextlib.AbstractContextManager[Bridge]:
        """Give a fresh worker on the solution's files and `extra`, at no cost to the student."""
        files = {**self.assignment.solution, **self.assignment.supplied, **(extra or {})}
        return self._submission.separate_worker(
            files, seconds or self.settings.limits.seconds, kind, stop_lines={}
        )

    def testing_worker(
        self, seconds: float, with_tests: bool = True
    ) -> contextlib.AbstractContextManager[Bridge]:
        """Give a worker with pytest and pytest-cov, on all the student's files."""
        files = self._submission.staged(with_tests)
        return self._submission.separate_worker(files, seconds, kind="testing")

    def read(self, files: Files, job: Callable[[Bridge], Result], kind: Kind) -> Result:
        """Do a job that runs none of `files`, and only returns, with a worker of a kind."""
        return read(self._submission.sandbox, files, job, kind)

    def begin(self, key: Hashable, job: Callable[[], object], needed_late: bool = False) -> None:
        """Start a job beside the checks, for `result` to collect."""
        self._session.background.add(key, job, needed_late)

    def result(self, key: Hashable, job: Callable[[], Result]) -> Result:
        """Return the result of a job that runs once for each submission."""
        return self._session.background.result(key, job)

    def prepared(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """Return what `make` gives, made once for a whole class. It must not use the upload."""
        prepared = self._submission.prepared
        if key not in prepared:
            prepared[key] = make()
        value: Result = prepared[key]
        return value
