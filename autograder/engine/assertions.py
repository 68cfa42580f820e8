"""Puts a failed `assert` or `assertEqual` in a beginner's words, as far as the facts are sure."""

import ast
import re
import traceback
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from types import FrameType
from typing import Any

from ..feedback import answers
from ..feedback.differences import first_difference, typing_in_words
from ..feedback.finding import Finding
from ..feedback.text import clip, show
from ..feedback.topics import Topic
from ..source.file import Source
from .calls import ScriptRun
from .modules import is_proxy
from .proxies.bridge import Bridge
from .proxies.registry import Proxies

_COMPARING = {f"assert{name}" for name in (
    "Equal Is AlmostEqual ListEqual TupleEqual DictEqual SetEqual MultiLineEqual".split()
)}
_IMPLIED = {"assertTrue": True, "assertFalse": False, "assertIsNone": None}
_EXPECTED_NAME = re.compile("expect|want|correct", re.I)
_PLAIN = "bool int float str list tuple dict set NoneType ndarray".split()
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


@dataclass(frozen=True)
class _Site:
    """The check's statement that failed."""

    statement: ast.stmt | None
    before: ast.stmt | None  # the statement just above it
    frame: FrameType
    inner: list[FrameType]  # those of the library that it called


def explain_assertion(
    error: BaseException, bridge: Bridge, compared: Compared | None, folder: str
) -> Finding:
    """Return the finding for a failed assertion of a check in `folder`."""
    proxies, printed = bridge.proxies, bridge.printed
    call, site = proxies.last_call, _site(error, folder)
    comparison = site and _comparison(error, compared, site)
    orders = [(comparison.left, comparison.right), (comparison.right, comparison.left)
              ] if comparison else []
    for got, expected in orders:
        assert site and comparison
        if _is_last_call(got.node, site, proxies) and not _calls(expected.node, call):
            cause = answers.diagnose(call, got.value, expected.value, printed=printed)
            if cause.is_about(answers.PRINTS):
                return replace(cause, message=comparison.message)
            return _with_difference(Finding(
                comparison.message, ran=call, got=show(got.value), expected=show(expected.value),
                topic=Topic(f"wrong:{_called(call)}", f"{_called(call)} gives a wrong answer"),
            ), got.value, expected.value, only_if_named=True)
    for got, expected in orders:
        assert comparison
        if _is_expectation(expected.node) and not _is_expectation(got.node):
            if type(got.value) is str and type(expected.value) is str:
                plain = Finding(comparison.message or "The text is not the one that was expected.",
                                details=_last_call(proxies))
                return _with_difference(plain, got.value, expected.value, only_if_named=False)
    if site and isinstance(site.statement, ast.Assert) and not site.inner:
        return _unmet(site.statement, error, site, proxies)
    text = re.sub(r"^DID NOT RAISE (\w+)$", r"Your code should have raised \1, but did not.",
                  str(error))
    return Finding(text or "The check failed.", details=() if call in text else _last_call(proxies))


def explain_unusable(error: BaseException, bridge: Bridge) -> Finding:
    """Return the finding for an error in a check, which the student's code may have led to."""
    if isinstance(error, FileNotFoundError) and isinstance(error.filename, str | PurePath):
        name = PurePath(error.filename).name
        return Finding(f"The check looked for the file {name}, but it was not there.",
                       details=_last_call(bridge.proxies),
                       hint="write the file under exactly that name, with no folder before it.",
                       topic=Topic("no_file", "Does not write its file"))
    return Finding(
        f"The check could not use what your code gave it: {type(error).__name__}: "
        f"{clip(str(error), 300)}", details=_last_call(bridge.proxies),
        hint="compare what your code returns, and its type, with the assignment.",
        topic=Topic("unusable_value", "Gives a value that the check cannot use"))


def _last_call(proxies: Proxies) -> tuple[str, ...]:
    call, result, typing = proxies.answered
    if call == proxies.last_call and isinstance(result, ScriptRun):
        return (f"Your program was run as: {call}", *[typing_in_words(typing)] * bool(typing))
    return (f"The last call was {proxies.last_call}.",) if proxies.last_call else ()


