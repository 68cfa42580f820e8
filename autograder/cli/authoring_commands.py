"""`autograder new`, `verify` and `build`."""

from pathlib import Path

from ..assignments import BUILT_IN, find_assignment
from .common import Commands, command, existing_path, open_grader


def new(assignment: str, folder: Path, solution: Path | None) -> None:
    """Make an assignment folder of your own to edit."""
    from ..authoring.new.command import new_assignment

    new_assignment(folder, assignment, solution, BUILT_IN, find_assignment)


def verify(assignment: str) -> None:
    """Prove that the solution earns everything, the starter nothing, and each bug less."""
    from ..authoring.verify.proof import verify_assignment

    with open_grader(find_assignment(assignment)) as grader:
        verify_assignment(grader)


def build(assignment: str, output: Path) -> None:
    """Verify, then write autograder.zip, handout.zip and, if there is a quiz, quiz.zip."""
    from ..authoring.build.zips import build_zips

    with open_grader(find_assignment(assignment)) as grader:
        build_zips(grader, output)


def add_to(commands: Commands) -> None:
    """Declare the arguments."""
    add = command(commands, new, takes_assignment=False)
    add("folder", type=Path, help="a folder that is new or empty")
    add("--from", "--assignment", dest="assignment", default="", metavar="WHAT",
        help="your solution's .py file; an old autograder's zip or folder; or an assignment to "
        f"copy: {', '.join(BUILT_IN)}, example (the default), example-script, example-class or a "
        "folder")
    add("--solution", type=existing_path, metavar="PATH",
        help="with an old autograder: a file or folder that should earn full marks")
    command(commands, verify)
    add = command(commands, build)
    add("--output", type=Path, default=Path("dist"), metavar="DIR", help="default: dist")
