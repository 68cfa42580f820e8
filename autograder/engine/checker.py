"""Runs an assignment's checks on one upload, in this process, and leaves no trace in it."""

import contextlib
import io
import os
import sys
import traceback
import warnings
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import gradescope_utils.autograder_utils.files as gradescope_files
import pytest

from ..feedback.finding import Finding
from ..model.assignment import Assignment
from ..model.errors import AssignmentError, GraderFault
from ..model.outcome import Check, Grading, Outcome
from ..model.points import refuse_unknown_ids
from ..model.upload import Upload
from ..sandbox.host.machine import shortage
from ..sandbox.host.sandbox import Sandbox
from .extension import Extension
from .guard import Guard
from .imitation import CannotImitate
from .plugin import Plugin, Until
from .session import Session
from .submission import Submission
from .workspace import Workspace

_UNUSED_PLUGINS = (
    "cacheprovider debugging doctest faulthandler junitxml pastebin setuponly setupplan "
    "stepwise terminalprogress threadexception unraisableexception"
).split()
_MOST_ABSENT_NAMES = 50
# The compiler's remarks on a student's file, such as a stray backslash, are not for the terminal.
warnings.filterwarnings("ignore", module="<unknown>")


class Checker:
    """Grades uploads against one assignment. The solution settles what is in doubt."""

    def __init__(
        self, assignment: Assignment, sandbox: Sandbox, extensions: Sequence[Extension]
    ) -> None:
        self._assignment, self._sandbox = assignment, sandbox
        self._extensions = extensions
        self._solution_statuses: dict[str, str] = {}
        self._prepared: dict[Hashable, Any] = {}

    @cached_property
    def _reading(self) -> Plugin:
        """The checks as they load beside the solution, so that no submission can change them."""
        plugin, _ = self._run(Upload(self._assignment.solution), until=lambda _: True)
        if plugin.error:
            raise _broken(plugin.error)
        refuse_unknown_ids(plugin.checks, self._assignment.settings)
        return plugin

    @property
    def rubric(self) -> list[Check]:
        """The checks, with their points."""
        return self._reading.checks

    def grade(self, upload: Upload, until: Until | None = None) -> Grading:
        """Return an outcome for every check. None runs once `until(the outcomes so far)`."""
        plugin, session = self._run(upload, until)
        problems, settings = session.submission.problems, self._assignment.settings
        if plugin.error or plugin.collection_used_student or problems:
            reading = self._reading
        else:
            reading = plugin
            refuse_unknown_ids(plugin.checks, settings)
        outcomes = []
        for check in reading.checks:
            outcome = session.log.outcomes.get(check.id) or _never_reached(check, plugin, session)
            if outcome.check != check:  # the submission changed how the weight was split
                earned = outcome.score / outcome.check.weight if outcome.check.weight else 0
                outcome.check, outcome.score = check, check.weight * earned
            outcomes.append(outcome)
        for extension in () if reading.uses_student else self._extensions:
            outcomes = extension.review(session.submission, outcomes, reading.leaves_visibility)
        for at, outcome in enumerate(outcomes):
            otherwise = plugin.verdicts.needs_solution.get(outcome.check.id)
            if otherwise and not outcome.cannot_imitate and outcome.status != "fault" and (
                not self._solution_passes(outcome.check)
            ):
                outcomes[at] = replace(otherwise, check=outcome.check)
        needed = settings.files.required or [str(settings.files.tests)]
        notes = [*upload.notes, *session.submission.notebooks.notes()]
        return Grading(outcomes, self._sandbox.layers, notes,
                       [problems[name] for name in needed if name in problems])

    def _solution_passes(self, check: Check) -> bool:
        if check.id not in self._solution_statuses:
            _, session = self._run(Upload(self._assignment.solution))
            self._solution_statuses = {  # a fault of the machine's may not come again
                name: outcome.status for name, outcome in session.log.outcomes.items()
                if outcome.status != "fault" or outcome.cannot_imitate
            }
        return self._solution_statuses.get(check.id) == "passed"

    def _run(self, upload: Upload, until: Until | None = None) -> tuple[Plugin, Session]:
        self._sandbox.warm_up()
        submission = Submission(self._assignment, upload, self._sandbox, self._prepared)
        absent: set[str] = set()
        while True:
            session = Session(submission, works_ahead=until is None)
            modules = session.workspace.modules
            modules.absent, modules.collecting = absent, True
            try:
                plugin = self._run_pytest(session, until)
            finally:
                session.close()
            if isinstance(plugin.error, KeyboardInterrupt):
                raise KeyboardInterrupt
            if plugin.error and (trouble := _trouble(plugin.error.__cause__ or plugin.error)):
                raise trouble
            # A suite's `from module import name` failed. Let only the checks that use it fail.
            missing = modules.last_missing
            if not plugin.error or not missing or missing[0] in absent:
                return plugin, session
            if len(absent) > _MOST_ABSENT_NAMES:
                return plugin, session
            absent.add(missing[0])

    def _run_pytest(self, session: Session, until: Until | None) -> Plugin:
        folder, workspace = str(self._assignment.folder), session.workspace
        guard = Guard(workspace)
        plugin = Plugin(session, guard, until or (lambda _: False))
        for extension in self._extensions if until is None else ():
            extension.begin(plugin.student)
        with (_borrowed_process(workspace, self._extensions) as said,
              workspace.modules.importable(), guard.watching()):
            # pytest refuses a path with [ in it, so it starts in the folder and gets short ones.
            os.chdir(folder)
            to_scratch = SimpleNamespace(
                __name__="to_scratch",
                pytest_load_initial_conftests=lambda: os.chdir(workspace.scratch.path))
            code = pytest.main(
                [
                    *(os.path.relpath(path) for path in self._assignment.check_files),
                    "-c", os.devnull, "-qq", "--tb=no",
                    "--rootdir", folder, "--confcutdir", folder, "--capture=no",
                    "--disable-plugin-autoload",
                    *(word for name in _UNUSED_PLUGINS for word in ("-p", f"no:{name}")),
                ],
                plugins=[plugin, to_scratch],
            )
        if code == pytest.ExitCode.USAGE_ERROR and not plugin.error:
            plugin.error = AssignmentError(f"pytest could not load the checks:\n{said.getvalue()}")
        return plugin


