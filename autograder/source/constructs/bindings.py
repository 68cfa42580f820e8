"""The scopes of a submission's files, and what each name in them is bound to."""

import ast
from dataclasses import dataclass, field

from ..scopes import Comprehension, Function


@dataclass(frozen=True)
class Imported:
    """What an import statement binds: a module, or one `name` from it."""

    module: str
    name: str
    file: str
    line: int


@dataclass(eq=False)
class Scope:
    """A module, a class, a function, a lambda or a comprehension.

    `code` is what runs as part of it, each node with the scope in which its names are looked up.
    A comprehension's code belongs to the scope around it.
    """

    node: ast.AST
    file: str
    parent: "Scope | None" = None
    names: dict[str, list["Binding"]] = field(default_factory=dict)
    code: list[tuple[ast.AST, "Scope"]] = field(default_factory=list)
    outer: dict[str, "Scope"] = field(default_factory=dict)  # by `global` and `nonlocal`
    stars: list[Imported] = field(default_factory=list)

    @property
    def name(self) -> str:
        """The name of a function or a class."""
        return str(getattr(self.node, "name", ""))

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)

    def around(self) -> list["Scope"]:
        """Return this scope and those that hold it, the module last."""
        found = [self]
        while parent := found[-1].parent:
            found.append(parent)
        return found


@dataclass(frozen=True)
class Assigned:
    """An expression, and the scope that it stands in."""

    value: ast.expr
    scope: Scope


@dataclass(frozen=True)
class Instance:
    """An object of one of the student's classes."""

    of: Scope


Binding = Scope | Imported | Assigned | Instance | None  # None is a value that we cannot know
_Work = tuple[ast.AST, Scope, Scope]  # a node, the scope of its names, and whose code it is


class Bindings:
    """`attributes` has what is assigned to each `something.name`, in any of the files."""

    def __init__(self, trees: dict[str, ast.Module]) -> None:
        self.modules: dict[str, Scope] = {}
        self.scopes: dict[ast.AST, Scope] = {}
        self.attributes: dict[str, list[Binding]] = {}
        for file, tree in trees.items():
            module = self.scopes[tree] = Scope(tree, file)
            self.modules[file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")] = (
                module)
            pending: list[_Work] = [(node, module, module) for node in reversed(tree.body)]
            while pending:  # not by recursion: a long `elif` chain is a very deep tree
                pending += reversed(self._visit(*pending.pop()))

    def _visit(self, node: ast.AST, scope: Scope, owner: Scope) -> list[_Work]:
        """Record a node, and return those below it. Annotations run nothing, so are left out."""
        owner.code.append((node, scope))
        if isinstance(node, Function | ast.Lambda | ast.ClassDef):
            return self._define(node, scope)
        below = list(ast.iter_child_nodes(node))
        if isinstance(node, Comprehension):
            inner, first = Scope(node, scope.file, scope), node.generators[0]
            rest = [*(part for part in below if part is not first), first.target, *first.ifs]
            return [(first.iter, scope, owner), *((part, inner, owner) for part in rest)]
        if isinstance(node, ast.Assign):
            for target in node.targets:
                self._assign(target, node.value, scope)
        elif isinstance(node, ast.AnnAssign | ast.NamedExpr):
            if node.value:
                self._assign(node.target, node.value, scope, owner)
            below = [node.value] if node.value else []
            if isinstance(node.target, ast.Name):
                self._bind(owner, node.target.id, None)
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            self._bind(scope, node.id, None)
        elif isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
            self.attributes.setdefault(node.attr, [])
        elif isinstance(node, ast.ExceptHandler | ast.MatchAs | ast.MatchStar) and node.name:
            self._bind(scope, node.name, None)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            self._import(node, scope)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            *inner_scopes, module = scope.around()
            for name in node.names:
                holders = [one for one in inner_scopes[1:] if name in one.names]
                scope.outer[name] = holders[0] if holders and isinstance(node, ast.Nonlocal) else (
                    module)
        return [(part, scope, owner) for part in below]

    def _define(self, node: Function | ast.Lambda | ast.ClassDef, scope: Scope) -> list[_Work]:
        inner = self.scopes[node] = Scope(node, scope.file, scope)
        outside: list[ast.AST] = list(getattr(node, "decorator_list", []))
        if not isinstance(node, ast.Lambda):
            if node in getattr(scope.node, "body", []) and not outside:  # it replaces earlier ones
                earlier = scope.names.get(node.name, [])
                earlier[:] = [one for one in earlier if not isinstance(one, Scope)]
            self._bind(scope, node.name, inner)
        if isinstance(node, ast.ClassDef):
            outside += node.bases
        else:
            outside += self._parameters(node, inner, scope)
        body = node.body if isinstance(node.body, list) else [node.body]
        return [*((part, scope, inner) for part in outside),
                *((part, inner, inner) for part in body)]

    def _parameters(self, node: Function | ast.Lambda, inner: Scope, scope: Scope) -> list[ast.AST]:
        """Bind a function's parameters, and return their defaults."""
        args = node.args
        ordered = args.posonlyargs + args.args
        for arg in filter(None, [*ordered, *args.kwonlyargs, args.vararg, args.kwarg]):
            kind = getattr(getattr(arg.annotation, "value", arg.annotation), "id", "")
            plain = kind.lower() in ("list", "dict", "set", "str", "tuple")
            self._bind(inner, arg.arg, Assigned(ast.List([]), scope) if plain else None)
        decorators = [ast.unparse(one) for one in getattr(node, "decorator_list", [])]
        if scope.is_class and ordered and "staticmethod" not in decorators:
            first = scope if "classmethod" in decorators else Instance(scope)
            inner.names[ordered[0].arg] = [first]
        defaults = [*zip(ordered[::-1], args.defaults[::-1]),
                    *zip(args.kwonlyargs, args.kw_defaults)]
        for arg, default in defaults:
            if default:
                self._bind(inner, arg.arg, Assigned(default, scope))
        return [default for _, default in defaults if default]

    def _assign(
        self, target: ast.expr, value: ast.expr, scope: Scope, holder: Scope | None = None
    ) -> None:
        if isinstance(target, ast.Name):
            self._bind(holder or scope, target.id, Assigned(value, scope))
        elif isinstance(target, ast.Attribute):
            self.attributes.setdefault(target.attr, []).append(Assigned(value, scope))
        elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for one, other in zip(target.elts, value.elts):
                self._assign(one, other, scope)

    def _import(self, node: ast.Import | ast.ImportFrom, scope: Scope) -> None:
        for alias, imported in zip(node.names, imports(node, scope.file)):
            if alias.name == "*":
                scope.stars.append(imported)
            elif isinstance(node, ast.Import) and not alias.asname:
                top = alias.name.partition(".")[0]
                self._bind(scope, top, Imported(top, "", scope.file, node.lineno))
            else:
                self._bind(scope, alias.asname or alias.name, imported)

    def _bind(self, scope: Scope, name: str, binding: Binding) -> None:
        scope.outer.get(name, scope).names.setdefault(name, []).append(binding)
        if scope.is_class and not isinstance(binding, Scope):
            self.attributes.setdefault(name, []).append(binding)


def imports(node: ast.Import | ast.ImportFrom, file: str) -> list[Imported]:
    """Return what an import statement in `file` asks for."""
    if isinstance(node, ast.Import):
        return [Imported(alias.name, "", file, node.lineno) for alias in node.names]
    package = file.split("/")[:-node.level] if node.level else []
    module = ".".join([*package, *filter(None, [node.module])])
    return [Imported(module, alias.name, file, node.lineno) for alias in node.names]
