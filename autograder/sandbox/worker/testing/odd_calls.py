"""Calls functions with input that an assignment rules out, to see which lines guard against it."""

import contextlib
import copy
import inspect
import sys
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

_LINES_A_CALL = 5000
_SAMPLES = 3  # calls kept of each function
Call = tuple[Callable[..., object], tuple[Any, ...]]


class _Endless(BaseException):
    pass


class OddCalls:
    """`ran` has the lines, by path, that some call ran."""

    def __init__(self, paths: list[str], step: Callable[[], None]) -> None:
        self.ran: dict[str, set[int]] = {path: set() for path in paths}
        self._step = step
        self._samples: dict[Callable[..., object], list[tuple[Any, ...]]] = {}
        self._sampling, self._lines_left = False, 0

    def try_near(self, calls: list[Call]) -> None:
        """Vary each argument of these calls, and of the calls to helpers that they lead to."""
        self._sampling = True
        for function, args in calls:
            self._call(function, args)
        self._sampling = False
        helpers = [(function, args) for function in self._samples
                   for args in self._samples[function]]
        for function, args in calls[:_SAMPLES] + calls[-1:] + helpers:
            for at, argument in enumerate(args):
                for odd in _made_odd(argument):
                    self._call(function, (*args[:at], odd, *args[at + 1:]))

    def _call(self, function: Callable[..., object], args: tuple[Any, ...]) -> None:
        self._step()
        self._lines_left = _LINES_A_CALL
        with contextlib.suppress(BaseException):
            args = copy.deepcopy(args)
            sys.settrace(self._trace)
            function(*args)
        sys.settrace(None)

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        if code.co_filename not in self.ran:
            return None
        if event == "line":
            self.ran[code.co_filename].add(frame.f_lineno)
            self._lines_left -= 1
            if self._lines_left < 0:
                raise _Endless
        function = frame.f_globals.get(code.co_name)
        if event == "call" and self._sampling and callable(function):
            samples = self._samples.setdefault(function, [])
            if len(samples) < _SAMPLES and not code.co_flags & inspect.CO_GENERATOR:
                names = code.co_varnames[:code.co_argcount]
                with contextlib.suppress(Exception):
                    samples.append(copy.deepcopy(tuple(frame.f_locals[name] for name in names)))
        return self._trace


def _made_odd(value: Any, depth: int = 0) -> Iterator[object]:
    """Yield near misses: another type, another length, a number just out of range."""
    yield from (None, 1 if isinstance(value, str) else "x")
    if isinstance(value, int | float):
        yield from (0, -1, value + 0.5, float(value), True, value + 6, value + 20)
    elif isinstance(value, str):
        yield from ("", " ", value[:-1], value * 2, f"{value}?")
    elif isinstance(value, dict | set):
        yield type(value)()
    elif type(value) in (list, tuple):
        yield from (value[:0], value[:1], value[:-1], value + value[:1], value * 2, 1)
        yield tuple(value) if type(value) is list else list(value)
        for odd in _made_odd(value[-1], depth + 1) if value and depth < 2 else ():
            yield value[:-1] + type(value)([odd])
