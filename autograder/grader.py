"""The whole data flow: upload, files, checks, outcomes, policy, results."""

import gc
import json
import time
from pathlib import Path
from typing import TYPE_CHECKING

from .existing.suite import Suite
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


class Grader:
    """Grades any number of submissions to one assignment, one at a time. Use it in `with`."""

    def __init__(self, assignment: Assignment, expects_tools: bool = True) -> None:
        """Without `expects_tools`, flake8 and coverage are loaded only once a check needs them."""
        if assignment.settings.constructs:
            from .checks.constructs import refuse_unknown_constructs

            refuse_unknown_constructs(assignment)
        self.assignment = assignment
        self._gradings = 0
        self.checker = Suite(assignment, expects_tools)
        self.script = self.checker.script

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *_: object) -> None:
        self.checker.close()

    @property
    def sandbox(self) -> Sandbox:
        """The source of workers."""
        return self.checker.sandbox

    @property
    def isolated(self) -> "Checker":
        """The runner of checks that are apart from the student's code."""
        return self.checker.isolated

    def warning(self) -> str | None:
        """Say what student code could do on this machine that it should not."""
        return self.checker.warning()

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
        if self._gradings % 5 == 1:  # pytest leaves cycles behind, which would pile up over a class
            gc.collect()
        if self._gradings == 1:
            gc.freeze()  # what is left now stays, and need not be searched again
        self._gradings += 1
        results = compose(self.checker.grade(upload), self.assignment.settings)
        results.execution_time = round(time.monotonic() - start, 2)
        return results
