"""What a solution file defines and does, and which of that is the task. Nothing in it is run."""

import ast
import keyword
import re
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ....search.conventions.shown import without_examples
from ....search.task.constants import Inliner
from ....search.task.implied_methods import assigned_methods
from ....search.task.stated import sentences
from ....search.task.target import is_main_guard, name_of, tests_the_rest
from ....source.constructs.judge import read
from ....source.file import sources_of
from ....source.scopes import Definition, Function, bound_names, used_names, walk_scope
from ..from_notebook.lesson import Lesson
from .comments import asked_variables, given_code, with_docstrings
from .dependencies import Dependencies, read_code

_OUR_NAMES = {"check", "checks", "checker", "autograder", "conftest", "pytest"}
_A_TITLE = 20  # words, at most
_READING = {"input", ".stdin", ".input", ".argv", ".parse_args"}


class Solution:
    """`functions` and `classes` go into the starter. `helpers` name those that stay behind.

    `given` are the statements that go into the starter as they are.
    """

    def __init__(self, path: Path) -> None:
        self.source = with_docstrings(written := read_code(path))
        self.has_new_docstrings = self.source is not written
        self.tree = self.source.tree
        self.docstrings = " ".join(ast.get_docstring(one) or "" for one in self.source.nodes
                                   if isinstance(one, ast.Module | Definition))
        self.main = [one for one in self.tree.body
                     if isinstance(one, Function) and one.name == "main"]  # one, or none
        self.lesson = Lesson(path.stem + ".ipynb", path.read_bytes()) if (
            self.source.is_notebook) else None
        self.needs = Dependencies(path, self.source)
        self.imported_classes = {  # each with its file
            node: name for name, source in sources_of(self.needs.helpers).items()
            for node in source.tree.body if isinstance(node, ast.ClassDef)}
        self._uses = read({"solution.py": self.source.data})
        self.given = [] if self.lesson else [
            node for node in given_code(self.source) if not is_main_guard(node)]
        public = {node.name: node for node in self.tree.body
                  if isinstance(node, Definition) and node.name[0] != "_" and node.name != "main"
                  and not tests_the_rest(node) and node not in self.given}
        if self.lesson:  # the rest are given, or only serve an answer
            public = {name: public[name] for name in self.lesson.definitions if name in public}
        self._classes = {name: node for name, node in public.items()
                         if isinstance(node, ast.ClassDef)}
        self.helper_methods = [name for kind in self._classes.values() if not self.lesson
                               for name in self._helper_methods(kind)]
        # Beside functions or a program, such a comment only explains a step of the solution.
        self.asked = {} if self.lesson or public or self.is_program else asked_variables(
            self.source)
        self.variables = self.lesson.variables if self.lesson else [*self.asked]
        self.has_program = self._program_is_the_task(bool(public))
        self.helpers = [name for name, node in public.items()
                        if not self.lesson and self._is_helper(node)]
        self.too_late = [name for name in self.helpers if self._comes_too_late(public[name])]
        self.definitions = [node for name, node in public.items() if name not in self.helpers]
        self.classes = [node for node in self.definitions if isinstance(node, ast.ClassDef)]
        self.functions = [node for node in self.definitions if isinstance(node, Function)]
        self.module = self._module_name(path.stem)
        self.file = self.module + path.suffix.lower()

    @property
    def graded(self) -> list[Definition]:
        """The functions, and the classes that have objects and some work in them."""
        return [node for node in self.definitions if isinstance(node, Function) or (
            any(not is_abstract(one) for one in self.methods(node))
            and not any(map(is_abstract, self.methods(node))) and not self.is_error(node))]

    @property
    def telling(self) -> list[Definition]:
        """The functions whose docstrings may speak of the program as a whole."""
        return [*self.functions, *self.main]

    def uses(self, name: str, constructs: set[str]) -> bool:
        """Say whether a function, a class or "*" may use one of `constructs`."""
        return any(use.construct in constructs for use in self._uses.of(name, sure=False) or ())

    def with_helpers(self, function: Function, among: Sequence[ast.AST]) -> list[Function]:
        """Return a function, and those `among` some that it leads to, also through each other."""
        found = [function]
        for one in found:
            attributes = [node for node in ast.walk(one) if isinstance(node, ast.Attribute)]
            # To read a property runs no setter, and `items.add` is not the file's own `add`.
            names = used_names([one]) | {node.attr for node in attributes if (
                not is_public(node.attr) or isinstance(node.ctx, ast.Store))}
            found += [node for node in among if isinstance(node, Function)
                      and node.name in names and node not in found]
        return found

    def uses_objects(self, node: Definition) -> bool:
        """Say whether it may take, make or be an object of one of the solution's classes."""
        kinds = [*self.classes, *self.imported_classes]
        methods = {one.name for kind in kinds for one in self.methods(kind)}
        attributes = {one.attr for kind in kinds for one in ast.walk(kind)
                      if isinstance(one, ast.Attribute) and isinstance(one.ctx, ast.Store)}
        return not {*self._classes, *(one.name for one in kinds), *methods, *attributes}.isdisjoint(
            re.findall(r"\w+", ast.unparse(node)))

    def constants(self, owner: ast.Module | ast.ClassDef) -> Inliner:
        """Return what the file or a class gives a value once, and never another."""
        stored = Counter(name_of(one) for one in self.source.nodes
                         if isinstance(getattr(one, "ctx", None), ast.Store))
        return Inliner(one for one in owner.body if isinstance(one, ast.Assign | ast.AnnAssign)
                       and all(stored[name] == 1 for name in bound_names([one])))

    def family(self, kind: ast.ClassDef, *heirs: ast.ClassDef) -> list[ast.ClassDef]:
        """Return a class after those of the solution that it inherits from."""
        known = {one.name: one for one in [*self.imported_classes, *self._classes.values()]
                 if one not in (kind, *heirs)}
        bases = [known[name] for name in map(name_of, kind.bases) if name in known]
        return [*(one for base in reversed(bases) for one in self.family(base, kind, *heirs)), kind]

    def methods(self, kind: ast.ClassDef) -> list[Function]:
        """Return a class's public methods, with those that it inherits."""
        by_name: dict[str, list[Function]] = {}  # a property has a getter and a setter
        for one in self.family(kind):
            own = [node for node in (*one.body, *assigned_methods(one))
                   if isinstance(node, Function) and is_public(node.name)
                   and node.name not in self.helper_methods]
            by_name |= {node.name: [same for same in own if same.name == node.name] for node in own}
        return [node for nodes in by_name.values() for node in nodes]

    def is_error(self, kind: ast.ClassDef) -> bool:
        return any(ast.unparse(base).endswith(("Error", "Exception"))
                   for one in self.family(kind) for base in one.bases)

    @property
    def reads_input(self) -> bool:
        """Whether anything in it reads typing or the command line."""
        return self.uses("*", _READING) or bool(re.search(r"\bopen\(0\b", self.source.text))

    @property
    def is_program(self) -> bool:
        """Whether running it does more than define things."""
        if lesson := self.lesson:  # beside answers, what a notebook prints is free
            if lesson.definitions or lesson.variables or lesson.plot_cells:
                return False
        return _acts(self.tree.body)

    @property
    def loads_quietly(self) -> bool:
        """Whether it can be imported without starting a program."""
        return not _acts([node for node in self.tree.body if not is_main_guard(node)])

    def _program_is_the_task(self, has_definitions: bool) -> bool:
        """Beside functions, a program that only shows or tests them is not."""
        if not self.is_program:
            return False
        draws = self.needs.imported & {"turtle", "matplotlib"}
        if draws or self.reads_input or not has_definitions:
            return True
        main = [node for node in self.tree.body if getattr(node, "name", "") == "main"]
        told = " ".join(ast.get_docstring(node) or "" for node in [self.tree, *main]
                        if isinstance(node, ast.Module | Function))
        if self.needs.imported & {"doctest", "unittest", "pytest"} or re.search(
            r"(?i)\b(test|demo|example|try)", told
        ):
            return False
        # Functions that nothing describes are its helpers, if it has files or chance to work on.
        is_bare = main and not self._classes and not any(
            ast.get_docstring(node) or node.returns or any(arg.annotation for arg in node.args.args)
            for node in self.tree.body if isinstance(node, Function) and node not in main)
        code = [*walk_scope(
            [*self.tree.body, *(part for node in main for part in getattr(node, "body"))])]
        printed = [one for node in code if isinstance(node, ast.Call) and name_of(node) == "print"
                   for one in node.args]
        own = {node.name for node in self.tree.body if isinstance(node, Function)}
        only_shows = printed and all(name_of(getattr(one, "left", one)) in own for one in printed)
        return bool(re.search(r"(?i)\b(print|display|show|write|report)s?\b", told)) or bool(
            is_bare and (self.needs.data or "random" in self.needs.imported)
        ) or not only_shows and any(getattr(node, "id", "") == "open" for node in code)

    def _comes_too_late(self, node: Definition) -> bool:
        """Say whether the program asks for input before it defines this."""
        return any(getattr(one, "id", "") == "input" for one in walk_scope(
            [one for one in self.tree.body[:self.tree.body.index(node)] if not is_main_guard(one)]))

    def _is_helper(self, node: Definition) -> bool:
        """Say whether nothing describes it, and it only serves something that is graded."""
        if self._comes_too_late(node):
            return True
        if any(ast.get_docstring(part) for part in ast.walk(node) if isinstance(part, Definition)):
            return False
        if isinstance(node, ast.ClassDef):  # such as the Node of a tree
            others = [kind for kind in self._classes.values() if kind is not node]
            signatures = " ".join(ast.unparse(part.args) for part in self.source.nodes
                                  if isinstance(part, Function) and part.name[0] != "_")
            return ([one.name for one in self.methods(node)] == ["__init__"] and not node.bases
                    and node.name in used_names(part for kind in others for part in kind.body)
                    and not re.search(rf"\b{node.name}\b", signatures))
        described = [one for one in self.tree.body
                     if isinstance(one, Definition) and ast.get_docstring(one)
                     and one.name != "main" and not tests_the_rest(one)]
        if re.search(rf">>> .*\b{node.name}\b", self.source.text):  # a case may then call it
            return False
        is_named = re.search(rf"\b{node.name}[(`]" + f"|{node.name}" * ("_" in node.name),
                             self.docstrings) or "function" in prose(self.tree)
        if self.has_program and len(prose(self.tree).split()) > _A_TITLE and not is_named:
            return True  # the file's docstring is the whole task
        return (self.has_program or node.name in used_names(described)) and not (
            node.returns or any(arg.annotation for arg in node.args.args))

    def _helper_methods(self, kind: ast.ClassDef) -> list[str]:
        """Return those that only serve described methods, and are bare or recursive helpers."""
        methods = [one for one in kind.body if isinstance(one, Function)]
        names = [one.name for one in self.source.nodes if isinstance(one, Function)]
        bare = {one.name for one in methods if not (
            ast.get_docstring(one) or one.returns or one.decorator_list
            or any(arg.annotation for arg in one.args.args))}
        owners: dict[str, set[str]] = {}
        for node in self.source.nodes:
            if isinstance(node, ast.Attribute):
                owners.setdefault(node.attr, set()).add(ast.unparse(node.value))
        serving = [one for one in methods if one.name[0] != "_" and names.count(one.name) == 1
                   and owners.get(one.name) == {"self"} and one.name not in self.docstrings]
        recursive = [one.name for one in serving if is_recursive_helper(one)]
        found = [one.name for one in serving if one.name in bare or one.name in recursive]
        rest = [one for one in methods if one.name[0] != "_" and one.name not in found]
        return found if rest and all(map(ast.get_docstring, rest)) else recursive

    def _module_name(self, stem: str) -> str:
        is_imported = self.definitions or self.variables or self.source.is_notebook
        words = re.split(r"\W+" if is_imported else r"[^\w-]+", stem)
        name = "_".join(filter(None, words)) or "solution"
        taken = {*_OUR_NAMES, *self.needs.imported, *sys.stdlib_module_names, *keyword.kwlist}
        return f"my_{name}" if name in taken or is_imported and not name.isidentifier() else name


