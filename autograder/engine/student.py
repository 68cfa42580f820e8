"""The `student` fixture: all that a check can do with a submission."""

import ast
import contextlib
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from types import ModuleType
from typing import Any

from ..feedback.finding import Finding
from ..feedback.problems import Raised, Stopped
from ..feedback.topics import Topic
from ..model.errors import Failure
from ..model.outcome import Outcome, deciding
from ..sandbox.protocol import actions
from ..source.file import source_of
from ..source.notebook import python_name
from .calls import Calls, Inputs, ScriptRun, call_each, were_stopped
from .check_log import Blocked
from .modules import Unusable
from .session import Session
from .workspace import Workspace

_TOO_MUCH_INPUT = Topic("too_much_input", "Asks for too much input")


class Student:
    """A submission in the sandbox. docs/writing-checks.md names the public methods."""

    def __init__(self, session: Session) -> None:
        self._session, self._submission = session, session.submission
        self.memory: dict[str, Any] = {}

    @property
    def _workspace(self) -> Workspace:
        return self._session.workspace

    def module(self, name: str) -> ModuleType:
        """Return the student's module. What it defined before a top-level error is there."""
        return self._workspace.modules.load(name)

    def has(self, file: str) -> bool:
        """Say whether anything was uploaded as `file`, usable or not."""
        file, upload = python_name(file), self._submission.upload
        return file in upload.files or file in upload.problems.keys() - upload.not_found

    def source(self, file: str) -> bytes:
        """Return an uploaded file. A Python file is known to parse."""
        if (file := python_name(file)) not in self._submission.files:
            raise Unusable(file)
        return self._submission.files[file]

    def tree(self, file: str) -> ast.Module:
        """Return the syntax tree of an uploaded Python file. It is shared: read it only."""
        return source_of(python_name(file), self.source(file)).tree

    def call_each(self, function: Any, inputs: Inputs | Iterable[object], *rest: object) -> Calls:
        """Call `function(input, *rest)` for each input, all in one round trip."""
        inputs = inputs if isinstance(inputs, Inputs) else Inputs(inputs)
        with self._workspace.bridge.quietly():
            calls = call_each(self._workspace.bridge, function, inputs, rest)
        if were_stopped(calls):
            self.restart()
        return calls

    def call_ahead(
        self, module: str, function: str, inputs: Inputs, *rest: object
    ) -> Callable[[], Calls]:
        """Queue `call_each` on a freshly loaded module. Return a function that waits for it."""
        made = self._session.ahead.queue(module, function, inputs, rest)

        def wait() -> Calls:
            self._session.budget.require_time_left()
            if done := made():
                self._session.budget.charge(done[1])  # in the checks' order, whoever ran it
                return done[0]
            self.restart()  # this way explains what went wrong
            return self.call_each(getattr(self.module(module), function), inputs, *rest)

        return wait

    def run_script(
        self, file: str, input: str = "", args: Sequence[str] = (),
        files: dict[str, str] | None = None,
    ) -> ScriptRun:
        """Run `python file args` with `input` as its typing and `files` beside it."""
        if (file := python_name(file)) in self._submission.problems:
            raise Unusable(file)
        self.restart(seconds=self._workspace.seconds or self._submission.settings.limits.seconds,
                     display=self._workspace.display)
        self._workspace.scratch.add({name: text.encode() for name, text in (files or {}).items()})
        command = " ".join(["python", file, *args])
        output, errors = io.StringIO(), io.StringIO()
        try:
            with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
                code, error = self._workspace.bridge.request(
                    actions.RUN_SCRIPT, file, input, tuple(args)
                )
        except Stopped as stop:
            raise self.failure(command, stop) from None
        finally:
            self.restart(seconds=self._workspace.seconds, display=self._workspace.display)
        if error and error.kind == "EOFError":
            raise Failure(Finding(
                ran=command, happened="asked for more input than it was given",
                places=self._submission.explainer.places(error), topic=_TOO_MUCH_INPUT,
                hint="ask only the questions that the assignment describes.",
            ))
        if error:
            raise self.failure(command, error)
        run = ScriptRun(output.getvalue(), errors.getvalue(), code)
        proxies = self._workspace.bridge.proxies
        proxies.last_call, proxies.answered = command, (command, run, input)
        return run

    def failure(self, subject: str, problem: Raised | BaseException) -> Failure:
        """Word an error or a stop of student code, with the line and a hint."""
        return self._workspace.failure(subject, problem)

    def restart(self, seconds: float | None = None, display: str | None = None) -> None:
        """Go on with fresh module state; if given, with another time limit or an X display."""
        self._workspace.restart(seconds, display)

    def passed(self, prefix: str) -> bool:
        """Say whether the earlier checks with this id, or ids that begin `prefix_`, all passed."""
        return self._first_unpassed(prefix) is None

    def needs(self, prefix: str) -> None:
        """End this check as not run unless `passed(prefix)`."""
        if outcome := self._first_unpassed(prefix):
            visible = outcome.check.visibility == "visible"
            blocker = f'"{outcome.check.title}"' if visible else "an earlier check"
            raise Blocked(f"This is graded once {blocker} passes.", outcome)

    def note(self, text: str | Finding) -> None:
        """Add a remark to this check's feedback, whether it passes or fails."""
        finding = text if isinstance(text, Finding) else Finding(text)
        self._session.log.notes.append(replace(finding, is_note=True))

    def attach(self, png: bytes) -> None:
        """Show a picture with this check's feedback."""
        self._session.log.picture = png

    def _first_unpassed(self, prefix: str) -> Outcome | None:
        found = deciding(prefix, self._session.log.outcomes.values())
        if not found:
            raise LookupError(f"no check named {prefix!r} comes before this one")
        unpassed = next((outcome for outcome in found if outcome.status != "passed"
                         and outcome.check.id not in self._submission.upload.granted), None)
        self._session.log.blocker = self._session.log.blocker or unpassed
        return unpassed
