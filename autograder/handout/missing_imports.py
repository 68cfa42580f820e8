"""Finds imports that work on this computer and will not on Gradescope."""

import ast
import importlib.util
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from ..feedback.finding import Finding
from ..feedback.text import listing, one_line
from ..feedback.versions import why_absent
from ..source.file import Source, module_name
from ..source.program import Import
from .checker_config import Settings

_WINDOWS_ONLY = ("msvcrt", "winreg", "winsound")
_NEED_TKINTER = ("tkinter", "turtle")
_CATCHES_ABSENCE = re.compile(r"ImportError|ModuleNotFoundError|AttributeError|NameError")


def import_problems(source: Source, folder: Path, settings: Settings) -> list[Finding]:
    """Return a finding for the first import of each module that the grader will not have."""
    first: dict[str, Finding] = {}
    for node in sure_nodes(source.tree):
        for module in modules_of(node, source.name) if isinstance(node, Import) else ():
            on_loading = node in source.tree.body and _imports_tests(module, source, settings)
            if problem := on_loading or _problem(module, folder, settings):
                place = source.place(getattr(node, "lineno"))
                first.setdefault(problem[0], Finding(problem[0], hint=problem[1], places=(place,)))
    return list(first.values())


def _imports_tests(module: str, source: Source, settings: Settings) -> tuple[str, str] | None:
    tests = settings.tests
    if not tests or tests in (source.name, *settings.required) or settings.takes_all_files:
        return None
    if module != module_name(tests):
        return None
    return (f"Gradescope runs {source.name} without {tests}, so this import will fail there.",
            "your tests import your code, never the other way round. Delete this import.")


def _problem(module: str, folder: Path, settings: Settings) -> tuple[str, str] | None:
    there = [*settings.uploaded, *settings.supplied]
    if any(f"{module_name(name)}.".startswith(f"{module}.") for name in there):
        return None
    stem = module.replace(".", "/")
    file = next((name for name in (f"{stem}.py", f"{stem}/__init__.py")
                 if (folder / name).is_file()), None)
    if file and module in sys.stdlib_module_names:
        return (f"Your file {file} hides Python's own {module} here, and will not on Gradescope.",
                "rename your file.")
    if file and not settings.takes_all_files:
        return (f"{one_line(file)} will not be graded, so this import will fail on Gradescope.",
                f"Gradescope uses only these files of yours: {listing(settings.uploaded)}. Move "
                "the code that you need into one of them, and delete the import.")
    if file or "." in module or (folder / stem).is_dir() or settings.packages is None:
        return None
    if module in _WINDOWS_ONLY or module in _NEED_TKINTER and not settings.has_tkinter or not (
        is_standard(module) or _names_of(module) & {*settings.packages}
    ):
        return (f"Gradescope does not have {one_line(module)}, so this import will fail there.",
                "check its spelling. If that is right, write your code without it, even if it is "
                "installed on your computer.")
    return None


def is_standard(module: str) -> bool:
    """Say whether any version of Python comes with the module."""
    return module in sys.stdlib_module_names or any(
        why_absent(module, version) for version in ((3, 0), (4, 0))
    )


def package_name(requirement: str) -> str:
    """Return "pep8_naming" for "pep8-naming==0.15"."""
    return re.sub(r"[-.]", "_", re.split(r"[^\w.-]", requirement.strip())[0]).lower()


def _names_of(module: str) -> set[str]:
    """Return the module's name, and those of the packages that provide it: PIL is in pillow."""
    from importlib.metadata import packages_distributions  # Slow, and seldom needed.

    is_installed = module in sys.modules or importlib.util.find_spec(module)
    providers = packages_distributions().get(module, []) if is_installed else []
    return set(map(package_name, [module, *providers]))


def modules_of(node: Import, file: str) -> list[str]:
    """Return each module that an import statement may load, outermost first."""
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    else:
        package = file.split("/")[:-node.level] if node.level else []
        base = [*package, *([node.module] if node.module else [])]
        names = [".".join([*base, alias.name]) for alias in node.names]
    parts = [name.split(".") for name in names]
    return [".".join(one[:end]) for one in parts for end in range(1, len(one) + 1)]


def sure_nodes(tree: ast.Module, optional_imports: bool = False) -> Iterator[ast.AST]:
    """Yield the nodes, but not those that the code itself is ready to do without."""
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        yield node
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.If):
            asked = {getattr(part, "attr", "") or getattr(part, "id", "")
                     for part in ast.walk(node.test)}
            if "TYPE_CHECKING" in asked:
                children = [*node.orelse]
            elif asked & {"version_info", "hasattr"} and not optional_imports:
                children = []
        elif isinstance(node, ast.Try) and not optional_imports and any(
            handler.type and _CATCHES_ABSENCE.search(ast.unparse(handler.type))
            for handler in node.handlers
        ):
            children = [*node.finalbody]
        pending.extend(reversed(children))
