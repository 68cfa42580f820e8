"""Runs a file of ordinary unittest classes as pytest would, and spares a grading pytest's start."""

import ast
import importlib
import random
import re
import sys
import unittest
from typing import Any

# pytest treats each of these in a way of its own.
_SPECIAL = re.compile(r"\*|_?pytest.*|setup_.*|teardown_.*|runTest|__test__|__init__|"
                      r"expectedFailure")


def is_plain(file: str, source: bytes) -> bool:
    """Say whether pytest would find nothing in a file but its TestCase classes."""
    tree = ast.parse(source)
    cases = {node.name for node in tree.body if isinstance(node, ast.ClassDef)
             and any("TestCase" in _names(base) for base in node.bases)}
    methods = {part for node in tree.body if getattr(node, "name", "") in cases
               for part in getattr(node, "body") if isinstance(part, ast.FunctionDef)}
    for node in ast.walk(tree):
        if isinstance(node, ast.AsyncFunctionDef | ast.Yield | ast.YieldFrom):
            return False
        for name in _names(node):
            may_be_a_test = name.startswith(("test", "Test")) and node not in methods
            if _SPECIAL.fullmatch(name) or may_be_a_test and name not in (*cases, "TestCase"):
                return False
    return file.removesuffix(".py").isidentifier()


def _names(node: ast.AST) -> list[str]:
    held = (getattr(node, field, None) for field in ("id", "attr", "name", "asname", "module"))
    return [name for name in held if isinstance(name, str)]


class PlainTests:
    """The tests of one file. `error` is what kept the file from loading, if anything did."""

    def __init__(self, file: str) -> None:
        setattr(unittest, "main", lambda *args, **keywords: None)  # often called without a guard
        self.error: BaseException | None = None
        self._module = file.removesuffix(".py")
        found = {}
        try:
            found = vars(importlib.import_module(self._module))
        except BaseException as error:
            self.error = error
        self._tests = [
            (name, case, method) for name, case in found.items()
            if isinstance(case, type) and issubclass(case, unittest.TestCase)
            for method in unittest.TestLoader().getTestCaseNames(case)
        ]
        self.names = [f"{name}.{method}" for name, _, method in self._tests]

    def reload(self) -> None:
        """Run the file from its top again."""
        importlib.reload(sys.modules[self._module])

    def run(self, index: int) -> BaseException | None:
        """Run a test with its own set-up. Return the first thing that it raised."""
        random.seed(0)
        _, case, method = self._tests[index]
        result = _Result()
        try:
            unittest.TestSuite([case(method)]).run(result)
        except BaseException as error:  # unittest lets some kinds out of setUpClass
            result.raised.append(error)
        return next(iter(result.raised), None)


class _Result(unittest.TestResult):
    def __init__(self) -> None:
        super().__init__()
        self.raised: list[BaseException] = []

    def _note(self, test: object, raised: Any) -> None:
        self.raised = self.raised or [raised[1]]  # thousands of cases may fail

    addError = addFailure = _note  # type: ignore[assignment] # noqa: N815

    def addSubTest(self, test: object, subtest: object, raised: Any) -> None:  # noqa: N802
        if raised:
            self._note(test, raised)

    def addSkip(self, test: object, reason: str) -> None:  # noqa: N802
        if not hasattr(test, "test_case"):  # one skipped subTest does not skip the test
            self.raised.append(unittest.SkipTest(reason))
