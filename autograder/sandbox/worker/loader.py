"""Imports the student's modules, keeping what they defined before a top-level line failed."""

import _imp
import ast
import importlib.machinery
import importlib.util
import marshal
import os
import sys
import traceback
from collections.abc import Iterable
from types import FrameType, ModuleType
from typing import Any

from ..protocol.folders import module_name
from ..protocol.requests import Setup


class Loader(importlib.machinery.SourceFileLoader):
    """Finds and loads the staged files. One instance serves them all."""

    def __init__(self) -> None:
        super().__init__("", "")
        self.room = ""
        self.modules: dict[str, str] = {}
        self.errors: dict[str, BaseException] = {}
        self.forgiving = True
        self._stop_lines: dict[str, int] = {}
        self._compiled: dict[bytes, bytes] = {}

    def install(self, setup: Setup) -> None:
        """Put the student's modules ahead of all others."""
        self.room, self._stop_lines = setup["room"], setup["stop_lines"]
        self._compiled = setup["compiled"]
        self.modules = {module_name(name): name for name in setup["files"] if name.endswith(".py")}
        for name in self.modules:
            sys.modules.pop(name, None)
        sys.meta_path.insert(0, self)
        sys.path.append(self.room)

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        if name not in self.modules:
            return None
        path = os.path.join(self.room, self.modules[name])
        inside = [os.path.dirname(path)] if self.is_package(name) else None
        return importlib.util.spec_from_file_location(
            name, path, loader=self, submodule_search_locations=inside
        )

    def is_package(self, name: str) -> bool:
        return self.modules[name].endswith("/__init__.py")

    def get_filename(self, name: str | None = None) -> str:
        return os.path.join(self.room, self.modules[name or ""])

    def exec_module(self, module: ModuleType) -> None:
        file, path = self.modules[module.__name__], self.get_filename(module.__name__)
        source: Any = self.get_data(path)
        if self.forgiving and file in self._stop_lines:  # it hung or crashed an earlier worker
            source = ast.parse(source)
            source.body = [part for part in source.body if part.end_lineno < self._stop_lines[file]]
        if source in self._compiled:
            code = marshal.loads(self._compiled[source])
            getattr(_imp, "_fix_co_filename")(code, path)  # as importlib does for a moved file
        else:
            code = compile(source, path, "exec", dont_inherit=True)
        try:
            exec(code, vars(module))
        except BaseException as error:
            if not self.forgiving:
                raise
            self.errors[file] = error

    def own_frames(self, frames: Iterable[tuple[FrameType, int]]) -> list[list[Any]]:
        """Return file, line and function of the frames that are in staged files."""
        start = self.room + os.sep
        return [
            [frame.f_code.co_filename[len(start):], line or 0, frame.f_code.co_name]
            for frame, line in frames
            if frame.f_code.co_filename.startswith(start)
        ]

    def describe(self, error: BaseException) -> dict[str, Any]:
        """Return an exception as plain data, its frames outermost first."""
        try:
            message = str(error)[:2000]
        except BaseException:
            message = ""
        frames = self.own_frames(traceback.walk_tb(error.__traceback__))
        del frames[20:-1]
        return {"kind": type(error).__name__, "message": message, "frames": frames}
