"""Puts a failed `assert` or `assertEqual` in a beginner's words, as far as the facts are sure."""

import ast
import linecache
import re
import traceback
from dataclasses import dataclass, replace
from types import FrameType
from typing import Any

from ..feedback.differences import first_difference
from ..feedback.finding import Finding
from ..feedback.text import show
from .modules import is_proxy
from .proxies.registry import Proxies

_COMPARING = {f"assert{name}" for name in (
    "Equal Is AlmostEqual ListEqual TupleEqual DictEqual SetEqual MultiLineEqual".split()
)}
_IMPLIED = {"assertTrue": True, "assertFalse": False, "assertIsNone": None}
_EXPECTED_NAME = re.compile("expect|want|correct", re.I)
Compared = tuple[str, object, object]  # an operator and its operands, from pytest


@dataclass(frozen=True)
class _Side:
    node: ast.expr
    value: object


@dataclass(frozen=True)
class _Comparison:
    """A check's statement that two things are equal, with its own message if it has one."""

    left: _Side
    right: _Side
    message: str
    frame: FrameType
    before: ast.stmt | None  # the statement just above it


def explain_assertion(
    error: BaseException, proxies: Proxies, compared: Compared | None, folder: str
) -> Finding:
    """Return the finding for a failed assertion of a check in `folder`."""
    call = proxies.last_call
    text = re.sub(r"\n +\+ +(where|and) .* = <module .*", "", str(error))
    text = re.sub(r"^DID NOT RAISE (\w+)$", r"Your code should have raised \1, but did not.", text)
    last_call = "" if call in text else f"\nThe last call was {call}."
    plain = Finding((text or "The check failed.") + last_call)
    if not (comparison := _comparison(error, compared, folder)):
        return plain
    orders = [(comparison.left, comparison.right), (comparison.right, comparison.left)]
    for got, expected in orders:
        if _is_last_call(got.node, comparison, proxies) and not _calls(expected.node, call):
            return _with_difference(Finding(
                comparison.message, ran=call, got=show(got.value), expected=show(expected.value),
                topic=f"{_called(call)} gives a wrong answer",
            ), got.value, expected.value, only_if_named=True)
    for got, expected in orders:
        if _is_expectation(expected.node) and not _is_expectation(got.node):
            if type(got.value) is str and type(expected.value) is str:
                plain = Finding(comparison.message or "The text is not the one that was expected.",
                                details=(last_call.strip(),) if call else ())
                return _with_difference(plain, got.value, expected.value, only_if_named=False)
    return plain


def _with_difference(finding: Finding, got: Any, expected: Any, only_if_named: bool) -> Finding:
    if type(got) is str and type(expected) is str and (found := first_difference(got, expected)):
        if found.words or not only_if_named or "\n" in got + expected:
            return replace(finding, details=finding.details + found.details(),
                           topic=found.topic or finding.topic)
    return finding


def _comparison(error: BaseException, compared: Compared | None, folder: str) -> _Comparison | None:
    frames = list(traceback.walk_tb(error.__traceback__))
    own = [at for at, (one, _) in enumerate(frames) if one.f_code.co_filename.startswith(folder)]
    if not own:
        return None
    (frame, line), *inner = frames[own[-1]:]
    statement, before = _statement(frame.f_code.co_filename, line)
    if isinstance(statement, ast.Assert) and not inner:
        test = statement.test
        single = isinstance(test, ast.Compare) and len(test.ops) == 1
        if not single or not compared or compared[0] not in ("==", "is"):
            return None
        assert isinstance(test, ast.Compare)
        message = str(error).partition("\nassert ")[0] if statement.msg else ""
        return _Comparison(_Side(test.left, compared[1]), _Side(test.comparators[0], compared[2]),
                           message, frame, before)
    call = statement.value if isinstance(statement, ast.Expr) else None
    if not isinstance(call, ast.Call) or not inner or "__unittest" not in inner[0][0].f_globals:
        return None
    code, given = inner[0][0].f_code, inner[0][0].f_locals
    method, nodes = code.co_name, call.args[:2]
    values = [given.get(name) for name in code.co_varnames[1:3]]
    if method in _IMPLIED:
        nodes[1:], values[1] = [ast.Constant(None)], _IMPLIED[method]
    elif method not in _COMPARING:
        return None
    if len(nodes) < 2 or any(isinstance(node, ast.Starred) for node in nodes):
        return None
    message = str(given.get("msg") or "")
    if message and not given["self"].longMessage:  # the suite's words replace the values
        return None
    if not str(error).endswith(f" : {message}"):  # unittest reuses the name for its own text
        has_own = len(call.args) > 2 or any(word.arg == "msg" for word in call.keywords)
        message = str(error).partition(" : ")[2] if has_own else ""
    return _Comparison(_Side(nodes[0], values[0]), _Side(nodes[1], values[1]), message, frame,
                       before)


def _statement(file: str, line: int) -> tuple[ast.stmt | None, ast.stmt | None]:
    """Return the one simple statement that has this line, and the statement before it."""
    found = [
        (statement, before)
        for node in ast.walk(ast.parse("".join(linecache.getlines(file))))
        for block in (getattr(node, part, None) for part in ("body", "orelse", "finalbody"))
        if isinstance(block, list)
        for statement, before in zip(block, [None, *block])
        if statement.lineno <= line <= statement.end_lineno and not hasattr(statement, "body")
    ]
    return found[0] if len(found) == 1 else (None, None)


def _is_last_call(node: ast.expr, comparison: _Comparison, proxies: Proxies) -> bool:
    """Say whether `node` is the latest call of student code, or a name just given its result."""
    before = comparison.before
    if isinstance(node, ast.Name) and isinstance(before, ast.Assign):
        if [ast.unparse(target) for target in before.targets] == [node.id]:
            node = before.value
    if not isinstance(node, ast.Call):
        return False
    if isinstance(node.func, ast.Name):
        function = {**comparison.frame.f_globals, **comparison.frame.f_locals}.get(node.func.id)
        return is_proxy(function) and proxies.last_call.startswith(f"{proxies.label(function)}(")
    return isinstance(node.func, ast.Attribute) and node.func.attr == _called(proxies.last_call)


def _called(call: str) -> str:
    """Return "add" for `Cart(1).add(2)`."""
    try:
        node = ast.parse(re.sub(r"<\w+ object>", "_", call), mode="eval").body
    except (SyntaxError, ValueError):
        return call.partition("(")[0].rpartition(".")[2]
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _calls(node: ast.expr, call: str) -> bool:
    return any(isinstance(part, ast.Call) and ast.unparse(part.func).endswith(_called(call))
               for part in ast.walk(node))


def _is_expectation(node: ast.expr) -> bool:
    if isinstance(node, ast.Name):
        return bool(_EXPECTED_NAME.search(node.id))
    return isinstance(node, ast.Constant | ast.JoinedStr)
