"""Recognises code that can never finish, so that nobody waits out the whole time limit for it."""

import ast
from collections.abc import Iterable

from ...feedback.problems import Frame
from ...source.file import sources_of

_CHANGE_NOTHING = set("abs bool float int len max min print range round sleep str sum".split())
_ADD_TO_A_VALUE = {"append", "add", "extend", "insert"}
_EXITS = (ast.Break, ast.Return, ast.Raise, ast.Assert)


def is_endless(files: dict[str, bytes], stack: Iterable[Frame], seconds_left: float) -> bool:
    """Say whether code that has long been at these lines will stay there."""
    for file, line, _ in stack:
        sources = sources_of({file: files[file]})
        around = [node for node in (sources[file].nodes if file in sources else ())
                  if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)]
        if any(isinstance(node, ast.Try) for node in around):  # an error may be the way out
            continue
        if any(_never_ends(node) or _sleeps_for(node) > seconds_left for node in around):
            return True
    return False


def _never_ends(loop: ast.stmt) -> bool:
    """Say whether a loop changes nothing that decides its end."""
    if not isinstance(loop, ast.While):
        return False
    inside = list(ast.walk(loop))
    tests: list[ast.AST] = [loop.test]
    if any(isinstance(node, _EXITS) for node in inside):
        tests += [getattr(node, "test", None) or node.iter for node in inside  # type: ignore
                  if isinstance(node, ast.If | ast.While | ast.Assert | ast.For)]
    changed: list[ast.AST] = []
    for node in inside:
        if isinstance(node, ast.Yield | ast.YieldFrom | ast.Await | ast.Try | ast.Match):
            return False
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            changed.append(node)
        elif isinstance(node, ast.Call) and _called(node) not in _CHANGE_NOTHING:
            if _called(node) not in _ADD_TO_A_VALUE:
                return False
            changed.append(node.func)
    return _names(tests).isdisjoint(_names(changed))


def _sleeps_for(statement: ast.stmt) -> float:
    match statement:
        case ast.Expr(ast.Call(args=[ast.Constant(int(seconds) | float(seconds))]) as call):
            return seconds if _called(call) == "sleep" else 0
    return 0


def _called(call: ast.Call) -> str:
    return str(getattr(call.func, "id", getattr(call.func, "attr", "")))


def _names(nodes: list[ast.AST]) -> set[str]:
    return {one.id for node in nodes for one in ast.walk(node) if isinstance(one, ast.Name)}
