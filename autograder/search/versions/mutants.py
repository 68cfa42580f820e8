"""Versions of a program that are one small edit away from it."""

import ast
import copy
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ...source.scopes import Function, bound_names, walk_scope
from .shortcuts import shortcuts

Edit = tuple[str, Any]  # its kind, and an expression or a list of statements

_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.Gt), ast.LtE: (ast.Lt, ast.Eq, ast.GtE), ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.Eq, ast.LtE), ast.Eq: (ast.NotEq, ast.LtE, ast.GtE),
    ast.NotEq: (ast.Eq, ast.Lt, ast.Gt), ast.In: (ast.NotIn,), ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,), ast.IsNot: (ast.Is,), ast.Add: (ast.Sub, ast.Mult), ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add, ast.Div), ast.Div: (ast.FloorDiv, ast.Mult), ast.Pow: (ast.Mult,),
    ast.FloorDiv: (ast.Div, ast.Mod), ast.Mod: (ast.FloorDiv,), ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,), ast.BitXor: (ast.BitOr, ast.Pow), ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,), ast.And: (ast.Or,), ast.Or: (ast.And,),
}
_MISTAKEN = [names.split() for names in (
    "min max", "any all", "int round float", "floor ceil", "lower upper", "title capitalize",
    "strip lstrip rstrip", "startswith endswith", "find rfind", "fullmatch match search",
    "isalpha isalnum isdigit", "isupper islower", "append extend", "pop popleft", "keys values",
    "randint randrange", "remove discard", "left right", "forward backward", "penup pendown",
)]
_KEEP_THEIR_TYPE = set("abs round int float sorted reversed set list dict min max lower upper "
                       "casefold title capitalize strip lstrip rstrip replace copy".split())
_PATTERN_EDITS = ((r"\{[\d,]+\}", "+"), (r"(?<![\\(])\+", "*"), (r"(?<![\\(])\*", "+"),
                  (r"(?<![\\(])\?", ""), (r"^\^", ""), (r"(?<!\\)\$$", ""), (r"\\b", ""),
                  (r"\\\.", "."), (r"\[[^]]+\]|\\[dws]", "."), (r"\((?:[^()\\]|\\.)*\)\?", ""))


@dataclass(frozen=True, eq=False)
class Mutant:
    """`new` in place of `old`. `quoted` is the f-string that holds `old`, or else `old`."""

    kind: str
    old: Any
    new: Any
    quoted: Any

    @property
    def line(self) -> int:
        """Where the edit is."""
        return int((self.old.body[-1] if self.kind == "indentation" else self.quoted).lineno)

    @property
    def before(self) -> str:
        """The code that goes."""
        return ast.unparse(self.quoted)

    @property
    def after(self) -> str:
        """The code that comes."""
        if isinstance(self.new, list):
            return "\n".join(map(ast.unparse, self.new))
        return ast.unparse(copy.deepcopy(self.quoted, {id(self.old): self.new}))

    def applied_to(self, text: str) -> str:
        """Return the edited file. Later lines keep their numbers, if the new code fits."""
        lines, node = text.encode().splitlines(keepends=True), self.quoted
        head = b"".join(lines[:node.lineno - 1]) + lines[node.lineno - 1][:node.col_offset]
        tail = lines[node.end_lineno - 1][node.end_col_offset:] + b"".join(lines[node.end_lineno:])
        code = self.after.replace("\n", "\n" + lines[node.lineno - 1][:node.col_offset].decode())
        padding = "\n" * (node.end_lineno - node.lineno - code.count("\n"))
        code = code + padding if isinstance(self.new, list) else f"({code}{padding})"
        return f"{head.decode()}{code}{tail.decode()}"


