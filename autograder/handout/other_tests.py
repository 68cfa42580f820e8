"""Makes `python -m unittest` run the tests in pytest's style too, which it would pass over."""

import ast
import subprocess
import sys
import unittest
from pathlib import Path

from ..source.file import Source
from ..source.scopes import Function

_FOLDER = Path(__file__).resolve().parents[2]


def left_out() -> unittest.TestSuite:
    """Return a test for each file that has such tests."""
    found = {path.name: _names(Source.read(path)) for path in sorted(_FOLDER.glob("test*.py"))}
    return unittest.TestSuite(_InPytestStyle(*item) for item in found.items() if item[1])


def _names(source: Source) -> list[str]:
    return list(dict.fromkeys(
        node.name for node in (source.tree.body if source.parses else ())
        if isinstance(node, Function) and node.name.startswith("test")
        or isinstance(node, ast.ClassDef) and node.name.startswith("Test") and not node.bases))


class _InPytestStyle(unittest.TestCase):
    def __init__(self, file: str, names: list[str]) -> None:
        super().__init__()
        self._file, self._names = file, names

    def __str__(self) -> str:
        return f"the tests in pytest's style in {self._file}"

    def runTest(self) -> None:  # noqa: N802 (unittest's name)
        command = [sys.executable, "-m", "pytest", "-q", "--tb=short"]
        done = subprocess.run([*command, *(f"{self._file}::{name}" for name in self._names)],
                              cwd=_FOLDER, capture_output=True, text=True, errors="replace")
        if done.returncode:
            self.fail(f"To see them all, run: python -m pytest\n{done.stdout}{done.stderr}")
