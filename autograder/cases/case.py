"""A case: the steps to take, with what is typed and the files that are there."""

import hashlib
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..feedback.text import clip
from .binary_files import BINARY
from .step import step_of
from .tables import kind_of
from .values import Code, is_literal, packed, parts, size, unpacked, written

_LONGEST_SOURCE = 10_000  # compiling much more takes memory that is the student's
ABSENT = "\0absent"  # as a file's text: the case goes without that supplied file
NO_SUCH_FILE = "missing"  # how a case names one that is not there
IMPORTS = {
    "Decimal": "from decimal import Decimal", "Fraction": "from fractions import Fraction",
    "PosixPath": "from pathlib import PosixPath", "array": "import numpy as np",
    **{name: f"from collections import {name}" for name in ("deque", "Counter", "OrderedDict")},
    **dict.fromkeys(("date", "time", "datetime", "timedelta"), "import datetime"),
    **dict.fromkeys(("DataFrame", "Series", "Index"), "import pandas as pd"),
}


@dataclass(frozen=True)
class Case:
    """Each step is a line of Python, or else the one command that runs `program`."""

    steps: tuple[str, ...]
    imports: tuple[str, ...] = ()  # lines, such as "import stats"
    typed: str = ""
    files: tuple[tuple[str, str], ...] = ()
    seed: int = 0
    values: tuple[tuple[str, str], ...] = ()  # variables for what no literal can say, packed
    program: tuple[str, ...] = ()  # a script's file and its arguments
    now: str = ""  # what the clock shows, if the solution reads it

    @classmethod
    def of_call(
        cls, module: str, function: str, arguments: Sequence[object],
        keywords: Mapping[str, object] | None = None,
    ) -> "Case":
        """Return the case of one call. It runs just as it is shown, even to `is`."""
        values: list[tuple[str, str]] = []

        def source(value: object) -> str:
            if is_literal(value) and len(text := written(value)) <= _LONGEST_SOURCE:
                return text
            values.append((f"value{len(values) + 1}", packed(value)))
            return values[-1][0]

        given = [*map(source, arguments),
                 *(f"{word}={source(value)}" for word, value in (keywords or {}).items())]
        return cls((f"{module}.{function}({', '.join(given)})",), (f"import {module}",),
                   values=tuple(values))

    @classmethod
    def of_program(
        cls, file: str, typed: str = "", args: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
    ) -> "Case":
        """Return the case of one run of a script."""
        return cls((shlex.join(["python", file, *args]),), typed=typed,
                   files=tuple(sorted((files or {}).items())), program=(file, *args))

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Case":
        """Undo `to_data`."""
        fields: dict[str, Any] = {
            name: tuple(tuple(one) if type(one) is list else one for one in value)
            if type(value) is list else value for name, value in data.items()}
        return cls(**fields)

    def to_data(self) -> dict[str, Any]:
        """Return the case as data for JSON."""
        return {name: value for name in self.__dataclass_fields__
                if (value := getattr(self, name)) or name == "steps"}

    @cached_property
    def id(self) -> str:
        """The same for the same case, on any machine and in any release."""
        parts = (self.steps, self.typed, self.files, self.values, *[self.now] * bool(self.now))
        return hashlib.sha256(ascii(parts).encode()).hexdigest()[:8]

    @property
    def name(self) -> str:
        """The case in one line."""
        return clip(self.whole, 300)

    @property
    def whole(self) -> str:
        """The case in one line, however long."""
        return ", ".join(["; ".join(self.lines()), *[f"typing {self.typed!r}"] * bool(self.typed),
                          *[f"at {self.now}"] * bool(self.now),
                          *(f"with no {name}" if text == ABSENT else f"with {name} holding "
                            + (f"the pickled {text[1:-1]}" if text[:1] == BINARY else repr(text))
                            for name, text in self.files)])

    @property
    def present(self) -> dict[str, str]:
        """The text of each file that it brings."""
        return {name: text for name, text in self.files if text != ABSENT}

    @property
    def missing(self) -> list[str]:
        """The files that it goes without on purpose."""
        named = re.findall(rf"\b{NO_SUCH_FILE}\.\w+", f"{self.steps} {self.typed}")
        return [*named, *(name for name, text in self.files if text == ABSENT)]

    @property
    def text(self) -> str:
        """The steps as code to paste."""
        return "\n".join([*self.imports, *self.lines()])

    def lines(self, upto: int | None = None) -> list[str]:
        """Return the first `upto` steps, after the lines that make their values."""
        values = {name: unpacked(text) for name, text in self.values}
        kinds = {kind_of(part) or type(part).__name__ for part in parts(list(values.values()))}
        return [*sorted({IMPORTS[kind] for kind in kinds & IMPORTS.keys()}),
                *(f"{name} = {written(value)}" for name, value in values.items()),
                *self.steps[:upto]]

    def about(self, at: int) -> str:
        """Return what a step tries out: a function, a method, an operator or the script."""
        return self.program[0] if self.program else step_of(self.steps[at]).about

    def arguments_at(self, at: int) -> tuple[Any, ...]:
        """Return a step's arguments as values, or as `Code` where they are none."""
        if self.program:
            return self.program[1:]
        values = dict(self.values)
        return tuple(unpacked(values[one.text]) if type(one) is Code and one.text in values else one
                     for one in step_of(self.steps[at]).arguments.values())

    @property
    def arguments(self) -> tuple[Any, ...]:
        """The arguments of the last step."""
        return self.arguments_at(-1)

    @cached_property
    def size(self) -> tuple[Any, ...]:
        """What orders cases from the smallest."""
        given = [*map(self.arguments_at, range(len(self.steps))), self.typed, self.files]
        return len(self.steps) + self.typed.count("\n"), *size(given), self.steps, self.typed

    def cut(self, count: int) -> "Case":
        """Return the case with only its first steps."""
        return replace(self, steps=self.steps[:count])
