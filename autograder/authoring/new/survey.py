"""Works out from an old autograder's text which files students upload."""

import ast
import re
import sys
import warnings
from importlib.machinery import PathFinder
from pathlib import PurePosixPath

from ...existing.script.needs import is_well_known, package_of
from ...existing.script.old import OldAutograder

_IN_SUBMISSION = re.compile(r"""submission/["']?([\w./-]*\w\.[A-Za-z]\w*)(?![\w.*$/{])""")
_RENAMED = re.compile(r"""\b(?:cp|mv) .*submission/["']?\*\S* +\S*?([\w-]+\.\w+)["']?\s*$""", re.M)
_CHECKED = re.compile(r"check_submitted_files\(\s*\[([^\]]*)\]")
_OWN_TIMEOUT = re.compile(r"(?i)(?:timeout\w*|alarm)\s*[=( ]\s*(?:seconds\s*=\s*)?(\d{1,3})(?!\d)")


def student_files(old: OldAutograder, solution: list[str]) -> list[str]:
    """Return the files that the suite needs. A `solution`, if there is one, has them all."""
    any_name = _RENAMED.findall(old.code.get("run_autograder", ""))  # it names the file itself
    return [name for name in _needed(old, solution) if name not in any_name]


def longest_own_timeout(old: OldAutograder) -> int:
    """Return the most seconds that the suite itself allows a test, or 0."""
    texts = [text for name, text in old.code.items() if name.endswith(".py")]
    return max(map(int, _OWN_TIMEOUT.findall("\n".join(texts))), default=0)


def _needed(old: OldAutograder, solution: list[str]) -> list[str]:
    named, modules = _named(old), _imported(old)

    def is_needed(name: str) -> bool:
        path = PurePosixPath(name)
        if name in old.files and (named or name in old.test_files):  # the suite's own
            return False
        is_module = path.suffix == ".py" and path.stem != "__init__"
        return old.mentions(path.name) or is_module and old.mentions(path.stem)

    if needed := [name for name in solution if name in named or is_needed(name)]:
        return needed
    if named or solution:
        return named
    own = {part for name in old.files for part in name.removesuffix(".py").split("/")}
    unknown = [f"{name.replace('.', '/')}.py" for name in modules
               if (top := name.partition(".")[0]) not in own and not _is_library(top, old)
               and not old.mentions(f"submission/{name}")  # a folder
               and not any(other.startswith(f"{name}.") for other in modules)]
    # Plain tests often lie beside the instructor's own answer.
    beside = [f"{name}.py" for name in modules if not old.has_script
              and f"{name}.py" in set(old.files) - {*old.test_files, "conftest.py"}]
    return unknown or beside


def _named(old: OldAutograder) -> list[str]:
    found = []
    for name, text in old.code.items():
        if name != "setup.sh":
            found += _IN_SUBMISSION.findall(text)
            for names in _CHECKED.findall(text):
                found += re.findall(r"""["']([\w./ -]+\.\w+)["']""", names)
    paths = [PurePosixPath(name) for name in found]
    return list(dict.fromkeys(str(path) for path in paths if not path.is_absolute()
                              and ".." not in path.parts and path.suffix not in (".zip", ".out")))


def _imported(old: OldAutograder) -> list[str]:
    found: list[str] = []
    for name in [name for name in old.code if name.endswith(".py")]:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = ast.parse(old.files[name].read_bytes())
        except (SyntaxError, ValueError, RecursionError):
            continue
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                found += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                found.append(node.module)
    return list(dict.fromkeys(found))


def _is_library(module: str, old: OldAutograder) -> bool:
    libraries = [entry for entry in sys.path if entry.endswith("-packages")]
    return bool(module in sys.stdlib_module_names or package_of(module, old)
                or is_well_known(module) or PathFinder.find_spec(module, libraries))
