"""The assignments that ship with the grader, and where their files are kept."""

from pathlib import Path

from ..feedback.names import suggestion
from ..model.assignment import ROOT, Assignment, files_below, load_assignment
from ..model.errors import AssignmentError

DEFAULT = "yahtzee"
BUILT_IN = ("yahtzee", "yacht")
_HERE = Path(__file__).resolve().parent


def find_assignment(name_or_folder: str) -> Assignment:
    """Return a built-in assignment by name, or an instructor's own by its folder."""
    if name_or_folder in BUILT_IN:
        return _built_in(name_or_folder)
    folder = Path(name_or_folder)
    if folder.name == "assignment.toml":
        folder = folder.parent
    if (folder / "assignment.toml").is_file():
        return load_assignment(folder)
    if folder.is_dir():
        raise AssignmentError(f"{folder} is not an assignment: it has no assignment.toml.")
    raise AssignmentError(
        f"There is no assignment or folder named {name_or_folder!r}. "
        + suggestion(name_or_folder, BUILT_IN)
    )


def _built_in(name: str) -> Assignment:
    elsewhere = files_below(_HERE / "common")
    for part in ("starter", "solution"):
        if name == "yacht":
            elsewhere |= files_below(ROOT / part / name, f"{part}/")
        else:
            found = files_below(ROOT / part, f"{part}/")
            elsewhere |= {key: path for key, path in found.items() if path.parent == ROOT / part}
            elsewhere["starter/driver.py"] = ROOT / "driver.py"
    return load_assignment(_HERE / name, elsewhere, (_HERE / "common",))