def mutants(nodes: Iterable[ast.AST], variables: bool = False) -> list[Mutant]:
    """Return the edits of these parts of a tree, in the order of the code. The tree is only read.

    With `variables`, each use of a local variable is also replaced by each other one.
    """
    found = []
    pending: list[tuple[Any, Any, Any, list[str]]] = [(one, None, None, []) for one in nodes]
    pending.reverse()
    while pending:
        node, parent, quoted, names = pending.pop()
        if _is_exempt(node):
            continue
        if variables and isinstance(node, Function | ast.Module):
            names = sorted(bound_names(ast.iter_child_nodes(node)) - {"self", "_"})
        quoted = quoted or (node if isinstance(node, ast.JoinedStr) else None)
        for kind, new in _edits(node, parent, names):
            for part in new if isinstance(new, list) else [new]:
                _locate(part, node)
            found.append(Mutant(kind, node, new, quoted or node))
        pending += [(child, node, quoted, names) for child in _children(node)][::-1]
    return found


def _locate(new: ast.AST, old: ast.AST) -> None:
    """Give the new nodes a position. Those of the tree have theirs, and are left alone."""
    if not hasattr(new, "lineno"):
        ast.copy_location(new, old)
        for child in ast.iter_child_nodes(new):
            _locate(child, old)


def _is_exempt(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Constant()) | ast.pattern() | ast.Assert():
            return True
        case ast.Compare(ast.Name("__name__")):
            return True
    return False


def _children(node: ast.AST) -> Iterator[ast.AST]:
    if not isinstance(node, ast.Raise):  # an error's message is free
        for name, value in ast.iter_fields(node):
            if name not in ("annotation", "returns", "decorator_list", "bases", "type_params"):
                parts = value if isinstance(value, list) else [value]
                yield from (part for part in parts if isinstance(part, ast.AST))


def _edits(node: Any, parent: Any, names: list[str]) -> Iterator[Edit]:
    if isinstance(node, ast.stmt):
        yield from _statement_edits(node)
    if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", 0), ast.Store | ast.Del):
        return
    yield from _operator_edits(node)
    if isinstance(node, ast.Constant):
        yield from (("constant", ast.Constant(one)) for one in _near(node.value, parent))
    if isinstance(node, ast.Call):
        yield from _call_edits(node)
    yield from shortcuts(node)
    if isinstance(parent, ast.If | ast.IfExp) and node is parent.test:
        yield from (("condition", ast.Constant(truth)) for truth in (False, True))
    if _is_bound(node, parent) and not isinstance(node, ast.Constant):
        yield from (("off by one", ast.BinOp(node, sign, ast.Constant(1)))
                    for sign in (ast.Add(), ast.Sub()))
    if isinstance(node, ast.Name) and node.id in names:
        yield from (("variable", ast.Name(name, ast.Load())) for name in names if name != node.id)


def _is_bound(node: ast.expr, parent: Any) -> bool:
    match parent:
        case ast.Call(ast.Name("range"), arguments):
            return node in arguments[:2] and not isinstance(node, ast.Starred)
        case ast.Subscript(slice=index):
            return node is index and not isinstance(node, ast.Slice | ast.Tuple)
    return isinstance(parent, ast.Slice)


def _statement_edits(node: ast.stmt) -> Iterator[Edit]:
    match node:
        case ast.AugAssign(target, operator, value):
            yield "assignment", [ast.Assign([target], value)]
            for other in _OPERATORS.get(type(operator), ()):
                yield "operator", [ast.AugAssign(target, other(), value)]
        case ast.Break() | ast.Continue():
            yield "jump", [ast.Continue() if isinstance(node, ast.Break) else ast.Break()]
        case ast.For(body=[*kept, last]) | ast.While(body=[*kept, last]) if kept and not any(
            isinstance(one, ast.Break | ast.Continue) for one in walk_scope([last])
        ):
            loop = copy.copy(node)
            loop.body = kept
            yield "indentation", [loop, last]
    if isinstance(node, ast.While) and not node.orelse and not any(
        isinstance(one, ast.Break | ast.Continue) for one in walk_scope(node.body)
    ):
        yield "once", [ast.If(node.test, node.body, [])]
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign | ast.Return | ast.Raise | ast.Break
                  | ast.Continue | ast.Delete):
        yield "statement", [ast.Pass()]