def _trouble(error: BaseException) -> GraderFault | None:
    """Return the fault of the machine's that kept the checks from loading, if it was one."""
    if isinstance(error, GraderFault) and not isinstance(error, CannotImitate):
        return error
    return shortage(error)


def _broken(error: BaseException) -> AssignmentError:
    if isinstance(error, AssignmentError):
        return error
    error = error.__cause__ or error
    frames = [frame for frame in traceback.extract_tb(error.__traceback__)
              if not any(part in frame.filename for part in ("_pytest", "pluggy", "<frozen"))]
    lines = traceback.format_list(frames) + traceback.format_exception_only(error)
    return AssignmentError(f"The checks could not be loaded:\n{''.join(lines)}")


def _never_reached(check: Check, plugin: Plugin, session: Session) -> Outcome:
    """Return the outcome of a check that loads beside the solution, but not this submission."""
    if plugin.error is None:
        return Outcome(check, "not_run", [Finding("Your code lacks what this check is about.")])
    outcome = plugin.verdicts.of_error(check, plugin.error.__cause__ or plugin.error)
    plugin.verdicts.needs_solution.pop(check.id, None)
    return outcome


@contextlib.contextmanager
def _borrowed_process(
    workspace: Workspace, extensions: Sequence[Extension]
) -> Iterator[io.StringIO]:
    """Set this process up as a suite expects it, and put everything back afterwards."""
    assignment, upload = workspace.submission.assignment, workspace.submission.upload
    arrived = {*upload.files, *upload.ignored}
    patched: list[tuple[Any, str, Any]] = [
        (sys, "stdout", said := io.StringIO()), (sys, "stderr", said),
        (sys, "stdin", workspace.patches.stdin), (sys, "argv", workspace.patches.argv[:]),
        (sys, "path", [*map(str, [assignment.folder, *assignment.libraries]), *sys.path]),
        (gradescope_files, "check_submitted_files",
         lambda paths, base=None: [path for path in paths if path not in arrived]),
    ]
    modules = set(sys.modules)
    with pytest.MonkeyPatch.context() as patch:
        for target, name, value in patched:
            patch.setattr(target, name, value)
        for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS", "CI", "BUILD_NUMBER"):
            patch.delenv(name, raising=False)  # they would change pytest's messages
        patch.chdir(workspace.scratch.path)
        for extension in extensions:
            extension.install(workspace, patch)
        workspace.patches.settle()
        try:
            yield said
        finally:
            # They hold this submission's proxies, which the next one must never meet.
            for name in [name for name in set(sys.modules) - modules
                         if _is_from(sys.modules[name], assignment.folder)]:
                del sys.modules[name]


def _is_from(module: object, folder: Path) -> bool:
    known = getattr(module, "__dict__", {})
    places = [known.get("__file__") or "", *known.get("__path__", ())]
    return any(place.startswith(f"{folder}{os.sep}") and "site-packages" not in place
               for place in places)
