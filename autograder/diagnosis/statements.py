"""The student's files as statements, with the names that each one reads and writes."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..feedback.finding import Place
from ..source.file import Source
from ..source.scopes import Definition, Function, bound_names
from ..source.slips import slips_in

Line = tuple[str, int]  # a file, and a line of it
# Special methods, and the names and kinds of node that call them.
_SPECIAL = {
    "str repr format": "print str repr format .format FormattedValue",
    "eq ne": "Eq NotEq In NotIn .index .count .remove",
    "lt le gt ge": "Lt LtE Gt GtE sorted .sort min max",
    "add radd iadd": "Add sum", "sub": "Sub", "mul rmul": "Mult", "truediv": "Div", "len": "len",
    "contains": "In NotIn", "getitem": "Subscript", "iter next": "For comprehension next list",
}


@dataclass(eq=False)
class Statement:
    """A simple statement, or the head of one that has a block."""

    source: Source
    node: Any
    parent: "Statement | None"

    @property
    def line(self) -> Line:
        return self.source.name, self.node.lineno

    @cached_property
    def function(self) -> "Statement | None":
        """The `def` that it is in."""
        if self.parent is None or isinstance(self.parent.node, Function):
            return self.parent
        return self.parent.function

    @cached_property
    def parts(self) -> list[ast.AST]:
        """Its nodes, without those of the statements on lines below it."""
        found, pending = [], [self.node]
        while pending:
            found.append(node := pending.pop())
            pending += [child for child in ast.iter_child_nodes(node)
                        if not _is_statement(child) or not self._begins_a_line(child)]
        return found

    @cached_property
    def reads(self) -> set[str]:
        """Variables by name, and attributes as ".name", with the methods that Python may call."""
        named = {name for node in self.parts if (name := _name(node))
                 and (isinstance(getattr(node, "ctx"), ast.Load)
                      or isinstance(self.node, ast.AugAssign))}
        used = named | {type(node).__name__ for node in self.parts}
        return named | {f".__{method}__" for methods, users in _SPECIAL.items()
                        if not used.isdisjoint(users.split()) for method in methods.split()}

    @property
    def computes(self) -> bool:
        """Whether it works a value out, and does not only hand one on."""
        value = getattr(self.node, "value", None)
        if isinstance(value, ast.Call) and any(
            isinstance(one, ast.FunctionDef) and one.name == ast.unparse(value.func).split(".")[-1]
            for one in self.source.nodes
        ):
            return False
        return isinstance(self.node, ast.AugAssign) or isinstance(value, ast.expr) and not (
            isinstance(value, ast.Name | ast.Attribute | ast.Constant)
            or isinstance(value, ast.List) and not value.elts)

    @cached_property
    def writes(self) -> set[str]:
        """What it assigns, and what it may change in place."""
        names = {self.node.name} if isinstance(self.node, Definition) else set()
        for node in self.parts:
            match node:
                case ast.arg(name):
                    names.add(name)
                case ast.Expr(ast.Call() as call):
                    names |= set(map(_name, ast.walk(call))) - {_name(call.func)}
                case ast.Subscript(value, _, ast.Store() | ast.Del()) | ast.Call(
                    ast.Attribute(value, "pop")
                ):
                    names |= set(map(_name, ast.walk(value)))
                case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                    names.add(_name(node))
        return names - {"", "self"}

    @cached_property
    def variables(self) -> list[str]:
        """The names that a `def` binds."""
        return sorted(bound_names(ast.iter_child_nodes(self.node)) - {"self"})

    @property
    def returns(self) -> bool:
        """Whether a function may leave by a `return` here, as it does at the head of a `with`."""
        leaves_block = isinstance(self.node, ast.With | ast.Try)
        return any(isinstance(one, ast.Return)
                   for one in (ast.walk(self.node) if leaves_block else self.parts))

    def holds(self, line: int) -> bool:
        """Say whether a line is in it, or in any of its blocks."""
        return bool(self.node.lineno <= line <= self.node.end_lineno)

    def _begins_a_line(self, node: Any) -> bool:
        return not self.source.lines[node.lineno - 1].encode()[:node.col_offset].strip()


class Code:
    """Finds the statement that a line belongs to."""

    def __init__(self, sources: dict[str, Source], provided: dict[str, Source]) -> None:
        self.sources = sources
        self.slips = [(name, slip) for name, source in sources.items()
                      for slip in slips_in(source, [*sources.values(), *provided.values()])]
        self._at: dict[Line, Statement] = {}
        for source in sources.values():
            pending = [Statement(source, node, None) for node in source.tree.body][::-1]
            while pending:
                statement = pending.pop()
                for part in statement.parts:
                    if line := getattr(part, "lineno", 0):
                        self._at.setdefault((source.name, line), statement)
                pending += [Statement(source, node, statement)
                            for node in _inner(statement.node)][::-1]

    def at(self, line: Line) -> Statement | None:
        return self._at.get(line)

    def place(self, line: Line) -> Place:
        """Return a line, ready to be quoted."""
        function = (statement := self.at(line)) and statement.function
        return self.sources[line[0]].place(line[1], function.node.name if function else "")

    def where(self, line: Line) -> str:
        """Return a line's name for a sentence."""
        source = self.sources[line[0]]
        return source.where(line[1]) + f" of {source.title}" * (len(self.sources) > 1)


def _is_statement(node: ast.AST) -> bool:
    return isinstance(node, ast.stmt | ast.ExceptHandler)


def _inner(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if _is_statement(child):
            yield child
        elif isinstance(child, ast.match_case):
            yield from child.body


def _name(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute):
        return f".{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""
