"""The part of a solution that a check is about, and the names in it."""

import ast
import re
from functools import cache, cached_property
from typing import Any, cast

from ...cases.task import Task
from ...source.file import Source, module_name
from ...source.imports import imported_names
from ...source.scopes import Definition, Function, bound_names, walk_scope
from .constants import Inliner
from .implied_methods import implied_methods

_BUILT_IN = {*dir(list), *dir(str), *dir(dict), *dir(set)}
_NEW_TABLES = ast.List | ast.Dict | ast.ListComp | ast.DictComp | ast.BinOp
_CHANGERS = "append appendleft add insert extend pop popleft remove clear update discard".split()


def name_of(node: ast.AST | None) -> str:
    """Return the last name in `a`, `x.a` or `x.a(...)`, or ""."""
    node = node.func if isinstance(node, ast.Call) else node
    return str(getattr(node, "id", getattr(node, "attr", "")))


def names_in(node: ast.AST) -> set[str]:
    """Return all that some code names, also in an annotation in quotes."""
    return {one.value if isinstance(one, ast.Constant) and isinstance(one.value, str)
            else name_of(one) for one in ast.walk(node)}


def docstring_of(node: Definition | ast.Lambda) -> str:
    """Return a docstring, or ""."""
    return "" if isinstance(node, ast.Lambda) else ast.get_docstring(node) or ""


def returned_function(node: Definition | ast.Lambda) -> Function | ast.Lambda | None:
    """Return the function that a function makes and returns, if that is its answer."""
    if isinstance(node, ast.Lambda):
        return node.body if isinstance(node.body, ast.Lambda) else None
    inside = list(walk_scope(node.body))
    made: dict[str, ast.AST] = {one.name: one for one in inside if isinstance(one, Function)}
    made |= {name_of(one.targets[0]): one.value for one in inside
             if isinstance(one, ast.Assign) and isinstance(one.value, ast.Lambda)}
    answers = [made.get(getattr(one.value, "id", ""), one.value) for one in inside
               if isinstance(one, ast.Return)]
    return next((one for one in answers if isinstance(one, Function | ast.Lambda)), None)


def only_packs(function: Definition | None) -> bool:
    """Say whether it is a function that returns its arguments in a list, a tuple or a dict."""
    if not isinstance(function, Function) or not isinstance(last := function.body[-1], ast.Return):
        return False
    own = {one.arg for one in function.args.args}
    packed = last.value.left if isinstance(last.value, ast.BinOp) else last.value
    return bool(own) and isinstance(packed, ast.List | ast.Tuple | ast.Dict) and own <= set(
        map(name_of, ast.walk(last)))


def is_main_guard(node: ast.AST) -> bool:
    """Say whether a statement is `if __name__ == "__main__":`."""
    return isinstance(node, ast.If) and "__name__" in names_in(node.test)


def tests_the_rest(node: Definition) -> bool:
    """Say whether a definition is the solution's own test. `prime_test` and `add_test` are not."""
    if "TestCase" in map(name_of, getattr(node, "bases", ())):
        return True
    returns = any(isinstance(one, ast.Return) and one.value for one in walk_scope(node.body))
    return bool(re.match(r"tests?(_|$)|run_tests?$|Test[A-Z_]", node.name) and not (
        node.name == "test" and returns
    ) or not returns and re.search(r"_tests?$", node.name) and re.search(
        r"(?i)\bassert |expected|print\(.* == ", ast.unparse(node)))


def tuple_fields(node: ast.AST | None) -> list[str]:
    """Return the fields that a call of `namedtuple`, or a `NamedTuple` class, declares."""
    match node:
        case ast.Call(maker, [_, fields]) if name_of(maker) == "namedtuple":
            return re.findall(r"\w+", ast.unparse(fields))
        case ast.ClassDef(_, [base]) if name_of(base) == "NamedTuple":
            return [name_of(one.target) for one in node.body if isinstance(one, ast.AnnAssign)]
    return []


def is_enum(kind: ast.ClassDef) -> bool:
    """Say whether a class only lists its members."""
    return any(name_of(one).endswith(("Enum", "Flag")) for one in kind.bases)


@cache
def is_abstract(kind: ast.ClassDef) -> bool:
    """Say whether only a class's subclasses are meant to be made."""
    return not names_in(kind).isdisjoint(("abstractmethod", "NotImplementedError"))


@cache
def answers(function: Function) -> bool:
    """Say whether a function returns, yields or prints something."""
    return any(isinstance(one, ast.Return | ast.Yield) and one.value or name_of(one) == "print"
               for one in walk_scope(function.body))


