"""The old autograder's files, and what its set-up says that it needs."""

import re
from functools import cached_property
from pathlib import Path

from ...model.assignment import Assignment
from ...model.errors import AssignmentError

LEARNED = "rubric.json"
EMPTY_FOLDER = ".empty-folder"  # a file that holds its place in git and in the zip
_OURS = {"solution", "starter", "assignment.toml", "bugs.toml", LEARNED}
_CODE = {"", ".py", ".sh", ".bash", ".mk"}
_PIP = re.compile(r"\bpip[\d.]*[\"']?\s+(?:-\S+\s+)*install\s+([^\n;&|>]*(?:>=[^\n;&|]*)?)")
_APT = re.compile(r"\bapt(?:-get)?\s+(?:-\S+\s+)*install\s+([^\n;&|>]*)")
_NAME = re.compile(r"[A-Za-z][\w.+-]*(?=$|[\s\[<>=!~;@])")
_PIN = re.compile(r"([\w.-]+)(?:\[.*\])? *== *([\w.*]+)")
_INSTALLERS = ("pip", "setuptools", "wheel")
_CHANGES_USER = re.compile(
    r"\b(runuser|setre?s?uid|getpwnam)\b|\bsudo\b.*-u\b|\bsu\b.*-c\b"
    r"|\b(run|Popen|call|check_call|check_output)\((?:[^()]|\([^()]*\))*\buser="
)
_AS_ROOT = re.compile(r"\b(sudo|chroot|mount|unshare|setpriv|service|chown|apt-get)\b")
_TAKE_A_VALUE = {"-i", "--index-url", "--extra-index-url", "-f", "--find-links", "-t", "--target"}


class OldAutograder:
    """`files` are by their paths in /autograder/source."""

    def __init__(self, files: dict[str, Path]) -> None:
        self.files = files

    @classmethod
    def of(cls, assignment: Assignment) -> "OldAutograder":
        """Take the folder old/, or else the tests that lie in the assignment itself."""
        files = assignment.files
        old = cls(
            {name[4:]: path for name, path in files.items() if name.startswith("old/")}
            or {name: path for name, path in files.items() if name.split("/")[0] not in _OURS}
        )
        if not old.has_script and not old.test_files:
            raise AssignmentError(
                f'{assignment.folder} has mode = "together", but no old/run_autograder and no '
                "files named test*.py. Make it with `autograder new DIR --from OLD`."
            )
        return old

    @property
    def has_script(self) -> bool:
        """Whether it has a run_autograder. If not, it is only test files."""
        return "run_autograder" in self.files

    @property
    def test_files(self) -> list[str]:
        """The files that are tests by their names."""
        pattern = re.compile(r"(^|/)(test[^/]*|[^/]*_test)\.py$", re.I)
        found = [name for name in self.files if pattern.search(name)]
        return found or [name for name in self.files
                         if name.endswith("_tests.py") and not name.endswith("run_tests.py")]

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
    def changes_user(self) -> bool:
        """Whether it runs some of its work as another user."""
        return any(_CHANGES_USER.search(text) for text in self._grading_code)

    @property
    def needs_root(self) -> bool:
        """Whether it has a command that only root may give."""
        return self.changes_user or any(_AS_ROOT.search(text) for text in self._grading_code)

    @property
    def _grading_code(self) -> list[str]:
        return [text for name, text in self.code.items() if name != "setup.sh"]

    @cached_property
    def pip(self) -> list[str]:
        """The Python packages that it installs, by name."""
        names = [match[0] for line in self._wanted if (match := _NAME.match(line))]
        return [name for name in dict.fromkeys(names) if name not in _INSTALLERS]

    @property
    def pins(self) -> dict[str, str]:
        """The exact versions that it asks for."""
        return {match[1]: match[2] for line in self._wanted
                if (match := _PIN.match(line)) and match[1] in self.pip}

    @cached_property
    def _wanted(self) -> list[str]:
        named = [] if "setup.sh" in self.files else self._requirements("requirements.txt")
        for line in _PIP.findall(self._setup):
            words = [word.strip("\"'") for word in line.split()]
            for before, word in zip(["", *words], words):
                if before in ("-r", "--requirement"):
                    named += self._requirements(word.rpartition("source/")[2].removeprefix("./"))
                elif before not in _TAKE_A_VALUE:
                    named.append(word)
        return [line.strip() for line in named]

    @property
    def apt(self) -> list[str]:
        """The system packages that it installs, apart from Python itself."""
        words = " ".join(_APT.findall(self._setup)).split()
        python = re.compile(r"python[\d.]*(-(pip|dev|venv|distutils|setuptools))?")
        return [word for word in dict.fromkeys(words)
                if _NAME.fullmatch(word) and not python.fullmatch(word)]

    @property
    def _setup(self) -> str:
        return re.sub(r"\\\r?\n|\s#.*", " ", self.code.get("setup.sh", ""))

    def _requirements(self, name: str) -> list[str]:
        if name not in self.files:
            return []
        # Names are ASCII, so this also reads the UTF-16 that PowerShell writes.
        text = self.files[name].read_bytes().decode("ascii", "ignore")
        return text.replace("\0", "").splitlines()
