"""The declarations rule: local variables get their first value at the top of the function."""

import ast
from collections.abc import Sequence
from itertools import dropwhile

from ...feedback.finding import Finding
from ...feedback.text import listing
from ...feedback.topics import Topic
from ..file import Source, at_places
from ..program import Assignment, Import
from ..scopes import Definition, Function, bound_names, outer_names, walk_scope
from .verdict import Verdict, failure, success


def judge_declarations(sources: Sequence[Source]) -> Verdict:
    names, places = [], []
    for source in sources:
        functions = [node for node in source.nodes if isinstance(node, Function)]
        for function in sorted(functions, key=lambda node: node.lineno):
            rest = list(dropwhile(_belongs_at_top, function.body))
            for name, line in _late_variables(function, rest).items():
                names.append(f"{name} above {source.where(rest[0].lineno)}")
                places.append(source.place(line, function.name))
    if not places:
        return success("Every function assigns its local variables at its top.")
    return failure(at_places(Finding(
        "Some local variables are first assigned after other statements.",
        details=(f"Give a value to {listing(names, 8)}.",),
        hint="right after the docstring, give each variable a starting value such as 0, False or "
             "[]. You can still assign it again further down.",
        topic=Topic("late_declaration", "late declaration"),
    ), places))


def _belongs_at_top(statement: ast.stmt) -> bool:
    """Tell whether the statement can stand among the declarations without ending them."""
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    return isinstance(
        statement, Assignment | Import | Definition | ast.Global | ast.Nonlocal | ast.Pass
    )


def _late_variables(function: Function, rest: list[ast.stmt]) -> dict[str, int]:
    """Map each variable that is first assigned in the rest of the function to that line."""
    top = function.body[:len(function.body) - len(rest)]
    allowed = bound_names([function.args, *top]) | outer_names(function.body) | {"_"}
    late: dict[str, int] = {}
    for node in walk_scope(rest):
        if isinstance(node, ast.For | ast.AsyncFor):
            allowed |= bound_names([node.target])
        elif isinstance(node, ast.withitem) and node.optional_vars:
            allowed |= bound_names([node.optional_vars])
        elif isinstance(node, ast.ExceptHandler) and node.name:
            allowed.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            if node.id not in allowed:
                late.setdefault(node.id, node.lineno)
    return late
