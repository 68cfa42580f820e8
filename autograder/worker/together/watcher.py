"""Reports each test to the grader as it runs, and fails those that stopped an earlier run.

Every Python that the old script starts loads a copy of this file as `sitecustomize`. That may be
as old as 3.7, and its tests may patch anything, so this imports little and binds names early.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import SourceFileLoader
from os import O_APPEND, O_RDONLY, O_WRONLY, close, getpid, read, write
from os import open as open_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_INSIDE = "AUTOGRADER_INSIDE_A_TEST"
_DECLARED = ("weight", "score", "hide_errors")


class Stopped(AssertionError):
    """Raised in place of code that hung, or ended the process, in an earlier run."""


def _raiser(error: BaseException | None) -> Callable[..., Any]:
    def fail(*_: object) -> None:
        raise error or Stopped("It was not run.")

    return fail


class Journal:
    """The file that the grader reads: one Python literal a line."""

    def __init__(self, path: str, stops: dict[str, dict[int, str]]) -> None:
        self._path, self.stops = path, stops
        self._traces_stack = False
        self.in_test = _INSIDE in os.environ  # what a test starts is part of that test

    def tell(self, kind: str, key: str = "", **facts: object) -> None:
        """Add a line."""
        line = ascii({"kind": kind, "key": key, **facts, "pid": getpid()})
        try:
            file = open_file(self._path, O_WRONLY | O_APPEND)
        except OSError:
            return
        write(file, line.encode() + b"\n")
        close(file)

    def begin(self, kind: str, key: str, **facts: object) -> Stopped | None:
        """Report the start of a step. Return what to raise if it must not run again."""
        if not self._traces_stack:
            self._traces_stack = True
            self._trace_stack_on_request()
        self.tell(kind, key, **facts)
        if key not in self.stops:
            return None
        file = open_file(self._path, O_RDONLY)
        turn = read(file, 2**24).count(ascii({"kind": kind, "key": key})[:-1].encode())
        close(file)
        return Stopped(self.stops[key][turn]) if turn in self.stops[key] else None

    def set_in_test(self, inside: bool) -> None:
        """Say so to this process and to those that it starts."""
        self.in_test = inside
        if inside:
            os.environ[_INSIDE] = "1"
        else:
            os.environ.pop(_INSIDE, None)

    def error(self, error: BaseException, trace: Any = None) -> None:
        """Report an exception with its frames."""
        frames, trace = [], trace or error.__traceback__
        while trace:
            code = trace.tb_frame.f_code
            frames.append((_absolute(code.co_filename), trace.tb_lineno or 0, code.co_name))
            trace = trace.tb_next
        if isinstance(error, SyntaxError) and error.filename:
            frames.append((_absolute(error.filename), error.lineno or 0, "<syntax>"))
        try:
            message = str(error)[:600]
        except Exception:
            message = ""
        if not isinstance(error, Stopped):
            self.tell("error", type(error).__name__, message=message,
                      frames=frames[:20] + frames[20:][-20:])

    def _trace_stack_on_request(self) -> None:
        import _signal  # type: ignore[import-not-found]
        import faulthandler

        try:
            file = open_file(self._path, O_WRONLY | O_APPEND)
            faulthandler.register(_signal.SIGURG, file, all_threads=False)
            faulthandler.enable(file, all_threads=False)
        except (OSError, RuntimeError):
            pass


def _absolute(path: str) -> str:
    try:
        return os.path.abspath(path)
    except Exception:  # the working folder is gone, or a test has patched this
        return path


def _declared(function: object) -> dict[str, Any]:
    """Return what gradescope-utils' decorators say of a test."""
    found = {name: getattr(function, f"__{name}__", None) for name in _DECLARED}
    facts: dict[str, object] = {"hides_errors": bool(found.pop("hide_errors"))}
    for name, value in found.items():
        if isinstance(value, (int, float)) and abs(value) < 1e12:
            facts[name] = float(value)
    return facts


