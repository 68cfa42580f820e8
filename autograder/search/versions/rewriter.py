"""What the rewrites of a solution share."""

import ast
from typing import Any

from ..task.target import name_of

NAME = "_other_way"  # by which rewritten code knows `reordered`


def reordered(items: Any, always: bool) -> Any:
    """Return a set's items in another order. With `always`, those of any collection."""
    if not always and type(items) not in (set, frozenset):
        return items
    items = list(items)
    firsts = {repr(item): at for at, item in reversed([*enumerate(items)])}
    return sorted(items[::-1], key=lambda item: -firsts[repr(item)])  # also of [1, 2, 2, 1]


class Rewriter(ast.NodeTransformer):
    """`changed` says whether it found anything to rewrite."""

    changed = False

    def reordering(self, node: ast.expr, always: bool = True) -> ast.expr:
        """Return code that gives the items in another order."""
        if isinstance(node, ast.Starred) or name_of(node) == NAME:
            return node
        self.changed = True
        return ast.fix_missing_locations(ast.copy_location(
            ast.Call(ast.Name(NAME, ast.Load()), [node, ast.Constant(always)], []), node))

    def written_at(self, place: ast.AST, code: str) -> Any:
        """Return a statement that stands where another node does."""
        statement, self.changed = ast.parse(code).body[0], True
        for part in ast.walk(statement):
            ast.copy_location(part, place)
        return statement
