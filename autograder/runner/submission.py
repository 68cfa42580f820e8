"""One upload, made ready for the sandbox: which files can be used, and how far they load."""

import contextlib
import io
import tokenize
from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Any

from ..feedback.explain import Explainer
from ..feedback.finding import Finding
from ..feedback.problems import Raised, Stopped
from ..model.assignment import Assignment
from ..model.upload import Upload
from ..protocol import actions
from ..proxies.bridge import Bridge
from ..sandbox.sandbox import Sandbox
from ..sandbox.worker import Worker

_PARSING_SECONDS = 10


class Submission:
    """`files` are those that Python accepts. `problems` says why each other one is unusable."""

    def __init__(
        self, assignment: Assignment, upload: Upload, sandbox: Sandbox, shelf: dict[Hashable, Any]
    ) -> None:
        self.shelf = shelf  # what was prepared from the assignment alone, for a whole class
        self.assignment, self.upload, self.sandbox = assignment, upload, sandbox
        self.settings = assignment.settings
        self.problems = dict(upload.problems)
        self.stop_lines: dict[str, int] = {}  # by file: a top-level line that stops workers
        # Even parsing happens in the sandbox first: deep nesting can crash the parser.
        with self.separate_worker(upload.files, _PARSING_SECONDS, tools=False) as bridge:
            bridge.connect()
            for name in upload.files:
                if name.endswith(".py") and (problem := _syntax_problem(bridge, name)):
                    self.problems[name] = problem
        for name, problem in self.problems.items():
            state = "is missing" if name in upload.not_found else "cannot be read"
            self.problems[name] = replace(problem, topic=f"{name} {state}")
        self.files = {
            name: _readable_by_tools(data) if name.endswith(".py") else data
            for name, data in upload.files.items()
            if name not in self.problems
        }
        self.explainer = Explainer(self.files)

    def explain(self, subject: str, problem: Raised | Stopped) -> Finding:
        """Return the finding for `subject`, such as a call, having met `problem`."""
        return self.explainer.explain(subject, problem)

    def staged(self, with_tests: bool = False) -> dict[str, bytes]:
        """Return the files of a room in which the student's code can run."""
        tests = None if with_tests else self.settings.files.tests
        theirs = {**self.upload.files, **self.files}
        return {**{name: theirs[name] for name in theirs if name != tests},
                **self.assignment.supplied}

    @contextlib.contextmanager
    def separate_worker(
        self, files: dict[str, bytes], seconds: float, tools: bool = True,
        stop_lines: dict[str, int] | None = None,
    ) -> Iterator[Bridge]:
        """Give a worker in a room of its own, out of reach of the code that checks are running."""
        room = self.sandbox.room(files)
        stop_lines = self.stop_lines if stop_lines is None else stop_lines

        def open_worker() -> Worker:
            if not room.path.exists():  # a stand-in outlived its worker, as in a traceback
                raise Stopped("exit")
            return self.sandbox.worker(room, seconds, stop_lines=stop_lines, tools=tools)

        bridge = Bridge(open_worker)
        try:
            yield bridge
        finally:
            bridge.disconnect()
            room.remove()


def _syntax_problem(bridge: Bridge, name: str) -> Finding | None:
    try:
        return bridge.request(actions.SYNTAX_ERROR, name)
    except (Stopped, RecursionError):
        bridge.disconnect()
        return Finding(
            f"{name} is too large or nested too deeply for Python to read within the limits.",
            hint="split very long expressions and deeply nested blocks into smaller steps.",
        )


def _readable_by_tools(source: bytes) -> bytes:
    """Replace the stray bytes that Python's import allows in a comment, and coverage does not."""
    start = io.BytesIO(source.decode(errors="replace").encode())
    encoding = tokenize.detect_encoding(start.readline)[0]
    return source.decode(encoding, "replace").encode(encoding, "replace")
