"""Writes the zips. The same input gives the same bytes."""

import io
import stat
import zipfile
from collections.abc import Collection
from pathlib import Path

from ...grader import Grader
from ...model.assignment import PACKAGE, ROOT, ZIPS, Assignment, files_below
from ...model.errors import AssignmentError
from ...model.outcome import Check
from ...model.writing import write_files
from ...results.compose import unfinished
from ...results.document import to_bytes
from .handout_files import handout_files
from .image import settings_to_raise, setup_files
from .leaks import refuse_leaks

_INSTRUCTORS_SIDE = (
    "assignments", "classroom", "data", "authoring", "handout", "cli", "__main__.py"
)
_SCRIPTS = ("setup.sh", "run_autograder")


def write_zips(zips: dict[str, bytes], assignment: Assignment, output: Path) -> None:
    """Write the zips into `output`, and say what Gradescope needs for them."""
    settings = assignment.settings
    if output.resolve().is_relative_to(assignment.folder / "starter"):
        raise AssignmentError(f"{output} is inside starter/, which students get, and "
                              "autograder.zip holds the solution. Choose another --output.")
    write_files({output / name: zips.get(name) for name in ZIPS})  # and no stale one stays
    for name in zips:
        print(f"Wrote {output / name}")
    to_raise = settings_to_raise(settings.limits, settings.suite.brings_own_setup)
    for note in filter(None, [settings.python_notice(), *to_raise]):
        print(f"Note: {note}")


def make_zips(grader: Grader) -> dict[str, bytes]:
    """Return each zip by name. The solution must have been graded."""
    assignment, checks = grader.assignment, grader.checker.rubric
    learned = {f"assignment/{name}": data for name, data in grader.checker.files_to_ship().items()}
    zips = {"autograder.zip": _zip(autograder_files(assignment, checks) | learned, _SCRIPTS)}
    if assignment.starter or not assignment.settings.suite.brings_own_setup:
        files, handout = assignment.settings.files, handout_files(assignment, checks)
        refuse_leaks(assignment, handout)
        zips["handout.zip"] = _zip(handout, read_only=files.provided + files.locked)
    if "quiz.txt" in assignment.files:
        from .quiz import quiz_files

        zips["quiz.zip"] = _zip(quiz_files(assignment.files["quiz.txt"]))
    return zips


def autograder_files(assignment: Assignment, checks: list[Check]) -> dict[str, bytes]:
    """Return the members of autograder.zip."""
    paths = {
        f"autograder/{name}": path for name, path in files_below(PACKAGE).items()
        if name.partition("/")[0] not in _INSTRUCTORS_SIDE
    }
    paths |= {f"assignment/{name}": path for name, path in assignment.files.items()}
    return {
        **{name: path.read_bytes() for name, path in paths.items()},
        **{f"assignment/{name}": data for name, data in assignment.prepared.to_ship().items()},
        **setup_files(assignment),
        "run_autograder": (ROOT / "run_autograder").read_text().encode(),  # with LF line ends
        "unfinished.json": to_bytes(unfinished(checks, assignment.settings)),
    }


def _zip(
    files: dict[str, bytes], executable: Collection[str] = (), read_only: Collection[str] = ()
) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            mode = 0o755 if name in executable else 0o444 if name in read_only else 0o644
            info = zipfile.ZipInfo(name)  # dated 1980
            info.create_system = 3  # Unix, so that the mode is kept
            info.external_attr = (stat.S_IFREG | mode) << 16 | (name in read_only)  # and on Windows
            archive.writestr(info, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
