"""What run_autograder and setup.sh run. It imports nothing from the instructor's side."""

import os
import sys
from pathlib import Path

from .grader import Grader
from .model.assignment import ROOT, Assignment, load_assignment
from .model.errors import AssignmentError
from .results.attempts import Attempts
from .results.compose import unfinished
from .results.document import read_results, write_results
from .results.metadata import read_metadata
from .results.terminal import print_lines, print_report


def main(arguments: list[str]) -> int:
    """Grade Gradescope's submission, or with `--solution` prove that the solution earns all."""
    if arguments == ["--solution"]:
        return _grade_solution()
    root = Path(os.environ.get("AUTOGRADER_ROOT", "/autograder")).absolute()
    output = root / "results" / "results.json"
    metadata = read_metadata(root / "submission_metadata.json")
    try:
        assignment = _assignment()
    except AssignmentError as error:  # run_autograder has left results that say so
        print(error)
        return 0
    settings = assignment.settings
    built = ROOT / "unfinished.json"
    first = read_results(built) if built.exists() else unfinished([], settings)
    attempts = Attempts(settings.policy, metadata)
    if attempts.refusal:
        first = attempts.last_results(first)
    attempts.record(first)
    write_results(first, output)
    with Grader(assignment) as grader:
        try:
            results = grader.grade(root / "submission", metadata)
        except AssignmentError as error:
            print(error)
            return 0
        write_results(results, output)
        if grader.script:  # it may show its output to students
            print_lines([grader.script.log])
        else:
            print_report(results)
        if results.stdout_visibility == "hidden":  # so only staff read this
            reasons = (row.extra_data.trace for row in results.tests if grader.script)
            print_lines([line for line in (*dict.fromkeys(reasons), grader.warning()) if line])
    return 0


def _assignment() -> Assignment:
    if (ROOT / "assignment").is_dir():
        return load_assignment(ROOT / "assignment")
    from .assignments import DEFAULT, find_assignment  # a checkout, and not a built zip

    return find_assignment(DEFAULT)


def _grade_solution() -> int:
    assignment = _assignment()
    with Grader(assignment) as grader:
        if grader.script:  # its own step of setup.sh has done this
            return 0
        results = grader.grade(assignment.folder / "solution")
        print_report(results)
        print(grader.sandbox.warning() or f"Confined by: {', '.join(grader.sandbox.layers)}.")
    if not results.has_full_marks or results.extra_data.grader_fault:
        print("Set-up failed: the solution does not earn full marks on this machine.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
