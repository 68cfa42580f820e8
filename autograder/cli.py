"""The instructor's commands. Each imports what it needs, so that `grade` starts quickly."""

import argparse
import contextlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from .assignments import BUILT_IN, DEFAULT, find_assignment
from .feedback.text import points
from .grader import Grader
from .model.assignment import Assignment
from .model.errors import AssignmentError, GraderFault
from .results.compose import unfinished
from .results.document import write_results
from .results.metadata import Metadata, read_named_metadata
from .results.terminal import print_report


def grade(
    assignment: str, path: Path, output: Path | None, metadata: Path | None, junit: Path | None,
    fail_under: float | None,
) -> int:
    """Grade one submission and print the report."""
    facts = read_named_metadata(metadata) if metadata else Metadata()
    found = find_assignment(assignment)
    if output:  # first, so that no earlier results outlive a grader that cannot start
        write_results(unfinished([], found.settings), output)
    _refuse_without_bash(found)
    with _grader(found) as grader:
        results = grader.grade(path, facts)
        if output:
            write_results(results, output)
        if junit:
            from .results.junit import write_junit

            write_junit(results, grader.assignment.settings.title, junit)
        print_report(results)
    if fail_under is None or results.score >= fail_under:
        return 0
    if results.extra_data.grader_fault:
        raise GraderFault("The grader had a problem, so this score is not a true one.")
    print(f"The score, {points(results.score)}, is below {points(fail_under)}.", file=sys.stderr)
    return 1


def verify(assignment: str) -> None:
    """Prove that the solution earns everything, the starter nothing, and each bug less."""
    from .packaging.verify import verify_assignment

    with _grader(find_assignment(assignment)) as grader:
        verify_assignment(grader)


def build(assignment: str, output: Path) -> None:
    """Verify, then write autograder.zip, handout.zip and, if there is a quiz, quiz.zip."""
    from .packaging.build import build_zips

    with _grader(find_assignment(assignment)) as grader:
        build_zips(grader, output)


def batch(
    assignment: str, path: Path, output: Path, jobs: int | None, gradebook: Path | None,
    column: str | None, adjust: Path | None, due: str | None, similarity: bool,
) -> None:
    """Grade a class, and write report.html, grades.csv and each results.json."""
    from .classroom.batch import grade_class

    _refuse_without_bash(found := find_assignment(assignment))
    try:
        grade_class(found, path, output, jobs, gradebook, column, adjust, due, similarity)
    except KeyboardInterrupt:
        print("Stopped. Run the same command again to go on from here.", file=sys.stderr)
        raise


def new(assignment: str, folder: Path, solution: Path | None) -> None:
    """Make an assignment folder of your own to edit."""
    from .packaging.new import new_assignment

    new_assignment(folder, assignment, solution, BUILT_IN, find_assignment)


def run(arguments: list[str]) -> int:
    """Run a command, and return the exit status."""
    options = vars(_parser().parse_args(arguments or ["--help"]))
    try:
        return options.pop("command")(**options) or 0
    except (AssignmentError, GraderFault, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2


@contextlib.contextmanager
def _grader(assignment: Assignment) -> Iterator[Grader]:
    with Grader(assignment) as grader:
        if notice := grader.assignment.settings.python_notice():
            print(f"Note: {notice}", file=sys.stderr)
        yield grader
        if warning := grader.warning():
            print(warning, file=sys.stderr)


def _refuse_without_bash(assignment: Assignment) -> None:
    if sys.platform == "win32" and assignment.settings.suite.mode == "together":
        raise AssignmentError(
            "An old autograder needs Linux or macOS, so nothing was graded. On Windows, run this "
            "command in WSL. `autograder build` works here, and its zip works on Gradescope."
        )


def _existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text)


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("it must be a whole number, 1 or more")
    return int(text)


def _points(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= float(text) < float("inf"):
            return float(text)
    raise argparse.ArgumentTypeError("it must be a number of points, such as 72.5")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "autograder", description="Grade, prove and package Gradescope assignments."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(function: Callable[..., int | None]) -> Callable[..., object]:
        sub = commands.add_parser(function.__name__, help=function.__doc__, allow_abbrev=False,
                                  description=function.__doc__)
        sub.set_defaults(command=function)
        if function is not new:
            sub.add_argument("--assignment", default=DEFAULT, metavar="NAME_OR_FOLDER",
                             help=f"{', '.join(BUILT_IN)} or your own folder (default: {DEFAULT})")
        return sub.add_argument

    add = command(grade)
    add("path", type=_existing, help="a file, a folder or a zip")
    add("--output", type=Path, metavar="FILE", help="also write Gradescope's results.json here")
    add("--metadata", type=_existing, metavar="FILE", help="a submission_metadata.json")
    add("--junit", type=Path, metavar="FILE", help="also write JUnit XML here")
    add("--fail-under", type=_points, metavar="N", help="exit with 1 if the score is below N")
    command(verify)
    add = command(build)
    add("--output", type=Path, default=Path("dist"), metavar="DIR", help="default: dist")
    add = command(batch)
    add("path", type=_existing,
        help="a Gradescope export, a Canvas download or a folder of students, zipped or not")
    add("--output", type=Path, required=True, metavar="DIR", help="the folder for the results")
    add("--jobs", type=_count, metavar="N", help="how many at once (default: the cores, up to 8)")
    add("--gradebook", type=_existing, metavar="CSV", help="Canvas's export, for canvas.csv")
    add("--column", metavar="HEADING", help="the gradebook's column, if it is not clear")
    add("--adjust", type=_existing, metavar="CSV",
        help="points set by staff, in the columns student, check, points, comment")
    add("--due", metavar="TIME", help="the deadline, such as 2026-09-11T23:59-04:00")
    add("--no-similarity", dest="similarity", action="store_false",
        help="do not look for similar code")
    add = command(new)
    add("folder", type=Path, help="a folder that is new or empty")
    add("--from", "--assignment", dest="assignment", default="", metavar="WHAT",
        help="your solution's .py file; an old autograder's zip or folder; or an assignment to "
        f"copy: {', '.join(BUILT_IN)}, example (the default), example-script, example-class or a "
        "folder")
    add("--solution", type=_existing, metavar="PATH",
        help="with an old autograder: a file or folder that should earn full marks")
    return parser
