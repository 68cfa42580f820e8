"""The shape of a module: what runs when it is imported, and what its functions lead to."""

import ast
import functools
import re
from collections import defaultdict
from collections.abc import Iterable

from .scopes import Definition, bound_names, used_names, walk_scope

Assignment = ast.Assign | ast.AnnAssign | ast.AugAssign
Import = ast.Import | ast.ImportFrom

PLOTTING = re.compile(r"\b(plt|pyplot|sns|seaborn|pylab)\.(?!style|rc|set\w*\(|get_cmap|cm\.)\w"
                      r"|\.(plot|hist|boxplot|scatter|barh?)\b[.(]")
_INTERACTIVE = {"input", "print", "exit", "quit", "_exit"}
_FILLING_METHODS = {"add", "append", "extend", "insert", "setdefault", "sort", "update"}


def main_program(tree: ast.Module) -> list[ast.stmt]:
    """Return the top-level statements that do more than define functions, constants and tables."""
    uses = _uses(tree)
    variables = bound_names(tree.body)
    return [statement for statement in tree.body
            if not _only_defines(statement, variables) or _interacts(statement, uses)]


def is_plotting(statement: ast.stmt) -> bool:
    """Say whether a top-level statement has a part in a plot."""
    return not isinstance(statement, Definition) and bool(PLOTTING.search(ast.unparse(statement)))


def reachable(tree: ast.Module, roots: Iterable[str]) -> set[str]:
    """Return the roots, and the top-level names that they use directly or through others."""
    start = set(roots)
    return start | (_follow(_uses(tree), start) & bound_names(tree.body))


def _follow(uses: dict[str, set[str]], roots: set[str]) -> set[str]:
    found = set(roots)
    pending = list(roots)
    while pending:
        new = uses.get(pending.pop(), set()) - found
        found |= new
        pending.extend(new)
    return found


@functools.lru_cache(maxsize=1)
def _uses(tree: ast.Module) -> dict[str, set[str]]:
    """Map each top-level name to the names that go into its value."""
    uses: dict[str, set[str]] = defaultdict(set)
    definitions = [node for node in walk_scope(tree.body) if isinstance(node, Definition)]
    decorators = used_names(one for node in definitions for one in node.decorator_list)
    tables = {node.name: changed_names([node]) & used_names([node])
              for node in definitions if node.name in decorators}
    for node in definitions:
        uses[node.name] |= used_names([node])
        # A decorator that fills a table is taken to put the decorated function into it.
        for decorator in used_names(node.decorator_list):
            for table in tables.get(decorator, ()):
                uses[table].add(node.name)
    for part in walk_scope(tree.body):
        if isinstance(part, ast.For):
            for name in bound_names([part.target]):
                uses[name] |= used_names([part.iter])
        elif isinstance(part, Assignment | ast.Expr):
            used = used_names([part])
            for name in bound_names([part]) | changed_names([part]):
                uses[name] |= used
    return uses


def changed_names(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the variables changed in place, as by `table[key] = x` or `table.append(x)`."""
    names = set()
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        if isinstance(node, ast.AugAssign):
            names.add(_base_name(node.target))
        elif isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
            names.add(_base_name(node))
        elif isinstance(node, ast.Call) and (_called_name(node) in _FILLING_METHODS or any(
            keyword.arg == "inplace" for keyword in node.keywords
        )):
            if isinstance(node.func, ast.Attribute):
                names.add(_base_name(node.func))
    return names


def _base_name(node: ast.expr) -> str:
    """Return "table" for `table[key].setdefault(x).append`."""
    while isinstance(node, ast.Subscript | ast.Attribute | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _called_name(call: ast.Call) -> str:
    return call.func.attr if isinstance(call.func, ast.Attribute) else _base_name(call.func)


def _only_defines(statement: ast.stmt, variables: set[str]) -> bool:
    parts = [node for node in walk_scope([statement]) if isinstance(node, ast.stmt)]
    if not all(_can_define(part, variables) for part in parts):
        return False
    if isinstance(statement, ast.For | ast.While):
        return bool(changed_names([statement]) & variables)
    if isinstance(statement, ast.If | ast.Try):
        return any(isinstance(part, Import) for part in parts)
    return True


def _can_define(statement: ast.stmt, variables: set[str]) -> bool:
    if isinstance(statement, ast.Expr):
        is_docstring = isinstance(statement.value, ast.Constant)
        return is_docstring or bool(changed_names([statement]) & variables)
    if isinstance(statement, ast.If):
        return "__name__" not in used_names([statement.test])
    if isinstance(statement, ast.While):
        return not isinstance(statement.test, ast.Constant)
    return not isinstance(
        statement, ast.Assert | ast.Raise | ast.With | ast.AsyncWith | ast.Match
    )


def _interacts(statement: ast.stmt, uses: dict[str, set[str]]) -> bool:
    """Tell whether running the statement prints, exits or asks for input."""
    pending: list[ast.AST] = [statement]
    called = set()
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Call):
            called.add(_called_name(node))
        if not isinstance(node, Definition | ast.Lambda):
            pending.extend(ast.iter_child_nodes(node))
    # A debugging print inside a function that builds a table does not make a main program.
    return bool(called & _INTERACTIVE) or "input" in _follow(uses, called)
