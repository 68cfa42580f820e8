"""Notices what a check does that cannot reach student code in another process."""

import ast
import builtins
import functools
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from ..model.assignment import Assignment
from ..model.errors import GraderFault
from ..sandbox.protocol.folders import module_name
from ..source.file import source_of
from ..source.imports import imported_names
from .proxies.patches import Patches, is_mock

TOGETHER_MODE = 'mode = "together"'
_ABSENT = object()
_ENVIRONMENT = ("os.environ", "os.getenv")


class CannotImitate(GraderFault):
    """The suite's own runner could give another result here."""

    def __init__(self, why: str) -> None:
        super().__init__(f"{why} To run the suite as it is, use [suite] {TOGETHER_MODE}.")


def library_names(assignment: Assignment, files: dict[str, bytes]) -> set[str]:
    """Return the dotted names of the built-ins and imported things that an upload's code uses."""
    named, sources = assignment.settings.files, {**files, **assignment.supplied}
    code = [name for name in named.required + named.optional + named.provided
            if name.endswith(".py")]
    own = {module_name(name).partition(".")[0] for name in code}
    return {used for name in code if name in sources for used in _names_in(name, sources[name])
            if used.partition(".")[0] not in own}


@functools.lru_cache(32)  # provided files are the same for a whole class
def _names_in(name: str, data: bytes) -> set[str]:
    nodes = source_of(name, data).nodes
    imported, used = imported_names(nodes), set()
    for node in nodes:
        parts: list[str] = []
        while isinstance(node, ast.Attribute):
            parts, node = [node.attr, *parts], node.value
        if isinstance(node, ast.Name) and node.id in imported:
            used.add(".".join([imported[node.id], *parts]))
        elif isinstance(node, ast.Name) and node.id in vars(builtins):
            used.add(f"builtins.{node.id}")
    return used


class WatchedPatches(Patches):
    """`unseen` has those of the `used` names that a check replaced on its side only."""

    def __init__(self, used: set[str], folder: str, before_request: Callable[[], None]) -> None:
        self._paths = {name: name.split(".") for name in used if not name.startswith("sys.")}
        self._folder, self._before_request = f"{folder}{os.sep}", before_request
        self._reading_environment = {name for name in used if name.startswith(_ENVIRONMENT)}
        self.unseen: set[str] = set()
        super().__init__()

    def settle(self) -> None:
        super().settle()
        self._before = {name: _look_up(path) for name, path in self._paths.items()}
        self._environment = _environment() if self._reading_environment else None

    def news(self) -> dict[str, Any] | None:
        self._before_request()
        news = super().news()
        for name, path in self._paths.items():
            if path[0] not in sys.modules:  # then no check has replaced anything in it
                continue
            now, before = _look_up(path), self._before[name]
            if now is not before and (before is not _ABSENT or self._is_the_suites(now)):
                if not any(now is passed_on for passed_on in self._held.values()):
                    self.unseen.add(name)
        if self._environment is not None and self._environment != _environment():
            self.unseen |= self._reading_environment
        return news

    def _is_the_suites(self, value: object) -> bool:
        if is_mock(value) or not callable(value):
            return is_mock(value)
        file = getattr(getattr(value, "__code__", None), "co_filename", "")
        return file.startswith(self._folder) or is_mock(getattr(value, "mock", None))


def _look_up(path: list[str]) -> object:
    """Follow a dotted name through modules and classes. Import nothing, and run nothing."""
    found: object = sys.modules.get(path[0], _ABSENT)
    for name in path[1:]:
        if type(found) not in (ModuleType, type):
            break
        found = vars(found).get(name, _ABSENT)
    return found


def _environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
