"""Which of the statements that ran a wrong value depends on."""

import ast
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from ..source.scopes import Function
from .statements import Statement


def distances(
    ends: Iterable[Statement], ran: Iterable[Statement], control: bool = True
) -> dict[Statement, int]:
    """Return the statements that lead to `ends`, each with the number of links between them.

    Links go by name, so there may be more of them than the run really had. With no `control`,
    the tests that only lead up to the ends are left out.
    """
    links = _Links(list(ran))
    found = dict.fromkeys(ends, 0)
    pending, outer = deque(found), {one.function for one in found}
    while pending:
        statement = pending.popleft()
        earlier = [*links.values(statement)]
        if statement in outer or _is_constructor(statement):
            # Its parameters come from its callers, and so does its turn.
            callers = links.callers(statement)
            earlier += callers
            outer |= {one.function for one in callers}
        if control or statement.function not in outer:
            earlier += links.tests(statement)
        parent = statement.parent
        if parent and parent is not statement.function and (
            control or not isinstance(parent.node, ast.If)
            or found[statement] and statement.node in parent.node.body
        ):
            earlier.append(parent)
        for one in earlier:
            if one not in found:
                found[one] = found[statement] + 1
                pending.append(one)
    return found


class _Links:
    def __init__(self, ran: list[Statement]) -> None:
        self._writers: dict[str, list[Statement]] = defaultdict(list)
        self._readers: dict[str, list[Statement]] = defaultdict(list)
        self._bodies: dict[Statement | None, list[Statement]] = defaultdict(list)
        for statement in ran:
            self._bodies[statement.function].append(statement)
            for name in statement.writes:
                self._writers[name].append(statement)
            for name in statement.reads:
                self._readers[name.lstrip(".")].append(statement)

    def values(self, statement: Statement) -> Iterator[Statement]:
        """Yield what gives a statement its values."""
        for name in sorted(statement.reads):
            for writer in self._writers[name] + self._writers[name[1:]] * name.startswith("."):
                if isinstance(writer.node, Function) and writer.node.name == name.lstrip("."):
                    yield from (one for one in self._bodies[writer]
                                if isinstance(one.node, ast.Return | ast.Expr))
                elif _sees(statement, writer, name):
                    yield writer

    def callers(self, function: Statement) -> list[Statement]:
        """Return the statements that name a function."""
        named = function.parent if _is_constructor(function) and function.parent else function
        return self._readers[named.node.name]

    def tests(self, statement: Statement) -> Iterator[Statement]:
        """Yield the earlier tests, which might have changed a value or left the function.

        In a loop, those further down came earlier too, on the pass before.
        """
        end, outer = statement.line, statement.parent
        while outer and outer is not statement.function:
            if isinstance(outer.node, ast.While | ast.For):
                end = outer.line[0], outer.node.end_lineno or 0
            outer = outer.parent
        if statement.function or statement.parent:  # a constant at the top depends on no test
            yield from (one for one in self._bodies[statement.function]
                        if isinstance(one.node, ast.If | ast.While | ast.For | ast.Break
                                      | ast.Continue) and one.line <= end and one is not statement)


def _is_constructor(statement: Statement) -> bool:
    return (isinstance(statement.node, Function) and statement.node.name == "__init__"
            and isinstance(statement.parent and statement.parent.node, ast.ClassDef))


def _sees(reader: Statement, writer: Statement, name: str) -> bool:
    if isinstance(writer.node, Function):
        return writer is reader.function
    return name.startswith(".") or writer.function in (None, reader.function)
