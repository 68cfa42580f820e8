"""Small edits that might mend a student's line: the mutator's, and those that add something."""

import ast
import builtins
import copy
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeVar

from ..search.versions.mutants import Mutant, mutants
from ..source.file import Source
from ..source.scopes import Function, bound_names
from ..source.slips import Slip
from .statements import Code, Line, Statement

# How far-fetched each kind of edit is, as an account of a beginner's mistake
_COSTS = {
    "comparison": 1, "operator": 1, "assignment": 1, "indentation": 1, "jump": 1, "off by one": 1,
    "constant": 1.2, "start": 1.4, "operand": 1.1, "function": 1.5, "return": 1.5, "call": 2,
    "arguments": 2, "brackets": 2, "branch": 2, "variable": 2.2, "item": 2.5, "order": 2.5,
    "conversion": 2.4, "plus one": 2.8, "statement": 3, "number": 3, "condition": 3.5,
    "emptiness": 1.2, "term": 2.8, "wrapping": 3,
}
_RARE = 1.5  # more, for an edit that the mutator thinks too unlikely a mistake
_COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow)
_STARTS: tuple[Any, ...] = (0, "", math.inf, -math.inf)
# What may be missing around a number, a text and a collection
_AROUND = {"number": ("abs", "int", "str"), "text": ("int", "float", "len", ".lower", ".strip"),
           "collection": ("sorted", "list", "set", "len", ".values")}
_MOST_NAMES = 4
Edit = tuple[str, Any]
Item = TypeVar("Item")


@dataclass(frozen=True, eq=False)
class Mend:
    """An edit, and the line that is at fault if it works."""

    line: Line
    mutant: Mutant
    cost: float
    slip: Slip | None = None

    @property
    def kind(self) -> str:
        return self.mutant.kind

    @property
    def is_of_an_expression(self) -> bool:
        return not isinstance(self.mutant.new, list)


def slip_mend(file: str, slip: Slip) -> Mend:
    """Return the edit that undoes a slip."""
    for part in slip.mend if isinstance(slip.mend, list) else [slip.mend]:
        _locate(part, slip.node)
    return Mend((file, slip.line), Mutant("slip", slip.node, slip.mend, slip.node), 0, slip)


def mends(code: Code, statements: list[Statement], values: dict[str, str]) -> list[Mend]:
    """Return the edits of these statements. `values` has an example for some variables."""
    found, wanted = [], set(statements)
    for top in dict.fromkeys(map(_outermost, statements)):
        for mutant in mutants([top.node], variables=True):
            line = top.source.name, mutant.line
            if code.at(line) in wanted and mutant.kind not in ("shortcut", "once"):  # only slips
                is_rare = mutant.kind == "variable" and _differ(mutant, values)
                found.append(Mend(line, mutant, _COSTS.get(mutant.kind, 2) + _RARE / 2 * is_rare))
    names = {source: _Names(source) for source in code.sources.values()}
    for statement in statements:
        found += _moves(statement)
        found += _Additions(statement, values, names[statement.source]).mends()
    return found


def _differ(mutant: Mutant, values: dict[str, str]) -> bool:
    """Say whether two variables hold different kinds of value, and so are hard to mix up."""
    return len({_kind_of(values[one.id]) for one in (mutant.old, mutant.new)
                if getattr(one, "id", "") in values}) > 1


def _outermost(statement: Statement) -> Statement:
    """Return the function that holds a statement, or else the statement at the left margin."""
    while statement.parent and not isinstance(statement.node, Function):
        statement = statement.parent
    return statement


def _locate(new: ast.AST, old: ast.AST) -> None:
    """`ast.unparse` wants a line on new statements. The tree's own nodes are left alone."""
    for node in ast.walk(new):
        if isinstance(node, ast.stmt) and not hasattr(node, "lineno"):
            ast.copy_location(node, old)


