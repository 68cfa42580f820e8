"""Reads what the watcher inside the sandbox reports. The student's code can write there too."""

import ast
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import IO

import msgspec
from msgspec import Struct

from ...feedback.problems import Frame

_LONGEST_LINE = 30_000
_MOST_BYTES = 2**24
_STACK_LINE = re.compile(r'  File "(.*)", line (\d{1,9}) in (.*)')


class Event(Struct):
    """One line. `key` names the step, the exception's class or the absent module."""

    kind: str
    key: str
    pid: int
    names: list[str] = []
    message: str = ""
    frames: list[Frame] = []
    passed: bool = False
    hides_errors: bool = False
    weight: float | None = None
    score: float | None = None


@dataclass
class Step:
    """A test, a fixture, an import or the exit. `turn` counts the steps with the same key."""

    start: Event
    turn: int
    end: Event | None = None
    errors: list[Event] = field(default_factory=list)
    seconds: float = 0

    @property
    def key(self) -> str:
        """What ran."""
        return self.start.key

    @property
    def is_test(self) -> bool:
        """Whether it is a test."""
        return self.start.kind == "test"


class Journal:
    """The steps of one run, as far as they have been read."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.events: list[Event] = []  # those that are no step's start or end
        self.stack: list[Frame] = []  # where the code was when it was stopped, outermost first
        self._open: dict[int, list[Step]] = {}
        self._turns: Counter[tuple[str, str]] = Counter()
        self._rest, self._size = b"", 0

    @property
    def unfinished(self) -> list[Step]:
        """The innermost step of each process that has not ended."""
        return [steps[-1] for steps in self._open.values() if steps]

    @property
    def ran_students_code(self) -> bool:
        """Whether any of it began to run."""
        return any(event.kind == "runs" for event in self.events)

    def catch_up(self, file: IO[bytes]) -> None:
        """Take in the lines that are new."""
        data = file.read(_MOST_BYTES - self._size)
        self._size += len(data)
        *lines, self._rest = (self._rest + data).split(b"\n")
        for line in lines:
            text = line[:_LONGEST_LINE].decode("ascii", "replace")
            if frame := _STACK_LINE.fullmatch(text):
                self.stack.insert(0, (frame[1], int(frame[2]), frame[3]))
            elif text.startswith("{"):
                try:
                    self._add(msgspec.convert(ast.literal_eval(text), Event))
                except Exception:
                    continue

    def _add(self, event: Event) -> None:
        steps = self._open.setdefault(event.pid, [])
        if event.kind in ("test", "fixture", "import", "exit"):
            self._turns[event.kind, event.key] += 1
            steps.append(Step(event, self._turns[event.kind, event.key]))
            self.steps.append(steps[-1])
        elif event.kind == "end":
            steps.pop().end = event
        else:
            self.events.append(event)
            if event.kind == "error":  # also from a program that a test has started
                for step in steps[-1:] or self.unfinished[:1]:
                    step.errors.append(event)
