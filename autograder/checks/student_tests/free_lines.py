"""The lines that cost no coverage when they do not run."""

import ast
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ...source.file import Source
from ...source.program import main_program, reachable
from ...source.scopes import Function
from .lines import span

_LEAVING = (ast.Return, ast.Raise, ast.Break, ast.Continue)
_BLOCKS = ("body", "orelse", "finalbody")
_WITH_BLOCKS = (ast.Module, ast.stmt, ast.ExceptHandler, ast.match_case)
_CONSTANT = (ast.Constant, ast.UnaryOp, ast.unaryop, ast.List, ast.Tuple, ast.Dict, ast.Load)


def main_program_lines(tree: ast.Module, functions: Iterable[str]) -> set[int]:
    """Return the lines of the main program, and of the functions that only it uses."""
    main = main_program(tree)
    used = {node.id for part in main for node in ast.walk(part) if isinstance(node, ast.Name)}
    names = reachable(tree, used) - reachable(tree, functions)
    return span([*main, *(part for node in tree.body if getattr(node, "name", None) in names
                          for part in getattr(node, "body"))])


def type_checker_lines(source: Source) -> set[int]:
    """Return the imports and aliases under `if TYPE_CHECKING:`."""
    return span(
        part for node in source.nodes
        if isinstance(node, ast.If) and ast.unparse(node.test).split(".")[-1] == "TYPE_CHECKING"
        for part in node.body
        if isinstance(part, ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign)
    )


def after_leaving(source: Source) -> Iterator[int]:
    """Yield each line that follows a `return` or its like. Python drops it before it is counted."""
    for node in source.nodes:
        for part in _BLOCKS if isinstance(node, _WITH_BLOCKS) else ():
            yield from (following.lineno for first, following in pairwise(getattr(node, part, ()))
                        if isinstance(first, _LEAVING))


def giving_up(tree: ast.Module) -> list[set[int]]:
    """Return the lines of each statement with which a function might turn bad input away."""
    inside = span(node for node in ast.walk(tree) if isinstance(node, Function))
    found = [node for node in ast.walk(tree) if isinstance(node, ast.stmt) and _gives_up(node)]
    handlers = [{node.lineno} for node in ast.walk(tree)
                if isinstance(node, ast.ExceptHandler) and all(map(_gives_up, node.body))]
    return [span([node]) for node in found if node.lineno in inside] + handlers


def _gives_up(node: ast.stmt) -> bool:
    if isinstance(node, ast.Return | ast.Assign):
        named = isinstance(node.value, ast.Name)
        return named or all(isinstance(part, _CONSTANT)
                            for part in ast.walk(node.value or ast.Constant(None)))
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "print"
    return isinstance(node, ast.Raise | ast.Pass | ast.Break | ast.Continue)
