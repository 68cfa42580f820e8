"""What the build tells check.py about the assignment."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    """The contents of checker/settings.json."""

    title: str
    required: list[str]
    optional: list[str]
    notebooks: list[str]  # those of the files that are handed out as notebooks
    tests: str | None
    style: list[str]
    styled: list[str]  # the files that the style rules apply to
    functions: list[str]
    constructs: dict[str, dict[str, list[str]]]
    remote: list[str]  # the titles of the checks that only Gradescope has
    python: str  # the grader's version
    packages: list[str] | None  # what the grader has besides Python; None if that is not known
    has_tkinter: bool
    takes_all_files: bool  # the grader uses the whole upload
    handed_out: list[str]  # the starter's files
    supplied: list[str]  # the Python files that the grader puts beside the student's
    provided: dict[str, str]  # files that the grader has its own copy of, each with its digest
    scripts: list[str]  # files that run a program when they are imported
    public: dict[str, list[str]]  # the checks' public cases as JSON, by script or under ""
    trials: list[str]  # scripts whose solution ends well, and prints, if 1 is all that is typed
    called: dict[str, list[str]]  # by file: the names that the checks use
    variables: dict[str, list[str]]  # by file: those that hold answers
    seconds: float  # for one example or test
    starters: dict[str, str]  # the required files that need work, as they were handed out
    covered: list[str]  # files that lose points for a statement that never runs
    keep_arguments: list[str]  # functions that the solution shows to change no argument

    @classmethod
    def read(cls, folder: Path) -> "Settings":
        return cls(**json.loads((folder / "checker" / "settings.json").read_bytes()))

    @property
    def uploaded(self) -> list[str]:
        names = [*self.required, *self.optional, *([self.tests] if self.tests else [])]
        return list(dict.fromkeys(names))

    def path_of(self, folder: Path, name: str) -> Path:
        """Return where the student has, or should have, a file. A notebook does for a .py file."""
        paths = [folder / name, (folder / name).with_suffix(".ipynb")]
        paths = paths[::-1] if name in self.notebooks else paths[:1 + name.endswith(".py")]
        return next((path for path in paths if path.is_file()), paths[0])


def digest(data: bytes) -> str:
    """Return a file's fingerprint, which an editor's line ends do not change."""
    return hashlib.sha256(b" ".join(data.split())).hexdigest()
