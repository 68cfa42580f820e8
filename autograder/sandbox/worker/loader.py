"""Imports the student's modules, keeping what they defined before a top-level line failed."""

import importlib.machinery
import importlib.util
import os
import re
import sys
import traceback
from collections.abc import Iterable
from types import FrameType, ModuleType
from typing import Any

from ...cases import pictures
from ...source import running
from ..protocol.folders import module_name
from ..protocol.requests import Setup

_DRAWS = re.compile(rb"turtle|plot|seaborn|\.hist\(")


class Loader(importlib.machinery.SourceFileLoader):
    """Finds and loads the staged files. One instance serves them all."""

    def __init__(self) -> None:
        super().__init__("", "")
        self.folder = ""
        self.modules: dict[str, str] = {}
        self.errors: dict[str, BaseException] = {}
        self.forgiving = True
        self._stop_lines: dict[str, list[int]] = {}

    def install(self, setup: Setup) -> None:
        """Put the student's modules ahead of all others."""
        self.folder, self._stop_lines = setup["folder"], setup["stop_lines"]
        self.modules = {module_name(name): name for name in setup["files"] if name.endswith(".py")}
        for name in self.modules:
            sys.modules.pop(name, None)
        sys.meta_path.insert(0, self)
        sys.path.append(self.folder)

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        if name not in self.modules:
            return None
        path = os.path.join(self.folder, self.modules[name])
        inside = [os.path.dirname(path)] if self.is_package(name) else None
        return importlib.util.spec_from_file_location(
            name, path, loader=self, submodule_search_locations=inside
        )

    def is_package(self, name: str) -> bool:
        return self.modules[name].endswith("/__init__.py")

    def get_filename(self, name: str | None = None) -> str:
        return os.path.join(self.folder, self.modules[name or ""])

    def exec_module(self, module: ModuleType) -> None:
        file, path = self.modules[module.__name__], self.get_filename(module.__name__)
        if "DISPLAY" not in os.environ and _DRAWS.search(self.get_data(path)):
            pictures.watch()
        skipped = self._stop_lines.get(file, []) if self.forgiving else []
        try:
            running.run_module(path, vars(module), skipped)
        except BaseException as error:
            if not self.forgiving:
                raise
            self.errors[file] = error

    def run_as_main(self, file: str, namespace: dict[str, Any]) -> None:
        """Run a staged file or notebook as a program."""
        running.run_main(os.path.join(self.folder, file), namespace, self._stop_lines.get(file, []))

    def own_frames(self, frames: Iterable[tuple[FrameType, int]]) -> list[list[Any]]:
        """Return file, line and function of the frames that are in staged files."""
        start = self.folder + os.sep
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
