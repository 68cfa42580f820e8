"""Sends what a suite does with inspect, runpy, doctest and Gradescope's paths to the sandbox."""

import builtins
import functools
import glob
import importlib.machinery
import importlib.util
import inspect
import io
import os
import pathlib
import runpy
import sys
import tempfile
from collections.abc import Callable
from typing import Any

import pytest

from ...engine.modules import RemoteModule, is_proxy
from ...engine.workspace import Workspace
from ...model.errors import GraderFault
from ...sandbox.host import connection, launcher, scratch
from ...sandbox.protocol import actions

_SUBMISSION, _SOURCE = "/autograder/submission", "/autograder/source"
_TAKING_A_PATH: list[tuple[object, str]] = [
    (builtins, "open"), (io, "open"), (os, "stat"), (os, "listdir"), (os, "scandir"),
    (os, "access"), (os, "chdir"), (os, "chmod"), (os, "utime"), (os, "lstat"),
]
if sys.platform == "win32":  # there, these do not go through os.stat
    _TAKING_A_PATH += [(os.path, name) for name in ("exists", "lexists", "isfile", "isdir")]
if sys.version_info < (3, 11):  # pathlib keeps its own references
    _TAKING_A_PATH += [(getattr(pathlib, "_NormalAccessor"), name)
                       for name in ("open", "stat", "listdir", "scandir")]


class _OnImport:
    """Changes some modules, at once or when they are imported: most suites never import them."""

    def __init__(self, changes: dict[str, Callable[[Any], None]]) -> None:
        self._changes = changes
        for name in changes.keys() & sys.modules.keys():
            changes[name](sys.modules[name])

    def find_spec(self, name: str, path: Any = None, *_: object) -> Any:
        if name not in self._changes:
            return None
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
        load = spec.loader.exec_module
        spec.loader.exec_module = lambda module: (load(module), self._changes[name](module))
        return spec


def _with_path(original: Any, /, *args: Any, **options: Any) -> Any:
    """A library may keep this from its import on, so it serves whichever submission is graded."""
    if args and Redirects.installed:
        return original(Redirects.installed.here(args[0]), *args[1:], **options)
    return original(*args, **options)


class Redirects:
    """Each replacement gets the original function first, and leaves other uses to it."""

    installed: "Redirects | None" = None

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._assignment = workspace, workspace.submission.assignment
        self._scratch = str(workspace.scratch.path)

    def install(self, patch: pytest.MonkeyPatch) -> None:
        """Put the replacements in place, each once its module is imported."""

        def replace(owner: object, name: str, replacement: Callable[..., Any]) -> None:
            patch.setattr(owner, name, functools.partial(replacement, getattr(owner, name)))

        def no_processes(module: Any) -> None:  # a spawned Python would import the student's file
            patch.setattr(module.BaseProcess, "start", lambda process: sys.audit("os.fork"))

        replace(importlib.util, "spec_from_file_location", self._spec)
        replace(runpy, "run_path", self._run_path)
        replace(runpy, "run_module", self._run_module)
        replace(inspect, "getsourcelines", self._source_lines)
        replace(inspect, "getfile", self._file)
        replace(tempfile, "gettempdir", self._temporary_folder)
        patch.setattr(sys, "meta_path", [_OnImport({
            "doctest": lambda module: replace(module, "testmod", self._testmod),
            "multiprocessing.process": no_processes,
        }), *sys.meta_path])
        patch.setattr(Redirects, "installed", self)
        for owner, name in _TAKING_A_PATH:
            replace(owner, name, _with_path)
        if sys.version_info[:2] == (3, 13):  # its Path.glob keeps its own references
            for name in ("lstat", "scandir"):
                patch.setattr(getattr(glob, "_StringGlobber"), name,
                              staticmethod(getattr(os, name)))
        for own in (launcher, scratch, connection):  # a check's mock of `open` is not for them
            patch.setattr(own, "open", open, raising=False)

    def here(self, path: Any) -> Any:
        """Return where a file that a suite knows by its path on Gradescope is."""
        if not isinstance(path, str | os.PathLike) or type(text := os.fspath(path)) is not str:
            return path
        folder = str(self._assignment.folder)
        if "autograder" not in text or text.startswith((folder, self._scratch)):
            return path
        text = os.path.splitdrive(os.path.normpath(text))[1].replace(os.sep, "/")
        if f"{text}/".startswith(f"{_SUBMISSION}/"):
            return self._scratch + text.removeprefix(_SUBMISSION)
        if f"{text}/".startswith(f"{_SOURCE}/"):
            name = text[len(_SOURCE) + 1:]
            if not name or name in self._assignment.settings.files.uploaded:
                return os.path.join(self._scratch, name)
            if any(f"{own}/".startswith(f"{name}/") for own in self._assignment.files):
                return os.path.join(folder, name)
        return path

    def _temporary_folder(self, original: Any) -> Any:
        """Put the suite's temporary files, and only those, where student code can reach them."""
        frame = sys._getframe(1)
        while frame.f_back and frame.f_globals is vars(tempfile):
            frame = frame.f_back
        by_suite = self._workspace.modules.is_the_suites(frame.f_code.co_filename)
        return self._scratch if by_suite else original()

    def _module_at(self, path: Any) -> str | None:
        """Return the name of the student's module in that file, if it is one."""
        where = os.path.abspath(self.here(path or ""))
        folders = (self._scratch, str(self._assignment.folder))
        return next((name for name, file in self._workspace.modules.files.items()
                     if where in (os.path.join(folder, file) for folder in folders)), None)

    def _spec(self, original: Any, name: str, location: Any = None, **options: Any) -> Any:
        if not (module := self._module_at(location)):
            return original(name, self.here(location), **options)
        spec = self._workspace.modules.find_spec(module)
        assert spec
        spec.loader_state = name
        return spec

    def _run_path(self, original: Any, path_name: Any, *args: Any, **options: Any) -> Any:
        if not (module := self._module_at(path_name)):
            return original(self.here(path_name), *args, **options)
        return self._workspace.modules.run(module, *args, **options)

    def _run_module(
        self, original: Any, mod_name: str, init_globals: Any = None, run_name: str | None = None,
        alter_sys: bool = False,
    ) -> Any:
        if mod_name not in self._workspace.modules.files:
            return original(mod_name, init_globals, run_name, alter_sys)
        return self._workspace.modules.run(mod_name, init_globals, run_name or mod_name)

    def _testmod(self, original: Any, m: Any = None, *args: Any, **options: Any) -> Any:
        if not isinstance(m, RemoteModule):
            return original(m, *args, **options)
        counts = self._workspace.bridge.request(actions.DOCTESTS, m, *args, **options)
        failed, tried = (max(count, 0) for count in counts)
        return sys.modules["doctest"].TestResults(min(failed, tried), tried)

    def _source_lines(self, original: Any, target: Any) -> Any:
        if not is_proxy(target):
            return original(target)
        return self._workspace.bridge.request(actions.SOURCE, target)

    def _file(self, original: Any, target: Any) -> Any:
        if is_proxy(target) and not isinstance(target, RemoteModule):
            # The student's object could name any file, and the check would read it.
            raise GraderFault("Ask inspect for the file of the student's module, not of an object.")
        return original(target)
