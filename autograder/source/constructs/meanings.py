"""Works out what an expression can stand for, without running anything."""

import ast
import builtins
import collections
import io
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Literal

from ..scopes import Comprehension
from .bindings import Assigned, Binding, Bindings, Imported, Instance, Scope

BUILT_INS = frozenset(
    {name for name in vars(builtins) if name[0] != "_"} | {"exit", "quit", "help", "__import__"}
) - {"True", "False", "None"}
METHODS = frozenset(
    name for kind in (list, str, dict, set, tuple, int, float, collections.deque, io.StringIO)
    for name in dir(kind) if name[0] != "_"
)
_MAKE_DATA = {"list", "sorted", "dict", "set", "tuple", "str", "input", "open"}
_DATA = ast.Constant | ast.JoinedStr | ast.List | ast.Tuple | ast.Set | ast.Dict | Comprehension


@dataclass(frozen=True)
class Package:
    """A module or a package of the submission, or `builtins`."""

    name: str


@dataclass(frozen=True)
class Foreign:
    """What the student did not write: a built-in, such as "sorted", or a method, as ".sort"."""

    name: str


@dataclass(frozen=True)
class Perhaps:
    """One of several things that a method's name could mean."""

    meaning: Scope | Foreign


Meaning = Scope | Instance | Package | Imported | Foreign | Perhaps | Literal["data", "none"]
Meanings = frozenset[Meaning]
_NOTHING: Meanings = frozenset()


