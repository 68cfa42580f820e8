"""`autograder batch`."""

import argparse
import sys
from pathlib import Path

from ..assignments import find_assignment
from ..existing.suite import refuse_if_unrunnable
from .common import Commands, command, existing_path


def batch(
    assignment: str, path: Path, output: Path, jobs: int | None, gradebook: Path | None,
    column: str | None, adjust: list[Path], due: str | None, similarity: bool,
) -> None:
    """Grade a class, and write report.html, grades.csv and each results.json."""
    from ..classroom.batch import grade_class

    refuse_if_unrunnable(found := find_assignment(assignment))
    try:
        grade_class(found, path, output, jobs, gradebook, column, adjust, due, similarity)
    except KeyboardInterrupt:
        print("Stopped. Run the same command again to go on from here.", file=sys.stderr)
        raise


def add_to(commands: Commands) -> None:
    """Declare the arguments."""
    add = command(commands, batch)
    add("path", type=existing_path,
        help="a Gradescope export, a Canvas download or a folder of students, zipped or not")
    add("--output", type=Path, required=True, metavar="DIR", help="the folder for the results")
    add("--jobs", type=_count, metavar="N", help="how many at once (default: the cores, up to 8)")
    add("--gradebook", type=existing_path, metavar="CSV", help="Canvas's export, for canvas.csv")
    add("--column", metavar="HEADING", help="the gradebook's column, if it is not clear")
    add("--adjust", type=existing_path, metavar="CSV", action="append", default=[],
        help="the staff's decisions, saved from the report or typed; give it for each file")
    add("--due", metavar="TIME", help="the deadline, such as 2026-09-11 or 2026-09-11T23:59-04:00")
    add("--no-similarity", dest="similarity", action="store_false",
        help="do not look for similar code")


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("it must be a whole number, 1 or more")
    return int(text)
