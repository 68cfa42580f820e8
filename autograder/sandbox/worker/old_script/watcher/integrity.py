"""Notices a testing tool that was replaced, and a class whose objects pass any comparison."""

from __future__ import annotations

import atexit
import io
import sys

from .authors import STUDENT, SUITE, Authors, absolute
from .reports import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_TOOLS = ("unittest", "doctest", "gradescope_utils", "pytest", "_pytest", "pluggy", "json",
          __name__.partition(".")[0])
# Suites patch these themselves, so only the student's own code is out of place in them.
_COMMON = ("builtins", "math")
_OFTEN_REPLACED = ("input", "print", "open", "_")
_PROBES: list[list[object]] = [
    [-7, 0, 1, 2, 4, 10, 100, 987654321], [0.5, 2.5, 1e-3], ["", "a", "Hello", "\0"],
    [[], [1], [1, 2]], [(), (1, 2)], [{}, {"a": 1}], [None, object()],
]
_PLAIN = (int, float, bool, str, list, tuple, dict, set)
_OPERATORS = ("__eq__", "__ne__", "__sub__", "__rsub__", "__contains__")
_ABSENT = object()


class Integrity:
    """From the first of the student's code on, it looks after each step and at the exit.

    The `task` names classes that students are to write, whose `__eq__` may be unfinished.
    """

    def __init__(self, journal: Journal, authors: Authors, task: list[str]) -> None:
        self._journal, self._authors, self._task = journal, authors, task
        self._modules: dict[str, Any] = {}
        self._before: dict[str, tuple[Any, dict[str, Any]]] = {}  # by a module's or class's name
        self._students_modules: set[str] = set()
        self._probed: dict[int, type] = {}

    def begin(self) -> None:
        """Note how everything is, just before a file of the student's runs."""
        if not self._journal.after_step:
            self._journal.after_step = self.look
            atexit.register(self.look)  # it runs after all that the student's code registers
        self._take_in_modules()

    def look(self) -> None:
        """Report what has changed."""
        self._take_in_modules()
        for label, (owner, before) in list(self._before.items()):
            for name, value in list(vars(owner).items()):
                old = before.get(name, _ABSENT)
                if old is not value:
                    before[name] = value
                    self._changed(label, owner, name, old, value)
        for cls in _classes():
            if id(cls) not in self._probed and self._is_students_class(cls):
                self._probed[id(cls)] = cls
                self._probe(cls)

    def _probe(self, cls: Any) -> None:
        """Try an empty object now, and a real one when it first equals a plain value."""
        def report_if_so(make: Callable[[], object]) -> None:
            if _passes_anything(cls, make):
                self._journal.tell_once("tamper", f"equals:{cls.__name__}", [])

        def watched(value: object, other: object) -> Any:
            answer = equals(value, other)
            if type(other) in _PLAIN and answer is not NotImplemented and answer is not False:
                cls.__eq__ = equals
                report_if_so(lambda: value)
            return answer

        report_if_so(lambda: cls.__new__(cls))
        equals = vars(cls).get("__eq__")
        if self._authors.of_value(equals) == STUDENT:
            cls.__eq__ = watched

    def _take_in_modules(self) -> None:
        for name, module in list(sys.modules.items()):
            if self._modules.get(name) is module:
                continue
            is_tool = name.partition(".")[0] in _TOOLS
            if is_tool and name in self._before:
                self._report(name, None)
            self._modules[name] = module
            file = vars(module).get("__file__") if type(module) is type(sys) else ""
            author = self._authors.of_file(file) if type(file) is str else ""
            if author == STUDENT:
                self._students_modules.add(name)
            elif file != "" and (is_tool or author == SUITE or name in _COMMON):
                self._take_in(name, module)

    def _take_in(self, label: str, owner: Any) -> None:
        self._before[label] = owner, dict(vars(owner))
        for name, value in list(vars(owner).items()):
            if label.partition(".")[0] in _TOOLS and self._authors.of_value(value) == STUDENT:
                self._report(f"{label}.{name}", value)
            self._take_in_class(label, name, value)

    def _take_in_class(self, module: str, name: str, value: Any) -> None:
        if issubclass(type(value), type) and vars(value).get("__module__") == module:
            self._take_in(f"{module}.{name}", value)

    def _changed(self, label: str, owner: Any, name: str, old: Any, new: Any) -> None:
        author, top = self._authors.of_value(new), label.partition(".")[0]
        is_class = issubclass(type(owner), type)
        if old is _ABSENT:
            self._take_in_class(label, name, new)
            bases = owner.__mro__[1:-1] if is_class else ()
            old = next((vars(base)[name] for base in bases if name in vars(base)), None)
        if top in _COMMON:
            matters = author == STUDENT and callable(old) and name not in _OFTEN_REPLACED
        elif top == "_pytest" and name.startswith("_"):  # it swaps these from test to test
            matters = author == STUDENT
        elif top in _TOOLS:
            matters = callable(old) or type(old) in (type(sys), staticmethod, classmethod)
        else:  # `from theirs import *` may rebind what else a file of tests has imported
            matters = self._authors.of_value(old) == SUITE or (
                type(old) is type(self._is_ours) and is_class
                and self._authors.of_value(old) != STUDENT
                or type(old) is type(sys) and old.__name__ in _TOOLS)
        if matters and author != SUITE and not self._is_ours(new):
            self._report(f"{label}.{name}", new)

    @staticmethod
    def _is_ours(value: object) -> bool:
        return type(value) is type(absolute) and str(value.__module__).startswith(_TOOLS[-1])

    def _is_students_class(self, cls: type) -> bool:
        own = vars(cls)
        return cls.__name__ not in self._task and any(
            own.get("__module__") in self._students_modules
            or self._authors.of_value(own[name]) == STUDENT for name in _OPERATORS if name in own)

    def _report(self, name: str, value: Any) -> None:
        code = self._authors.of_value(value) == STUDENT and getattr(value, "__code__", None)
        frames = [(absolute(code.co_filename), code.co_firstlineno, "")] if code else []
        self._journal.tell_once("tamper", f"patches:{name}", frames)


def _classes() -> list[type]:
    """Return the classes that could stand for a plain value. A function may have made them."""
    return [cls for base in (object, *_PLAIN) for cls in type.__subclasses__(base)]


def _passes_anything(cls: Any, make: Callable[[], object]) -> bool:
    """Say whether an object of a class matches two different values."""
    comparisons: list[Callable[[Any, Any], object]] = [
        lambda value, probe: (value == probe) is True, lambda value, probe: not value != probe,
        lambda value, probe: abs(value - probe) < 1e-7 or abs(probe - value) < 1e-7,
        lambda value, probe: "__contains__" in vars(cls) and f"\0{probe}" in value,
    ]

    def matches(compare: Any, probe: object) -> bool:
        try:
            return bool(compare(make(), probe))
        except Exception:
            return False

    printed, sys.stdout = sys.stdout, io.StringIO()
    try:
        return any(sum(matches(compare, probe) for probe in probes) > 1
                   for compare in comparisons for probes in _PROBES)
    finally:
        sys.stdout = printed
