"""Rewrites a solution to choose otherwise where its task leaves a choice open.

A case on which that changes the answer would fail right code.
"""

import ast
import copy
import itertools
import math
import re
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from .stated import says
from .target import Program, name_of, names_in

NAME = "_other_way"
_SETTLED = (r"\b(first|last|earli|lates?t?\b|ties?\b|tied|stable|alphabetical|leftmost"
            r"|(same|original|relative|input|their) order|order (in which )?they)")
# These have the same words, and settle nothing: "no ties", and "the lowest price first".
_NO_TIES = (r"\b(no|never|not|without|\w+n't)\b[^.;,]{0,20}\b(ties?|tied)\b"
            r"|\b(\w+est|most|least)( \w+){0,2} (first|last)\b")
_RANKED = r"\b(smallest|lowest|least|next|order|sorted|priority|before|left|start|prefix)"
_STOCKS = r"stock|balance|fuel|quantit|inventory|money|cash|seats|supply"
_DEBTS = r"negative|below|overdr|debt|\bowe|minus"
_REFUSING = r"invalid|\bvalid|error|unknown|out of|impossible|^raise|^return (False|None|-1)$"
_WINNING = r"(win(ner|s|ning)?|won)(_|$)"
_IN_TURN = r"\b(first|before|in this order|otherwise|else)\b"
# A guard that is moved up may lack what those above it made sure of.
_EARLY_GUARD = "try: pass\nexcept ({},): raise\nexcept Exception: pass"
_BY_WORD = '" ".join(map(str.capitalize, ({}).split(" ")))'
_OVERLAPPING = ("sum({0}.startswith({1}, _at) for _at in range(len({0}))) "
                "if type({0}) is str else {0}.count({1})")
_BY_FIRST = ("__import__('functools').cmp_to_key(lambda a, b: (a[0] > b[0]) - (a[0] < b[0]) "
             "or (a[1:] < b[1:]) - (a[1:] > b[1:]))")