def is_recursive_helper(method: Function) -> bool:
    """Say whether it calls itself, and says that it is a helper. Its arguments are then inner."""
    calls = {ast.unparse(one.func) for one in ast.walk(method) if isinstance(one, ast.Call)}
    return f"self.{method.name}" in calls and bool(
        re.search(r"(^|_)(rec|recursive|recur|help|helper|util)(_|$)", method.name)
        or re.search(r"(?i)\bhelper\b", ast.get_docstring(method) or ""))


def summary(node: Definition | ast.Module) -> str:
    """Return the first line of a docstring, if it is prose."""
    line = (ast.get_docstring(node) or "").strip().partition("\n")[0]
    return "" if ">>>" in line else line


def prose(*nodes: Definition | ast.Module) -> str:
    """Return the words of some docstrings in one line, without their examples."""
    return " ".join(" ".join(without_examples(ast.get_docstring(one) or "")
                             for one in nodes).split())


def sentences_of(*nodes: Definition | ast.Module) -> list[str]:
    """Return the sentences of some docstrings, without their examples."""
    return [sentence for one in nodes
            for sentence in sentences(without_examples(ast.get_docstring(one) or ""))]


def is_public(name: str) -> bool:
    """Say whether students are meant to write the method of this name."""
    return name[0] != "_" or name.endswith("__")


def is_abstract(method: Function) -> bool:
    return any(ast.unparse(one).endswith("abstractmethod") for one in method.decorator_list)


def is_field(node: ast.stmt, kind: ast.ClassDef) -> bool:
    """Say whether a line of a class declares a parameter of its constructor."""
    head = " ".join(map(ast.unparse, [*kind.decorator_list, *kind.bases]))
    return (isinstance(node, ast.AnnAssign) and "ClassVar" not in ast.unparse(node.annotation)
            and bool(re.search("dataclass|NamedTuple|TypedDict", head)))


def _acts(statements: list[ast.stmt]) -> bool:
    return any(isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
               or isinstance(node, ast.Name) and node.id == "input"
               for node in walk_scope(statements))