def _unmet(statement: ast.Assert, error: BaseException, site: _Site, proxies: Proxies) -> Finding:
    """Word any other `assert`: its test as it is written, and the values that pytest found."""
    said = str(error).partition("\nassert ")[0] if statement.msg else ""
    call, result, _ = proxies.answered
    test, wanted = statement.test, "a true value"
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        test, wanted = test.operand, "a false value"
    if call == proxies.last_call and _is_last_call(test, site, proxies):
        return Finding(said, ran=call, got=proxies.label(result),
                       expected=str(not result) if type(result) is bool else wanted)
    needs = re.sub(r"student\.module\('([\w.]+)'\)", r"\1", ast.unparse(statement.test))
    needs = re.sub(r"student\.run_script\(.*?\)\.(output|errors|exit_code)", r"\1", needs)
    values = re.search(r"^assert (.*)", str(error), re.MULTILINE)
    is_telling = values and values[1] not in ("False", "not True", needs) and not re.search(
        "<(module|function|built-in|autograder)", values[1])
    known = [f"With its values, that is: {values[1]}"] if values and is_telling else []
    if differing := re.search(r"^ +At index (\d+) diff: (.*)", str(error), re.MULTILINE):
        known.append(f"They first differ at index {differing[1]}: {clip(differing[2], 200)}")
    if call == proxies.last_call and isinstance(result, ScriptRun):
        facts = [*_last_call(proxies), f"It printed {show(result.output)}."]
    elif call and call == proxies.last_call and result is not None:
        facts = [f"The last call, {call}, returned {proxies.label(result)}."]
    else:
        facts = [*_last_call(proxies)]
    return Finding(f"{said}\nThe check needs this to be true: {clip(needs, 300)}".strip(),
                   details=(*known, *_variables(statement.test, site.frame), *facts))


def _variables(test: ast.expr, frame: FrameType) -> list[str]:
    """Give the values of the variables that a test hands to functions."""
    names = {**frame.f_globals, **frame.f_locals}
    given = [one.id for node in ast.walk(test) if isinstance(node, ast.Call) for one in node.args
             if isinstance(one, ast.Name) and type(names.get(one.id, ...)).__name__ in _PLAIN]
    return [f"{name} is {show(names[name])}." for name in dict.fromkeys(given)]


def _with_difference(finding: Finding, got: Any, expected: Any, only_if_named: bool) -> Finding:
    if type(got) is str and type(expected) is str and (found := first_difference(got, expected)):
        if found.words or not only_if_named or "\n" in got + expected:
            return replace(finding, details=finding.details + found.details(),
                           topic=found.topic or finding.topic)
    return finding


def _site(error: BaseException, folder: str) -> _Site | None:
    frames = list(traceback.walk_tb(error.__traceback__))
    own = [at for at, (one, _) in enumerate(frames) if one.f_code.co_filename.startswith(folder)]
    if not own:
        return None
    (frame, line), *inner = frames[own[-1]:]
    return _Site(*_statement(frame.f_code.co_filename, line), frame, [one for one, _ in inner])


def _comparison(error: BaseException, compared: Compared | None, site: _Site) -> _Comparison | None:
    statement, inner = site.statement, site.inner
    if isinstance(statement, ast.Assert) and not inner:
        test = statement.test
        single = isinstance(test, ast.Compare) and len(test.ops) == 1
        if not single or not compared or compared[0] not in ("==", "is"):
            return None
        assert isinstance(test, ast.Compare)
        message = str(error).partition("\nassert ")[0] if statement.msg else ""
        return _Comparison(_Side(test.left, compared[1]), _Side(test.comparators[0], compared[2]),
                           message)
    call = statement.value if isinstance(statement, ast.Expr) else None
    if not isinstance(call, ast.Call) or not inner or "__unittest" not in inner[0].f_globals:
        return None
    code, given = inner[0].f_code, inner[0].f_locals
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
    return _Comparison(_Side(nodes[0], values[0]), _Side(nodes[1], values[1]), message)


def _statement(file: str, line: int) -> tuple[ast.stmt | None, ast.stmt | None]:
    """Return the one simple statement that has this line, and the statement before it."""
    found = [
        (statement, before)
        for node in Source.read(Path(file)).nodes
        for block in (getattr(node, part, None) for part in ("body", "orelse", "finalbody"))
        if isinstance(block, list)
        for statement, before in zip(block, [None, *block])
        if statement.lineno <= line <= statement.end_lineno and not hasattr(statement, "body")
    ]
    return found[0] if len(found) == 1 else (None, None)


def _is_last_call(node: ast.expr, site: _Site, proxies: Proxies) -> bool:
    """Say whether `node` is the latest call of student code, or a name just given its result."""
    before = site.before
    if isinstance(node, ast.Name) and isinstance(before, ast.Assign):
        if [ast.unparse(target) for target in before.targets] == [node.id]:
            node = before.value
    if not isinstance(node, ast.Call):
        return False
    if isinstance(node.func, ast.Name):
        function = {**site.frame.f_globals, **site.frame.f_locals}.get(node.func.id)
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
