"""`autograder new`, `verify` and `build`."""

from pathlib import Path

from ..assignments import BUILT_IN, find_assignment
from ..model.errors import AssignmentError
from .common import Commands, command, existing_path, open_grader

_NOT_PROVED = "Not everything was proved here, and --strict was given."
_STRICT = "fail if something could not be proved on this machine"


def new(sources: list[str], folder: Path, solution: Path | None, provide: list[Path]) -> None:
    """Make an assignment folder of your own to edit."""
    from ..authoring.new.command import new_assignment

    new_assignment(folder, sources, solution, provide, BUILT_IN, find_assignment)


def verify(assignment: str, thorough: bool, strict: bool) -> None:
    """Prove that the solution earns everything, the starter nothing, and wrong code less."""
    from ..authoring.verify.proof import verify_assignment

    with open_grader(find_assignment(assignment)) as grader:
        if not verify_assignment(grader, thorough=thorough) and strict:
            raise AssignmentError(_NOT_PROVED)


def cases(assignment: str, output: Path | None) -> None:
    """List every case of the ready-made checks, with the solution's answer."""
    from ..authoring.verify.case_table import show_cases

    with open_grader(find_assignment(assignment)) as grader:
        show_cases(grader, output)


def build(assignment: str, output: Path, strict: bool) -> None:
    """Verify, then write autograder.zip, handout.zip and, if there is a quiz, quiz.zip."""
    from ..authoring.build.zips import make_zips, write_zips
    from ..authoring.verify.proof import verify_assignment

    zips: dict[str, bytes] = {}
    with open_grader(find_assignment(assignment)) as grader:
        if not verify_assignment(grader, lambda: zips.update(make_zips(grader))) and strict:
            raise AssignmentError(_NOT_PROVED)
        write_zips(zips, grader.assignment, output)


def add_to(commands: Commands) -> None:
    """Declare the arguments."""
    add = command(commands, new, takes_assignment=False)
    add("folder", type=Path, help="a folder that is new or empty")
    add("--from", "--assignment", dest="sources", action="append", default=[], metavar="WHAT",
        help="your solution's .py file or notebook, once for each file that students write; an old "
        f"autograder's zip or folder; or an assignment to copy: {', '.join(BUILT_IN)}, example "
        "(the default), example-script, example-class or a folder")
    add("--provide", type=existing_path, action="append", default=[], metavar="FILE",
        help="a module or a data file beside your solution that students get as it is")
    add("--solution", type=existing_path, metavar="PATH",
        help="with an old autograder: a file or folder that should earn full marks")
    add = command(commands, verify)
    add("--thorough", action="store_true",
        help="try every wrong version of the solution, however long that takes")
    add("--strict", action="store_true", help=_STRICT)
    add = command(commands, cases)
    add("--output", type=Path, metavar="FILE.csv", help="write a spreadsheet, and print nothing")
    add = command(commands, build)
    add("--output", type=Path, default=Path("dist"), metavar="DIR", help="default: dist")
    add("--strict", action="store_true", help=_STRICT)
