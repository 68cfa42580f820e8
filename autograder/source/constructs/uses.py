"""Finds the constructs that a function uses, in its own lines or in those of its helpers."""

import ast
import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..scopes import Comprehension
from .bindings import Bindings, Imported, Instance, Scope, imports
from .meanings import Foreign, Meaning, Perhaps, Resolver

_STATEMENTS = (
    (ast.For | ast.AsyncFor, ("for", "loop")), (ast.While, ("while", "loop")),
    (Comprehension, ("comprehension",)), (ast.Global, ("global",)), (ast.Lambda, ("lambda",)),
    (ast.Slice, ("slice",)), (ast.Try, ("try",)), (ast.With | ast.AsyncWith, ("with",)),
)
_SIGNS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.MatMult: "@", ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&",
    ast.BitOr: "|", ast.BitXor: "^", ast.Invert: "~", ast.And: "and", ast.Or: "or", ast.Not: "not",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not",
}
_ASSIGNING = "+= -= *= /= //= %= **= @= <<= >>= &= |= ^=".split()
OPERATORS = (*_SIGNS.values(), *_ASSIGNING)
_CALL_THEIR_ARGUMENT = ("map", "filter", "sorted", "max", "min", "reduce")
_CONSTRUCTORS = ("__new__", "__init__", "__post_init__")


@dataclass(frozen=True)
class Use:
    """A construct at a line. One that is not `sure` meets a requirement, but breaks no ban."""

    construct: str
    file: str
    line: int
    inside: Scope | None
    sure: bool = True


@dataclass(frozen=True)
class _Link:
    """A mention of one of the student's functions."""

    to: Scope
    line: int
    sure: bool
    calls: bool | None  # None if it is handed to something that may call it


