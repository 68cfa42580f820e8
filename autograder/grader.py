"""The whole data flow: upload, files, checks, outcomes, policy, results."""

import gc
import json
import sys
import time
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from .intake.finder import read_upload
from .model.assignment import Assignment
from .model.upload import Upload
from .results.attempts import Attempts
from .results.compose import compose, unfinished
from .results.document import Results
from .results.lateness import apply_lateness, days_late
from .results.metadata import Metadata
from .results.summary import write_summary
from .sandbox.host.sandbox import Sandbox

if TYPE_CHECKING:
    from .engine.checker import Checker
    from .existing.script.script_checker import Checker as ScriptChecker


class Grader:
    """Grades any number of submissions to one assignment, one at a time. Use it in `with`."""

    def __init__(self, assignment: Assignment, expects_tools: bool = True) -> None:
        """Without `expects_tools`, flake8 and coverage are loaded only once a check needs them."""
        if assignment.settings.constructs:
            from .checks.constructs import refuse_unknown_constructs

            refuse_unknown_constructs(assignment)
        self.assignment = assignment
        self._gradings = 0
        self._sandbox = None
        if assignment.settings.suite.mode == "isolated":
            # Threads take turns at short messages; Python's 5 ms would leave workers idle.
            sys.setswitchinterval(0.0002)
            self._sandbox = Sandbox(assignment, expects_tools)

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *_: object) -> None:
        if self._sandbox:
            self._sandbox.close()

    @property
    def sandbox(self) -> Sandbox:
        """The source of workers, for a suite that runs apart from the student's code."""
        assert self._sandbox
        return self._sandbox

    @cached_property
    def script(self) -> "ScriptChecker":
        """The runner of an old autograder's own script, for [suite] mode = "together"."""
        from .existing.script.script_checker import Checker as ScriptChecker

        return ScriptChecker(self.assignment)

    @cached_property
    def isolated(self) -> "Checker":
        """The runner of the checks. pytest is imported late, while the sandbox warms up."""
        from .engine.checker import Checker

        return Checker(self.assignment, self.sandbox)

    @property
    def checker(self) -> "Checker | ScriptChecker":
        """Whichever of the two the assignment's mode calls for."""
        return self.isolated if self._sandbox else self.script

    def warning(self) -> str | None:
        """Say what student code could do on this machine that it should not."""
        return (self._sandbox or self.script).warning()

    def grade(self, path: Path, metadata: Metadata = Metadata()) -> Results:
        """Grade a file, a folder or a zip."""
        settings = self.assignment.settings
        attempts = Attempts(settings.policy, metadata)
        if attempts.refusal:
            return attempts.last_results(unfinished(self.checker.rubric, settings))
        upload = read_upload(path, self.assignment)
        upload.metadata = json.dumps(metadata.document).encode() if metadata.document else b""
        results = self.grade_upload(upload)
        results.extra_data.notes[:0] = attempts.record(results)
        write_summary(results)
        days = days_late(settings.policy, metadata.created_at, metadata.due)
        apply_lateness(results, settings.policy, days)
        return results

    def grade_upload(self, upload: Upload) -> Results:
        """Grade files that were already found, leaving the policy aside."""
        start = time.monotonic()
        if self._gradings:  # pytest leaves cycles behind, which would pile up over a class
            gc.collect()
        if self._gradings == 1:
            gc.freeze()  # what is left now stays, and need not be searched again
        self._gradings += 1
        results = compose(self.checker.grade(upload), self.assignment.settings)
        results.execution_time = round(time.monotonic() - start, 2)
        return results
