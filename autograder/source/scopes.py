"""Which names a piece of code binds and uses.

Nothing here recurses on expressions: a long `elif` chain compiles, yet is a very deep tree.
"""

import ast
from collections.abc import Iterable, Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Scope = Definition | ast.Lambda | Comprehension


def walk_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Yield the nodes and their descendants in order, without entering an inner scope."""
    pending = list(nodes)[::-1]
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, Scope):
            pending.extend(list(ast.iter_child_nodes(node))[::-1])


def span(statement: ast.stmt) -> range:
    """Return a statement's lines, with those of its decorators."""
    first = min(one.lineno for one in [statement, *getattr(statement, "decorator_list", [])])
    return range(first, (statement.end_lineno or first) + 1)


def bound_names(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the variables, parameters and definitions that the nodes bind in their own scope."""
    names = set()
    for node in walk_scope(nodes):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, Definition):
            names.add(node.name)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
    return names


def names_bound_anywhere(tree: ast.Module) -> set[str]:
    """Return the names that the file gives a value in any scope, other than by an import."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif not isinstance(node, ast.alias):  # a def, a class, an `except ... as` or a pattern
            names.add(getattr(node, "name", "") or getattr(node, "rest", ""))
    return {name for name in names if name and isinstance(name, str)}


def outer_names(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the names that `global` and `nonlocal` statements hand to an outer scope."""
    return {name for node in walk_scope(nodes) if isinstance(node, ast.Global | ast.Nonlocal)
            for name in node.names}


def used_names(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the names that the nodes read, but not the locals of scopes inside them."""
    names = set()
    pending: list[tuple[list[ast.AST], set[str]]] = [(list(nodes), set())]
    while pending:
        code, hidden = pending.pop()
        for node in walk_scope(code):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                if node.id not in hidden:
                    names.add(node.id)
            elif isinstance(node, Scope):
                inner = list(ast.iter_child_nodes(node))
                # A class's attributes do not hide outer names from its methods.
                own = set() if isinstance(node, ast.ClassDef) else bound_names(inner)
                pending.append((inner, hidden | (own - outer_names(inner))))
                if isinstance(node, Function | ast.Lambda):  # As in `lambda rule=rule: ...`.
                    pending.append(([*node.args.defaults], hidden))
    return names
