"""Runs the student's own tests, on their functions or on stand-ins that the grader answers."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from ....cases.codec import Raw
from ....own_tests.measure import Measurement
from ....own_tests.plain import PlainTests
from ...protocol import tool_actions
from ...protocol.tool_actions import Functions, Names
from ..server import Server, performs
from .switches import Switches

if TYPE_CHECKING:
    from ....own_tests.harness import Tests


@performs(tool_actions.OPEN_SUITE)
def open_suite(
    server: Server, file: str, plain: bool, measured: Names, functions: Functions, ask: Any
) -> NoReturn:
    """Collect the tests, reply with the suite, and go on serving from inside pytest."""
    measurement, switches = Measurement(measured), Switches(server, ask)
    for module, name in functions:
        switches.install(module, name)

    def serve(tests: "Tests | PlainTests") -> None:
        server.answer(Suite(server, file, tests, measurement, switches))
        server.serve()

    if plain:
        serve(PlainTests(file))
    else:
        from ....own_tests.harness import open_tests  # loaded with tool_actions.PYTEST

        open_tests(Path(file), Path(".tmp").absolute(), serve)
    raise RuntimeError("the grader answered a question that was not asked")


class Suite:
    """What the grader can do with the collected tests."""

    def __init__(
        self, server: Server, file: str, tests: "Tests | PlainTests", measurement: Measurement,
        switches: Switches,
    ) -> None:
        self._server, self._file, self._tests = server, file, tests
        self._measurement, self._switches = measurement, switches
        self._calls_on_import = bool(switches.called)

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
        """Run a test on the stand-ins, with some answers made wrong. Return its error."""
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
