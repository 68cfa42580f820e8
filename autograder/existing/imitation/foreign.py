"""Finds where a suite that was written for another runner would get other results there."""

import ast

from ...engine.imitation import CannotImitate
from ...engine.submission import Submission
from ...feedback.text import listing
from ...model.assignment import Assignment


def needs_other_files(submission: Submission) -> CannotImitate | None:
    """Object if the graded code uses uploaded files that the sandbox did not get."""
    if not (files := sorted(submission.ungraded_imports() | submission.ungraded_reads)):
        return None
    return CannotImitate(
        f"The student's code uses {listing(files)}, which was uploaded but is not in [files]. "
        "The suite's own runner might have found it."
    )


def runner_settings(assignment: Assignment, left_to_runner: bool) -> CannotImitate | None:
    """Object if the folder has a runner whose settings would change scores or hide results.

    `left_to_runner` says that some check has no visibility of its own.
    """
    for name, path in assignment.files.items():
        at_top = "/" not in name.removeprefix("old/")  # where `new` put an old autograder
        if not at_top or not name.endswith(".py") or path in assignment.check_files:
            continue
        for setting, value in _runner_keywords(path.read_bytes()):
            given = value.value if isinstance(value, ast.Constant) else ...
            hides = setting == "visibility" and given not in ("visible", None) and left_to_runner
            if hides or setting == "post_processor" and given is not None:
                return CannotImitate(
                    f"{name} gives its JSONTestRunner a `{setting}`, but that file is never run. "
                    "If the setting does not matter, delete the file."
                )
    return None


def _runner_keywords(source: bytes) -> list[tuple[str | None, ast.expr]]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # nothing could run it
        return []
    return [(keyword.arg, keyword.value) for node in ast.walk(tree)
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("JSONTestRunner")
            for keyword in node.keywords]