def _operator_edits(node: ast.expr) -> Iterator[Edit]:
    other: Any
    match node:
        case ast.Compare(left, operators, rest):
            is_of_texts = isinstance(getattr(rest[0], "value", 0), str)  # nobody orders them
            for at, operator in enumerate(operators):
                is_equality = isinstance(operator, ast.Eq | ast.NotEq)
                for other in _OPERATORS[type(operator)][:1 if is_of_texts and is_equality else 3]:
                    swapped = [*operators[:at], other(), *operators[at + 1:]]
                    yield "comparison", ast.Compare(left, swapped, rest)
            if len(operators) == 2:
                yield "operand", ast.Compare(left, operators[:1], rest[:1])
                yield "operand", ast.Compare(rest[0], operators[1:], rest[1:])
        case ast.BinOp(left, operator, right):
            for other in _OPERATORS.get(type(operator), ()):
                yield "operator", ast.BinOp(left, other(), right)
            yield from (("operand", one) for one in (left, right)
                        if not isinstance(one, ast.Constant))
        case ast.BoolOp(operator, values):
            yield "operator", ast.BoolOp(_OPERATORS[type(operator)][0](), values)
            for at in range(len(values)):
                kept = values[:at] + values[at + 1:]
                yield "operand", ast.BoolOp(operator, kept) if kept[1:] else kept[0]
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            yield "operator", operand
        case ast.Subscript(value, ast.Slice()):
            yield "operand", value
        case ast.List(items) | ast.Tuple(items) | ast.Set(items) if len(items) > 1:
            for at in range(len(items)):
                fewer: Any = copy.copy(node)
                fewer.elts = items[:at] + items[at + 1:]
                yield "item", fewer


def _call_edits(node: ast.Call) -> Iterator[Edit]:
    called, arguments = node.func, node.args
    name = getattr(called, "id", getattr(called, "attr", ""))
    for other in (one for group in _MISTAKEN if name in group for one in group if one != name):
        renamed = (ast.Attribute(called.value, other, ast.Load())
                   if isinstance(called, ast.Attribute) else ast.Name(other, ast.Load()))
        yield "function", ast.Call(renamed, arguments, node.keywords)
    if name in _KEEP_THEIR_TYPE:
        inner = [called.value] if isinstance(called, ast.Attribute) else arguments[:2]
        yield from (("call", one) for one in inner[:2 if name in ("min", "max") else 1]
                    if not isinstance(one, ast.Starred))
    if len(arguments) == 2 and name not in ("min", "max", "isinstance"):
        yield "arguments", ast.Call(called, arguments[::-1], node.keywords)
    for keyword in node.keywords:
        yield "arguments", ast.Call(called, arguments,
                                    [one for one in node.keywords if one is not keyword])


def _near(value: object, parent: Any) -> list[Any]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1]
    if isinstance(value, float):
        return [value + 1, value - 1] if value.is_integer() else [
            float(f"{value * times:.6g}") for times in (1.02, 0.98)]
    if not isinstance(value, str):
        return []
    if isinstance(parent, ast.Call) and ast.unparse(parent.func).startswith("re.") and (
        parent.args and id(getattr(parent.args[0], "value", None)) == id(value)
    ):
        return [value[:found.start()] + new + value[found.end():]
                for old, new in _PATTERN_EDITS for found in re.finditer(old, value)]
    if digits := re.fullmatch(r"(.*\.)(\d)([efg%])", value):  # a format, such as .2f
        return [f"{digits[1]}{int(digits[2]) + 1}{digits[3]}"]
    if isinstance(parent, ast.Compare) and 1 < len(value) <= 12 and isinstance(
        parent.ops[0], ast.In | ast.NotIn
    ):
        return [value[:at] + value[at + 1:] for at in range(len(value))]
    return [value.rstrip()[:-1] if value[1:].strip() else "?"]
