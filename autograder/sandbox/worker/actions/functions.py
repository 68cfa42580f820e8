"""Makes one call for `check_function`, and reports all that it did."""

import contextlib
import functools
import importlib
import itertools
import json
import sys
from collections.abc import Iterator
from typing import Any

from ....cases import codec
from ....cases.codec import Raw
from ...protocol.function_actions import CALL_FUNCTION, CALL_OFTEN, PARAMETERS, Called, Watch
from .. import signatures
from ..server import Server, performs
from ..snapshots import snapshot
from ..steps import Counter, Recorder


class _Enough(BaseException):
    """Ends a call of the solution that has run all the lines that it may."""


@performs(PARAMETERS)
def parameters(server: Server, module: str, name: str) -> Raw:
    """Describe a function's parameters."""
    return Raw(signatures.parameters(_find(module, name)))


@performs(CALL_FUNCTION)
def call_function(
    server: Server, module: str, name: str, arguments: str | bytes, listing: bool, budget: int,
    watch: Watch, lines: int,
) -> Raw:
    """Call the function just as the call that a student is shown would."""
    return Raw(_call(server, module, name, arguments, listing, budget, watch, lines))


@performs(CALL_OFTEN)
def call_often(
    server: Server, module: str, name: str, inputs: Any, listing: bool, budget: int,
    watch: Watch, lines: int,
) -> Raw:
    """Make such a call for each input."""
    return Raw([_call(server, module, name, one, listing, budget, watch, lines) for one in inputs])


def _call(
    server: Server, module: str, name: str, arguments: str | bytes, listing: bool, budget: int,
    watch: Watch, lines: int,
) -> Called:
    try:
        function = _find(module, name)
    except AttributeError:
        return Called(missing=True)
    given, before = _twice(arguments)
    called, value = Called(), None

    def enough() -> None:
        called.unfinished = True
        if not isinstance(watcher, Recorder):
            raise _Enough
        called.steps = watcher.steps
        server.answer(Raw(called))  # student code could catch an exception
        server.halt("exit")

    watcher = (Recorder if watch == "steps" else Counter)(server.loader.room, lines, enough)
    server.screens[0].take()
    try:
        try:
            if watch != "nothing":
                sys.settrace(watcher.on_call)
            value = function(*given)
            if listing and isinstance(value, Iterator):
                called.listed = True
                value = list(itertools.islice(value, budget))
        finally:
            sys.settrace(None)
    except BaseException as error:
        described: Any = server.describe(error)
        called.raised = described
    called.printed = server.screens[0].take()[:budget]
    called.value = "null" if called.raised else snapshot(value, budget)
    called.changed = [(at, snapshot(now, budget)) for at, now in enumerate(given)
                      if _may_differ(now, before[at])]
    if isinstance(watcher, Recorder):
        called.steps, called.all_steps = watcher.steps, watcher.complete
    elif watch == "path":
        called.path = watcher.path()
    return called


def _find(module: str, name: str) -> Any:
    return functools.reduce(getattr, name.split("."), importlib.import_module(module))


def _twice(arguments: str | bytes) -> tuple[Any, Any]:
    """Return two copies of the arguments that share nothing that can change."""
    if isinstance(arguments, str):
        code = compile(f"[{arguments}]", "<arguments>", "eval")
        return eval(code, {}), eval(code, {})
    data = json.loads(arguments)
    return codec.decode(data, lambda *_: None), codec.decode(data, lambda *_: None)


def _may_differ(now: object, before: object) -> bool:
    with contextlib.suppress(Exception):
        return bool(before != now)
    return True