def _with(node: Any, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _moves(statement: Statement) -> Iterator[Mend]:
    """Yield edits that put a statement at another depth, or in another order."""
    node, source = statement.node, statement.source
    outer: Any = statement.parent.node if statement.parent else source.tree

    def mend(kind: str, first: Any, last: Any, *new: Any) -> Mend:
        span = _with(first, end_lineno=last.end_lineno, end_col_offset=last.end_col_offset)
        return Mend(statement.line, Mutant(kind, span, list(new), span), _COSTS[kind] + 0.3)

    def is_elif(branch: Any) -> bool:
        return source.lines[int(branch.lineno) - 1].lstrip().startswith("elif")

    if isinstance(node, ast.If) and is_elif(node):
        yield mend("branch", node, node, node)  # which is written out as an `if`
    if isinstance(node, Function | ast.ClassDef | ast.ExceptHandler) or is_elif(node):
        return
    is_plain_if = isinstance(outer, ast.If) and not is_elif(outer)
    if is_plain_if and node is (outer.orelse or outer.body)[-1]:
        block = "orelse" if outer.orelse else "body"
        shorter = _with(outer, **{block: getattr(outer, block)[:-1] or [ast.Pass()]})
        yield mend("indentation", outer, outer, shorter, node)
    if isinstance(outer, ast.For | ast.While) and node in outer.body[:-1]:
        if isinstance(node, ast.Assign):
            shorter = _with(outer, body=[one for one in outer.body if one is not node])
            yield mend("indentation", outer, outer, node, shorter)
    for one, following in pairwise(getattr(outer, "body", ())):
        if following is node and isinstance(one, ast.For | ast.While | ast.If) and not one.orelse:
            yield mend("indentation", one, node, _with(one, body=[*one.body, node]))
            if isinstance(one, ast.If):
                yield mend("branch", one, node, _with(one, orelse=[node]))
        if one is node and isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.If):
            yield mend("order", node, following, following, node)
    if isinstance(node, ast.Assign) and node in (body := getattr(outer, "body", [])):
        for loop in body[body.index(node):]:
            if isinstance(loop, ast.For | ast.While):  # it should start afresh on each pass
                yield mend("indentation", loop, loop, _with(loop, body=[node, *loop.body]))


class _Names:
    """What a file defines, in its order."""

    def __init__(self, source: Source) -> None:
        body = source.tree.body
        self.functions = [one.name for one in body if isinstance(one, Function)]
        self.variables = [name for one in body if isinstance(one, ast.Assign)
                          for name in sorted(bound_names(one.targets))]
        self.everything = {*vars(builtins), *(
            getattr(one, "asname", "") or getattr(one, "name", "") or getattr(one, "arg", "")
            or isinstance(getattr(one, "ctx", 0), ast.Store) and getattr(one, "id", "")
            for one in source.nodes)}
        self.numbers = [one.value for one in sorted(
            (one for one in source.nodes if isinstance(one, ast.Constant)),
            key=lambda one: one.lineno) if isinstance(one.value, int | float) and one.value > 2]
        self.attributes = [one.attr for one in source.nodes
                           if isinstance(one, ast.Attribute) and isinstance(one.ctx, ast.Store)]