class Resolver:
    """Gives all that an expression may be, in whatever order the lines run."""

    def __init__(self, bindings: Bindings, supplied: Iterable[str]) -> None:
        self._bindings = bindings
        self._known: dict[Hashable, Meanings] = {}
        names = [*bindings.modules, *supplied, "builtins", "__future__", ""]
        self._own = {".".join(name.split(".")[:end]) for name in names
                     for end in range(1, name.count(".") + 2)}
        self._methods: dict[str, list[Scope]] = {}
        for scope in bindings.scopes.values():
            if scope.parent and scope.parent.is_class:
                self._methods.setdefault(scope.name, []).append(scope)

    def is_own(self, imported: Imported) -> bool:
        """Say whether an import stays within the submission and the assignment's files."""
        return self._module(imported) in self._own

    def of(self, node: ast.AST, scope: Scope, called: bool = False) -> Meanings:
        """Return what `node` may be."""
        return self._once((node, called), lambda: self._expression(node, scope, called))

    def holder(self, name: str, scope: Scope) -> Scope | None:
        """Return the scope whose `name` is meant in `scope`."""
        for one in scope.around():
            if name in one.outer:
                return one.outer[name] if name in one.outer[name].names else None
            if name in one.names and (one is scope or not one.is_class):
                return one
        return None

    def member(self, scope: Scope, name: str) -> Meanings:
        """Return what a scope binds to `name`, by itself, by inheritance or by `import *`."""

        def find() -> Iterable[Meaning]:
            if name in scope.names:
                return self._all(scope.names[name])
            modules = [self._bindings.modules.get(self._module(star)) for star in scope.stars]
            return [found for other in filter(None, [*self._bases(scope), *modules])
                    for found in self.member(other, name)]

        return self._once((scope, name), find)

    def _once(self, key: Hashable, find: Callable[[], Iterable[Meaning]]) -> Meanings:
        if key not in self._known:
            self._known[key] = _NOTHING  # what a definition in terms of itself adds
            self._known[key] = frozenset(find())
        return self._known[key]

    def _module(self, imported: Imported) -> str:
        beside = ".".join([*imported.file.split("/")[:-1], imported.module])
        return beside if beside in self._own else imported.module

    def _all(self, bindings: list[Binding]) -> set[Meaning]:
        found: set[Meaning] = set()
        for one in bindings:
            if isinstance(one, Assigned):
                found |= self.of(one.value, one.scope)
            elif isinstance(one, Imported):
                module = Package(self._module(one)) if self.is_own(one) else one
                found |= self._within(module, one.name) if one.name else {module}
            elif one:
                found.add(one)
        return found

    def _expression(self, node: ast.AST, scope: Scope, called: bool) -> Iterable[Meaning]:
        def each(*parts: ast.AST | None) -> list[Meaning]:
            return [found for part in parts if part for found in self.of(part, scope)]

        match node:
            case ast.Name():
                return self._name(node.id, scope, called)
            case ast.Attribute():
                return self._attribute(node.value, node.attr, scope, called)
            case ast.Call(ast.Name("getattr"), [value, ast.Constant(str(name)), *_]):
                return self._attribute(value, name, scope, True)
            case ast.Subscript(ast.Name("__builtins__"), ast.Constant(str(name))):
                return [Foreign(name)]
            case ast.Call(ast.Name("partial") | ast.Attribute(_, "partial"), [first, *_]):
                return each(first)
            case ast.Call(ast.Name("super")):
                return [Instance(base) for one in scope.around() for base in self._bases(one)]
            case ast.Call():
                return [found for callee in self.of(node.func, scope, True)
                        for found in self._result(callee)]
            case ast.Lambda():
                return [self._bindings.scopes[node]]
            case ast.IfExp():
                return each(node.body, node.orelse)
            case ast.BoolOp():
                return each(*node.values)
            case ast.Subscript(value, ast.Slice()) | ast.NamedExpr(_, value):
                return each(value)
            case ast.Subscript():
                return [found for found in each(node.value) if isinstance(found, Scope | Foreign)]
            case ast.Constant(None):
                return ["none"]
            case ast.List(items) | ast.Tuple(items) | ast.Dict(_, items):  # a table of functions
                return ["data", *(one for one in each(*items) if isinstance(one, Scope | Foreign))]
        return ["data"] if isinstance(node, _DATA) else []

    def _name(self, name: str, scope: Scope, called: bool) -> Iterable[Meaning]:
        holder, module = self.holder(name, scope), scope.around()[-1]
        found = self.member(holder or module, name)
        if holder and holder is not module or not found <= {"data", "none"}:
            return found
        if name in BUILT_INS and (called or not holder):  # as in `sum = sum(numbers)`
            return [Foreign(name)]
        if holder or found or name.startswith("__"):
            return [Package("builtins")] if name == "__builtins__" else found
        return [one for star in module.stars if not self.is_own(star)
                for one in self._within(star, name)]

    def _attribute(self, value: ast.expr, name: str, scope: Scope, called: bool) -> set[Meaning]:
        owners = self.of(value, scope)
        found = {one for owner in owners for one in self._within(owner, name)}
        if any(isinstance(owner, Package | Imported) for owner in owners):
            return found
        stored = self._bindings.attributes.get(name)
        if stored is not None:
            held = self._once(("attribute", name), lambda: self._all(stored))
            if not called:
                return {one for one in found if isinstance(one, Scope)} | held
            found |= {one for one in held if isinstance(one, Scope | Foreign)}
        if any(isinstance(one, Scope) for one in found) and Foreign(f".{name}") in found:
            return {Perhaps(one) for one in found if isinstance(one, Scope | Foreign)}
        if found:
            return found
        methods: list[Scope | Foreign] = list(self._methods.get(name, []))
        # `self.items.sort()` in a method `sort` hands the work to a list, unless `items` can be
        # None, as a link to another node can.
        hands_on = scope in methods and isinstance(value, ast.Attribute) and "none" not in owners
        if not methods or name in METHODS:
            methods = [Foreign(f".{name}"), *([] if hands_on else methods)]
        return {methods[0]} if len(methods) == 1 else set(map(Perhaps, methods))

    def _within(self, owner: Meaning, name: str) -> Meanings:
        if owner == Package("builtins"):
            return frozenset([Foreign(name)])
        if isinstance(owner, Package):
            inner = f"{owner.name}.{name}".lstrip(".")
            module = self._bindings.modules.get(owner.name)
            found = self.member(module, name) if module else _NOTHING
            return found or (frozenset([Package(inner)]) if inner in self._own else _NOTHING)
        if isinstance(owner, Imported):
            return frozenset([owner, Foreign(f".{name}")])
        if isinstance(owner, Instance) or isinstance(owner, Scope) and owner.is_class:
            kind = owner.of if isinstance(owner, Instance) else owner
            inherited = name in METHODS and name not in self._bindings.attributes
            return self.member(kind, name) or frozenset([Foreign(f".{name}")] * inherited)
        if owner == "data" or isinstance(owner, Foreign) and owner.name in BUILT_INS:
            return frozenset([Foreign(f".{name}")] * (name in METHODS))
        return _NOTHING

    def _result(self, callee: Meaning) -> Iterable[Meaning]:
        if isinstance(callee, Foreign) and callee.name in _MAKE_DATA:
            return ["data"]
        if not isinstance(callee, Scope):
            return []
        if callee.is_class:
            return [Instance(callee)]
        return [found for node, scope in callee.code if isinstance(node, ast.Return) and node.value
                for found in self.of(node.value, scope) if isinstance(found, Scope | Instance)]

    def _bases(self, scope: Scope) -> list[Scope]:
        return [found for base in getattr(scope.node, "bases", []) if scope.parent
                for found in self.of(base, scope.parent) if isinstance(found, Scope)]
