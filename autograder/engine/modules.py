"""Lets a check write `import module` and get a proxy for the student's module."""

import builtins
import contextlib
import importlib.machinery
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from ..feedback.finding import Finding
from ..feedback.names import nearest
from ..feedback.problems import Raised, Stopped
from ..feedback.text import listing
from ..feedback.topics import Topic
from ..model.errors import Failure
from ..sandbox.protocol import actions
from ..sandbox.protocol.folders import module_name
from ..sandbox.protocol.messages import shaped
from ..source.file import source_of
from ..source.imports import imported_names
from ..source.scopes import bound_names, names_bound_anywhere
from .imitation import CannotImitate
from .proxies.bridge import Bridge
from .proxies.registry import RemoteClass, is_remote
from .submission import Submission

_MOST_STOP_LINES, _MOST_STOPPED_CELLS = 3, 8
# What an import meets when the file that it imports has stopped part of the way down.
_FOLLOWING = ("ImportError", "AttributeError", "NameError")
_READ_BY_PYTEST = ("pytest", "setUpModule", "tearDownModule", "setup_module", "teardown_module",
                   "setup_function", "teardown_function")
_ASKED_OF_THE_STUDENT = ("__doc__", "__author__", "__version__")


class Missing(Failure, AttributeError):
    """The student's module lacks a name. `hasattr` takes this as usual."""


class Absent(type):
    """Holds the place of a name that a suite imports and the student lacks."""

    failure: Failure

    def __getattr__(cls, name: str) -> NoReturn:
        if name.startswith("_") or name == "pytestmark":
            raise AttributeError(name)
        raise cls.failure


class Unusable(BaseException):
    """A file is missing, or Python refuses it."""

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.file = file