class _Additions:
    """The edits of one statement that put in what is not there."""

    def __init__(self, statement: Statement, values: dict[str, str], names: _Names) -> None:
        self._statement, self._values = statement, values
        scope = statement.function.node if statement.function else statement.source.tree
        self._parameters = [one.arg for one in getattr(getattr(scope, "args", 0), "args", ())
                            if one.arg != "self"]
        self._locals = statement.function.variables if statement.function else [*values]
        self._globals = names

    def mends(self) -> Iterator[Mend]:
        statement = self._statement
        quoted = {inner: node for node in statement.parts[::-1] if isinstance(node, ast.JoinedStr)
                  for inner in ast.walk(node)}
        called = {node.func for node in statement.parts if isinstance(node, ast.Call)}
        owners = {node.value for node in statement.parts if isinstance(node, ast.Attribute)}
        if isinstance(statement.node, Function | ast.ClassDef | ast.Raise | ast.Assert):
            return
        for node in statement.parts:
            if isinstance(node, ast.stmt):
                edits = [*self._statement_edits(node)]
            elif isinstance(node, ast.expr) and not isinstance(node, ast.Slice | ast.Starred):
                edits = [*self._name_edits(node), *self._expression_edits(node)]
                if node not in called | owners:
                    edits += _conversions(node, self._values)
            else:
                continue
            for kind, new in edits:
                for part in new if isinstance(new, list) else ():
                    _locate(part, node)
                # Where renaming either would do, the mistake is where the name is used.
                is_target = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
                cost = _COSTS[kind] + _RARE * (kind in ("comparison", "operator")) + is_target / 2
                yield Mend((statement.source.name, node.lineno),
                           Mutant(kind, node, new, quoted.get(node, node)), cost)

    def _statement_edits(self, node: ast.stmt) -> Iterator[Edit]:
        match node:
            case ast.Assign([target], value) if _is_start(value):
                if ast.unparse(target).isupper():
                    return
                given = [ast.Subscript(_name(one), ast.Constant(0)) if _kind_of(
                    self._values.get(one, "")) == "collection" else _name(one)
                    for one in self._parameters]
                for new in (*given, *map(ast.Constant, _STARTS)):
                    yield "start", [ast.Assign([target], new)]
                yield from self._accumulated(target, value)
            case ast.Assign([ast.Name() | ast.Attribute() | ast.Subscript() as target], value):
                yield from self._accumulated(target, value)
            case ast.AugAssign(target, _, value):
                for kind in _ARITHMETIC[:4]:
                    yield "operator", [ast.AugAssign(target, kind(), value)]
                others = map(_name, self._locals) if _is_start(value) else [ast.Constant(1)]
                yield from (("variable", [_with(node, value=other)]) for other in others)
            case ast.Expr(ast.Call(ast.Name("print"), [value]) | value) if self._statement.function:
                if not isinstance(value, ast.Constant):
                    yield "return", [ast.Return(value)]
            case ast.Return(ast.Call(ast.Name("print"), [value])):
                yield "return", [ast.Return(value)]
            case ast.Return(ast.expr() as value):
                yield "operator", [ast.Return(ast.UnaryOp(ast.Not(), value))]

    def _accumulated(self, target: Any, value: ast.expr) -> Iterator[Edit]:
        """Yield edits that build on the old value, where there can be one."""
        parent = self._statement.parent
        if parent and parent is not self._statement.function or not isinstance(target, ast.Name):
            for sign in (ast.Add(), ast.Sub()):
                yield "assignment", [ast.AugAssign(target, sign, value)]
            if isinstance(target, ast.Subscript):
                get = ast.Attribute(target.value, "get", ast.Load())
                old = ast.Call(get, [target.slice, ast.Constant(0)], [])
                yield "assignment", [ast.Assign([target], ast.BinOp(old, ast.Add(), value))]
            for name in ("max", "min") * isinstance(value, ast.Name | ast.BinOp):
                yield "call", [ast.Assign([target], ast.Call(_name(name), [target, value], []))]

    def _expression_edits(self, node: ast.expr) -> Iterator[Edit]:
        if node is getattr(self._statement.node, "test", None):
            yield "operator", ast.UnaryOp(ast.Not(), node)
        if node is getattr(self._statement.node, "value", None):
            yield from self._whole_value_edits(node)
        match node:
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as test], [
                ast.List([]) | ast.Tuple([]) | ast.Constant("" | None)
            ]):
                empty = ast.UnaryOp(ast.Not(), left)
                yield "emptiness", empty if isinstance(test, ast.Eq) else left
            case ast.Compare(left, [test], rest) if isinstance(test, _COMPARISONS):
                yield from (("comparison", ast.Compare(left, [kind()], rest))
                            for kind in _COMPARISONS if not isinstance(test, kind))
            case ast.BinOp(left, operator, right):
                yield from (("operator", ast.BinOp(left, kind(), right))
                            for kind in _ARITHMETIC if not isinstance(operator, kind))
                yield "arguments", ast.BinOp(right, operator, left)
                if isinstance(left, ast.BinOp):
                    yield "brackets", _with(left, right=ast.BinOp(left.right, operator, right))
                if isinstance(right, ast.BinOp):
                    yield "brackets", _with(right, left=ast.BinOp(left, operator, right.left))
            case ast.Call(ast.Name("range"), [*start, end]) if len(start) < 2:
                if not start:
                    yield "off by one", _with(node, args=[ast.Constant(1), end])
                for sign in (ast.Add(), ast.Sub()):  # as if positions began at 1
                    ends = [ast.BinOp(one, sign, ast.Constant(1))
                            for one in (*(start or [ast.Constant(0)]), end)]
                    yield "off by one", _with(node, args=ends)
                for name in self._locals if _is_start(end) else ():
                    if _kind_of(self._values.get(name, "")) in ("collection", "text"):
                        length = ast.Call(_name("len"), [_name(name)], [])
                        yield "off by one", _with(node, args=[*start, length])
            case ast.Subscript(value, ast.Constant(), ast.Load()):
                yield "item", value
            case ast.Call(ast.Name("len")):
                yield "off by one", ast.BinOp(node, ast.Sub(), ast.Constant(1))
            case ast.Call(ast.Name("list")):
                yield "function", _with(node, func=_name("sorted"))
            case ast.Call(ast.Name("sorted") | ast.Attribute(attr="sort"), _, keywords):
                if "reverse" not in [word.arg for word in keywords]:
                    backwards = ast.keyword("reverse", ast.Constant(True))
                    yield "arguments", _with(node, keywords=[*keywords, backwards])
            case ast.List([*_, ast.Constant(int(last))] as items):
                yield "off by one", _with(node, elts=[*items, ast.Constant(last + 1)])
            case ast.Constant(int(number) | float(number)) if not isinstance(number, bool):
                steps = [round(number + by, 10) for by in (1, -1) if number % 1]
                for other in dict.fromkeys([*_nearest(number, self._globals.numbers), *steps]):
                    yield "constant", ast.Constant(other)
                for other in dict.fromkeys([number + 2, number - 2, number * 10, 0, 1, -1]):
                    if abs(other - number) > 1:
                        yield "number", ast.Constant(other)
                yield from (("number", _name(one)) for one in self._locals
                            if _kind_of(self._values.get(one, "")) == "number")

    def _whole_value_edits(self, node: ast.expr) -> Iterator[Edit]:
        statement = self._statement
        if isinstance(node, ast.Compare | ast.BoolOp):
            if isinstance(statement.node, ast.Return):
                yield from (("condition", ast.Constant(truth)) for truth in (False, True))
        elif not isinstance(statement.node, ast.Expr) and not _is_start(node):
            numbers = [one for one in self._locals if one not in statement.writes
                       and _kind_of(self._values.get(one, "")) == "number"]
            for name in numbers[:2]:
                yield from (("term", ast.BinOp(node, operator, _name(name)))
                            for operator in (ast.Mult(), ast.Add(), ast.Sub()))

    def _name_edits(self, node: ast.expr) -> Iterator[Edit]:
        """Yield the names that the file defines nearest to this one, and in the same way."""
        if isinstance(node, ast.Attribute):
            others = _nearest(node.attr, self._globals.attributes)
            yield from (("variable", _with(node, attr=other)) for other in others)
            if ast.unparse(node.value) == "self":
                yield from (("variable", _name(one)) for one in self._parameters)
        elif isinstance(node, ast.Name):
            others = (_nearest(node.id, self._globals.functions)
                      or _nearest(node.id, self._globals.variables))
            if isinstance(node.ctx, ast.Store) and self._statement.function:
                others = _nearest(node.id, self._locals)
            elif node.id not in self._globals.everything:
                others = self._parameters + self._locals[:_MOST_NAMES]
            yield from (("variable", _name(other)) for other in others)


