"""The old autograder's files, and what its set-up says that it needs."""

import ast
import posixpath
import re
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path, PurePosixPath

from ...model.assignment import Assignment
from ...model.errors import AssignmentError
from ...source.file import sources_of
from .old_setup import OldSetup

LEARNED = "rubric.json"
EMPTY_FOLDER = ".empty-folder"  # a file that holds its place in git and in the zip
_OURS = {"solution", "starter", "assignment.toml", "bugs.toml", LEARNED}
_CODE = {"", ".py", ".sh", ".bash", ".mk"}
_COPY = re.compile(r"(?m)^(?:COPY|ADD)(?: +--(?!from)\S+)* +([^-\s].*?) +/autograder(/\S*)?\s*$")
_HAS_TESTS = re.compile(r"(?m)^[ \t]*def test\w*\(")
_RENAMED = re.compile(r"""\b(?:cp|mv) .*submission/["']?\*\S* +\S*?([\w-]+\.\w+)["']?\s*$""", re.M)
_GRADES = re.compile(r"gradescope_utils|results\.json")
_ANSWERS = re.compile(r"(?i)(?<![a-z])(soln?|solution|answer|reference|expected)s?(?![a-z])")
_CHANGES_USER = re.compile(
    r"\b(runuser|setre?s?uid|getpwnam)\b|\bsudo\b.*-u\b|\bsu\b.*-c\b"
    r"|\b(run|Popen|call|check_call|check_output)\((?:[^()]|\([^()]*\))*\buser="
)
_AS_ROOT = re.compile(r"\b(sudo|chroot|mount|unshare|setpriv|service|chown|apt-get)\b")