class Modules:
    """The import hook, and the loading of the student's modules in the worker."""

    def __init__(
        self, submission: Submission, bridge: Bridge, scratch: str, start_over: Callable[[], None]
    ) -> None:
        self._submission, self._bridge, self._scratch = submission, bridge, scratch
        self._start_over = start_over
        files = submission.settings.files
        names = files.required + files.optional + files.provided
        self.files = {module_name(name): name for name in names if name.endswith(".py")}
        self._packages = {name[:at] for name in self.files for at, c in enumerate(name) if c == "."}
        self.load_errors: dict[str, Finding] = {}
        self._first_errors: dict[str, Finding] = {}  # by module, in it or in what it imports
        self.tried: set[str] = set()
        self.stopped_at: dict[str, int] = {}
        self.absent: set[str] = set()  # qualified names that get an Absent
        self.last_missing: tuple[str, Failure] | None = None
        self.collecting = False

    def load(self, name: str) -> ModuleType:
        """Import a module in the worker, as far as it goes, and return its proxy."""
        file = self.files.get(name, f"{name}.py")
        if file in self._submission.problems:
            raise Unusable(file)
        self.tried.add(name)
        with self._bridge.quietly():
            errors = self._load(name)
            for other, path in self.files.items():
                if cells := self._submission.notebooks.cells.get(path):
                    for error in self._bridge.request(actions.CELL_ERRORS, other):
                        cells.add(error)
        cause: Finding | None = None
        for failed, error in errors.items():  # in the order in which they happened
            if cause and error.kind in _FOLLOWING and failed not in self.load_errors:
                self._note_load_error(failed, error)
                self.load_errors[failed] = cause
            self._note_load_error(failed, error)
            cause = cause or self.load_errors[failed]
        if cause:
            self._first_errors[name] = cause
        return RemoteModule(name, self)

    def _load(self, name: str) -> dict[str, Raised]:
        stop_lines, notebooks = self._submission.stop_lines, self._submission.notebooks.cells
        for _attempt in range(_MOST_STOPPED_CELLS if notebooks else _MOST_STOP_LINES):
            try:
                return self._bridge.request(actions.LOAD, name)
            except Stopped as stop:
                tops = [frame for frame in stop.frames if frame[2] == "<module>"]
                if not tops:
                    self._note_load_error(self.files.get(name, f"{name}.py"), stop)
                    raise
                file, line, _ = tops[-1]
                stop_lines[file] = [*stop_lines.get(file, []), line]
                if file in notebooks:
                    notebooks[file].add(stop)
                    self._bridge.disconnect()  # a cell that is left out costs no time
                else:
                    self._note_load_error(file, stop)
                self._start_over()
        return self._bridge.request(actions.LOAD, name)

    def _note_load_error(self, file: str, problem: Raised | Stopped) -> None:
        if file not in self.load_errors:
            self.stopped_at[file] = next((at for name, at, _ in problem.frames if name == file), 1)
            finding = self._submission.explain(f"Loading {file}", problem)
            self.load_errors[file] = finding

    def apply(self, name: str, builtin: str, *args: object) -> Any:
        """Apply a built-in function to the real module."""
        if self.files.get(name) in self._submission.problems:
            raise Unusable(self.files[name])
        return self._bridge.request(actions.ON_MODULE, name, builtin, *args)

    def attribute(self, name: str, attribute: str) -> Any:
        """Read a name from the real module, or explain that it is not there."""
        full = f"{name}.{attribute}"
        self._submission.notebooks.note_use(self.files.get(name, ""), attribute)
        try:
            return self._bridge.proxies.named(self.apply(name, "getattr", attribute), full)
        except AttributeError:
            failure: Failure = self._missing(name, attribute)
        except Unusable as unusable:
            if not self.collecting:
                raise
            failure = Failure(self._submission.problems[unusable.file])
            self.absent.add(full)
        if self.collecting and full in self.absent:
            return Absent(attribute, (Exception,), {"failure": failure, "__new__": _refuse})
        self.last_missing = (full, failure)
        raise failure

    def _missing(self, name: str, attribute: str) -> Missing:
        file = self.files.get(name, f"{name}.py")
        # No error is to blame for a name that the file does not have further down either.
        is_written = self._may_define(file, attribute)
        if is_written and (error := self.load_errors.get(file)):
            message = f"{file} stopped loading before it defined {attribute}. {error.message}"
            return Missing(replace(error, message=message.strip()))
        if is_written and (error := self._first_errors.get(name)):
            message = f"{file} has no {attribute}. {error.message}"
            return Missing(replace(error, message=message.strip()))
        cells = self._submission.notebooks.cells.get(file)
        if cells and (error := cells.behind([attribute])):
            message = f"{file} never got as far as defining {attribute}. {error.message}"
            return Missing(replace(error, message=message.strip()))
        if near := nearest(attribute, self.public_names(name)):
            hint = f"it has {listing([near])}. Is that {attribute}, spelt differently?"
        else:
            hint = "define it with exactly that name, not indented under anything else."
        topic = Topic(f"missing:{attribute}", f"{attribute} is missing or misspelt")
        return Missing(Finding(f"{file} has no {attribute}.", hint=hint, topic=topic))

    def _may_define(self, file: str, attribute: str) -> bool:
        source = source_of(file, self._submission.files.get(file, b""))
        return source.is_notebook or not source.parses or not {attribute, "*"}.isdisjoint(
            [*names_bound_anywhere(source.tree), *imported_names(source.nodes)])

    def public_names(self, name: str) -> list[str]:
        """Return the module's names, apart from private ones."""
        if self.files.get(name) in self._submission.problems:
            return []
        return [word for word in shaped(self.apply(name, "dir"), list[str]) if word[:1] != "_"]

    def starred(self, name: str, importer: dict[str, object]) -> list[str]:
        """Return the names for `from name import *`.

        A student's `sorted` or `patch` must not replace the suite's, unless the solution's does.
        """
        solution = self._submission.assignment.solution.get(self.files.get(name, ""), b"")
        defined = bound_names(source_of(name, solution).tree.body)
        taken = {word for word, value in importer.items() if not is_proxy(value)}
        taken = (taken | vars(builtins).keys()) - defined
        return [word for word in self.public_names(name)
                if word not in taken and not word.startswith(_READ_BY_PYTEST)]

    def is_the_suites(self, path: str) -> bool:
        """Say whether a file belongs to the checks."""
        inside = path.startswith(f"{self._submission.assignment.folder}{os.sep}")
        return inside and "site-packages" not in path

    def run(self, name: str, init_globals: object = None, run_name: str | None = None) -> Any:
        """Run a module's file in the worker, as runpy would here."""
        if self.files[name] in self._submission.problems:
            raise Unusable(self.files[name])
        return self._bridge.request(actions.RUN_FILE, name, init_globals, run_name)

    @contextlib.contextmanager
    def importable(self) -> Iterator[None]:
        """Put the student's names ahead of all others, for a while."""
        names = [*self.files, *self._packages]
        displaced = {name: sys.modules.pop(name) for name in names if name in sys.modules}
        sys.meta_path.insert(0, self)
        sys.meta_path.append(last_resort := SimpleNamespace(find_spec=self._find_beside_suite))
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            sys.meta_path.remove(last_resort)
            names += [name for name, held in sys.modules.copy().items() if is_proxy(held)]
            for name in names:
                sys.modules.pop(name, None)
            sys.modules.update(displaced)

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        if name not in self.files and name not in self._packages:
            return None
        loader: Any = self if name in self.files else None
        return importlib.machinery.ModuleSpec(name, loader, is_package=name in self._packages)

    def _find_beside_suite(self, name: str, path: Any, *_: object) -> Any:
        """Serve `from .module import name`, of a suite that had the upload copied beside it."""
        folder, last = f"{self._submission.assignment.folder}{os.sep}", name.rpartition(".")[2]
        beside = any(f"{place}{os.sep}".startswith(folder) for place in path or ())
        return self.find_spec(last) if beside and last in self.files else None

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> ModuleType:
        module = RemoteModule(spec.name, self)
        module.__file__ = f"{self._scratch}/{self.files[spec.name]}"
        return module

    def exec_module(self, module: ModuleType) -> None:
        file = self.files[module.__name__]
        reloading, vars(module)["_ran"] = "_ran" in vars(module), True
        if module.__spec__ and module.__spec__.loader_state == "__main__":
            self.run(module.__name__, None, "__main__")
        elif self.collecting:
            with contextlib.suppress(Unusable):  # each check that uses it will say so
                self.load(module.__name__)
        elif file in self._submission.problems:
            raise Unusable(file)
        else:
            self._bridge.request(actions.IMPORT_AGAIN, module.__name__, reloading)


