"""Which of the statements that ran a wrong value depends on."""

import ast
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from ..source.scopes import Function
from .statements import Statement


def distances(ends: Iterable[Statement], ran: Iterable[Statement]) -> dict[Statement, int]:
    """Return the statements that lead to `ends`, each with the number of links between them.

    Links go by name, so there may be more of them than the run really had.
    """
    links = _Links(list(ran))
    found = dict.fromkeys(ends, 0)
    pending = deque(found)
    while pending:
        statement = pending.popleft()
        for earlier in links.into(statement):
            if earlier not in found:
                found[earlier] = found[statement] + 1
                pending.append(earlier)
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

    def into(self, statement: Statement) -> Iterator[Statement]:
        """Yield what gives a statement its values, and what decides whether it runs."""
        for name in sorted(statement.reads):
            for writer in self._writers[name] + self._writers[name[1:]] * name.startswith("."):
                if isinstance(writer.node, Function) and writer.node.name == name.lstrip("."):
                    yield from (one for one in self._bodies[writer]
                                if isinstance(one.node, ast.Return | ast.Expr))
                elif _sees(statement, writer, name):
                    yield writer
        if isinstance(statement.node, Function):  # its parameters come from its callers
            yield from self._readers[statement.node.name]
        elif statement.parent and statement.parent is not statement.function:
            yield statement.parent
        # A test that went the other way might have changed a value, or left the function.
        if statement.function:
            yield from (one for one in self._bodies[statement.function]
                        if isinstance(one.node, ast.If | ast.While | ast.For | ast.Break
                                      | ast.Continue) and one.line < statement.line)


def _sees(reader: Statement, writer: Statement, name: str) -> bool:
    if isinstance(writer.node, Function):
        return writer is reader.function
    return name.startswith(".") or writer.function in (None, reader.function)
