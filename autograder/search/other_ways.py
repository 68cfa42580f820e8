"""Rewrites a solution to choose otherwise where its task leaves a choice open.

A case on which that changes the answer would fail right code.
"""

import ast
from typing import Any

from .conventions import says
from .target import name_of

NAME = "_other_way"
_SETTLED = r"\b(first|last|earli|lates?t?\b|ties?\b|tied|stable|alphabetical|same order|leftmost)"
_LOOSER: dict[type, Any] = {ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Lt: ast.LtE, ast.LtE: ast.Lt}


def reordered(items: Any, always: bool) -> Any:
    """Return a set's items in another order. With `always`, those of any collection."""
    return list(items)[::-1] if always or type(items) in (set, frozenset) else items


class OtherWay(ast.NodeTransformer):
    """Breaks ties the other way, unless the docstrings settle them, and walks sets backwards."""

    def __init__(self, text: str, has_sets: bool) -> None:
        self._ties, self._has_sets = not says(_SETTLED, text), has_sets
        self.changed = False

    def _reordered(self, node: ast.expr, always: bool) -> ast.expr:
        if not always and not self._has_sets or isinstance(node, ast.Starred):
            return node
        self.changed = True
        return ast.fix_missing_locations(ast.copy_location(
            ast.Call(ast.Name(NAME, ast.Load()), [node, ast.Constant(always)], []), node))

    def visit(self, node: Any) -> Any:
        match self.generic_visit(node):
            case ast.For() | ast.comprehension():
                node.iter = self._reordered(node.iter, False)
            case ast.Call(ast.Name("min" | "max" | "sorted"), [items], keywords) if self._ties and (
                "key" in (one.arg for one in keywords)
            ):
                node.args = [self._reordered(items, True)]
            case ast.Expr(ast.Call(ast.Attribute(items, "sort"), [], keywords)) if self._ties and (
                "key" in (one.arg for one in keywords)
            ):
                self.changed = True
                turn = ast.Call(ast.Attribute(items, "reverse", ast.Load()), [], [])
                return [ast.fix_missing_locations(ast.copy_location(ast.Expr(turn), node)), node]
            case ast.Call(_, [items]) if name_of(node) in ("list", "tuple", "join", "enumerate"):
                node.args = [self._reordered(items, False)]
            case ast.If(test, body) if self._ties:
                assigned = {name_of(one) for part in body if isinstance(part, ast.Assign)
                            for target in part.targets for one in ast.walk(target)} - {"", "self"}
                for one in ast.walk(test):  # as in `if len(word) > len(best): best = word`
                    if isinstance(one, ast.Compare) and _keeps_the_best(one, assigned, body):
                        one.ops, self.changed = [_LOOSER[type(one.ops[0])]()], True
        return node


def _keeps_the_best(test: ast.Compare, assigned: set[str], body: list[ast.stmt]) -> bool:
    if len(test.ops) > 1 or type(test.ops[0]) not in _LOOSER or not all(
        isinstance(one, ast.Assign) and all(isinstance(part, ast.Name | ast.Tuple)
                                            for part in one.targets) for one in body
    ):
        return False
    old, new = sorted(({name_of(one) for one in ast.walk(side) if isinstance(one, ast.Name)}
                       for side in (test.left, *test.comparators)), key=assigned.isdisjoint)
    taken = {name_of(one) for part in body for one in ast.walk(getattr(part, "value"))}
    return bool(old & assigned and new & taken and assigned.isdisjoint(new | taken))
