"""Makes a self-contained assignment folder from whatever the instructor has."""

import contextlib
import io
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ...feedback.names import suggestion
from ...model.assignment import PACKAGE, Assignment, load_assignment
from ...model.errors import AssignmentError
from ..shell import quoted
from .folder import all_or_nothing, write_files
from .workflow import WORKFLOW, installed_from, workflow

EXAMPLE = PACKAGE / "assignments" / "example"
EXAMPLES = {name: EXAMPLE.with_name(name.replace("-", "_"))
            for name in ("example", "example-script", "example-class")}


def new_assignment(
    folder: Path, sources: list[str], solution: Path | None, to_provide: list[Path],
    built_in: Sequence[str], find: Callable[[str], Assignment],
) -> None:
    """Make `folder` from what `sources` name. `find` gives the assignments that are `built_in`."""
    source, *more = sources or [""]
    path = Path(source)
    if not source or source in EXAMPLES and not path.exists():
        path = EXAMPLES[source or "example"]
    elif source not in built_in and not path.exists():
        raise AssignmentError(
            f"There is no assignment, file or folder named {source!r}. "
            + suggestion(source, [*built_in, *EXAMPLES])
        )
    path = path.parent if path.name == "assignment.toml" else path
    if (more or to_provide) and (solution or not all(map(_is_solution, [path, *map(Path, more)]))):
        raise AssignmentError("With --provide or a second --from, each --from must name a .py file "
                              "of your solution.")
    # The report waits, so that a reader who stops early, as `head` does, cannot undo the work.
    with all_or_nothing(folder), contextlib.redirect_stdout(io.StringIO()) as report:
        if source in built_in or (path / "assignment.toml").is_file():
            if solution:
                raise AssignmentError(
                    "--solution goes only with --from and an old autograder. To start from your "
                    f"solution alone, use --from {solution}."
                )
            copy_assignment(find(source) if source in built_in else load_assignment(path), folder)
        elif _is_solution(path) and not solution:
            from .from_solution.make import from_solution

            from_solution([path, *map(Path, more)], to_provide, folder)
        else:
            from .from_autograder import import_autograder

            import_autograder(path, solution, folder)
        write_files(folder, {WORKFLOW: workflow()})
    print(report.getvalue(), end="")
    print(f"In a private GitHub repository, {WORKFLOW} builds it on every push.")
    if not installed_from():
        print("For that, set the repository variable AUTOGRADER_SOURCE, as that file explains.")


def copy_assignment(assignment: Assignment, folder: Path) -> None:
    """Write all the assignment's files into `folder`."""
    write_files(folder, {name: path.read_bytes() for name, path in assignment.files.items()})
    checks = ", ".join(path.name for path in assignment.check_files)
    print(f"Made {folder}. Edit assignment.toml, {checks}, starter/ and solution/, then run:")
    print(f"  autograder build --assignment {quoted(folder.as_posix())}")


def _is_solution(path: Path) -> bool:
    """Tell a solution file from a file of tests, which is an old autograder."""
    is_tests = re.fullmatch(r"tests?|test_.*|.*_tests?", path.stem)
    return path.is_file() and path.suffix.lower() in (".py", ".ipynb") and not (
        is_tests and re.search(rb"unittest|pytest|def test", path.read_bytes()))
