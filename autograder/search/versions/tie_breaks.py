"""Rewrites a solution to break its ties the other way, unless the docstrings settle them."""

import ast
import itertools
import re
from collections.abc import Iterator
from typing import Any

from ..task.idioms import blocks_in
from ..task.stated import says
from ..task.target import Program, name_of
from .rewriter import NAME, Rewriter

_SETTLED = (r"\b(first|last|earli|lates?t?\b|ties?\b|tied|stable|leftmost"
            r"|alphabetical(?![^.]*\bcase\b)"
            r"|(same|original|relative|input|their) order|order (in which )?they)")
# These have the same words, and settle nothing: "no ties", and "the lowest price first".
_NO_TIES = (r"\b(no|never|not|without|\w+n't)\b[^.;,]{0,20}\b(ties?|tied)\b"
            r"|\b(\w+est|most|least)( \w+){0,2} (first|last)\b")
_OF_AGES = r"\b(age|year|date|born|birth|time|young|people|person)"
_RANKED = r"\b(smallest|lowest|least|next|order|sorted|priority|before|left|start|prefix)"
_BY_FIRST = ("__import__('functools').cmp_to_key(lambda a, b: (a[0] > b[0]) - (a[0] < b[0]) "
             "or (a[1:] < b[1:]) - (a[1:] > b[1:]))")
_BACKWARDS = "__import__('collections').Counter(dict([*({}).items()][::-1]))"
_PICKERS = ("statistics.mode", "statistics.multimode", "heapq.nlargest", "heapq.nsmallest")
_PLACES = ("numpy.argmax", "numpy.argmin")
_BY_ALL = r"\bthen\b|\bsorted (list|order)|lexicograph"
_FROM_THE_END = "len({0}) - 1 - {1}"
LOOSER: dict[type, Any] = {ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Lt: ast.LtE, ast.LtE: ast.Lt}


class OtherTies(Rewriter):
    """`text` is all that the task says."""

    def __init__(self, program: Program, text: str) -> None:
        nodes = program.nodes
        self._text, self._dotted = text, program.dotted
        if not says(_OF_AGES, text):  # then it is about what came first
            text = re.sub(r"(?i)\b(old|new|earli)est(?= (\w+ )?first)", "earlier", text)
        self._is_open = not says(_SETTLED, re.sub(_NO_TIES, "", text, flags=re.IGNORECASE))
        self._second_sorts = {*_second_sorts(nodes)}
        self._counts = not any(getattr(node, "name", "") == "most_common" for node in nodes)
        bound = [(name_of(node.targets[0]), node.value) for node in nodes
                 if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)]
        self._extremes = {name for name, value in bound if _is_extreme(value)}
        self._tied = {name for name, value in bound if self._lists_the_best(value)}
        self._pairs = {name for name, value in bound if _makes_pairs(value)}
        for node in nodes:
            match node:
                case ast.Call(ast.Attribute(ast.Name(name), "append"), [ast.Tuple()]):
                    self._pairs.add(name)

    def visit(self, node: Any) -> Any:
        match self.generic_visit(node) if self._is_open else None:
            case ast.For() if not says(_RANKED, self._text) and _finds_one(node) or (
                self._picks_the_best(node)
            ):
                node.iter = self.reordering(node.iter)
            case ast.Call(ast.Name("min" | "max" | "sorted"), given, keywords) if (
                _has_key(keywords) and _place(node) not in self._second_sorts
            ):
                node.args = [self.reordering(ast.copy_location(
                    ast.Tuple(given, ast.Load()), node) if given[1:] else given[0])]
            case ast.Expr(ast.Call(ast.Attribute(items, "sort"), [], keywords)) if (
                _has_key(keywords) and _place(node) not in self._second_sorts
            ):
                return [self.written_at(node, f"({ast.unparse(items)}).reverse()"), node]
            case ast.Call(ast.Name("min" | "max" | "sorted"), [items], keywords) | ast.Call(
                ast.Attribute(items, "sort"), [], keywords
            ) if self._is_pairs(items) and not _has_key(keywords):
                key = self.written_at(node, _BY_FIRST).value  # the rest settles ties by the way
                keywords.append(ast.copy_location(ast.keyword("key", key), node))
            case ast.Call(ast.Attribute(counts, "most_common")) if self._counts:
                backwards = _BACKWARDS.format(ast.unparse(counts))
                node.func.value = self.written_at(node, backwards).value
            case ast.Call(picker, [*_, items]) if self._dotted(picker) in _PICKERS:
                node.args[-1] = self.reordering(items)
            case ast.Call(ast.Attribute(items, "index"), [sought]) if self._is_the_best(sought):
                held = f"({ast.unparse(items)})"
                return self.written_at(node, _FROM_THE_END.format(
                    held, f"{held}[::-1].index({ast.unparse(sought)})")).value
            case ast.Call(picker, [items], []) if self._dotted(picker) in _PLACES:
                flat = f"__import__('numpy').ravel({ast.unparse(items)})"
                return self.written_at(node, _FROM_THE_END.format(
                    flat, f"{ast.unparse(picker)}({flat}[::-1])")).value
            case ast.Call(ast.Name("next"), [items, *_]) if self._lists_the_best(items):
                node.args[0] = self.written_at(node, f"iter([*{ast.unparse(items)}][::-1])").value
            case ast.Subscript(items, ast.Constant(0), ast.Load()) if (
                self._lists_the_best(items) or getattr(items, "id", "") in self._tied
            ):
                node.slice = self.written_at(node, "-1").value
            case ast.If(ast.Compare(_, [_]) as test, body) if tie := _tie_in_a_swap(test, body):
                # Swapping on a tie too may happen to give the same order.
                return [self.written_at(node, f"if {tie}: raise SystemError"), node]
            case ast.If(test, body) if not _has_code_for_a_tie(node):
                for one in ast.walk(test):
                    if isinstance(one, ast.Compare) and len(one.ops) == 1 and (
                        type(one.ops[0]) in LOOSER
                    ) and _keeps_the_best(one, body):
                        one.ops, self.changed = [LOOSER[type(one.ops[0])]()], True
        return node

    def _is_pairs(self, items: ast.expr) -> bool:
        """Say whether they are pairs such as (count, word), which the solution has put together."""
        return not says(_BY_ALL, self._text) and (
            _makes_pairs(items) or isinstance(items, ast.Name) and items.id in self._pairs)

    def _is_the_best(self, node: ast.expr) -> bool:
        return _is_extreme(node) or isinstance(node, ast.Name) and node.id in self._extremes

    def _asks_for_the_best(self, test: ast.expr) -> bool:
        return isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq) and any(
            map(self._is_the_best, (test.left, *test.comparators)))

    def _lists_the_best(self, node: ast.expr) -> bool:
        return isinstance(node, ast.ListComp | ast.GeneratorExp) and any(
            self._asks_for_the_best(test) for one in node.generators for test in one.ifs)

    def _picks_the_best(self, loop: ast.For) -> bool:
        """Say whether a loop keeps just one of the items that have the highest or lowest value."""
        match loop.body:
            case [ast.If(test, body, [])] if self._asks_for_the_best(test):
                return isinstance(body[-1], ast.Break | ast.Return) or bool(_assigned(body))
        return False