@cache
def changes_its_object(method: Function) -> bool:
    """Say whether a method seems to be there to change something."""
    nodes = list(walk_scope(method.body))
    own = bound_names([method.args, *method.body])
    made = {name_of(one.targets[0]) for one in nodes if isinstance(one, ast.Assign)
            and isinstance(one.targets[0], ast.Name) and isinstance(one.value, _NEW_TABLES)}
    return not answers(method) or any(
        isinstance(one, ast.Attribute | ast.Subscript) and not isinstance(one.ctx, ast.Load)
        and getattr(one.value, "id", "") not in made
        or isinstance(one, ast.Attribute) and one.attr in _CHANGERS
        and getattr(one.value, "id", "") not in own or isinstance(one, ast.Global) for one in nodes)


@cache
def _stored_in(kind: ast.ClassDef) -> set[str]:
    return {*bound_names(kind.body), *(one.attr for one in ast.walk(kind) if isinstance(
        one, ast.Attribute) and isinstance(one.ctx, ast.Store))}


class Program:
    """`trees` are the task's file, last, and the local files that it imports, by module."""

    def __init__(self, task: Task, sources: dict[str, Source]) -> None:
        self.task, self.all_files = task, sources
        self.sources: dict[str, Source] = {}
        self._add(task.module, {module_name(name): one for name, one in sources.items()})
        self.trees = {module: source.tree for module, source in self.sources.items()}
        self.definitions = {node.name: node for tree in self.trees.values() for node in tree.body
                            if isinstance(node, Definition)}
        self.classes = {name: node for name, node in self.definitions.items()
                        if isinstance(node, ast.ClassDef)}
        self.modules = {node: module for module, tree in self.trees.items() for node in tree.body}
        self.names = {node: names_in(node) for node in self.modules}

    def _add(self, module: str, others: dict[str, Source]) -> None:
        source = others.pop(module)
        for node in source.nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                for name in (getattr(node, "module", ""), *(one.name for one in node.names)):
                    if name in others:
                        self._add(name, others)
        self.sources[module] = source

    @cached_property
    def target(self) -> Definition | None:
        """The function or class that is checked, if the source shows it."""
        if self.task.functions:  # their file stands for an object
            own = [one for name, one in self.definitions.items() if name in self.task.functions]
            kind: Any = ast.parse("class _: pass").body[0]
            kind.body = own
            return cast(ast.ClassDef, kind)
        first, _, method = self.task.name.partition(".")
        node = self.definitions.get(first) if self.task.kind != "script" else None
        if method and isinstance(node, ast.ClassDef):
            return self.methods(node).get(method)
        return node

    @cached_property
    def reached(self) -> list[ast.stmt]:
        """The top-level statements that the target needs, in order. A script needs its own."""
        names = {name.partition(".")[0] for name in self.task.names}
        if self.task.kind == "script":
            names = set()
            main = [node for node in self.trees[self.task.module].body
                    if not isinstance(node, Definition)]
            return self._closure(main, names.union(*map(names_in, main)))
        found = self._closure([], names)
        used = {one.attr for node in found for one in ast.walk(node)
                if isinstance(one, ast.Attribute) and name_of(one.value) != "self"} - _BUILT_IN
        known = {name for one in found if isinstance(one, ast.ClassDef)
                 for name in self.members(one)}
        names |= {name for name, kind in self.classes.items()  # of an object with no annotation
                  if not self.members(kind).isdisjoint(used - known)}
        given = {one.arg.replace("_", "") for node in found for one in ast.walk(node)
                 if isinstance(one, ast.arg) and not one.annotation}
        names |= {name for name in self.classes if name.lower() in given}
        for kind in [one for one in found if isinstance(one, ast.ClassDef)]:
            if self.task.kind == "function" or is_abstract(kind):  # any of these may be passed
                names |= {name for name, one in self.classes.items() if kind in self.bases(one)}
        return self._closure([], names)

    @cached_property
    def loaded(self) -> list[ast.stmt]:
        """What the target needs, and what builds the values in its `>>>` examples."""
        shown = re.findall(r"(\w+)\(", " ".join(re.findall(r"(?:>>>|\.\.\.) .*", self.text)))
        return self._closure(self.reached, {
            name for name in shown if name in self.classes or only_packs(self.definitions.get(name))
        })

    def concrete(self, base: ast.ClassDef) -> list[ast.ClassDef]:
        """Return the classes whose objects may stand for one of `base`."""
        return [one for one in self.classes.values() if base in self.bases(one)
                and one in self.reached and not is_abstract(one)] or [base]

    def _closure(self, start: list[ast.stmt], names: set[str]) -> list[ast.stmt]:
        found, known = set(start), set[str]()
        binders: dict[str, list[ast.stmt]] = {}
        for node in self.modules:
            for name in () if is_main_guard(node) else bound_names([node]):
                binders.setdefault(name, []).append(node)
        while fresh := names - known:
            known |= fresh
            for node in (one for name in fresh for one in binders.get(name, ())):
                found.add(node)
                if isinstance(node, Definition):  # but not the names of its own variables
                    own = {one.arg if isinstance(one, ast.arg) else name_of(one)
                           for one in ast.walk(node) if isinstance(one, ast.arg)
                           or isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store)}
                    own -= {name for one in ast.walk(node) if isinstance(one, ast.Global)
                            for name in one.names}
                    names |= {name for name in names_in(node) - own
                              if name in self.definitions or self._is_read(name, node)}
                else:
                    names |= names_in(node)
        return [node for node in self.modules if node in found]

    def _is_read(self, name: str, node: ast.AST) -> bool:
        """Say whether `name` may be a top-level variable: `self.name` is not."""
        return len(self.trees) > 1 or any(
            isinstance(one, ast.Name) and one.id == name for one in ast.walk(node))

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """All that is in `reached`, and in `reached_implied`."""
        return [one for node in (*self.reached, *self.reached_implied) for one in ast.walk(node)]

    @cached_property
    def _implied(self) -> dict[ast.ClassDef, list[ast.stmt]]:
        code = [one for top in self.modules for one in ast.walk(top)]
        return {one: implied_methods(one, code, self.task.rules) for one in self.classes.values()}

    @cached_property
    def reached_implied(self) -> list[ast.stmt]:
        """The methods that the reached classes have with no `def`."""
        return [one for kind, made in self._implied.items() for one in made
                if kind in self.reached and self.task.kind != "script"]

    @cached_property
    def owners(self) -> dict[ast.AST, ast.ClassDef]:
        """The class of each method."""
        return {one: kind for kind, made in self._implied.items() for one in (*kind.body, *made)}

    @cached_property
    def _tops(self) -> list[ast.stmt]:
        return [one for top in self.modules
                for one in (top.body if isinstance(top, ast.ClassDef) else [top])]

    @cached_property
    def tables(self) -> dict[str, ast.expr]:
        """The constants that the files and their classes name in capitals."""
        return {name: node.value for node in self._tops
                if isinstance(node, ast.Assign | ast.AnnAssign) and node.value
                for name in bound_names([node]) if name.isupper()}

    @cached_property
    def constants(self) -> dict[str, Any]:
        """The values of those `tables` that are literals."""
        return {name: one for name, one in Inliner(self._tops).values.items() if name.isupper()}

    @cached_property
    def _imported(self) -> dict[str, str]:
        return imported_names(node for source in self.sources.values() for node in source.nodes)

    def dotted(self, node: ast.AST) -> str:
        """Return a name as `import sys` would give it, also after `from sys import argv`."""
        if isinstance(node, ast.Attribute):
            return f"{self.dotted(node.value)}.{node.attr}"
        return self._imported.get(node.id, node.id) if isinstance(node, ast.Name) else ""

    def methods(self, kind: ast.ClassDef) -> dict[str, Function]:
        """Return a class's methods, with those that it inherits. A setter is "name="."""
        found: dict[str, Function] = {}
        for base in self.bases(kind)[::-1]:
            found |= {node.name + "=" * ("setter" in map(name_of, node.decorator_list)): node
                      for node in (*self._implied.get(base, ()), *base.body)
                      if isinstance(node, Function)}
        return found

    def members(self, kind: ast.ClassDef) -> set[str]:
        """Return the names of a class's methods and attributes."""
        return {*self.methods(kind), *_stored_in(kind)}

    def bases(self, kind: ast.ClassDef) -> list[ast.ClassDef]:
        """Return a class, and then those of the solution that it inherits from."""
        found = [kind]
        for one in found:
            found += [self.classes[name] for name in map(name_of, one.bases)
                      if name in self.classes and self.classes[name] not in found]
        return found

    @cached_property
    def text(self) -> str:
        """What the docstrings say of the task."""
        nodes = self.nodes if self.task.kind != "script" else self.sources[self.task.module].nodes
        return "\n\n".join(ast.get_docstring(node) or "" for node in nodes
                           if isinstance(node, Definition | ast.Module))
