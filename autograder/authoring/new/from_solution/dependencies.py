"""What a solution needs: the modules and data files beside it, and packages."""

import ast
import importlib.metadata
import os
import re
import sys
from pathlib import Path

from ....existing.script.needs import PACKAGES
from ....feedback.render import render
from ....model.assignment import as_graded
from ....model.errors import AssignmentError
from ....search.task.stated import says, sentences
from ....source.file import Source, source_of
from ....source.imports import imported_packages
from ....source.jupyter import IDLE_PACKAGES, local_path
from ....source.scopes import Definition
from ....source.syntax import explain_syntax

_MOST_CODE, _MOST_DATA = 1_000_000, 100_000_000
_WRITING = {"write_text", "write_bytes", "to_csv", "to_json", "to_excel", "savefig", "savetxt"}
_OF_AN_INPUT = r"\b(read|load|sample|input|example|such as|given|supplied|provided)"
_OF_AN_ANSWER = r"writ|sav|creat|stor|output|expected|result|answer|solution|report"
_PANDAS_LOADS = {"plot": "matplotlib", "hist": "matplotlib", "read_excel": "openpyxl"}


def read_code(path: Path) -> Source:
    """Return a .py file or a notebook, or say why it cannot be a solution."""
    [(name, data)] = as_graded({path.stem + path.suffix.lower(): path.read_bytes()}).items()
    if len(data) > _MOST_CODE:
        raise AssignmentError(f"{path} is over 1 MB, which is more than a student may upload.")
    if problem := explain_syntax(name, data):
        raise AssignmentError(f"Python cannot read {path}.\n{render([problem])}")
    return source_of(name, data)


def packages_for(modules: set[str]) -> dict[str, bool]:
    """Return a line for pip for each package, and whether it is installed here."""
    found = {}
    outside = sorted(modules - sys.stdlib_module_names)
    installed = importlib.metadata.packages_distributions() if outside else {}
    for module in outside:  # Before Python 3.11, `installed` lacks many, such as pandas.
        name = installed[module][0] if module in installed else PACKAGES.get(module, module)
        try:
            found[f"{name}=={importlib.metadata.version(name)}"] = True
        except importlib.metadata.PackageNotFoundError:
            found[name] = False
    return found


class Dependencies:
    """`helpers` and `data` hold files by their paths from the solution's folder."""

    def __init__(self, path: Path, source: Source) -> None:
        self._path = path
        self.helpers: dict[str, bytes] = {}
        self.data: dict[str, bytes] = {}
        self.imported: set[str] = set()
        self._follow(source)

    def _follow(self, source: Source) -> None:
        folder = self._path.parent
        for node in source.tree.body:
            if module := _in_a_package(node, folder):
                raise AssignmentError(
                    f"{source.title}, {source.where(node.lineno)}, imports {module} from a folder "
                    f"of yours. In grading, all files lie side by side. Put {module}.py beside "
                    f"{source.title}, and import it as {module}, with nothing before that name.")
        for name in (local_path(one, folder) for one in _paths_read(source)):
            file = folder / name
            if (os.path.isfile(file) and file.resolve().is_relative_to(folder.resolve())
                    and file.suffix not in ("", ".py", ".ipynb", ".toml")
                    and not os.path.isabs(name) and file.stat().st_size < _MOST_DATA):
                self.data[Path(os.path.normpath(name)).as_posix()] = file.read_bytes()
        for module in sorted(imported_packages(source.nodes)):
            file = folder / f"{module}.py"
            if module == self._path.stem and source.name != self._path.name:
                continue  # two files import each other
            if not file.is_file() or module == self._path.stem or module in sys.stdlib_module_names:
                self.imported.add(module)
            elif file.name not in self.helpers:
                self.helpers[file.name] = (helper := read_code(file)).data
                self._follow(helper)
        if source.is_notebook:
            self.imported -= {name.partition(".")[0] for name in IDLE_PACKAGES}
        if "pandas" in self.imported:
            self.imported |= {_PANDAS_LOADS[node.attr] for node in source.nodes
                              if isinstance(node, ast.Attribute) and node.attr in _PANDAS_LOADS}


def _in_a_package(node: ast.stmt, folder: Path) -> str:
    """Return "car" for `from .car import Car`, and for `from week9.car import Car`."""
    paths = []
    if isinstance(node, ast.ImportFrom):
        if node.level:
            return (node.module or node.names[0].name).rpartition(".")[2]
        paths = [f"{node.module}", *(f"{node.module}.{one.name}" for one in node.names)]
    elif isinstance(node, ast.Import):
        paths = [one.name for one in node.names]
    tops = [folder, *folder.resolve().parents[:2]]
    return next((path.rpartition(".")[2] for path in paths if "." in path and any(
        (top / f"{path.replace('.', '/')}.py").is_file() for top in tops)), "")


def _paths_read(source: Source) -> list[str]:
    """Return the texts that may name a file. One that is only written holds the answer."""
    written = {part for node in source.nodes if isinstance(node, ast.Call) and _writes(node)
               for part in ast.walk(node)}
    for node in source.nodes:
        match node:
            case ast.Assign([ast.Name(name)], value):
                uses = {one for one in source.nodes if isinstance(one, ast.Name)
                        and one.id == name and isinstance(one.ctx, ast.Load)}
                written.update(ast.walk(value) if uses and uses <= written else ())
    texts = [node.value for node in source.nodes if isinstance(node, ast.Constant)
             and isinstance(node.value, str) and len(node.value) < 200 and node not in written]
    texts += re.findall(r""">>> .*?["']([\w./-]+\.\w+)["'](?!, ?["']w)""", source.text)
    told = " ".join(ast.get_docstring(one) or "" for one in source.nodes
                    if isinstance(one, ast.Module | Definition))
    texts += [name for sentence in sentences(told)
              if says(_OF_AN_INPUT, sentence) and not says(_OF_AN_ANSWER, sentence)
              for name in re.findall(r"[\w./-]+\.(?:txt|csv|tsv|json|dat)\b", sentence)
              if name not in {getattr(one, "value", None) for one in written}]
    # A folder and a name may be joined by the code.
    return [*texts, *(f"{folder}/{name}" for folder in texts if folder.strip("./").isidentifier()
                      for name in texts if "." in name)]


def _writes(call: ast.Call) -> bool:
    name = getattr(call.func, "attr", "") or getattr(call.func, "id", "")
    given = [*call.args, *(keyword.value for keyword in call.keywords)]
    words = [getattr(part, "value", None) for part in given]
    return name in _WRITING or name == "open" and any(
        mode in words for mode in ("w", "wt", "wb", "w+", "x"))
