"""One upload, made ready for the sandbox: which files can be used, and how far they load."""

import contextlib
import marshal
import re
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from ..feedback.finding import Finding
from ..feedback.problems import Raised, Stopped
from ..feedback.text import listing
from ..feedback.topics import Topic
from ..model.assignment import Assignment
from ..model.upload import Upload
from ..sandbox.host.connection import Worker
from ..sandbox.host.sandbox import Sandbox
from ..sandbox.host.scratch import ScratchFolder
from ..sandbox.protocol import actions
from ..sandbox.protocol.requests import Kind, Loading
from ..source.errors.explain import Explainer
from ..source.file import REFUSALS, source_of
from ..source.imports import imported_modules
from .notebooks import Notebooks
from .proxies.bridge import Bridge
from .reading import read

_MOST_COMPILED_BYTES = 50_000


class Submission:
    """`files` are those that Python accepts. `problems` says why each other one is unusable."""

    def __init__(
        self, assignment: Assignment, upload: Upload, sandbox: Sandbox,
        prepared: dict[Hashable, Any]
    ) -> None:
        self.prepared = prepared  # what was made from the assignment alone, for a whole class
        self.assignment, self.upload, self.sandbox = assignment, upload, sandbox
        self.settings = assignment.settings
        self.problems = dict(upload.problems)
        self.ungraded_reads: set[str] = set()  # ignored files that the code turned out to need
        self.stop_lines: dict[str, list[int]] = {}  # by file: top-level lines that stop workers
        # Even parsing happens in the sandbox first: deep nesting can crash the parser.
        code = {name: data for name, data in upload.files.items() if name.endswith(".py")}
        self.problems |= read(sandbox, code, partial(self._parse, code))
        for name, problem in self.problems.items():
            cause, state = (("file_missing", "is missing") if name in upload.not_found
                            else ("file_unreadable", "cannot be read"))
            topic = Topic(f"{cause}:{name}", f"{name} {state}")
            self.problems[name] = replace(problem, topic=topic)
        self.files = {
            name: source_of(name, data).for_tools() if name.endswith(".py") else data
            for name, data in upload.files.items()
            if name not in self.problems
        }
        self._compiled = _compiled({name: self.files[name] for name in code.keys() & self.files})
        self.explainer = Explainer(self.files)
        self.notebooks = Notebooks(self.files, self.explain)

    def _parse(self, code: dict[str, bytes], bridge: Bridge) -> dict[str, Finding]:
        """Return why Python refuses each file that it does refuse."""
        return {name: problem for name in code if (problem := _syntax_problem(bridge, name))}

    def explain(self, subject: str, problem: Raised | Stopped) -> Finding:
        """Return the finding for `subject`, such as a call, having met `problem`.

        An error that only follows from another file's trouble is told as that trouble.
        """
        finding = self.explainer.explain(subject, problem)
        if isinstance(problem, Stopped):
            return finding
        if problem.kind in ("SyntaxError", "IndentationError", "TabError"):
            broken = (name for name in self.problems
                      if f"({PurePosixPath(name).name}, line " in problem.message)
            return self.problems.get(next(broken, ""), finding)
        if not (file := _file_sought(problem)):
            return finding
        if file in self.problems:
            return self.problems[file]
        if not (uploaded := self._ungraded(file)):
            return finding
        self.ungraded_reads.add(uploaded)
        return replace(
            finding, details=(f"You uploaded {uploaded}, but that file is not graded.",),
            hint=f"move what you need from it into {listing(list(self.files))}.",
            topic=Topic("uses_ungraded_file", "Uses a file that is not graded"),
        )

    def ungraded_imports(self) -> set[str]:
        """Return the uploaded files that are not graded, but that a graded one imports."""
        found = set()
        for name, source in self.files.items() if self.upload.ignored else ():
            if name.endswith(".py"):
                package = ".".join(PurePosixPath(name).parent.parts)
                for module in imported_modules(source_of(name, source).nodes, package):
                    found.add(self._ungraded(f"{module.replace('.', '/')}.py"))
        return found - {""}

    def _ungraded(self, file: str) -> str:
        """Return the path under which a file, or a package in its place, came and was ignored."""
        if file in self.staged(with_tests=True):
            return ""
        folder = f"/{file.removesuffix('.py')}/"
        return next((path for path in self.upload.ignored if f"/{path}".endswith(f"/{file}")
                     or f"/{path}".endswith(f"{folder}__init__.py")), "")

    def staged(self, with_tests: bool = False) -> dict[str, bytes]:
        """Return the files of a scratch folder in which the student's code can run."""
        files = self.settings.files
        tests = None if with_tests or files.tests in files.required else files.tests
        theirs = {**self.upload.others, **self.upload.files, **self.files}
        return {**{name: theirs[name] for name in theirs if name != tests},
                **self.assignment.supplied}

    def loading(
        self, scratch: ScratchFolder, stop_lines: dict[str, list[int]] | None = None
    ) -> Loading:
        """Say how a worker is to import the files in a folder."""
        return Loading(
            files=scratch.names, stop_lines=self.stop_lines if stop_lines is None else stop_lines,
            compiled={text: code for text, code in self._compiled.items()
                      if text in scratch.sources},
        )

    @contextlib.contextmanager
    def separate_worker(
        self, files: dict[str, bytes], seconds: float, kind: Kind = "plain",
        stop_lines: dict[str, list[int]] | None = None,
    ) -> Iterator[Bridge]:
        """Give a worker in a folder of its own, out of reach of the code that checks run."""
        scratch = self.sandbox.scratch_folder(files)

        def open_worker() -> Worker:
            if not scratch.path.exists():  # a proxy outlived its worker, as in a traceback
                raise Stopped("exit")
            return self.sandbox.worker(scratch, seconds, loading=self.loading(scratch, stop_lines),
                                       kind=kind)

        bridge = Bridge(open_worker)
        try:
            yield bridge
        finally:
            bridge.disconnect()
            scratch.remove()


def _compiled(files: dict[str, bytes]) -> dict[bytes, bytes]:
    """Compile small files once for all workers. A worker has shown that Python accepts them."""
    found = {}
    for name, data in files.items():
        if len(data) < _MOST_COMPILED_BYTES and not (source := source_of(name, data)).is_notebook:
            with contextlib.suppress(*REFUSALS):
                found[data] = marshal.dumps(
                    compile(source.tree, "<unknown>", "exec", dont_inherit=True, optimize=0))
    return found


def _file_sought(error: Raised) -> str:
    """Return the file that a failed import or `open` looked for, or "" for any other error."""
    if error.kind == "ModuleNotFoundError":
        missing = re.match(r"No module named '([\w.]+)'", error.message)
        return f"{missing[1].replace('.', '/')}.py" if missing else ""
    missing = re.search(r": '(.+)'$", error.message)
    return missing[1] if missing and error.kind == "FileNotFoundError" else ""


def _syntax_problem(bridge: Bridge, name: str) -> Finding | None:
    try:
        return bridge.request(actions.SYNTAX_ERROR, name)
    except (Stopped, RecursionError):
        bridge.disconnect()
        return Finding(
            f"{name} is too large or nested too deeply for Python to read within the limits.",
            hint="split very long expressions and deeply nested blocks into smaller steps.",
        )
