"""Puts a switch in place of each function under test: to the real one, or to the grader."""

import builtins
import contextlib
import functools
import importlib
import inspect
import itertools
import marshal
import sys
from collections import deque
from collections.abc import Callable
from typing import Any

from ....cases import codec
from ...protocol import relay
from ...protocol.progress import STEP
from ..server import Server

_MOST_FORESEEN, _KEY_LENGTH, _CALLS_A_MESSAGE = 110_000, 100, 1000
_NOT_PLAIN = relay.answer("unanswered", "an argument is too large, or is not a plain value")


class Unanswered(BaseException):
    """The grader has no correct answer for a call. No `except Exception` may hide that."""


class Switches:
    """While `real` is off, a call gets the answer in `wrong`, or else the correct one."""

    def __init__(self, server: Server, ask: Callable[..., Any]) -> None:
        self._server, self._ask = server, ask
        self.real = False
        self.wrong: dict[int, str] = {}
        self.unanswered: Unanswered | None = None
        self.called: set[str] = set()
        self._answers: dict[str, tuple[int, str]] = {}  # by call: the grader's number and answer
        self._foreseen: dict[str, bytes] = {}

    def install(self, module_name: str, name: str) -> None:
        """Replace a function, also in the modules that have imported it."""
        module = importlib.import_module(module_name)
        real = getattr(module, name, None)
        switch = self._switch(module, name, real)
        setattr(module, name, switch)
        staged = self._server.loader.modules if real else ()
        for other in filter(None, map(sys.modules.get, staged)):
            vars(other).update({word: switch for word, held in vars(other).items() if held is real})

    def numbers(self) -> list[int]:
        """Return the grader's numbers for the calls in `called`."""
        return sorted(self._answers[key][0] for key in self.called if key in self._answers)

    def ask_ahead(self) -> None:
        """Fetch the answers to the calls seen so far in bulk, for tests that try every input."""
        while self._foreseen:
            keys = list(itertools.islice(self._foreseen, _CALLS_A_MESSAGE))
            self._fetch({key: marshal.loads(self._foreseen.pop(key)) for key in keys})
            if keys[-1] not in self._answers:  # one did not finish, and others may be like it
                return

    def _fetch(self, calls: dict[str, tuple[str, str, object]]) -> None:
        written = {}
        for key, (module, name, arguments) in calls.items():
            try:
                written[key] = module, name, relay.written(arguments, relay.CALL_BYTES)
            except codec.TooBig:
                self._answers[key] = -1, _NOT_PLAIN
        self._answers.update(zip(written, self._ask(tuple(written.values()))))

    def _switch(self, module: Any, name: str, real: Any) -> Callable[..., Any]:
        progress, home = self._server.progress, module.__name__

        def switch(*args: Any, **keywords: Any) -> Any:
            if keywords and real:  # the student chose these names, so the grader gets positions
                bound = inspect.signature(real).bind(*args, **keywords)
                args, keywords = bound.args, bound.kwargs
            key = f"{home}.{name}{args!r}{keywords or ''}"
            if key not in self.called:  # a loop that repeats one call is making no progress
                self.called.add(key)
                progress[STEP] += 1
            if self.real:
                fits = len(key) < _KEY_LENGTH and len(self._foreseen) < _MOST_FORESEEN
                if fits and key not in self._answers:
                    with contextlib.suppress(ValueError):  # not plain values
                        self._foreseen[key] = marshal.dumps((home, name, (args, keywords)))
                return real(*args, **keywords)
            if key not in self._answers:
                self._fetch({key: (home, name, (args, keywords))})
            number, right = self._answers[key]
            return self._act_out(self.wrong.get(number, right), module, name, args, keywords)

        switch.__name__, switch.__doc__ = name, getattr(real, "__doc__", None)
        return switch

    def _act_out(self, answer: str, module: Any, name: str, args: Any, keywords: Any) -> Any:
        if (number := _just_a_number(answer)) is not None:
            return number
        how, value, changes, printed = relay.read(answer)
        given = {**dict(enumerate(args)), **keywords}
        for at, now in changes:
            _change(given[at], now)
        sys.stdout.write(printed)
        if how == "unanswered":
            parts = [*map(repr, args), *(f"{word}={held!r}" for word, held in keywords.items())]
            self.unanswered = Unanswered(f"{name}({', '.join(parts)[:200]})\n{value}")
            raise self.unanswered
        if how == "raised":
            kinds = (getattr(module, word, getattr(builtins, word, None)) for word in value[0])
            kind = next(kind for kind in kinds
                        if isinstance(kind, type) and issubclass(kind, BaseException))
            raise kind.__new__(kind, value[1])  # its own __init__ may want other arguments
        return given[value] if how == "argument" else value


@functools.lru_cache(maxsize=1000)
def _just_a_number(answer: str) -> int | None:
    """Spare a test that makes thousands of calls the reading of each answer."""
    how, value, changes, printed = relay.read(answer)
    return value if how == "returned" and type(value) is int and not (changes or printed) else None


def _change(argument: Any, now: Any) -> None:
    """Make an argument hold what `now` does, keeping the rows of a table the same objects."""
    if type(argument) in (list, tuple) and len(argument) == len(now):
        for at, (part, new) in enumerate(zip(argument, now)):
            if type(part) is type(new) and isinstance(part, list | dict | set):
                _change(part, new)
            elif type(argument) is list:
                argument[at] = new
    elif isinstance(argument, list | deque | bytearray):
        argument.clear()
        argument.extend(now)
    elif isinstance(argument, dict | set):
        argument.clear()
        argument.update(now)
    elif hasattr(argument, "__array__") and argument.ndim:
        argument[...] = now