def _nearest(name: Item, names: list[Item]) -> list[Item]:
    names = list(dict.fromkeys(names))
    if name not in names:
        return []
    at = names.index(name)
    return sorted(names, key=lambda other: abs(names.index(other) - at))[1:_MOST_NAMES]


def _name(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _is_start(value: ast.expr) -> bool:
    return isinstance(getattr(value, "operand", value), ast.Constant)


def _kind_of(example: str) -> str:
    """Tell from how a value is written what it is, or return "" for no example."""
    if not example or example in ("None", "True", "False"):
        return ""
    return "text" if example[0] in "'\"" else "number" if example[0] in "-0123456789" else (
        "collection")


def _conversions(node: ast.expr, values: dict[str, str]) -> Iterator[Edit]:
    if not isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call | ast.BinOp) or (
        isinstance(getattr(node, "ctx", 0), ast.Store | ast.Del)
    ):
        return
    if known := _kind_of(values.get(ast.unparse(node), "")):
        kinds = [known]
    elif isinstance(node, ast.Name):  # a constant
        kinds = []
    else:
        kinds = ["number"] if isinstance(node, ast.BinOp) else [*_AROUND]
    for sign in (ast.Add(), ast.Sub()) * ("number" in kinds):
        yield "plus one", ast.BinOp(node, sign, ast.Constant(1))
    if known in ("text", "collection"):
        one, back = ast.Constant(1), ast.Constant(-1)
        for part in (ast.Slice(lower=one), ast.Slice(upper=back), ast.Slice(step=back)):
            yield "wrapping", ast.Subscript(node, part)
    for name in dict.fromkeys(name for kind in kinds for name in _AROUND[kind]):
        yield "conversion" if known else "wrapping", (
            ast.Call(ast.Attribute(node, name[1:], ast.Load()), [], []) if name[0] == "."
            else ast.Call(_name(name), [node], []))
