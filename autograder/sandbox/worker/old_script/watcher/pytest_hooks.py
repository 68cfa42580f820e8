"""Watches pytest's tests and the files that it collects. PYTEST_DONT_REWRITE"""

from __future__ import annotations

from .reports import Journal, declared, forget_score
from .stops import Stop, Stopped, raiser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

plugins: list[Pytest] = []  # the one of this process


def pytest_configure(config: Any) -> None:
    """Join each session, but for those that a test starts. An entry point leads pytest here."""
    for plugin in plugins:
        plugin.join(config)


class Pytest:
    """A plugin that every pytest session gets."""

    def __init__(self, journal: Journal, only_list: bool) -> None:
        self._journal, self._only_list = journal, only_list
        self._passed = False
        self._armed: Stop | None = None
        self._function: object = None

    def join(self, config: Any) -> None:
        """Take part in a session."""
        if not self._journal.in_test:
            config.pluginmanager.register(self)
            config.option.continue_on_collection_errors |= bool(self._journal.stops)

    def pytest_collectstart(self, collector: Any) -> None:
        collect = collector.collect

        def watched() -> Any:
            stop = self._journal.begin("import", collector.nodeid)
            try:
                return raiser(stop.error)() if stop else collect()
            except SystemExit as error:  # it would end the whole session
                raise Stopped("The code ended the program while it was imported.") from error
            except Exception as error:
                self._journal.error(error.__cause__ or error)
                raise
            finally:
                self._journal.end()

        if type(collector).__name__ == "Module":
            collector.collect = watched

    def pytest_runtest_protocol(self, item: Any) -> None:
        self._function, self._passed = getattr(item, "function", None), True
        summary = (getattr(self._function, "__doc__", None) or "").strip().partition("\n")[0]
        stop = self._journal.begin("test", item.nodeid, names=[item.nodeid, summary, item.name],
                                   **declared(self._function))
        self._journal.set_in_test(True)
        if self._only_list or stop and stop.is_skipped:
            item.runtest = raiser(stop.error if stop else None)
            item.setup = lambda: None  # a fixture may be what hung
        elif stop:
            item.runtest = self._failing(item.runtest, stop)
            stop.arm()
            self._armed = stop

    def _failing(self, run: Callable[[], None], stop: Stop) -> Callable[[], None]:
        def run_and_fail() -> None:
            try:
                run()
            finally:
                forget_score(self._function)
            raise stop.error

        return run_and_fail

    def pytest_runtest_makereport(self, call: Any) -> None:
        if call.excinfo:
            self._passed = False
            self._journal.error(call.excinfo.value)

    def pytest_runtest_logfinish(self) -> None:
        if self._armed:
            self._armed.disarm()
            self._armed = None
        if self._journal.in_test:
            self._journal.set_in_test(False)
            self._journal.end(passed=self._passed, **declared(self._function))
