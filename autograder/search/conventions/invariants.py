"""The limits that a class keeps an attribute to. No case starts an object beyond them.

A counter that stops at its limit is never above it, so students may test with `==` or with `>=`.
"""

import ast
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...source.scopes import Definition, Function, walk_scope
from ..forms import NUMBERS, Form
from ..task.idioms import value_of
from ..task.target import Program, name_of
from ..uses.flow import Flow

_ANY_VALUE = r"(new_?)?(value|val|v|x|n|num|number)"
_WAYS = {ast.Lt: -1, ast.LtE: -1, ast.Gt: 1, ast.GtE: 1, ast.Eq: 0, ast.NotEq: 0}


@dataclass(frozen=True)
class _Limit:
    """`way` is 1 for the most that an attribute may be, and -1 for the least."""

    attribute: str
    way: int
    end: ast.expr
    is_open: bool = False  # it stays short of the end, as minutes do of 60


def keep_to_invariants(kind: ast.ClassDef, program: Program, flow: Flow) -> None:
    """Narrow each number that the constructor or a setter only puts into an attribute."""
    methods = program.methods(kind)
    stores: list[tuple[Definition, str, Form]] = [
        (method, *pair) for method in methods.values() for pair in _stored(method, flow)]
    if methods.keys().isdisjoint(("__init__", "__post_init__")):  # a dataclass
        stores += [(kind, one.form.name, one.form) for one in flow.parameters(kind)
                   if one.form.kind in NUMBERS]
    made = {name: form for _, name, form in stores if "of an object" in form.marks}
    for _, name, form in stores:
        if name in made and "stated" not in form.marks and re.fullmatch(_ANY_VALUE, form.name):
            form.low, form.high = made[name].low, made[name].high
    limits = [(method, one) for method in methods.values() for one in _limits(method)]
    capped = {one.attribute for _, one in limits if one.way > 0}
    for (method, limit), (storer, name, form) in itertools.product(limits, stores):
        # A pet that only gets less hungry above 5 may well start at 3.
        is_a_floor = name in capped or getattr(limit.end, "value", 0) in (0, 1) or _own(limit.end)
        if name == limit.attribute and storer is not method and is_a_floor:
            _narrow(form, limit, made.get(_own(limit.end)), program.constants)


def _narrow(form: Form, limit: _Limit, other: Form | None, constants: dict[str, Any]) -> None:
    if other:
        form.within.append((other, limit.way))
        other.within += [(form, -limit.way)] * ("of an object" in form.marks)
        return
    end = value_of(limit.end, constants)
    if not isinstance(end, int | float) or "stated" in form.marks or any(
        (one - end) * limit.way > 0 for one in (*form.words, *form.limits, *form.examples)
    ) or limit.is_open and form.kind != "int":
        return  # the code or an example goes past it, so it is only a threshold
    end -= limit.is_open
    form.words = [one for one in form.words if (one - end) * limit.way <= 0]
    if limit.way > 0:
        form.high = end if form.high is None else min(end, form.high)
    else:
        form.low = end if form.low is None else max(end, form.low)


def _own(node: ast.AST) -> str:
    """Return `name` for `self.name`, or else ""."""
    return node.attr if isinstance(node, ast.Attribute) and name_of(node.value) == "self" else ""


def _stored(method: Function, flow: Flow) -> Iterator[tuple[str, Form]]:
    """Yield each attribute with the number that is put into it, unless a helper may mend that."""
    forms = {one.form.name: one.form for one in flow.parameters(method) if one.form.kind in NUMBERS}
    nodes = list(walk_scope(method.body))
    for node in () if any(isinstance(one, ast.Call) and _own(one.func) for one in nodes) else nodes:
        match node:
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                for name, one in zip(getattr(target, "elts", [target]),
                                     getattr(value, "elts", [value])):
                    if _own(name) and isinstance(one, ast.Name) and one.id in forms:
                        yield _own(name), forms[one.id]


def _limits(method: Function) -> Iterator[_Limit]:
    nodes = list(walk_scope(method.body))
    steps = [one for one in nodes if isinstance(one, ast.AugAssign) and _own(one.target)
             and isinstance(one.op, ast.Add | ast.Sub)]
    for node in nodes:
        match node:
            case ast.Assign([target], value) if _own(target):
                yield from _clamps(_own(target), value)
            case ast.If(test):
                for one in ast.walk(test):
                    if isinstance(one, ast.Compare) and type(one.ops[0]) in _WAYS:
                        yield from (limit for step in steps for limit in _guards(one, node, step))


def _clamps(name: str, value: ast.expr) -> Iterator[_Limit]:
    """Read `min(100, self.charge + more)`, and `(self.hour + 1) % 24`."""
    def holds_it(node: ast.expr) -> bool:
        return name in map(_own, ast.walk(node))

    match value:
        case ast.Call(ast.Name("min" | "max" as way), [first, second]) if holds_it(value):
            end, inner = sorted((first, second), key=holds_it)
            if not _own(inner):  # else it only keeps a record
                yield _Limit(name, 1 if way == "min" else -1, end)
                yield from _clamps(name, inner)
        case ast.BinOp(left, ast.Mod(), end) if holds_it(left) and not _own(end):
            yield from (_Limit(name, 1, end, True), _Limit(name, -1, ast.Constant(0)))


def _guards(test: ast.Compare, branch: ast.If, step: ast.AugAssign) -> Iterator[_Limit]:
    """Read a test that holds a step back, or that puts right what the step has done."""
    name, way = _own(step.target), 1 if isinstance(step.op, ast.Add) else -1
    left, sign, end = test.left, test.ops[0], test.comparators[0]
    is_inside = step in (one for part in branch.body for one in ast.walk(part))
    facing = _WAYS[type(sign)] * way
    if step.lineno < test.lineno:
        resets = [one for one in branch.body if isinstance(one, ast.Assign | ast.AugAssign)
                  and name == _own(getattr(one, "targets", [getattr(one, "target", one)])[0])]
        if _own(left) == name and resets and facing >= 0 and not isinstance(sign, ast.NotEq):
            stays = ast.dump(getattr(resets[0], "value")) == ast.dump(end) and isinstance(
                resets[0], ast.Assign)
            is_open = isinstance(sign, ast.Eq | ast.GtE) and way > 0 and not stays
            if not (is_open and _own(end)):
                yield _Limit(name, way, end, is_open)
    elif facing * (1 if is_inside else -1) <= 0 and (
        ast.unparse(left) == ast.unparse(ast.BinOp(step.target, step.op, step.value))
        or _own(left) == name and getattr(step.value, "value", None) == 1 and (
            isinstance(sign, ast.Lt | ast.Gt | ast.NotEq) == is_inside)
    ) and (is_inside or branch.orelse or isinstance(branch.body[-1], ast.Return | ast.Raise)):
        yield _Limit(name, way, end)
