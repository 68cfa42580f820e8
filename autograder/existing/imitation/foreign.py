"""Runs a suite that was written for another runner, and finds where that one would differ."""

import ast
from dataclasses import replace

import pytest

from ...engine.extension import Extension
from ...engine.imitation import CannotImitate
from ...engine.submission import Submission
from ...engine.verdicts import fault
from ...engine.workspace import Workspace
from ...feedback.text import listing
from ...model.assignment import Assignment
from ...model.outcome import Outcome
from ...source.file import source_of
from .redirects import Redirects


class Imitation(Extension):
    """Makes the grader look like gradescope-utils' runner on Gradescope."""

    def install(self, workspace: Workspace, patch: pytest.MonkeyPatch) -> None:
        Redirects(workspace).install(patch)

    def review(
        self, submission: Submission, outcomes: list[Outcome], leaves_visibility: bool
    ) -> list[Outcome]:
        if runner := _runner_settings(submission.assignment, leaves_visibility):
            return [fault(one.check, str(runner), cannot_imitate=True) for one in outcomes]
        # The student chose this, and learns from the rows. So it is an attempt, and no fault.
        files = _needs_other_files(submission)
        return [replace(one, status="review", trace=str(files), cannot_imitate=True)
                if files and one.status in ("failed", "not_run") else one for one in outcomes]


def _needs_other_files(submission: Submission) -> CannotImitate | None:
    """Object if the graded code uses uploaded files that the sandbox did not get."""
    if not (files := sorted(submission.ungraded_imports() | submission.ungraded_reads)):
        return None
    return CannotImitate(
        f"The student's code uses {listing(files)}, which was uploaded but is not in [files]. "
        "The suite's own runner might have found it."
    )


def _runner_settings(assignment: Assignment, left_to_runner: bool) -> CannotImitate | None:
    """Object if the folder has a runner whose settings would change scores or hide results.

    `left_to_runner` says that some check has no visibility of its own.
    """
    for name, path in assignment.files.items():
        at_top = "/" not in name.removeprefix("old/")  # where `new` put an old autograder
        if not at_top or not name.endswith(".py") or path in assignment.check_files:
            continue
        source = source_of(name, path.read_bytes())
        for keyword in [one for node in (source.nodes if source.parses else ())
                        if isinstance(node, ast.Call)
                        and ast.unparse(node.func).endswith("JSONTestRunner")
                        for one in node.keywords]:
            setting = keyword.arg
            given = keyword.value.value if isinstance(keyword.value, ast.Constant) else ...
            hides = setting == "visibility" and given not in ("visible", None) and left_to_runner
            if hides or setting == "post_processor" and given is not None:
                return CannotImitate(
                    f"{name} gives its JSONTestRunner a `{setting}`, but that file is never run. "
                    "If the setting does not matter, delete the file."
                )
    return None
