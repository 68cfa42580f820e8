"""The whole data flow: upload, files, checks, outcomes, policy, results."""

import gc
import sys
import time
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from .intake.finder import read_upload
from .model.assignment import Assignment
from .model.upload import Upload
from .results.compose import compose, unfinished
from .results.document import Results
from .results.metadata import Metadata
from .results.policy import Standing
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
        standing = Standing(settings.policy, metadata)
        if standing.over_limit:
            return standing.last_results(unfinished(self.checker.rubric, settings))
        upload = read_upload(path, self.assignment)
        return standing.annotate(self.grade_upload(upload, standing.share_kept))

    def grade_upload(self, upload: Upload, share_kept: Fraction = Fraction(1)) -> Results:
        """Grade files that were already found, leaving the policy aside."""
        start = time.monotonic()
        if self._has_graded:  # pytest leaves cycles behind, which would pile up over a class
            gc.collect()
            if not gc.get_freeze_count():
                gc.freeze()  # what is left now stays, and need not be searched again
        self._has_graded = True
        results = compose(self.checker.grade(upload), self.assignment.settings, share_kept)
        results.execution_time = round(time.monotonic() - start, 2)
        return results