def is_proxy(value: object) -> bool:
    """Say whether `value` stands for a module, a class or an object of the student's."""
    return is_remote(value) or issubclass(type(value), RemoteClass | RemoteModule)


def _refuse(cls: Absent, *args: object, **keywords: object) -> NoReturn:
    raise cls.failure


class RemoteModule(ModuleType):
    """Stands for a module by name, and so is good in any worker."""

    _modules: Modules

    def __init__(self, name: str, modules: Modules) -> None:
        super().__init__(name)
        super().__setattr__("_modules", modules)

    def __getattribute__(self, name: str) -> Any:
        if name in _ASKED_OF_THE_STUDENT:
            return self._modules.attribute(self.__name__, name)
        if name == "__dict__" and self._modules.is_the_suites(sys._getframe(1).f_code.co_filename):
            raise CannotImitate("This check reads the `__dict__` of a student's module, which is "
                                "in another process. Use getattr and dir in its place.")
        return super().__getattribute__(name)

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return self._modules.starred(self.__name__, sys._getframe(1).f_globals)
        if name.startswith(("__", "_pytest", "pytestmark")):
            raise AttributeError(name)
        return self._modules.attribute(self.__name__, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("__"):
            super().__setattr__(name, value)
        # Python sets a submodule on its package after an import, as it did in the worker.
        elif not isinstance(value, RemoteModule) or value.__name__ != f"{self.__name__}.{name}":
            self._modules.apply(self.__name__, "setattr", name, value)

    def __delattr__(self, name: str) -> None:
        self._modules.apply(self.__name__, "delattr", name)

    def __dir__(self) -> Any:
        return self._modules.apply(self.__name__, "dir")
