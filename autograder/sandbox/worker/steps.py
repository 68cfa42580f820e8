"""Follows the lines of the staged files during one call."""

import os
from collections.abc import Callable
from itertools import islice
from types import FrameType
from typing import Any

from ..protocol.function_actions import Step

_MOST_STEPS = 300
_WIDTH = 60
_YIELDS = 0x20  # inspect.CO_GENERATOR
_BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", dict: "{}"}


class Counter:
    """Counts the lines that run, and calls `enough` when they are more than `most`."""

    def __init__(self, room: str, most: int, enough: Callable[[], None]) -> None:
        self._start, self.left, self._enough = room + os.sep, most, enough
        self._seen: set[int] = set()

    def path(self) -> tuple[int, ...]:
        """Return the lines that ran."""
        return tuple(sorted(self._seen))

    def on_call(self, frame: FrameType, event: str, value: object) -> Any:
        """Serve as the function for `sys.settrace`."""
        return self._on_line if frame.f_code.co_filename.startswith(self._start) else None

    def _on_line(self, frame: FrameType, event: str, value: object) -> Any:
        self._seen.add(frame.f_lineno or 0)
        self.left -= 1
        if self.left < 0:
            self._enough()
        return self._on_line


class Recorder(Counter):
    """Also keeps the first lines, each with the variables that it changed."""

    def __init__(self, room: str, most: int, enough: Callable[[], None]) -> None:
        super().__init__(room, most, enough)
        self.steps: list[Step] = []
        self.complete = True
        self._raising = False
        self._last: dict[FrameType, tuple[Step, dict[str, str]]] = {}

    def on_call(self, frame: FrameType, event: str, value: object) -> Any:
        if not super().on_call(frame, event, value):
            return None
        # A comprehension or a lambda belongs to the line that holds it.
        if frame.f_code.co_name.startswith("<") or not self.complete:
            return self._on_line
        if frame not in self._last:  # else a generator goes on
            self._begin(frame, frame.f_code.co_firstlineno, {})
            self._settle(frame)
        return self._record

    def _record(self, frame: FrameType, event: str, value: object) -> Any:
        if self.complete:
            step, known = self._last[frame]
            if event == "line" and (step.line != frame.f_lineno or step.result):
                self._begin(frame, frame.f_lineno, self._settle(frame))
            elif event == "return":
                self._settle(frame)
                if value is not None and (text := brief(value)):  # an error also gives None
                    verb = "yields" if frame.f_code.co_flags & _YIELDS else "returns"
                    step.result = f"{verb} {text}"
                elif value is None and not self._raising and not frame.f_code.co_flags & _YIELDS:
                    step.gives_none = True
            self._raising = event == "exception" or self._raising and event == "return"
        self._on_line(frame, event, value)
        return self._record

    def _begin(self, frame: FrameType, line: int, known: dict[str, str]) -> None:
        step = Step(frame.f_code.co_filename[len(self._start):], line)
        self._last[frame] = step, known
        self.steps.append(step)
        self.complete = len(self.steps) < _MOST_STEPS

    def _settle(self, frame: FrameType) -> dict[str, str]:
        """Give the frame's last line the variables that differ from before it."""
        step, known = self._last[frame]
        now = {name: text for name, value in frame.f_locals.items() if (text := brief(value))}
        news = [(name, text) for name, text in now.items() if known.get(name) != text]
        step.variables.update(news[:6])
        self._last[frame] = step, now
        return now


def brief(value: Any, depth: int = 0) -> str:
    """Write a plain value in short, without running student code. Return "" for any other."""
    kind = type(value)
    if kind in _BRACKETS and value:
        if depth > 2:
            return "..."
        items = list(islice(value.items() if kind is dict else value, 13))
        parts = [": ".join(brief(part, depth + 1) or "..." for part in item) if kind is dict
                 else brief(item, depth + 1) or "..." for item in items]
        while len(parts) > 1 and (len(parts) > 12 or len(", ".join(parts)) > _WIDTH):
            parts.pop()
        rest = ", ..." if len(parts) < len(value) else "," * (kind is tuple and len(value) == 1)
        return _BRACKETS[kind][0] + ", ".join(parts) + rest + _BRACKETS[kind][1]
    if kind is str:
        return repr(value[:_WIDTH]) + "..." * (len(value) > _WIDTH)
    if kind is int:
        return repr(value) if value.bit_length() < 200 else "a huge number"
    return repr(value) if kind in (bool, float, type(None), range, *_BRACKETS) else ""