class Unittest:
    """Hooks in unittest itself, so they hold under any runner."""

    def __init__(self, journal: Journal, only_list: bool) -> None:
        self._journal, self._only_list = journal, only_list
        self._broken: dict[object, BaseException] = {}  # by class, or by module's name
        self._fixture_error: BaseException | None = None

    def hook_cases(self, module: Any) -> None:
        """Watch each test."""
        run, journal = module.TestCase.run, self._journal

        def watched(test: Any, result: Any = None) -> Any:
            if journal.in_test or type(test).__module__ == "unittest.loader":
                return run(test, result)
            method = getattr(test, test._testMethodName, None)
            stop = journal.begin("test", test.id(), names=[test.shortDescription() or str(test)],
                                 **_declared(method))
            error = stop or self._broken.get(type(test)) or self._broken.get(type(test).__module__)
            if error or self._only_list:
                test.setUp = _raiser(error)
            spy = None if result is None else _Spy(result, test, journal)
            journal.set_in_test(True)
            try:
                run_result = run(test, result)
            finally:
                journal.set_in_test(False)
                if spy:
                    spy.leave()
            journal.tell("end", passed=bool(spy and spy.passed), **_declared(method))
            return run_result

        module.TestCase.run = watched

    def hook_suites(self, module: Any) -> None:
        """Watch the fixtures of classes and modules."""
        suite = module.TestSuite
        for hook, fixture in (("_handleClassSetUp", "setUpClass"),
                              ("_tearDownPreviousClass", "tearDownClass"),
                              ("_handleModuleFixture", "setUpModule")):
            setattr(suite, hook, self._watched_fixture(getattr(suite, hook), fixture))
        add = suite._addClassOrModuleLevelException

        def divert(one: Any, result: Any, error: BaseException, *more: Any) -> None:
            self._journal.error(error)
            # gradescope-utils' runner would crash here, and write nothing.
            if _drops_rows(result) and not isinstance(error, module.case.SkipTest):
                self._fixture_error = error
            else:
                add(one, result, error, *more)

        suite._addClassOrModuleLevelException = divert

    def _watched_fixture(self, handle: Callable[..., None], fixture: str) -> Callable[..., None]:
        def watched(suite: Any, test: Any, result: Any) -> None:
            previous = getattr(result, "_previousTestClass", None)
            if self._journal.in_test or previous is type(test):
                return handle(suite, test, result)
            case = previous if fixture == "tearDownClass" else type(test)
            owner = sys.modules.get(case.__module__) if fixture == "setUpModule" else case
            if owner is None or not hasattr(owner, fixture):
                return handle(suite, test, result)
            name = case.__module__ + ("" if owner is not case else f".{case.__qualname__}")
            stop = self._journal.begin("fixture", f"{name}.{fixture}")
            if stop:
                setattr(owner, fixture, _raiser(stop))
            self._fixture_error = None
            handle(suite, test, result)
            self._journal.tell("end")
            if self._fixture_error and fixture == "setUpClass":
                self._broken[case], case._classSetupFailed = self._fixture_error, False
            elif self._fixture_error and getattr(result, "_moduleSetUpFailed", False):
                self._broken[name], result._moduleSetUpFailed = self._fixture_error, False
            return None

        return watched


def _drops_rows(result: object) -> bool:
    """Say whether this is gradescope-utils' result, or a copy of it."""
    return hasattr(result, "getWeight")


