"""Follows the lines of the staged files as they run."""

import builtins
import io
import os
import sys
from itertools import islice
from types import FrameType
from typing import Any

from ...cases.snapshot import public_attributes
from ..protocol.probe_actions import Step, Watched

_MOST_STEPS = 1000
_WIDTH = 60
_IS_FUNCTION, _YIELDS = 0x01, 0x20  # inspect.CO_OPTIMIZED and CO_GENERATOR
_BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", dict: "{}"}
_print = print


class Enough(BaseException):
    """Ends code that has run all the lines that it may."""


class Tracer:
    """Notes which lines run, and lets no more than `most` of them do so."""

    def __init__(self, folder: str, most: int) -> None:
        self._start, self._most = folder + os.sep, most
        self._seen: set[tuple[str, int]] = set()
        self.count = 0

    def start(self) -> None:
        sys.settrace(self._on_call)

    def stop(self) -> None:
        sys.setprofile(None)
        sys.settrace(None)

    def watched(self) -> Watched:
        lines = sorted((self._name(path), line) for path, line in self._seen)
        return Watched(self.count, lines, unfinished=self.count > self._most)

    def _name(self, path: str) -> str:
        return path[len(self._start):].replace(os.sep, "/")

    def _on_call(self, frame: FrameType, event: str, value: object) -> Any:
        return self._on_line if frame.f_code.co_filename.startswith(self._start) else None

    def _on_line(self, frame: FrameType, event: str, value: object) -> Any:
        if event == "line":
            self._seen.add((frame.f_code.co_filename, frame.f_lineno or 0))
            self.count += 1
            if self.count > self._most:
                sys.setprofile(self._resume)
                raise Enough
        return self._on_line

    def _resume(self, frame: FrameType, event: str, value: object) -> None:
        """Python stops tracing when a tracer raises, and a bare `except:` may go on from there."""
        sys.setprofile(None)
        sys.settrace(self._on_call)
        if frame.f_code.co_filename.startswith(self._start):
            frame.f_trace = self._on_line


class Recorder(Tracer):
    """Also keeps the first steps, each with the variables that it changed and what it printed."""

    def __init__(self, folder: str, most: int) -> None:
        super().__init__(folder, most)
        self._steps: list[Step] = []
        self._open: dict[FrameType, tuple[Step, dict[str, str]]] = {}  # outermost call first
        self._look = ""

    def start(self) -> None:
        setattr(builtins, "print", self._print)
        super().start()

    def stop(self) -> None:
        setattr(builtins, "print", _print)
        super().stop()

    def watched(self) -> Watched:
        found = super().watched()
        found.steps, found.all_steps = self._steps, not (self._is_full or found.unfinished)
        return found

    @property
    def _is_full(self) -> bool:
        return len(self._steps) >= _MOST_STEPS

    def _print(self, *values: object, file: Any = None, flush: bool = False, **form: Any) -> None:
        _print(*values, file=(text := io.StringIO()), **form)
        _print(text.getvalue(), end="", file=file, flush=flush)
        if self._open and not self._is_full:
            step = next(reversed(self._open.values()))[0]
            step.printed = (step.printed + text.getvalue())[:400]

    def _on_call(self, frame: FrameType, event: str, value: object) -> Any:
        code = frame.f_code
        if not code.co_filename.startswith(self._start):
            return None
        is_program = code.co_name == "<module>" and frame.f_globals.get("__name__") == "__main__"
        # A comprehension or a lambda belongs to the line that holds it, and loading to no call.
        is_call = code.co_flags & _IS_FUNCTION and not code.co_name.startswith("<")
        if self._is_full or not (is_program or is_call):
            return self._on_line
        if not self._open:
            is_look = frame.f_back and frame.f_back.f_code is public_attributes.__code__
            self._look = code.co_name if is_look else ""
        self._begin(frame, 0 if is_program else code.co_firstlineno, len(self._open), {})
        self._steps[-1].begins = True
        self._settle(frame)
        return self._record

    def _record(self, frame: FrameType, event: str, value: object) -> Any:
        if not self._is_full and frame in self._open:
            step = self._open[frame][0]
            if event == "line" and (step.line != frame.f_lineno or step.begins):
                self._begin(frame, frame.f_lineno, step.depth, self._settle(frame))
            elif event == "exception":
                step.raises = not isinstance(value, tuple) or value[0] is not StopIteration
            elif event == "return":
                self._settle(frame)
                del self._open[frame]
                verb = "yields" if frame.f_code.co_flags & _YIELDS else "returns"
                if not step.raises and (value is not None or verb == "returns"):
                    step.result = f"{verb} {brief(value) or 'an object'}"
        self._on_line(frame, event, value)
        return self._record

    def _begin(self, frame: FrameType, line: int, depth: int, known: dict[str, str]) -> None:
        name = self._name(frame.f_code.co_filename)
        self._steps.append(Step(name, line or 0, depth, look=self._look))
        self._open[frame] = self._steps[-1], known

    def _settle(self, frame: FrameType) -> dict[str, str]:
        """Give the frame's last line the variables that differ from before it."""
        step, known = self._open[frame]
        values = {name: value for name, value in frame.f_locals.items() if name[:2] != "__"}
        if "self" in values and not isinstance(values["self"], type):
            attributes = getattr(values["self"], "__dict__", {})
            values |= {f"self.{name}": value for name, value in attributes.items()}
        now = {name: text for name, value in islice(values.items(), 60) if (text := brief(value))}
        news = [(name, text) for name, text in now.items() if known.get(name) != text]
        step.variables.update(news[:6])
        self._open[frame] = step, now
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