def _is_extreme(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and name_of(node) in ("min", "max") and len(node.args) == 1


def _has_key(keywords: list[ast.keyword]) -> bool:
    return "key" in (one.arg for one in keywords)


def _place(node: Any) -> tuple[int, int, int]:
    return node.lineno, node.col_offset, node.end_col_offset


def _makes_pairs(node: ast.AST) -> bool:
    match node:
        case ast.GeneratorExp(ast.Tuple()) | ast.ListComp(ast.Tuple()) | ast.Call(ast.Name("zip")):
            return True
        case ast.Call(ast.Name("list"), [inner]):
            return _makes_pairs(inner)
    return False


def _second_sorts(nodes: list[ast.AST]) -> Iterator[tuple[int, int, int]]:
    """Yield where a list is sorted that was just sorted, which is done to settle the ties."""
    def sorts(node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and name_of(node) in ("sorted", "sort")

    def items(call: Any) -> ast.expr:
        found: ast.expr = call.args[0] if call.args else getattr(call.func, "value", call)
        return found

    yield from (_place(one) for one in nodes if sorts(one) and sorts(items(one)))
    for block in blocks_in(nodes):
        for first, second in itertools.pairwise(block):
            if sorts(call := getattr(first, "value", first)):
                held = name_of(first.targets[0] if isinstance(first, ast.Assign) else items(call))
                yield from (_place(one) for one in ast.walk(second)
                            if sorts(one) and name_of(items(one)) == held)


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


def _assigned(body: list[ast.stmt]) -> list[ast.expr]:
    """Return the variables and the entries of tables that a block sets, if it does nothing else."""
    targets: list[Any] = [part for one in body
                          for target in (one.targets if isinstance(one, ast.Assign) else [None])
                          for part in getattr(target, "elts", [target])]
    is_plain = all(isinstance(one.value if isinstance(one, ast.Subscript) else one, ast.Name)
                   for one in targets)
    # With `changed = True` beside an entry, a tie would keep a loop going for ever.
    has_a_flag = any(isinstance(one, ast.Subscript) for one in targets) and any(
        isinstance(getattr(one, "value", None), ast.Constant) for one in body)
    return targets if is_plain and not has_a_flag else []


def _keeps_the_best(test: ast.Compare, body: list[ast.stmt]) -> bool:
    """Say whether it is as in `if len(word) > len(best): best = word`."""
    def parts(*nodes: ast.AST) -> set[str]:
        return {ast.unparse(one) for node in nodes for one in ast.walk(node)
                if isinstance(one, ast.Name | ast.Subscript)}

    if not (assigned := {*map(ast.unparse, _assigned(body))}):
        return False
    old, new = sorted(map(parts, (test.left, *test.comparators)), key=assigned.isdisjoint)
    taken = parts(*(getattr(one, "value") for one in body))
    return bool(old & assigned and new & taken and assigned.isdisjoint(new | taken))


def _has_code_for_a_tie(branch: ast.If) -> bool:
    """Say whether `if n > best:` is followed by `elif n == best:`, as to count the best."""
    match branch:
        case ast.If(ast.Compare(left, _, [right]), _,
                    [ast.If(ast.Compare(one, [ast.Eq()], [other]))]):
            return {*map(ast.unparse, (left, right))} == {*map(ast.unparse, (one, other))}
    return False


def _tie_in_a_swap(test: ast.Compare, body: list[ast.stmt]) -> str:
    """Return the test for a tie, if two items change places for a part of each, as in a sort."""
    match body[0]:
        case ast.Assign([ast.Tuple([ast.Subscript(), ast.Subscript()] as places)]):
            items, sides = ([*map(ast.unparse, some)]
                            for some in (places, (test.left, *test.comparators)))
            if all(side not in items and any(one in side for one in items) for side in sides):
                return f"{' == '.join(sides)} and {' != '.join(items)}"
    return ""