class _Spy:
    """Sees what one test tells its result."""

    def __init__(self, result: Any, test: Any, journal: Journal) -> None:
        self.passed = False
        self._result, self._test, self._journal = result, test, journal
        self._subtest_error: Any = None
        self._has_row = False
        self._own = dict(vars(result))
        self._names = [name for name in
                       ("addSuccess", "addError", "addFailure", "addSubTest", "stopTest")
                       if hasattr(result, name)]
        for name in self._names:
            setattr(result, name, self._wrapped(name, getattr(result, name)))

    def leave(self) -> None:
        """Put the result's methods back."""
        for name in self._names:
            vars(self._result).pop(name, None)
            if name in self._own:
                setattr(self._result, name, self._own[name])

    def _wrapped(self, name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        def call(test: Any, *more: Any) -> Any:
            error = more[-1] if more and isinstance(more[-1], tuple) else None
            if error and isinstance(error[1], BaseException):
                self._journal.error(error[1], error[2])
            if name == "addSubTest":
                if method.__module__ == "unittest.result":
                    self._subtest_error = self._subtest_error or error
            elif name != "stopTest":
                self.passed, self._has_row = name == "addSuccess", True
            elif self._subtest_error and not self._has_row and _drops_rows(self._result):
                self._result.addFailure(test, self._subtest_error)
            return method(test, *more)

        return call


class Pytest:
    """A plugin that every pytest session gets."""

    def __init__(self, journal: Journal, only_list: bool) -> None:
        self._journal, self._only_list = journal, only_list
        self._passed = False
        self._function: object = None

    def hook_config(self, module: Any) -> None:
        """Join each session, but for those that a test starts."""
        get_config = module.get_config

        def with_plugin(*arguments: Any, **options: Any) -> Any:
            config = get_config(*arguments, **options)
            if not self._journal.in_test:
                config.pluginmanager.register(self, "autograder-watcher")
            return config

        module.get_config = with_plugin

    def pytest_configure(self, config: Any) -> None:
        if self._journal.stops:
            config.option.continue_on_collection_errors = True

    def pytest_collectstart(self, collector: Any) -> None:
        collect = collector.collect

        def watched() -> Any:
            stop = self._journal.begin("import", collector.nodeid)
            try:
                return _raiser(stop)() if stop else collect()
            except SystemExit as error:  # it would end the whole session
                raise Stopped("The code ended the program while it was imported.") from error
            except Exception as error:
                self._journal.error(error.__cause__ or error)
                raise
            finally:
                self._journal.tell("end")

        if type(collector).__name__ == "Module":
            collector.collect = watched

    def pytest_runtest_protocol(self, item: Any) -> None:
        self._function, self._passed = getattr(item, "function", None), True
        summary = (getattr(self._function, "__doc__", None) or "").strip().partition("\n")[0]
        stop = self._journal.begin("test", item.nodeid, names=[item.nodeid, summary, item.name],
                                   **_declared(self._function))
        self._journal.set_in_test(True)
        if stop or self._only_list:
            item.runtest = _raiser(stop)
            item.setup = lambda: None  # a fixture may be what hung

    def pytest_runtest_makereport(self, call: Any) -> None:
        if call.excinfo:
            self._passed = False
            self._journal.error(call.excinfo.value)

    def pytest_runtest_logfinish(self) -> None:
        if self._journal.in_test:
            self._journal.set_in_test(False)
            self._journal.tell("end", passed=self._passed, **_declared(self._function))


class Imports:
    """Watches the suite's and the student's modules load, and hooks libraries once they have."""

    def __init__(self, journal: Journal, root: str, hooks: dict[str, Callable[..., None]]) -> None:
        self._journal, self._root, self._hooks = journal, root, hooks
        self._stopped: dict[str, Stopped] = {}
        load = SourceFileLoader.exec_module

        def exec_module(loader: Any, module: Any) -> None:
            if self._is_ours(_absolute(loader.path)):
                self._watch(lambda: load(loader, module), _absolute(loader.path))
            else:
                load(loader, module)
                if loader.name in hooks:
                    hooks.pop(loader.name)(module)

        setattr(SourceFileLoader, "exec_module", exec_module)
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        """Report a module that no other finder has."""
        frame: Any = sys._getframe(1)
        while frame and "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        file = _absolute(frame.f_code.co_filename) if frame else ""
        if path is None and self._is_ours(file):
            self._journal.tell("absent", name, frames=[(file, 0, "")])

    def _is_ours(self, path: str) -> bool:
        return path.startswith(self._root + "/") and "site-packages" not in path

    def _watch(self, load: Callable[[], None], path: str) -> None:
        key, is_step = path[len(self._root) + 1:], not self._journal.in_test
        stop = self._journal.begin("import", key) if is_step else None
        try:
            if stop or key in self._stopped:
                raise self._stopped.setdefault(key, stop or Stopped())
            load()
        except BaseException as error:
            self._journal.error(error)
            raise
        finally:
            if is_step:
                self._journal.tell("end")


def _watch_network(journal: Journal, module: Any) -> None:
    def watched(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            try:
                return function(*arguments, **options)
            except (PermissionError, module.gaierror):
                frames, frame = [], sys._getframe(1)
                while frame.f_back:
                    frames.append((_absolute(frame.f_code.co_filename), 0, ""))
                    frame = frame.f_back
                if module.AF_INET6 not in arguments[1:2]:  # libraries probe for it as they load
                    journal.tell("network", frames=frames[:40])
                raise

        return call

    module.socket.__init__ = watched(module.socket.__init__)
    module.getaddrinfo = watched(module.getaddrinfo)


def _watch_exit(journal: Journal, threading: Any) -> None:
    wait_for_threads = threading._shutdown

    def watched() -> None:
        if journal.in_test or all(one.daemon for one in threading.enumerate()[1:]):
            return wait_for_threads()  # type: ignore[no-any-return]
        if not journal.begin("exit", "exit"):
            wait_for_threads()
        journal.tell("end")

    threading._shutdown = watched


def begin(
    root: str, path: str, stops: dict[str, dict[int, str]], only_list: bool,
    more_hooks: dict[str, Callable[..., None]],
) -> None:
    """Install every hook. With `only_list`, each test fails at once, which still names it."""
    journal = Journal(path, stops)
    unittest = Unittest(journal, only_list)
    hooks: dict[str, Callable[..., None]] = {
        "unittest.case": unittest.hook_cases, "unittest.suite": unittest.hook_suites,
        "_pytest.config": Pytest(journal, only_list).hook_config,
        "socket": lambda module: _watch_network(journal, module),
        "threading": lambda module: _watch_exit(journal, module),
        **more_hooks,
    }
    for name in [name for name in hooks if name in sys.modules]:
        hooks.pop(name)(sys.modules[name])
    Imports(journal, root, hooks)
    show = sys.excepthook

    def report(kind: type[BaseException], error: BaseException, trace: Any) -> None:
        journal.error(error, trace)
        show(kind, error, trace)

    sys.excepthook = report
