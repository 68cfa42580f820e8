"""Rewrites a solution to choose otherwise where its task leaves a choice open.

A case on which that changes the answer would fail right code.
"""

import ast
import re
from typing import Any

from .stated import says
from .target import name_of

NAME = "_other_way"
_SETTLED = r"\b(first|last|earli|lates?t?\b|ties?\b|tied|stable|alphabetical|same order|leftmost)"
# These have the same words, and settle nothing: "no ties", and "the lowest price first".
_NO_TIES = (r"\b(no|never|not|without|\w+n't)\b[^.;,]{0,20}\b(ties?|tied)\b"
            r"|\b(\w+est|most|least)( \w+){0,2} (first|last)\b")
_LOOSER: dict[type, Any] = {ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Lt: ast.LtE, ast.LtE: ast.Lt}


def reordered(items: Any, always: bool) -> Any:
    """Return a set's items in another order. With `always`, those of any collection."""
    if not always and type(items) not in (set, frozenset):
        return items
    items = list(items)
    firsts = {repr(item): at for at, item in reversed([*enumerate(items)])}
    return sorted(items[::-1], key=lambda item: -firsts[repr(item)])  # also of [1, 2, 2, 1]


class OtherWay(ast.NodeTransformer):
    """Breaks ties the other way, unless the docstrings settle them, and walks sets backwards."""

    def __init__(self, text: str, has_sets: bool) -> None:
        self._ties = not says(_SETTLED, re.sub(_NO_TIES, "", text, flags=re.IGNORECASE))
        self._has_sets = has_sets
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
            case ast.Call(ast.Name("min" | "max" | "sorted"), given, keywords) if self._ties and (
                "key" in (one.arg for one in keywords)
            ):
                node.args = [self._reordered(ast.copy_location(
                    ast.Tuple(given, ast.Load()), node) if given[1:] else given[0], True)]
            case ast.Expr(ast.Call(ast.Attribute(items, "sort"), [], keywords)) if self._ties and (
                "key" in (one.arg for one in keywords)
            ):
                self.changed = True
                turn = ast.Call(ast.Attribute(items, "reverse", ast.Load()), [], [])
                return [ast.fix_missing_locations(ast.copy_location(ast.Expr(turn), node)), node]
            case ast.Call(ast.Attribute(items, "index"), [ast.Call(ast.Name("min" | "max"))]) if (
                self._ties
            ):  # the last place, in place of the first
                self.changed, node.func.value = True, ast.Subscript(
                    items, ast.Slice(step=ast.Constant(-1)), ast.Load())
                size = ast.Call(ast.Name("len", ast.Load()), [items], [])
                return ast.fix_missing_locations(ast.copy_location(
                    ast.BinOp(size, ast.Add(), ast.UnaryOp(ast.Invert(), node)), node))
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