_BACKWARDS = "__import__('collections').Counter(dict([*({}).items()][::-1]))"
_PICKERS = ("statistics.mode", "statistics.multimode", "heapq.nlargest", "heapq.nsmallest")
_BY_ALL = r"\bthen\b|\bsorted (list|order)|lexicograph"
_LISTINGS = ("listdir", "iterdir", "glob", "rglob")
_WALKING_BACK = "((_top, _below, _names[::-1]) for _top, _below, _names in {})"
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

    def __init__(self, program: Program) -> None:
        text = f"{program.task.name.replace('_', ' ')}. {program.text}"
        self._compared = {name for node in program.nodes if isinstance(node, ast.Compare)
                          and not isinstance(node.ops[0], ast.In | ast.NotIn)
                          for name in names_in(node)}
        has_sets = any(isinstance(one, ast.Set | ast.SetComp)
                       or name_of(one) in ("set", "frozenset") for one in program.nodes)
        self._ties = not says(_SETTLED, re.sub(_NO_TIES, "", text, flags=re.IGNORECASE))
        self._text, self._has_sets = text, has_sets
        self._is_a_game = any(says(_WINNING, getattr(node, "name", None) or "")
                              for node in program.nodes)
        self._far_ends = _far_ends(program.nodes)
        self._second_sorts = {*_second_sorts(program.nodes)}
        self._pairs, self._dotted = {*_lists_of_pairs(program.nodes)}, program.dotted
        self._counts = not any(getattr(node, "name", "") == "most_common" for node in program.nodes)
        self.changed = False

    def _is_ranked_by_pairs(self, items: ast.expr) -> bool:
        """Say whether they are pairs such as (count, word), which the solution has put together."""
        return self._ties and not says(_BY_ALL, self._text) and (
            _makes_pairs(items) or isinstance(items, ast.Name) and items.id in self._pairs)

    def _reordered(self, node: ast.expr, always: bool) -> ast.expr:
        if not always and not self._has_sets or isinstance(node, ast.Starred):
            return node
        self.changed = True
        return ast.fix_missing_locations(ast.copy_location(
            ast.Call(ast.Name(NAME, ast.Load()), [node, ast.Constant(always)], []), node))

    def _may_run_out(self, target: ast.expr, taken: ast.expr) -> bool:
        """Say whether a stock is lessened by code that never asks how much is left."""
        name = name_of(getattr(target, "value") if isinstance(target, ast.Subscript) else target)
        return says(_STOCKS, f"{name} {name_of(taken)}") and not says(_DEBTS, self._text) and (
            name not in self._compared)

    def _last_guard_first(self, body: list[ast.stmt]) -> Iterator[ast.stmt]:
        """Where two errors both apply, raise the later one."""
        for is_guard, run in itertools.groupby(body, lambda one: bool(_error_of(one))):
            guards = list(run)
            for guard in guards[:0:-1] if is_guard else ():
                if (errors := list(map(_error_of, guards))).count(_error_of(guard)) < len(errors):
                    early = _written_at(guard, _EARLY_GUARD.format(", ".join(errors)))
                    early.body, self.changed = [copy.deepcopy(guard)], True
                    yield early
            yield from guards

    def visit(self, node: Any) -> Any:
        match self.generic_visit(node):
            case ast.Constant(value) if (node.lineno, node.col_offset, value) in self._far_ends:
                node.value, self.changed = math.inf if value else -math.inf, True
            case ast.FunctionDef() if not says(_IN_TURN, self._text):
                node.body = [*self._last_guard_first(node.body)]
            case ast.For() if self._ties and not says(_RANKED, self._text) and _finds_one(node) or (
                self._is_a_game and _finds_a_piece(node)
            ):
                node.iter = self._reordered(node.iter, True)
            case ast.AugAssign(target, ast.Sub(), value) if self._may_run_out(target, value):
                self.changed = True  # what is taken from too little is left open
                held = ast.unparse(target)
                return [node, _written_at(node, f"{held} = max(0, {held})")]
            case ast.For() | ast.comprehension():
                node.iter = self._reordered(node.iter, False)
            case ast.Call(ast.Name("min" | "max" | "sorted"), given, keywords) if self._ties and (
                "key" in (one.arg for one in keywords) and _place(node) not in self._second_sorts
            ):
                node.args = [self._reordered(ast.copy_location(
                    ast.Tuple(given, ast.Load()), node) if given[1:] else given[0], True)]
            case ast.Call(ast.Name("min" | "max" | "sorted"), [items], keywords) | ast.Call(
                ast.Attribute(items, "sort"), [], keywords
            ) if self._is_ranked_by_pairs(items) and "key" not in (one.arg for one in keywords):
                self.changed = True  # what follows the measure only settles a tie by the way
                keywords.append(ast.copy_location(
                    ast.keyword("key", _written_at(node, _BY_FIRST).value), node))
            case ast.Call(ast.Attribute(counts, "most_common")) if self._ties and self._counts:
                self.changed = True
                node.func.value = _written_at(node, _BACKWARDS.format(ast.unparse(counts))).value
            case ast.Call(picker, [*_, items]) if self._ties and self._dotted(picker) in _PICKERS:
                node.args[-1] = self._reordered(items, True)
            case ast.Expr(ast.Call(ast.Attribute(items, "sort"), [], keywords)) if self._ties and (
                "key" in (one.arg for one in keywords) and _place(node) not in self._second_sorts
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
            case ast.Call(ast.Attribute(words, "title"), []):  # which makes "2Nd" and "It'S"
                self.changed = True
                return _written_at(node, _BY_WORD.format(ast.unparse(words))).value
            case ast.Call(ast.Attribute(ast.Name(whole), "count"), [ast.Name(part)]) if (
                not says("overlap", self._text) and says("sub|pattern|part|seq", part)
            ):
                self.changed = True
                return _written_at(node, _OVERLAPPING.format(whole, part)).value
            case ast.Call() if name_of(node) in _LISTINGS:  # each disk has its own order
                return self._reordered(node, True)
            case ast.Call(ast.Attribute(ast.Name("os"), "walk")):
                self.changed = True
                return _written_at(node, _WALKING_BACK.format(ast.unparse(node))).value
            case ast.Call(_, [items]) if name_of(node) in ("list", "tuple", "join", "enumerate"):
                node.args = [self._reordered(items, False)]
            case ast.If(test, body) if self._ties:
                assigned = {name_of(one) for part in body if isinstance(part, ast.Assign)
                            for target in part.targets for one in ast.walk(target)} - {"", "self"}
                for one in ast.walk(test):  # as in `if len(word) > len(best): best = word`
                    if isinstance(one, ast.Compare) and _keeps_the_best(one, assigned, body):
                        one.ops, self.changed = [_LOOSER[type(one.ops[0])]()], True
        return node


def _written_at(place: ast.AST, code: str) -> Any:
    """Return a statement that stands where another node does."""
    statement = ast.parse(code).body[0]
    for part in ast.walk(statement):
        ast.copy_location(part, place)
    return statement


def _place(node: Any) -> tuple[int, int, int]:
    return node.lineno, node.col_offset, node.end_col_offset


def _makes_pairs(node: ast.AST) -> bool:
    match node:
        case ast.GeneratorExp(ast.Tuple()) | ast.ListComp(ast.Tuple()) | ast.Call(ast.Name("zip")):
            return True
        case ast.Call(ast.Name("list"), [inner]):
            return _makes_pairs(inner)
    return False


def _lists_of_pairs(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) if _makes_pairs(value):
                yield name
            case ast.Call(ast.Attribute(ast.Name(name), "append"), [ast.Tuple()]):
                yield name


def _second_sorts(nodes: list[ast.AST]) -> Iterator[tuple[int, int, int]]:
    """Yield where a list is sorted that was just sorted, which is done to settle the ties."""
    def sorts(node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and name_of(node) in ("sorted", "sort")

    def items(call: Any) -> ast.expr:
        found: ast.expr = call.args[0] if call.args else getattr(call.func, "value", call)
        return found

    yield from (_place(one) for one in nodes if sorts(one) and sorts(items(one)))
    blocks = [getattr(one, "body", None) for one in nodes]
    tops = [one for one in nodes if isinstance(one, ast.stmt) and not one.col_offset]
    for block in [tops, *(one for one in blocks if isinstance(one, list))]:
        for first, second in itertools.pairwise(block):
            if sorts(call := getattr(first, "value", first)):
                held = name_of(first.targets[0] if isinstance(first, ast.Assign) else items(call))
                yield from (_place(one) for one in ast.walk(second)
                            if sorts(one) and name_of(items(one)) == held)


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
                 and type(one.ops[0]) in _LOOSER for side in (one.left, *one.comparators)]
        ends = [one for one in sides if isinstance(one, ast.Constant)
                and type(one.value) in (int, float)]
        if len(ends) == 2 and len(named := {*map(ast.unparse, set(sides) - set(ends))}) == 1:
            ladders.setdefault(named.pop(), []).extend(ends)
    return {(one.lineno, one.col_offset, one.value) for ends in ladders.values() if ends[2:]
            for pick, natural in ((min, 0), (max, 100))
            if (one := pick(ends, key=attrgetter("value"))).value == natural}


def _finds_one(loop: ast.For) -> bool:
    """Say whether a loop over an input only returns the first match, of perhaps several."""
    if not re.fullmatch(r"range\(.*len\(.*|(enumerate\()?(self\.)?[a-z_]+(\.items\(\))?\)?",
                        ast.unparse(loop.iter)):
        return False
    match loop.body:
        case [ast.For() as inner]:
            return any(isinstance(one, ast.Return) for one in ast.walk(inner)) and (
                name_of(inner.iter) == NAME)
        case [ast.If(_, [ast.Return(ast.expr() as found)], [])]:
            return not isinstance(found, ast.Constant) and not any(  # a cut is at the first
                isinstance(one, ast.Slice) for one in ast.walk(found))
    return False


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
