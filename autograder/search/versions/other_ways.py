"""Rewrites a solution to choose otherwise where its task leaves a choice open.

A case on which that changes the answer would fail right code.
"""

import ast
import copy
import itertools
import math
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from ..task.late_steps import WINNING
from ..task.stated import says
from ..task.target import Program, name_of, names_in
from .rewriter import Rewriter
from .tie_breaks import LOOSER, OtherTies

_STOCKS = r"stock|balance|fuel|quantit|inventory|money|cash|seats|supply|hand\b"
_DEBTS = r"negative|below|overdr|debt|\bowe|minus"
_REFUSING = r"invalid|\bvalid|error|unknown|out of|impossible|^raise|^return (False|None|-1)$"
_IN_TURN = r"\b(first|before|in this order|otherwise|else)\b"
# A guard that is moved up may lack what those above it made sure of.
_EARLY_GUARD = "try: pass\nexcept ({},): raise\nexcept Exception: pass"
_BY_WORD = '" ".join(map(str.capitalize, ({}).split(" ")))'
_OVERLAPPING = ("sum({0}.startswith({1}, _at) for _at in range(len({0}))) "
                "if type({0}) is str else {0}.count({1})")
_PAST_THE_END = r"\b(past|beyond|too (large|big)|(larg|great|bigg)er|exceed|out of|outside)"
_INSERT = ("lambda items, at, one: items.insert("
           "None if type(items) is list and at > len(items) else at, one)")
_WALKERS = ("list", "tuple", "join", "enumerate")
_LISTINGS = ("listdir", "iterdir", "glob", "rglob")
_WALKING_BACK = "((_top, _below, _names[::-1]) for _top, _below, _names in {})"


def rewriters(program: Program) -> tuple[Rewriter, Rewriter]:
    """Return them in the order in which they apply."""
    text = f"{program.task.name.replace('_', ' ')}. {program.text}"
    return OtherTies(program, text), OtherWay(program, text)


class OtherWay(Rewriter):
    """Walks sets backwards, and makes the other open choices that are no ties."""

    def __init__(self, program: Program, text: str) -> None:
        self._text, self._task = text, program.task.name
        self._compared = {name for node in program.nodes if isinstance(node, ast.Compare)
                          and not isinstance(node.ops[0], ast.In | ast.NotIn)
                          for name in names_in(node)}
        self._has_sets = any(isinstance(one, ast.Set | ast.SetComp)
                             or name_of(one) in ("set", "frozenset") for one in program.nodes)
        self._is_a_game = any(says(WINNING, getattr(node, "name", None) or "")
                              for node in program.nodes)
        self._far_ends = _far_ends(program.nodes)

    def _may_run_out(self, target: ast.expr, taken: ast.expr) -> bool:
        """Say whether a stock is lessened by code that never asks how much is left."""
        name = name_of(getattr(target, "value") if isinstance(target, ast.Subscript) else target)
        table = self._task * (isinstance(target, ast.Subscript) and not self._compared)
        return says(_STOCKS, f"{name} {name_of(taken)} {table}") and not says(
            _DEBTS, self._text) and name not in self._compared

    def _last_guard_first(self, body: list[ast.stmt]) -> Iterator[ast.stmt]:
        """Where two errors both apply, raise the later one."""
        for is_guard, run in itertools.groupby(body, lambda one: bool(_error_of(one))):
            guards = list(run)
            for guard in guards[:0:-1] if is_guard else ():
                if (errors := list(map(_error_of, guards))).count(_error_of(guard)) < len(errors):
                    early = self.written_at(guard, _EARLY_GUARD.format(", ".join(errors)))
                    early.body = [copy.deepcopy(guard)]
                    yield early
            yield from guards

    def visit(self, node: Any) -> Any:
        match self.generic_visit(node):
            case ast.Constant(value) if (node.lineno, node.col_offset, value) in self._far_ends:
                node.value, self.changed = math.inf if value else -math.inf, True
            case ast.FunctionDef() if not says(_IN_TURN, self._text):
                node.body = [*self._last_guard_first(node.body)]
            case ast.For() if self._is_a_game and _finds_a_piece(node):
                node.iter = self.reordering(node.iter)
            case ast.AugAssign(target, ast.Sub(), value) if self._may_run_out(target, value):
                held = ast.unparse(target)  # what is taken from too little is left open
                return [node, self.written_at(node, f"{held} = max(0, {held})")]
            case ast.For() | ast.comprehension() if self._has_sets:
                node.iter = self.reordering(node.iter, False)
            case ast.Call(ast.Attribute(words, "title"), []):  # which makes "2Nd" and "It'S"
                return self.written_at(node, _BY_WORD.format(ast.unparse(words))).value
            case ast.Call(ast.Attribute(ast.Name(whole), "count"), [ast.Name(part)]) if (
                not says("overlap", self._text) and says("sub|pattern|part|seq", part)
            ):
                return self.written_at(node, _OVERLAPPING.format(whole, part)).value
            case ast.Call(ast.Attribute(items, "insert"), [ast.Name(), _] as given, []) if (
                not says(_PAST_THE_END, self._text)
            ):
                node.func, node.args = self.written_at(node, _INSERT).value, [items, *given]
            case ast.Call() if name_of(node) in _LISTINGS:  # each disk has its own order
                return self.reordering(node)
            case ast.Call(ast.Attribute(ast.Name("os"), "walk")):
                return self.written_at(node, _WALKING_BACK.format(ast.unparse(node))).value
            case ast.Call(_, [items]) if self._has_sets and name_of(node) in _WALKERS:
                node.args = [self.reordering(items, False)]
        return node


def _far_ends(nodes: list[ast.AST]) -> set[tuple[int, int, object]]:
    """Find the 0 or 100 at the end of a ladder of ranges, past which a value only falls through.

    With `90 <= score <= 100` at its top, 101 gets the lowest grade. No task means that.
    """
    if any(says(_REFUSING, ast.unparse(one)) for one in nodes
           if isinstance(one, ast.Return | ast.Raise | ast.Assign | ast.Expr)):
        return set()
    ladders: dict[str, list[ast.Constant]] = {}
    for test in (one.test for one in nodes if isinstance(one, ast.If)):
        parts = test.values if isinstance(test, ast.BoolOp) and isinstance(
            test.op, ast.And) else [test]
        sides = [side for one in parts if isinstance(one, ast.Compare)
                 and type(one.ops[0]) in LOOSER for side in (one.left, *one.comparators)]
        ends = [one for one in sides if isinstance(one, ast.Constant)
                and type(one.value) in (int, float)]
        if len(ends) == 2 and len(named := {*map(ast.unparse, set(sides) - set(ends))}) == 1:
            ladders.setdefault(named.pop(), []).extend(ends)
    return {(one.lineno, one.col_offset, one.value) for ends in ladders.values() if ends[2:]
            for pick, natural in ((min, 0), (max, 100))
            if (one := pick(ends, key=attrgetter("value"))).value == natural}


def _finds_a_piece(loop: ast.For) -> bool:
    """Say whether a loop returns what is on a square. No game has two winners to choose from."""
    return any(isinstance(one, ast.Return) and isinstance(one.value, ast.Subscript)
               for one in ast.walk(loop))


def _error_of(statement: ast.stmt) -> str:
    """Return the error of a guard such as `if n < 0: raise ValueError`, or ""."""
    match statement:
        case ast.If(_, [ast.Raise(ast.Name(name) | ast.Call(ast.Name(name)))], []):
            return name
    return ""
