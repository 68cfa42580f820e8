"""The whole data flow: upload, files, checks, outcomes, policy, results."""

import gc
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
from .sandbox.sandbox import Sandbox

if TYPE_CHECKING:
    from .suites.isolated import Checker


class Grader:
    """Grades any number of submissions to one assignment, one at a time. Use it in `with`.

    `many` spends a moment at the start to make each grading quicker.
    """

    def __init__(self, assignment: Assignment, many: bool = False) -> None:
        self.assignment = assignment
        self._has_graded = False
        # Two threads take turns at short messages; Python's 5 ms would leave their workers idle.
        sys.setswitchinterval(0.0002)
        self.sandbox = Sandbox(assignment, warm_up=many)

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *_: object) -> None:
        self.sandbox.close()

    @cached_property
    def checker(self) -> "Checker":
        """The runner of the checks. pytest is imported late, while the sandbox warms up."""
        from .suites.isolated import Checker

        return Checker(self.assignment, self.sandbox)

    def grade(self, path: Path, metadata: Metadata = Metadata()) -> Results:
        """Grade a file, a folder or a zip."""
        settings = self.assignment.settings
        attempts = Attempts(settings.policy, metadata)
        if attempts.refusal:
            return attempts.last_results(unfinished(self.checker.rubric, settings))
        results = self.grade_upload(read_upload(path, self.assignment))
        results.extra_data.notes[:0] = attempts.record(results)
        write_summary(results)
        days = days_late(settings.policy, metadata.created_at, metadata.due)
        apply_lateness(results, settings.policy, days)
        return results

    def grade_upload(self, upload: Upload) -> Results:
        """Grade files that were already found, leaving the policy aside."""
        start = time.monotonic()
        if self._has_graded:  # pytest leaves cycles behind, which would pile up over a class
            gc.collect()
            if not gc.get_freeze_count():
                gc.freeze()  # what is left now stays, and need not be searched again
        self._has_graded = True
        results = compose(self.checker.grade(upload), self.assignment.settings)
        results.execution_time = round(time.monotonic() - start, 2)
        return results
