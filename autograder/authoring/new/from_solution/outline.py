"""What a solution file defines, reads and needs. Nothing in it is run."""

import ast
import contextlib
import doctest
import importlib.metadata
import importlib.util
import keyword
import re
import sys
import warnings
from pathlib import Path

from ....existing.script.needs import PACKAGES
from ....feedback.render import render
from ....model.errors import AssignmentError
from ....source.constructs.judge import read
from ....source.scopes import Definition, Function, walk_scope
from ....source.syntax import explain_syntax

_MOST_BYTES = 1_000_000
_OUR_NAMES = {"check", "checks", "checker", "autograder", "conftest", "pytest"}
_READING = {"input", ".stdin", ".input"}
_CHANCE = {"random", "secrets", "uuid", "time", "datetime"}


class Solution:
    """`files` holds it, and the modules beside it that it imports, by the names that we give."""

    def __init__(self, path: Path) -> None:
        data, self.tree = _parse(path)
        try:
            self.text = importlib.util.decode_source(data)
        except (UnicodeError, SyntaxError):
            raise AssignmentError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
        self.helpers: dict[str, bytes] = {}
        self.imported: set[str] = set()
        self.data: dict[str, bytes] = {}
        self._follow(path, self.tree, path.stem)
        self._uses = read({"solution.py": data})
        public = {node.name: node for node in self.tree.body
                  if isinstance(node, Definition) and node.name[0] != "_"}
        self.classes = [node for node in public.values() if isinstance(node, ast.ClassDef)]
        functions = [node for node in public.values() if isinstance(node, Function)]
        self.functions = [node for node in functions if not self.uses(node.name, _READING)
                          and not re.fullmatch(r"main|test_\w*|run_tests", node.name)]
        self.unchecked = [node.name for node in functions if node not in self.functions]
        self.module = self._module_name(path.stem)
        self.file = f"{self.module}.py"
        self.files = {self.file: data, **self.helpers}

    def uses(self, name: str, constructs: set[str]) -> bool:
        """Say whether a function, a class or "*" may use one of `constructs`."""
        return any(use.construct in constructs for use in self._uses.of(name, sure=False) or ())

    def depends_on_chance(self, name: str) -> bool:
        """Say whether a function, a class or "*" uses chance or the clock."""
        lines = {node.lineno for node in ast.walk(self.tree)
                 if isinstance(node, ast.Import | ast.ImportFrom) and _tops(node) & _CHANCE}
        return any(use.construct == "import" and use.line in lines
                   for use in self._uses.of(name, sure=False) or ())

    def raises(self, node: Definition) -> dict[str, str]:
        """Return what a function, or each public method, raises on purpose, by its name."""
        if isinstance(node, ast.ClassDef):
            return {f"{node.name}.{name}": error for one in node.body
                    if isinstance(one, Function) and is_public(one.name)
                    for name, error in self.raises(one).items()}
        helpers = {one.name: one for one in ast.walk(self.tree)
                   if isinstance(one, Function) and not is_public(one.name)}
        reached = [node]
        for part in (part for function in reached for part in ast.walk(function)):
            if isinstance(part, ast.Raise) and part.exc:
                error = ast.unparse(getattr(part.exc, "func", part.exc))
                if error not in ("NotImplementedError", "StopIteration"):
                    return {node.name: error}
            if (name := getattr(part, "attr", "") or getattr(part, "id", "")) in helpers:
                reached.append(helpers.pop(name))
        return {}

    @property
    def reads_input(self) -> bool:
        """Whether anything in it reads what is typed."""
        return self.uses("*", _READING) or bool(re.search(r"\bopen\(0\b", self.text))

    @property
    def is_program(self) -> bool:
        """Whether running it does more than define things."""
        return any(isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
                   for node in walk_scope(self.tree.body))

    @property
    def loads_quietly(self) -> bool:
        """Whether it can be imported without starting a program."""
        unguarded = [node for node in self.tree.body
                     if not (isinstance(node, ast.If) and "__name__" in ast.unparse(node.test))]
        return not any(
            isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
            or isinstance(node, ast.Name) and node.id == "input" for node in walk_scope(unguarded))

    def packages(self) -> dict[str, bool]:
        """Return a line for pip for each package that it imports, and whether we have it."""
        found = {}
        outside = sorted(self.imported - sys.stdlib_module_names)
        installed = importlib.metadata.packages_distributions() if outside else {}
        for module in outside:
            if module in installed:
                name = installed[module][0]
                found[f"{name}=={importlib.metadata.version(name)}"] = True
            else:
                found[PACKAGES.get(module, module)] = False
        return found

    def _follow(self, path: Path, tree: ast.Module, main: str) -> None:
        beside = {one.name: one for one in path.parent.iterdir() if one.is_file()}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and node.value in beside:
                file = beside[str(node.value)]
                if file.suffix not in ("", ".py", ".toml") and file.stat().st_size < _MOST_BYTES:
                    self.data[file.name] = file.read_bytes()
            for module in _tops(node) if isinstance(node, ast.Import | ast.ImportFrom) else ():
                name = f"{module}.py"
                if name not in beside or module == main or module in sys.stdlib_module_names:
                    self.imported.add(module)
                elif name not in self.helpers:
                    self.helpers[name], inner = _parse(beside[name])
                    self._follow(beside[name], inner, main)

    def _module_name(self, stem: str) -> str:
        is_imported = self.functions or self.classes
        words = re.split(r"\W+" if is_imported else r"[^\w-]+", stem)
        name = "_".join(filter(None, words)) or "solution"
        taken = {*_OUR_NAMES, *self.imported, *sys.builtin_module_names, *keyword.kwlist}
        return f"my_{name}" if name in taken or is_imported and not name.isidentifier() else name


def documented_inputs(function: Function) -> list[str]:
    """Return the arguments of the plain calls in a function's doctests, as tuples in source."""
    found = []
    with contextlib.suppress(ValueError):  # not a well-formed doctest
        for example in doctest.DocTestParser().get_examples(ast.get_docstring(function) or ""):
            with contextlib.suppress(SyntaxError, ValueError, TypeError):
                match ast.parse(example.source, mode="eval").body:
                    case ast.Call(ast.Name(function.name), args, []) if not example.exc_msg:
                        ast.literal_eval(row := ast.Tuple(args))
                        found.append(ast.unparse(row))
    return list(dict.fromkeys(found))


def summary(node: Definition | ast.Module) -> str:
    """Return the first line of a docstring, if it is prose."""
    line = (ast.get_docstring(node) or "").strip().partition("\n")[0]
    return "" if ">>>" in line else line


def is_public(name: str) -> bool:
    """Say whether students are meant to write the method of this name."""
    return name[0] != "_" or name.endswith("__")


def _tops(node: ast.Import | ast.ImportFrom) -> set[str]:
    if isinstance(node, ast.Import):
        return {alias.name.partition(".")[0] for alias in node.names}
    return set() if node.level else {(node.module or "").partition(".")[0]}


def _parse(path: Path) -> tuple[bytes, ast.Module]:
    if path.stat().st_size > _MOST_BYTES:
        raise AssignmentError(f"{path} is over 1 MB, which is more than a student may upload.")
    data = path.read_bytes()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Parsing warns about things such as "\d".
        if problem := explain_syntax(path.name, data):
            raise AssignmentError(f"Python cannot read {path}.\n{render([problem])}")
        return data, ast.parse(data)