class Uses:
    """Reads a submission's files. `supplied` names the assignment's own modules."""

    def __init__(self, trees: dict[str, ast.Module], supplied: Iterable[str] = ()) -> None:
        self._bindings = Bindings(trees)
        self._resolver = Resolver(self._bindings, supplied)
        self._read = functools.cache(lambda scope: list(self._facts(scope)))

    def names(self) -> list[str]:
        """Return the functions, the classes and the methods, as the settings can name them."""
        found = []
        for scope in self._bindings.scopes.values():
            *inner, _ = scope.around()
            if scope.name and all(one.is_class for one in inner[1:]):
                found.append(".".join(one.name for one in inner[::-1]))
        return found

    def find(self, name: str) -> list[Scope]:
        """Return the code that `name` stands for: "*", "f", "module.f", "Class" or "Class.f"."""
        everything = list(self._bindings.scopes.values())
        if name == "*":
            return everything
        for module_name, module in self._bindings.modules.items():
            found = [module]
            for part in name.removeprefix(f"{module_name}.").split("."):
                found = [one for scope in found for one in self._resolver.member(scope, part)
                         if isinstance(one, Scope)]
            if found:
                return [one for one in everything if one in found
                        or one.parent and one.parent.is_class and one.parent in found]
        return [one for one in everything
                if one.name == name and one.parent and one.parent.is_class]

    def of(self, name: str, sure: bool) -> list[Use] | None:
        """Return the uses in `name` and its helpers, or None if there is no such function."""
        start = self.find(name)
        aliases = [use for use in self._aliased(name) if use.sure or not sure]
        if not start and not aliases:
            return None
        reached = self._reached(start, sure, calls_only=False)
        found = aliases + [fact for scope in reached for fact in self._read(scope)
                           if isinstance(fact, Use) and (fact.sure or not sure)]
        found += [Use(f"{link.to.name}()", scope.file, link.line, scope) for scope in reached
                  for link in self._links(scope, sure, calls_only=True)]
        below = functools.cache(lambda scope: self._reached([scope], sure, calls_only=True))
        return found + [
            Use("recursion", scope.file, link.line, scope) for scope in reached
            for link in self._links(scope, sure, calls_only=True) if scope in below(link.to)
        ]

    def _aliased(self, name: str) -> Iterator[Use]:
        """Yield the uses in `median = statistics.median`, which has no body to read."""
        for module in self._bindings.modules.values():
            for binding in module.names.get(name.rpartition(".")[2], []):
                value = getattr(binding, "value", binding)
                if isinstance(value, ast.expr | Imported):
                    line = value.line if isinstance(value, Imported) else value.lineno
                    for meaning in self._resolver.member(module, name.rpartition(".")[2]):
                        yield from self._foreign(meaning, module, line)

    def _reached(self, start: list[Scope], sure: bool, calls_only: bool) -> dict[Scope, None]:
        queue, seen = list(start), dict.fromkeys(start)
        for scope in queue:
            for link in self._links(scope, sure, calls_only):
                if link.to not in seen:
                    seen[link.to] = None
                    queue.append(link.to)
        return seen

    def _links(self, scope: Scope, sure: bool, calls_only: bool) -> list[_Link]:
        links = [fact for fact in self._read(scope)
                 if isinstance(fact, _Link) and (fact.sure or not sure)]
        return [link for link in links if not calls_only or link.calls
                or link.calls is None and not sure]

    def _facts(self, owner: Scope) -> Iterator[Use | _Link]:
        calls: dict[ast.AST, bool | None] = {}
        types: set[ast.AST] = set()  # the `list` of `isinstance(x, list)` makes no list
        for node, scope in owner.code:
            line = getattr(node, "lineno", 0)
            for kinds, constructs in _STATEMENTS:
                if isinstance(node, kinds):
                    yield from (Use(one, owner.file, line, owner) for one in constructs)
            if isinstance(node, ast.Slice) and node.step and ast.unparse(node.step) == "-1":
                yield Use("[::-1]", owner.file, line, owner)
            yield from (Use(sign, owner.file, at, owner) for sign, at in _operators(node))
            if isinstance(node, ast.Import | ast.ImportFrom):
                if not all(map(self._resolver.is_own, imports(node, owner.file))):
                    yield Use("import", owner.file, line, owner)
            elif isinstance(node, ast.Call):
                callee = getattr(node.func, "id", getattr(node.func, "attr", ""))
                arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
                calls |= dict.fromkeys(arguments, callee in _CALL_THEIR_ARGUMENT or None)
                calls[node.func] = True
                if callee == "isinstance":
                    types.update(part for arg in node.args[1:] for part in ast.walk(arg))
                if owner.name == f"__{callee}__" and isinstance(node.func, ast.Name):
                    yield _Link(owner, line, False, True)  # len(self.rest), in __len__
            if isinstance(node, ast.Attribute):
                line = node.end_lineno or line
                yield Use(f".{node.attr}", owner.file, line, owner, sure=False)
            if isinstance(getattr(node, "ctx", ast.Load()), ast.Load) and node not in types:
                yield from self._mentions(node, scope, owner, line, calls.get(node, False))

    def _mentions(
        self, node: ast.AST, scope: Scope, owner: Scope, line: int, calls: bool | None
    ) -> Iterator[Use | _Link]:
        if not isinstance(node, ast.Name | ast.Attribute | ast.Lambda | ast.Subscript | ast.Call):
            return
        # What a local variable holds was counted where it was assigned.
        local = isinstance(node, ast.Name) and owner.parent is not None and (
            self._resolver.holder(node.id, scope) is owner)
        for meaning in self._resolver.of(node, scope, calls is True):
            sure = not isinstance(meaning, Perhaps)
            meant = meaning.meaning if isinstance(meaning, Perhaps) else meaning
            if not local or isinstance(meant, Imported):
                yield from self._foreign(meant, owner, line, sure)
            elif isinstance(meant, Foreign):
                yield from self._foreign(meant, owner, line, sure=False)
            if isinstance(meant, Instance) and calls:
                yield from self._methods(meant.of, ("__call__",), line, sure, True)
            elif isinstance(meant, Scope) and meant.is_class:
                if calls is not False and isinstance(node, ast.Name | ast.Attribute):
                    made = sure and calls is True
                    yield from self._methods(meant, _CONSTRUCTORS, line, made, calls)
                special = [name for name in meant.names if name.startswith("__")]
                yield from self._methods(meant, special, line, False, False)
            elif isinstance(meant, Scope):
                decorators = map(ast.unparse, getattr(meant.node, "decorator_list", []))
                yield _Link(meant, line, sure, "property" in decorators or calls)

    def _foreign(
        self, meaning: Meaning, owner: Scope, line: int, sure: bool = True
    ) -> Iterator[Use]:
        if isinstance(meaning, Imported):
            yield Use("import", owner.file, line, owner, sure)
            yield Use("import", meaning.file, meaning.line, None, sure)
        elif isinstance(meaning, Foreign):
            yield Use(meaning.name, owner.file, line, owner, sure)
            if meaning.name == "__import__":
                yield Use("import", owner.file, line, owner, sure)

    def _methods(
        self, kind: Scope, names: Iterable[str], line: int, sure: bool, calls: bool | None
    ) -> Iterator[_Link]:
        for name in names:
            for method in self._resolver.member(kind, name):
                if isinstance(method, Scope):
                    yield _Link(method, line, sure, calls)


def _operators(node: ast.AST) -> Iterator[tuple[str, int]]:
    """Yield a node's own operators, each with its line. `x **= 2` uses ** and **= both."""
    match node:
        case ast.BinOp(ast.Constant(str()) | ast.JoinedStr(), ast.Mod()):
            pass  # "%d" % n takes no remainder
        case ast.BinOp(left, operator):
            yield _SIGNS[type(operator)], left.end_lineno or left.lineno
        case ast.AugAssign(_, operator):
            yield from ((_SIGNS[type(operator)] + end, node.lineno) for end in ("", "="))
        case ast.BoolOp(operator) | ast.UnaryOp(ast.Not() | ast.Invert() as operator):
            yield _SIGNS[type(operator)], node.lineno  # the sign of -1 is no subtraction
        case ast.Compare(_, comparisons):
            for sign in (_SIGNS[type(one)] for one in comparisons):
                yield sign, node.lineno
                if sign in ("not in", "is not"):
                    yield sign.replace("not", "").strip(), node.lineno
