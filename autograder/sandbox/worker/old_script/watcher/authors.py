"""Tells the student's code from the suite's. The script may have moved or renamed either."""

from __future__ import annotations

from os import O_RDONLY, close
from os import open as open_file
from os import read
from os.path import abspath, basename
from zlib import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STUDENT, SUITE = "student", "suite"


class Authors:
    """Knows a file by its content or its name. A library's file has no author."""

    def __init__(self, plan: dict[str, Any]) -> None:
        self._plan = plan
        self._known: dict[str, str] = {}

    def of_file(self, file: str) -> str:
        """Return who wrote a file."""
        if file not in self._known:
            self._known[file] = ""  # reading it is watched too
            self._known[file] = self._find(absolute(file))
        return self._known[file]

    def of_value(self, value: object) -> str:
        """Return who wrote a function."""
        if type(value) in (staticmethod, classmethod):
            value = getattr(value, "__func__")
        is_function = type(value) is type(absolute)
        return self.of_file(getattr(value, "__code__").co_filename) if is_function else ""

    def acting(self, frame: Any) -> tuple[str, Any, list[str]]:
        """Return whose code led to `frame`, its own frame, and the libraries' files in between."""
        between: list[str] = []
        while frame:
            author = self.of_file(frame.f_code.co_filename)
            if author:
                return author, frame, between
            between.append(frame.f_code.co_filename)
            frame = frame.f_back
        return "", None, between

    def _find(self, path: str) -> str:
        plan = self._plan
        if not path.startswith(plan["folders"]) or "site-packages" in path:
            return ""
        if basename(path) in plan["students_names"] or _checksum(path) in plan["students_sums"]:
            return STUDENT
        return SUITE if basename(path) in plan["suites_names"] else ""


def absolute(path: str) -> str:
    """Return a path from the root, where that can be had."""
    try:
        return abspath(path)
    except Exception:  # the working folder is gone, or a test has patched this
        return path


def _checksum(path: str) -> int | None:
    try:
        file = open_file(path, O_RDONLY)
    except OSError:
        return None
    try:
        return crc32(read(file, 2**24))
    except OSError:
        return None
    finally:
        close(file)
