"""The values that a solution names once, at its top."""

import ast
import contextlib
import copy
from collections.abc import Iterable
from typing import Any

from ...source.scopes import bound_names

_PLAIN_FUNCTIONS = "abs len min max sum str int float round pow sorted".split()


def stands_alone(function: ast.Lambda) -> bool:
    """Say whether a lambda needs nothing but its parameters and Python's own functions."""
    return {one.id for one in ast.walk(function) if isinstance(one, ast.Name)} <= {
        *(one.arg for one in ast.walk(function) if isinstance(one, ast.arg)), *_PLAIN_FUNCTIONS}


class Inliner(ast.NodeTransformer):
    """Writes out the constants that some statements bind, since students need not have them."""

    def __init__(self, statements: Iterable[ast.stmt]) -> None:
        self._nodes: dict[str, ast.expr] = {}
        self.values: dict[str, Any] = {}  # of those that are literals
        for node in statements:
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value and all(
                isinstance(one, ast.Name) for one in getattr(node, "targets", ())
            ):
                value, names = self.visit(copy.deepcopy(node.value)), bound_names([node])
                with contextlib.suppress(ValueError, TypeError):
                    if not (isinstance(value, ast.Lambda) and stands_alone(value)):
                        self.values |= dict.fromkeys(names, ast.literal_eval(value))
                    self._nodes |= dict.fromkeys(names, value)

    def visit_Name(self, node: ast.Name) -> ast.expr:  # noqa: N802
        if not isinstance(node.ctx, ast.Load):
            self._nodes.pop(node.id, None)
        return self._nodes.get(node.id, node)
