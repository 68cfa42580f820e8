"""The `student` fixture: all that a check can do with a submission."""

import contextlib
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from types import ModuleType
from typing import Any

from ..feedback.finding import Finding
from ..feedback.problems import Raised, Stopped
from ..feedback.text import points
from ..model.errors import Failure, NotRun
from ..model.outcome import Outcome, deciding
from ..protocol import actions
from ..proxies.bridge import Bridge
from ..proxies.patches import Patches
from ..sandbox.worker import Worker
from .background import Background
from .calls import Calls, Inputs, ScriptRun, call_each
from .modules import Modules, Unusable
from .submission import Submission


class Student:
    """A submission in the sandbox. docs/writing-checks.md names the public methods."""

    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.starting_files = submission.staged()
        self.room = submission.sandbox.room(self.starting_files)
        self.patches = Patches()
        self.bridge = Bridge(self._open_worker, self.patches)
        self.modules = Modules(submission, self.bridge, str(self.room.path), self.start_over)
        self.background = Background()
        self.outcomes: dict[str, Outcome] = {}
        self.memory: dict[str, Any] = {}
        self.notes: list[Finding] = []
        self.picture = b""
        self.spent = self._spent_ahead = 0.0
        self._seconds: float | None = None
        self._display: str | None = None

    def module(self, name: str) -> ModuleType:
        """Return the student's module. What it defined before a top-level error is there."""
        return self.modules.load(name)

    def has(self, file: str) -> bool:
        """Say whether anything was uploaded as `file`, usable or not."""
        upload = self.submission.upload
        return file in upload.files or file in upload.problems.keys() - upload.not_found

    def source(self, file: str) -> bytes:
        """Return an uploaded file. A Python file is known to parse."""
        if file not in self.submission.files:
            raise Unusable(file)
        return self.submission.files[file]

    def call_each(self, function: Any, inputs: Inputs | Iterable[object], *rest: object) -> Calls:
        """Call `function(input, *rest)` for each input, all in one round trip."""
        inputs = inputs if isinstance(inputs, Inputs) else Inputs(inputs)
        with self.bridge.quietly():
            calls = call_each(self.bridge, function, inputs, rest)
        if calls.stopped:
            self.restart()
        return calls

    def call_ahead(
        self, module: str, function: str, inputs: Inputs, *rest: object
    ) -> Callable[[], Calls]:
        """Queue `call_each` on a freshly loaded module. Return a function that waits for it."""
        self.try_loading(module)
        limits, submission = self.submission.settings.limits, self.submission

        def job() -> tuple[Calls, float] | None:
            unusable = self.modules.files.get(module) in submission.problems
            if unusable or self._spent_ahead >= limits.total_seconds:
                return None
            files = self.starting_files
            with submission.separate_worker(files, limits.seconds, tools=False) as bridge:
                bridge.connect().watchdog.call_seconds = limits.call_seconds or limits.seconds
                try:
                    found = bridge.request(actions.ON_MODULE, module, "getattr", function)
                except (Stopped, Exception):
                    return None
                calls, seconds = call_each(bridge, found, inputs, rest), bridge.disconnect()
            self._spent_ahead += seconds
            return calls, seconds

        def wait() -> Calls:
            self._check_total_time()
            if done := self.background.result(job, job):
                self.spent += done[1]  # charged in the checks' order, whichever thread ran it
                return done[0]
            self.restart()  # this way explains what went wrong
            return self.call_each(getattr(self.module(module), function), inputs, *rest)

        self.background.add(job, job)
        return wait

    def try_loading(self, module: str) -> None:
        """Find out, once, whether a top-level line must be left out of the module."""
        if module not in self.modules.tried:
            with contextlib.suppress(Stopped, Unusable):  # Modules keeps what went wrong
                self.module(module)
            self.start_over()

    def start_over(self) -> None:
        """Go on with fresh module state, and without the files that student code wrote."""
        self.restart(self._seconds, self._display)
        self.room.fill(self.starting_files)

    def run_script(
        self, file: str, input: str = "", args: Sequence[str] = (),
        files: dict[str, str] | None = None,
    ) -> ScriptRun:
        """Run `python file args` with `input` as its typing and `files` beside it."""
        if file in self.submission.problems:
            raise Unusable(file)
        self.restart(seconds=self._seconds or self.submission.settings.limits.seconds,
                     display=self._display)
        extra = {name: text.encode() for name, text in (files or {}).items()}
        self.room.fill({**self.room.contents(), **extra})
        command = " ".join(["python", file, *args])
        output, errors = io.StringIO(), io.StringIO()
        try:
            with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
                code, error = self.bridge.request(actions.RUN_SCRIPT, file, input, tuple(args))
        except Stopped as stop:
            raise self.failure(command, stop) from None
        finally:
            self.restart(seconds=self._seconds, display=self._display)
        if error and error.kind == "EOFError":
            raise Failure(Finding(
                ran=command, happened="asked for more input than it was given",
                places=self.submission.explainer.places(error), topic="Asks for too much input",
                hint="ask only the questions that the assignment describes.",
            ))
        if error:
            raise self.failure(command, error)
        return ScriptRun(output.getvalue(), errors.getvalue(), code)

    def failure(self, subject: str, problem: Raised | BaseException) -> Failure:
        """Word an error or a stop of student code, with the line and a hint."""
        cause = problem if isinstance(problem, Raised | Stopped) else self.bridge.origin(problem)
        if cause is None:
            assert isinstance(problem, BaseException)
            raise problem  # it did not come from student code
        return Failure(self.submission.explainer.explain(subject, cause))

    def restart(self, seconds: float | None = None, display: str | None = None) -> None:
        """Go on with fresh module state; if given, with another time limit or an X display."""
        self.spent += self.bridge.disconnect()
        self._seconds, self._display = seconds, display

    def passed(self, prefix: str) -> bool:
        """Say whether the earlier checks with this id, or ids that begin `prefix_`, all passed."""
        return all(outcome.status == "passed" for outcome in self._earlier(prefix))

    def needs(self, prefix: str) -> None:
        """End this check as not run unless `passed(prefix)`."""
        for outcome in self._earlier(prefix):
            if outcome.status != "passed":
                visible = outcome.check.visibility == "visible"
                blocker = f'"{outcome.check.title}"' if visible else "an earlier check"
                raise NotRun(f"This is graded once {blocker} passes.")

    def note(self, text: str | Finding) -> None:
        """Add a remark to this check's feedback, whether it passes or fails."""
        finding = text if isinstance(text, Finding) else Finding(text)
        self.notes.append(replace(finding, is_note=True))

    def attach(self, png: bytes) -> None:
        """Show a picture with this check's feedback."""
        self.picture = png

    def _earlier(self, prefix: str) -> list[Outcome]:
        found = deciding(prefix, self.outcomes.values())
        if not found:
            raise LookupError(f"no check named {prefix!r} comes before this one")
        return found

    def _check_total_time(self) -> None:
        if self.spent >= (total := self.submission.settings.limits.total_seconds):
            raise NotRun(
                f"Earlier checks used all {points(total)} s that a submission may take. "
                "Fix the slow or endless code that they report."
            )

    def _open_worker(self) -> Worker:
        self._check_total_time()
        limits = self.submission.settings.limits
        return self.submission.sandbox.worker(
            self.room, self._seconds or limits.seconds, stop_lines=self.submission.stop_lines,
            call_seconds=self._seconds or limits.call_seconds, display=self._display,
        )
