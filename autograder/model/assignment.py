"""An assignment: its settings and the files that belong to it."""

import hashlib
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from .errors import AssignmentError
from .prepared import Prepared
from .settings import Settings, read_toml

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the checkout's top-level files as data.
ROOT = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent
_NOT_CONTENT = {
    "__pycache__", "venv", "dist", "build", "results.json", "autograder.zip", "handout.zip",
    "quiz.zip",
}


class Bug(Struct):
    """A known mistake: one replacement in the solution, and the checks that must notice."""

    name: str
    file: str
    old: str
    new: str
    loses: list[str] = []


class _Bugs(Struct):
    bug: list[Bug] = []


@dataclass(frozen=True)
class Assignment:
    """`files` maps each path of the self-contained folder to where the file really is."""

    folder: Path
    settings: Settings
    files: dict[str, Path]
    libraries: tuple[Path, ...] = ()

    def part(self, name: str) -> dict[str, bytes]:
        """Return the files of a subfolder, such as "starter"."""
        return {
            path.removeprefix(f"{name}/"): file.read_bytes()
            for path, file in self.files.items()
            if path.startswith(f"{name}/")
        }

    @cached_property
    def solution(self) -> dict[str, bytes]:
        """The files that the solution would upload."""
        wanted = self.settings.files.uploaded
        return {name: data for name, data in self.part("solution").items() if name in wanted}

    @cached_property
    def supplied(self) -> dict[str, bytes]:
        """The assignment's own files that lie beside the student's in the sandbox."""
        files = self.settings.files
        return {
            **{name: self.files[name].read_bytes() for name in self.matching(files.data)},
            **{name: self.files[f"starter/{name}"].read_bytes() for name in files.provided},
        }

    @cached_property
    def check_files(self) -> list[Path]:
        """The files that pytest collects."""
        return [self.files[name] for name in self.matching(self.settings.suite.files)]

    @cached_property
    def bugs(self) -> list[Bug]:
        """The known bugs, from bugs.toml."""
        return read_toml(self.files["bugs.toml"], _Bugs).bug if "bugs.toml" in self.files else []

    @cached_property
    def prepared(self) -> Prepared:
        """The inputs and answers that checks have taken from the solution."""
        return Prepared(self.folder, self.files, self.fingerprint)

    @property
    def flake8_config(self) -> bytes:
        """The one flake8 configuration, for the handout and for grading."""
        return self.files[".flake8"].read_bytes() if ".flake8" in self.files else b"[flake8]\n"

    def matching(self, patterns: list[str]) -> list[str]:
        """Return the names of the files that match glob patterns."""
        found = {path for pattern in patterns for path in self.folder.glob(pattern)}
        return [name for name, path in self.files.items() if path in found]

    def with_bug(self, bug: Bug) -> dict[str, bytes]:
        """Return the solution with `bug` put in."""
        source = {**self.supplied, **self.solution}.get(bug.file, b"").replace(b"\r\n", b"\n")
        if (count := source.count(bug.old.encode())) != 1:
            raise AssignmentError(
                f"bugs.toml: the `old` text of {bug.name!r} must occur once in "
                f"{bug.file}, but occurs {count} times."
            )
        return {**self.solution, bug.file: source.replace(bug.old.encode(), bug.new.encode())}

    def fingerprint(self) -> str:
        """Return a digest that changes whenever the assignment or the grader does."""
        digest = hashlib.sha256()
        engine = [(path.name, path) for path in sorted(PACKAGE.rglob("*.py"))]
        for name, path in [*self.files.items(), *engine]:
            digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
        return digest.hexdigest()


def files_below(folder: Path, prefix: str = "") -> dict[str, Path]:
    """List a folder's content by relative path, without caches, builds and hidden files."""
    found = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in _NOT_CONTENT and name[0] != "."]
        for name in names:
            if name == ".flake8" or not (name.startswith(".") or name in _NOT_CONTENT):
                path = Path(parent, name)
                found[prefix + path.relative_to(folder).as_posix()] = path
    return found


def _old_files(folder: Path) -> dict[str, Path]:
    """List an old autograder whole: any of its files may matter to it."""
    named = {path.relative_to(folder).as_posix(): path for path in (folder / "old").rglob("*")}
    return {name: path for name, path in named.items()
            if path.is_file() and {"__pycache__", ".git"}.isdisjoint(name.split("/"))}


def load_assignment(
    folder: Path, elsewhere: dict[str, Path] | None = None, libraries: tuple[Path, ...] = ()
) -> Assignment:
    """Read the assignment in `folder`. A built-in one keeps some of its files `elsewhere`."""
    folder = folder.resolve()
    settings = read_toml(folder / "assignment.toml", Settings)
    together = settings.suite.mode == "together"
    found = {**files_below(folder), **(elsewhere or {}), **(_old_files(folder) if together else {})}
    files = dict(sorted(found.items()))
    assignment = Assignment(folder, settings, files, libraries)
    if together:  # the old autograder brings its own checks, and may have no solution
        return assignment
    needed = [f"starter/{name}" for name in settings.files.provided + settings.files.locked]
    for name in needed + [f"solution/{name}" for name in settings.files.required]:
        if name not in files:
            raise AssignmentError(f"assignment.toml calls for {name}, which is not in {folder}.")
    for pattern in settings.files.data:
        if not assignment.matching([pattern]):
            raise AssignmentError(f"assignment.toml: no file in {folder} matches {pattern!r}.")
    if not assignment.check_files:
        raise AssignmentError(
            f"{folder} has no checks. They go in files named {', '.join(settings.suite.files)}."
        )
    return assignment
