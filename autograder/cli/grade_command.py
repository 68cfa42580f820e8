"""`autograder grade`."""

import argparse
import contextlib
import sys
from pathlib import Path

from ..assignments import find_assignment
from ..existing.suite import refuse_if_unrunnable
from ..feedback.text import points
from ..model.errors import AssignmentError, GraderFault
from ..model.writing import refuse_to_replace, write_files
from ..results.compose import unfinished
from ..results.document import to_bytes
from ..results.metadata import Metadata, read_named_metadata
from ..results.terminal import print_report
from .common import Commands, command, existing_path, open_grader


def grade(
    assignment: str, path: Path, output: Path | None, metadata: Path | None, junit: Path | None,
    fail_under: float | None,
) -> int:
    """Grade one submission and print the report."""
    facts = read_named_metadata(metadata) if metadata else Metadata()
    found = find_assignment(assignment)
    for written in filter(None, (output, junit)):
        refuse_to_replace(written, [path, *filter(None, [metadata]), *found.files.values()])
    if output and junit and output.resolve() == junit.resolve():
        raise AssignmentError("--output and --junit need a file each.")
    if output:  # first, so that no earlier results outlive a grader that cannot start
        write_files({output: to_bytes(unfinished([], found.settings))})
    refuse_if_unrunnable(found)
    with open_grader(found) as grader:
        results = grader.grade(path, facts)
        if output:
            write_files({output: to_bytes(results)})
        if junit:
            from ..results.junit import to_junit

            write_files({junit: to_junit(results, found.settings.title)})
        print_report(results)
    if fail_under is None or results.score >= fail_under:
        return 0
    if results.extra_data.grader_fault:
        raise GraderFault("The grader had a problem, so this score is not a true one.")
    print(f"The score, {points(results.score)}, is below {points(fail_under)}.", file=sys.stderr)
    return 1


def add_to(commands: Commands) -> None:
    """Declare the arguments."""
    add = command(commands, grade)
    add("path", type=existing_path, help="a file, a folder or a zip")
    add("--output", type=Path, metavar="FILE", help="also write Gradescope's results.json here")
    add("--metadata", type=existing_path, metavar="FILE", help="a submission_metadata.json")
    add("--junit", type=Path, metavar="FILE", help="also write JUnit XML here")
    add("--fail-under", type=_points, metavar="N", help="exit with 1 if the score is below N")


def _points(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= float(text) < float("inf"):
            return float(text)
    raise argparse.ArgumentTypeError("it must be a number of points, such as 72.5")
