"""An assignment: its settings and the files that belong to it."""

import hashlib
import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..source.notebook import SUFFIX, DamagedNotebook, as_python, python_name
from .data_files import as_read, limits_for, without_secrets
from .errors import AssignmentError
from .prepared import Prepared
from .settings import Settings, read_toml
from .text_files import read_text
from .writing import RECORD

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the checkout's top-level files as data.
ROOT = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent
ZIPS = ("autograder.zip", "handout.zip", "quiz.zip")
UPLOADS = ("starter/", "solution/", "also_right/")  # folders that are laid out as a student's
# What tools leave behind, and .env, which holds passwords.
_LITTER = re.compile(r"__pycache__|__MACOSX|Thumbs\.db|desktop\.ini|\.(git|hg|svn|idea|env(\..*)?"
                     r"|DS_Store|ipynb_checkpoints|hypothesis|coverage|\w+_cache|_.*|.*\.sw.)")
_TOOLS_FOLDERS = (["pyvenv.cfg"], [RECORD, "grades.csv"])  # a virtual environment; a batch
_OUTPUT = re.compile(r"(dist|build)/.*|(.*/)?(results\.json|(autograder|handout|quiz)\.(.*\.)?zip)")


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
        return self._uploaded("solution")

    def handed_out(self, name: str) -> str:
        """Return the name by which students know a file: "lab.ipynb" may stand for "lab.py"."""
        notebook = name.removesuffix(".py") + SUFFIX
        places = (f"{part}/{one}" for part in ("starter", "solution") for one in (name, notebook))
        return next((place.partition("/")[2] for place in places if place in self.files), name)

    @cached_property
    def supplied(self) -> dict[str, bytes]:
        """The assignment's own files that lie beside the student's in the sandbox."""
        paths = {name: self.files[name] for name in self.data_files}
        paths |= {name: self.files[f"starter/{name}"] for name in self.settings.files.provided}
        return {name: as_read(name, path.read_bytes(), self.solution.values())
                for name, path in paths.items()}

    @property
    def starter(self) -> dict[str, bytes]:
        """The files that students start from."""
        return {name: as_read(name, data, self.solution.values()) if name in self.supplied else data
                for name, data in self.part("starter").items()}

    @property
    def starter_code(self) -> dict[str, bytes]:
        """The files that the starter would upload."""
        return self._uploaded("starter")

    def _uploaded(self, part: str) -> dict[str, bytes]:
        wanted = self.settings.files.uploaded
        return as_graded({name: data for name, data in self.part(part).items()
                          if python_name(name) in wanted})

    @cached_property
    def data_files(self) -> list[str]:
        """The files that [files] data gives to student code. A wildcard matches no secret."""
        checks, found = self.matching(self.settings.suite.files), set()
        for pattern in self.settings.files.data:
            names = self.matching([pattern])
            found.update(names if pattern in names else
                         without_secrets(names, self.files, checks, self.solution.values()))
        return sorted(found)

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
        # The task's text is edited most often, and no case depends on it.
        return Prepared(self.folder, self.files, lambda: self.fingerprint("starter/README.md"))

    @property
    def readme(self) -> str:
        """The assignment's text, from starter/README.md."""
        paths = [path for name, path in self.files.items() if name.lower() == "starter/readme.md"]
        return read_text(paths[0]) if paths else ""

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

    def fingerprint(self, without: str = "") -> str:
        """Return a digest that changes whenever the assignment or the grader does."""
        digest = hashlib.sha256()
        engine = [(path.name, path) for path in sorted(PACKAGE.rglob("*.py"))]
        for name, path in [*self.files.items(), *engine]:
            if name != without:
                digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
        return digest.hexdigest()


def as_graded(files: dict[str, bytes]) -> dict[str, bytes]:
    """Return an instructor's files with each notebook as Python, under its Python name."""
    try:
        return as_python(files)
    except DamagedNotebook as damage:
        raise AssignmentError(str(damage)) from None


def files_below(folder: Path, prefix: str = "") -> dict[str, Path]:
    """List a folder's content by relative path, without what tools and our commands left there."""
    found: dict[str, Path] = {}
    for parent, folders, names in os.walk(folder, followlinks=True):
        here = Path(parent)
        start = prefix + "".join(f"{part}/" for part in here.relative_to(folder).parts)
        folders[:] = [name for name in folders if _is_content(f"{start}{name}/")
                      and not any(all((here / name / sign).exists() for sign in signs)
                                  for signs in _TOOLS_FOLDERS)
                      and not here.resolve().is_relative_to((here / name).resolve())]  # a loop
        found |= {start + name: here / name for name in names if _is_content(start + name)}
    return found


def _is_content(path: str) -> bool:
    name = path.rstrip("/").rpartition("/")[2]
    if _LITTER.fullmatch(name) or name == RECORD:
        return False
    return path.startswith(UPLOADS) or not (
        _OUTPUT.fullmatch(path) or name[0] == "." and name != ".flake8")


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
    is_old = settings.suite.brings_own_setup
    found = {**files_below(folder), **(elsewhere or {}), **(_old_files(folder) if is_old else {})}
    found |= {name: folder / name for name in settings.files.data if (folder / name).is_file()}
    files = dict(sorted(found.items()))
    assignment = Assignment(folder, settings, files, libraries)
    if is_old:  # the old autograder brings its own checks, and may have no solution
        return assignment
    needed = [f"starter/{name}" for name in settings.files.provided + settings.files.locked]
    for name in needed + [f"solution/{name}" for name in settings.files.required]:
        if name not in files and name not in map(python_name, files):
            raise AssignmentError(f"assignment.toml calls for {name}, which is not in {folder}.")
    answers = ["bugs.toml", *(f"solution/{name}" for name in settings.files.required)]
    for pattern in settings.files.data:
        if not assignment.matching([pattern]):
            raise AssignmentError(f"assignment.toml: no file in {folder} matches {pattern!r}.")
        if files.get(pattern) in assignment.check_files or pattern in answers:
            raise AssignmentError(f"assignment.toml: take {pattern} out of `data`. Student code "
                                  "can read those files, and this one holds answers.")
    if not assignment.check_files:
        raise AssignmentError(
            f"{folder} has no checks. They go in files named {', '.join(settings.suite.files)}."
        )
    limits = limits_for(settings.limits, map(files.__getitem__, assignment.data_files))
    return Assignment(folder, replace(settings, limits=limits), files, libraries)