class OldAutograder:
    """`files` are by their paths in /autograder/source."""

    def __init__(self, files: dict[str, Path], assignment: Assignment | None = None) -> None:
        self.files, self._assignment = files, assignment

    @classmethod
    def of(cls, assignment: Assignment) -> "OldAutograder":
        """Take the folder old/, or else the tests that lie in the assignment itself."""
        files = assignment.files
        old = cls(
            {name[4:]: path for name, path in files.items() if name.startswith("old/")}
            or {name: path for name, path in files.items() if name.split("/")[0] not in _OURS},
            assignment,
        )
        if not old.has_script and not old.test_files:
            raise AssignmentError(
                f'{assignment.folder} has mode = "together", but no old/run_autograder and no '
                "files named test*.py. Make it with `autograder new DIR --from OLD`."
            )
        return old

    @property
    def uses_dockerfile(self) -> bool:
        """Whether a Dockerfile sets it up, and no setup.sh."""
        return self.has_script and "Dockerfile" in self.code and "setup.sh" not in self.files

    @cached_property
    def setup(self) -> OldSetup:
        """What it installs."""
        return OldSetup(self.code.get("Dockerfile" if self.uses_dockerfile else "setup.sh", ""),
                        self.files)

    @property
    def renamed(self) -> list[str]:
        """The names that the script gives to an upload of any name."""
        return _RENAMED.findall(self.code.get("run_autograder", ""))

    @cached_property
    def placed(self) -> dict[str, Path]:
        """The files that its Dockerfile copies, by their paths in /autograder."""
        found = {}
        for sources, target in _COPY.findall(self.setup.text) if self.uses_dockerfile else ():
            for source in map(PurePosixPath, sources.split()):
                for name, path in self.files.items():
                    if fnmatchcase(name, str(source)) and name.count("/") < len(source.parts):
                        is_folder = target[-1:] in "/" or target == "/source"
                        found[f"{target}/{path.name}" if is_folder else target] = path
                    elif PurePosixPath(name).is_relative_to(source):
                        found[f"{target}/{PurePosixPath(name).relative_to(source)}"] = path
        places = {posixpath.normpath(f"./{name}"): path for name, path in found.items()}
        # Results that were there before the run would pass for a grade.
        return {name: path for name, path in places.items()
                if not name.startswith((".", "results/", "submission/"))}

    @property
    def has_script(self) -> bool:
        """Whether it has a run_autograder. If not, it is only test files."""
        return "run_autograder" in self.files

    @cached_property
    def test_files(self) -> list[str]:
        """The files that are tests by their names, or else by their content."""
        pattern = re.compile(r"(^|/)(test[^/]*|[^/]*_test)\.py$", re.I)
        found = [name for name in self.files if pattern.search(name)] or [
            name for name in self.files
            if name.endswith("_tests.py") and not name.endswith("run_tests.py")]
        return found or [name for name, text in self.code.items()
                         if name.endswith(".py") and _HAS_TESTS.search(text)]

    @cached_property
    def grading_files(self) -> list[str]:
        """The files that run the tests, or write the results."""
        theirs = self._assignment.settings.files.uploaded if self._assignment else []
        return [name for name, text in self.code.items() if name not in theirs and (
            name in self.test_files or name in ("run_autograder", "setup.sh")
            or name.endswith("conftest.py") or _GRADES.search(text))]

    @cached_property
    def task(self) -> list[str]:
        """The functions and classes that students write: the solution's, or any that it names."""
        if self._assignment and (solution := self._assignment.part("solution")):
            return sorted(_definitions(solution))
        return sorted(set(re.findall(r"\b[A-Z]\w+", "\n".join(self._grading_code))))

    @cached_property
    def secret(self) -> list[str]:
        """The files that students' code has no business reading: the tests and the answers."""
        if not self._assignment:
            return []
        solution, uploaded = self._assignment.part("solution"), self._assignment.settings.files
        task = _definitions(self._assignment.solution) - {"main"}
        tests, starter = self.test_files, self._assignment.part("starter")

        def is_answer(name: str) -> bool:
            is_code = name.endswith(".py")
            shared = task & _definitions({name: self.files[name].read_bytes()} if is_code else {})
            return bool((is_code or solution) and _ANSWERS.search(name)
                        or task and 2 * len(shared) > len(task)
                        or is_code and Path(name).name in uploaded.required)

        return [name for name in self.files if (name in tests or is_answer(name))
                and name not in (*starter, *uploaded.uploaded) and "__init__" not in name]

    @cached_property
    def has_own_timeouts(self) -> bool:
        """Whether it may end slow code itself."""
        return any(re.search("(?i)time_?out|alarm|setitimer", text) for text in self._grading_code)

    @cached_property
    def code(self) -> dict[str, str]:
        """The text of its scripts and Python files, without comment lines."""
        found = {name: path.read_bytes() for name, path in self.files.items()
                 if path.suffix in _CODE and path.stat().st_size < 10**6}
        return {name: re.sub(r"(?m)^[ \t]*#.*", "", data.decode("utf-8-sig", "replace"))
                for name, data in found.items() if b"\0" not in data}

    def mentions(self, word: str) -> bool:
        """Say whether its code has this word."""
        pattern = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])")
        return any(pattern.search(text) for text in self.code.values())

    def imports(self, module: str) -> bool:
        """Say whether its code has an import statement for this module."""
        pattern = re.compile(rf"(?m)^[ \t]*(from +|import +(.*, *)?){re.escape(module)}\b")
        return any(pattern.search(text) for text in self.code.values())

    @property
    def uses_plugins(self) -> bool:
        """Whether its tests count on a plugin for pytest."""
        return (any(name.lower().startswith(("pytest-", "pytest_")) for name in self.setup.pip)
                or any(map(self.mentions, ("mocker", "mark.asyncio", "mark.timeout"))))

    @property
    def changes_user(self) -> bool:
        """Whether it runs some of its work as another user."""
        return any(_CHANGES_USER.search(text) for text in self._grading_code)

    @property
    def needs_root(self) -> bool:
        """Whether it has a command that only root may give."""
        return self.changes_user or any(_AS_ROOT.search(text) for text in self._grading_code)

    @property
    def _grading_code(self) -> list[str]:
        return [text for name, text in self.code.items() if name not in ("setup.sh", "Dockerfile")]


def _definitions(files: dict[str, bytes]) -> set[str]:
    return {part.name for source in sources_of(files).values() for part in source.tree.body
            if isinstance(part, ast.FunctionDef | ast.ClassDef)}
