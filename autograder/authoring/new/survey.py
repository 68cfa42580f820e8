"""Works out from an old autograder's text which files students upload."""

import ast
import re
import sys
from importlib.machinery import PathFinder
from pathlib import PurePosixPath

from ...existing.script.needs import is_well_known, not_installed, package_of
from ...existing.script.old import OldAutograder
from ...source.file import source_of

_IN_SUBMISSION = re.compile(r"""submission/["']?([\w./-]*\w\.[A-Za-z]\w*)(?![\w.*$/{])""")
_CHECKED = re.compile(r"check_submitted_files\(\s*\[([^\]]*)\]")


def student_files(old: OldAutograder, solution: list[str]) -> list[str]:
    """Return the files that the suite needs. A `solution`, if there is one, has them all."""
    return [name for name in _needed(old, solution) if name not in old.renamed]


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
    explained = {package_of(name.partition(".")[0], old.setup) for name in modules}
    if (old.setup.addresses.keys() & not_installed(old.setup)) - explained or old.setup.clones:
        unknown = []  # any of them may come from there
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
        source = source_of(name, old.files[name].read_bytes())
        for node in source.nodes if source.parses else ():
            if isinstance(node, ast.Import):
                found += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                found.append(node.module)
    return list(dict.fromkeys(found))


def _is_library(module: str, old: OldAutograder) -> bool:
    libraries = [entry for entry in sys.path if entry.endswith("-packages")]
    return bool(module in sys.stdlib_module_names or package_of(module, old.setup)
                or is_well_known(module) or PathFinder.find_spec(module, libraries))
