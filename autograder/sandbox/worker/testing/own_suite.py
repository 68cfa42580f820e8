"""Runs the student's own tests, on their functions or on answers from the grader."""

from pathlib import Path
from typing import Any

from ...protocol import tool_actions
from ...protocol.tool_actions import Functions, Names
from ..server import Raw, Server, performs
from . import started_pytest
from .switches import Switches


@performs(tool_actions.OPEN_SUITE)
def open_suite(
    server: Server, file: str, measured: Names, functions: Functions, ask: Any
) -> "Suite":
    """Collect the tests."""
    return Suite(server, file, measured, functions, ask)


class Suite:
    """What the grader can do with the collected tests."""

    def __init__(
        self, server: Server, file: str, measured: Names, functions: Functions, ask: Any
    ) -> None:
        self._server, self._file, self._tests = server, file, started_pytest.tests
        self._measurement, self._switches = started_pytest.measure(measured), Switches(server, ask)
        for module, name in functions:
            self._switches.install(module, name)
        self._tests.collect(Path(file))
        self._calls_on_import = bool(self._switches.called)

    def contents(self) -> Raw:
        """Return the names of the tests, and the error that kept them from loading."""
        return Raw([self._tests.names, self._described(self._tests.error)])

    def run_real(self, index: int) -> None:
        """Run a test on the student's own functions."""
        self._switches.real = True
        self.run(index, ())
        self._switches.real = False

    def lines(self) -> Raw:
        """Stop measuring coverage, and return what was measured."""
        self._measurement.stop()
        return Raw(self._measurement.lines())

    def ask_ahead(self) -> None:
        """Fetch the answers that the tests are likely to need."""
        self._switches.ask_ahead()

    def run(self, index: int, wrong: Any) -> Raw:
        """Run a test on the grader's answers, with some made wrong. Return its error."""
        switches = self._switches
        switches.wrong, switches.called, switches.unanswered = dict(wrong), set(), None
        if self._calls_on_import:
            self._tests.reload()
        error = self._tests.run(index)
        return Raw(self._described(error and switches.unanswered or error))

    def calls(self) -> Raw:
        """Return the numbers of the calls that the last run made."""
        return Raw(self._switches.numbers())

    def _described(self, error: BaseException | None) -> dict[str, Any] | None:
        error = self._server.loader.errors.pop(self._file, error)
        if (kind := type(error).__name__) == "FixtureLookupError":
            return {"kind": kind, "message": str(getattr(error, "argname", ""))}
        return None if error is None else self._server.describe(error)
