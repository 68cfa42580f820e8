"""Writes out what the student's code did, short enough to be read."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from ..feedback.text import clip, show
from ..sandbox.protocol.probe_actions import Step, Watched
from ..source.scopes import Definition
from .statements import Code, Line, Statement

_MOST_ROWS = 18
_CODE_WIDTH = 80
_DEEPEST = 3
_EXIT = re.compile(r"^(sys\.)?(exit|quit)\(")
# From the most detail to the least: how many passes of a loop, and whether every helper is shown
_DETAILS = ((5, True), (3, True), (3, False), (2, False), (1, False))


@dataclass
class _Visit:
    """One run of a statement, with the calls that it made."""

    statement: Statement
    step: Step
    calls: list[list["_Visit"]] = field(default_factory=list)
    went: str = ""  # which way its test went

    def reaches(self, marked: Statement | None) -> bool:
        return self.statement is marked or any(
            visit.reaches(marked) for call in self.calls for visit in call)


@dataclass(frozen=True)
class _Row:
    code: str
    effects: str = ""
    is_marked: bool = False


def trace(code: Code, run: Watched, marked: Line | None, wrong_output: str = "") -> str:
    """Return a trace. It keeps a part in which the `marked` line runs, and ends at wrong output."""
    wrong = [at + 1 for at, step in enumerate(run.steps)
             if wrong_output.strip() and wrong_output in step.printed]
    calls = _calls(code, run.steps[:min(wrong, default=None)])
    statement = code.at(marked) if marked else None
    reaching = [call for call in calls if any(visit.reaches(statement) for visit in call)]
    shown = [call for call in calls if call is calls[-1] or reaching and call is reaching[-1]]
    rows: list[_Row] = []
    for passes, helpers in _DETAILS:
        writer = _Writer(code, statement, passes, helpers)
        rows = [row for call in shown for row in writer.rows(call, 0)]
        if len(rows) <= _MOST_ROWS:
            break
    if len(rows) < 2:
        return ""
    rows = _shortened(rows) + [_Row("... and so on")] * (not run.all_steps and not wrong)
    width = min(max(len(row.code) for row in rows), 52)
    return "\n    ".join(["Your code, step by step:", *(
        f"{row.code:{width}}  # {row.effects}" if row.effects else row.code for row in rows)])


def _calls(code: Code, steps: list[Step]) -> list[list[_Visit]]:
    """Return the outermost calls, each as the visits of its statements."""
    outermost: list[list[_Visit]] = []
    open_calls: list[tuple[int, list[_Visit]]] = []
    for step in steps:
        while open_calls and open_calls[-1][0] > step.depth - step.begins:
            open_calls.pop()
        if step.begins and step.file in code.sources and step.depth < 50:
            callers = [call for _, call in open_calls if call]
            open_calls.append((step.depth, []))
            (callers[-1][-1].calls if callers else outermost).append(open_calls[-1][1])
        statement = code.at((step.file, step.line))
        if not statement or not open_calls or open_calls[-1][0] != step.depth:
            continue
        visits = open_calls[-1][1]
        if visits and visits[-1].statement is statement and not visits[-1].step.begins:
            _merge(visits[-1].step, step)  # a statement of several lines
            continue
        if visits:
            visits[-1].went = _way(visits[-1].statement, statement)
        visits.append(_Visit(statement, step))
    return [call for call in outermost if call]


def _merge(first: Step, step: Step) -> None:
    first.variables |= step.variables
    first.printed += step.printed
    first.result, first.raises = step.result, step.raises


def _way(head: Statement, following: Statement | None) -> str:
    """Say which way a test went, by the statement that ran next."""
    node = head.node
    if not isinstance(node, ast.If | ast.While | ast.For) or node.body[0] in head.parts:
        return ""
    entered = following is not None and following.node is node.body[0]
    if isinstance(node, ast.For):
        return "" if entered else "the loop ends"
    return "" if isinstance(node.test, ast.Constant) else str(entered)


class _Writer:
    """Turns visits into rows, at one level of detail."""

    def __init__(self, code: Code, marked: Statement | None, passes: int, helpers: bool) -> None:
        self._code, self._marked, self._passes, self._helpers = code, marked, passes, helpers
        self._opened: set[Statement] = set()  # the helpers whose steps have been shown

    def rows(self, visits: list[_Visit], depth: int) -> Iterator[_Row]:
        """Yield the rows of one call, or of a part of one."""
        at = 0
        while at < len(visits):
            head, end = visits[at].statement, at + 1
            if isinstance(head.node, ast.For | ast.While):
                while end < len(visits) and head.holds(visits[end].step.line):
                    end += 1
                yield from self._loop(visits[at:end], depth)
            else:
                while end < len(visits) and all(map(self._is_dull, visits[at:end + 1])):
                    end += 1
                if end - at > 2:
                    yield _Row(f"{'  ' * depth}... {end - at} tests that are False ...")
                else:
                    for visit in visits[at:end]:
                        yield from self._visit(visit, depth)
            at = end

    def _is_dull(self, visit: _Visit) -> bool:
        return (visit.went == "False" and isinstance(visit.statement.node, ast.If)
                and not visit.calls and visit.statement is not self._marked and not self._helpers)

    def _loop(self, visits: list[_Visit], depth: int) -> Iterator[_Row]:
        starts = [at for at, visit in enumerate(visits) if visit.statement is visits[0].statement]
        passes = [visits[start:end] for start, end in zip(starts, [*starts[1:], len(visits)])]
        whole = len(passes) - (len(passes[-1]) == 1)  # the last may only end the loop
        marked = [at for at, one in enumerate(passes)
                  if any(visit.reaches(self._marked) for visit in one)]
        kept = {*range(self._passes - 1), *marked[:1], *range(whole - 1, len(passes))}
        for is_kept, group in groupby(range(len(passes)), kept.__contains__):
            some = list(group)
            if not is_kept and (len(some) > 1 or self._passes < 3):
                yield _Row(f"{'  ' * depth}... {len(some)} more pass{'es' * (len(some) > 1)} of "
                           "this loop ...", _effects_of([one for at in some for one in passes[at]]))
                continue
            for at in some:
                yield from self._visit(passes[at][0], depth)
                yield from self.rows(passes[at][1:], depth)

    def _visit(self, visit: _Visit, depth: int) -> Iterator[_Row]:
        calls = [call for call in visit.calls if call]
        opened = [call for call in calls if self._opens(call, depth)]
        closed = [f"{call[0].statement.node.name} {call[-1].step.result}" for call in calls
                  if not any(call is one for one in opened)
                  and _result(call[-1].statement, call[-1].step).startswith("returns")
                  and hasattr(call[0].statement.node, "name")]
        statement, step = visit.statement, visit.step
        text = clip(self._code.place(statement.line).text, _CODE_WIDTH)
        went = visit.went or (_way(statement, None) if step.result == "returns None" else "")
        effects = [*closed[:2], f"so {went}" if closed and went in ("True", "False") else went,
                   _variables(step.variables),
                   step.printed and f"prints {show(step.printed.removesuffix(chr(10)))}",
                   _result(statement, step),
                   ("ends the program" if _EXIT.search(text) else "raises an error") * step.raises]
        if any(effects) or statement is self._marked or not _is_routine(statement, step):
            yield _Row(f"{'  ' * depth}{self._code.where(statement.line)}: {text}",
                       clip(", ".join(filter(None, effects)), 160), statement is self._marked)
        for call in opened:
            yield from self.rows(call, depth + 1)

    def _opens(self, call: list[_Visit], depth: int) -> bool:
        matters = any(visit.reaches(self._marked) or visit.step.raises for visit in call) or (
            getattr(call[0].statement.node, "name", "") == "main")
        first = call[0].statement not in self._opened
        if opens := depth < _DEEPEST and (self._helpers or matters and first):
            self._opened.add(call[0].statement)
        return opens


def _is_routine(statement: Statement, step: Step) -> bool:
    match statement.node:
        case ast.Import() | ast.ImportFrom() | ast.With() | ast.Try() | ast.Expr(ast.Constant()):
            return True
    return isinstance(statement.node, Definition) and not step.begins


def _variables(variables: dict[str, str]) -> str:
    return ", ".join(f"{name} = {text}" for name, text in variables.items()).replace("\n", " ")


def _effects_of(visits: list[_Visit]) -> str:
    """Return where some visits leave the variables."""
    return clip(_variables({name: text for visit in visits
                            for name, text in visit.step.variables.items()}), 160)


def _result(statement: Statement, step: Step) -> str:
    if step.result != "returns None" or statement.returns:
        return step.result
    function = statement.function
    gives = function and any(isinstance(node, ast.Return) and node.value
                             for node in ast.walk(function.node))
    return "ends without reaching a return" if gives else ""


def _shortened(rows: list[_Row]) -> list[_Row]:
    """Keep the first rows, the last ones, and those around the marked line."""
    if len(rows) <= _MOST_ROWS + 2:
        return rows
    mark = next((at for at, row in enumerate(rows) if row.is_marked), 0)
    kept = {*range(7), *range(mark - 2, mark + 4), *range(len(rows) - 7, len(rows))}
    short = []
    for is_kept, group in groupby(range(len(rows)), kept.__contains__):
        some = [rows[at] for at in group]
        short += some if is_kept or len(some) == 1 else [_Row("... more steps ...")]
    return short
