"""Makes a self-contained assignment folder from whatever the instructor has."""

import contextlib
import shlex
import shutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..feedback.names import suggestion
from ..model.assignment import PACKAGE, Assignment, load_assignment
from ..model.errors import AssignmentError
from .workflow import WORKFLOW, installed_from, workflow

EXAMPLE = PACKAGE / "assignments" / "example"
EXAMPLES = {"example": EXAMPLE}


def new_assignment(
    folder: Path, source: str, solution: Path | None, built_in: Sequence[str],
    find: Callable[[str], Assignment],
) -> None:
    """Make `folder` from what `source` names. `find` gives the assignments that are `built_in`."""
    path = Path(source)
    if not source or source in EXAMPLES and not path.exists():
        path = EXAMPLES[source or "example"]
    elif source not in built_in and not path.exists():
        raise AssignmentError(
            f"There is no assignment, file or folder named {source!r}. "
            + suggestion(source, [*built_in, *EXAMPLES])
        )
    path = path.parent if path.name == "assignment.toml" else path
    with _all_or_nothing(folder):
        if source in built_in or (path / "assignment.toml").is_file():
            if solution:
                raise AssignmentError(
                    "--solution goes only with --from and an old autograder. To start from your "
                    f"solution alone, use --from {solution}."
                )
            copy_assignment(find(source) if source in built_in else load_assignment(path), folder)
        else:
            from .from_autograder import import_autograder

            import_autograder(path, solution, folder)
        _write(folder, {WORKFLOW: workflow()})
    print(f"In a private GitHub repository, {WORKFLOW} builds it on every push.")
    if not installed_from():
        print("For that, set the repository variable AUTOGRADER_SOURCE, as that file explains.")


def copy_assignment(assignment: Assignment, folder: Path) -> None:
    """Write all the assignment's files into `folder`."""
    _write(folder, {name: path.read_bytes() for name, path in assignment.files.items()})
    checks = ", ".join(path.name for path in assignment.check_files)
    print(f"Made {folder}. Edit assignment.toml, {checks}, starter/ and solution/, then run:")
    print(f"  autograder build --assignment {shlex.quote(folder.as_posix())}")


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


@contextlib.contextmanager
def _all_or_nothing(folder: Path) -> Iterator[None]:
    """Give an empty folder, and take back all that was made if filling it fails."""
    folder = folder.resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise AssignmentError(f"{folder} already exists and is not an empty folder.")
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        with contextlib.suppress(OSError):
            for path in folder.iterdir():
                (shutil.rmtree if path.is_dir() and not path.is_symlink() else Path.unlink)(path)
            for path in made:
                path.rmdir()
        raise
