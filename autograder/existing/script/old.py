"""The old autograder's files, and what its set-up says that it needs."""

import posixpath
import re
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path, PurePosixPath

from ...model.assignment import Assignment
from ...model.errors import AssignmentError

LEARNED = "rubric.json"
EMPTY_FOLDER = ".empty-folder"  # a file that holds its place in git and in the zip
_OURS = {"solution", "starter", "assignment.toml", "bugs.toml", LEARNED}
_CODE = {"", ".py", ".sh", ".bash", ".mk"}
_PIP = re.compile(r"\bpip[\d.]*[\"']?\s+(?:-\S+\s+)*install\s+([^\n;&|>]*(?:>=[^\n;&|]*)?)")
_APT = re.compile(r"\bapt(?:-get)?\s+(?:-\S+\s+)*install\s+([^\n;&|>]*)")
_CONDA = re.compile(r"(?:conda|mamba)\s+(?:install|create)\s+([^\n;&|>]*)")
_ENVIRONMENT = re.compile(r"[\w.-]+\.ya?ml\b")
_LISTED = re.compile(r"(?m)^( *)- +[\"']?(?:[\w-]+::)?([^#\"'\r\n]+)")
_COPY = re.compile(r"(?m)^(?:COPY|ADD)(?: +--(?!from)\S+)* +([^-\s].*?) +/autograder(/\S*)?\s*$")
_NAME = re.compile(r"[A-Za-z][\w.+-]*(?=$|[\s\[<>=!~;@])")
_HAS_TESTS = re.compile(r"(?m)^[ \t]*def test\w*\(")
_PIN = re.compile(r"([\w.-]+)(?:\[.*\])? *== *([\w.*]+)")
_INSTALLERS = ("pip", "setuptools", "wheel")
_CHANGES_USER = re.compile(
    r"\b(runuser|setre?s?uid|getpwnam)\b|\bsudo\b.*-u\b|\bsu\b.*-c\b"
    r"|\b(run|Popen|call|check_call|check_output)\((?:[^()]|\([^()]*\))*\buser="
)
_AS_ROOT = re.compile(r"\b(sudo|chroot|mount|unshare|setpriv|service|chown|apt-get)\b")
_TAKE_A_VALUE = {"-i", "--index-url", "--extra-index-url", "-f", "--find-links", "-t", "--target",
                 "-c", "--channel", "-n", "--name"}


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
    def uses_dockerfile(self) -> bool:
        """Whether a Dockerfile sets it up, and no setup.sh."""
        return self.has_script and "Dockerfile" in self.code and "setup.sh" not in self.files

    @cached_property
    def placed(self) -> dict[str, Path]:
        """The files that its Dockerfile copies, by their paths in /autograder."""
        found = {}
        for sources, target in _COPY.findall(self._setup) if self.uses_dockerfile else ():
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

    @property
    def test_files(self) -> list[str]:
        """The files that are tests by their names, or else by their content."""
        pattern = re.compile(r"(^|/)(test[^/]*|[^/]*_test)\.py$", re.I)
        found = [name for name in self.files if pattern.search(name)] or [
            name for name in self.files
            if name.endswith("_tests.py") and not name.endswith("run_tests.py")]
        return found or [name for name, text in self.code.items()
                         if name.endswith(".py") and _HAS_TESTS.search(text)]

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
        return (any(name.lower().startswith(("pytest-", "pytest_")) for name in self.pip)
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
        for line in _PIP.findall(self._setup) + self._environment[1]:
            words = [word.strip("\"'") for word in line.split()]
            for before, word in zip(["", *words], words):
                if before in ("-r", "--requirement"):
                    named += self._requirements(word.rpartition("source/")[2].removeprefix("./"))
                elif before not in _TAKE_A_VALUE:
                    named.append(word)
        return [line.strip() for line in named]

    @cached_property
    def conda(self) -> list[str]:
        """The packages that it installs with conda, apart from Python itself."""
        names = [match[0] for line in _CONDA.findall(self._setup) + self._environment[0]
                 for before, word in zip(["", *line.split()], line.split())
                 if before not in _TAKE_A_VALUE and (match := _NAME.match(word.strip("\"'")))]
        return [name for name in dict.fromkeys(names) if name not in ("python", *_INSTALLERS)]

    @cached_property
    def _environment(self) -> tuple[list[str], list[str]]:
        """What its environment.yml lists for conda, and further in for pip."""
        listed: tuple[list[str], list[str]] = ([], [])
        for name in dict.fromkeys(_ENVIRONMENT.findall(self._setup)):
            text = "\n".join(self._requirements(name)).partition("dependencies:")[2]
            lines = _LISTED.findall(re.split(r"\n\w", text)[0])
            for indent, line in lines:
                listed[indent != lines[0][0]].append(line)
        return listed

    def with_extras(self, package: str) -> str:
        """Return a package's name as pip must be given it."""
        named = (re.match(rf"{re.escape(package)}\[.*?\]", line) for line in self._wanted)
        return next((match[0] for match in named if match), package)

    @property
    def apt(self) -> list[str]:
        """The system packages that it installs, apart from Python itself."""
        words = " ".join(_APT.findall(self._setup)).split()
        python = re.compile(r"python[\d.]*(-(pip|dev|venv|distutils|setuptools))?")
        return [word for word in dict.fromkeys(words)
                if _NAME.fullmatch(word) and not python.fullmatch(word)]

    @property
    def _setup(self) -> str:
        text = self.code.get("Dockerfile" if self.uses_dockerfile else "setup.sh", "")
        return re.sub(r"\\\r?\n|\s#.*", " ", text)

    def _requirements(self, name: str) -> list[str]:
        if name not in self.files:
            return []
        # Names are ASCII, so this also reads the UTF-16 that PowerShell writes.
        text = self.files[name].read_bytes().decode("ascii", "ignore")
        return text.replace("\0", "").splitlines()
