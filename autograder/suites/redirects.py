"""Sends what a suite does with inspect, runpy, doctest and Gradescope's paths to the sandbox."""

import builtins
import functools
import importlib
import io
import os
import pathlib
import sys
from collections.abc import Callable
from typing import Any

import pytest

from ..model.errors import GraderFault
from ..protocol import actions
from ..runner.modules import RemoteModule, is_stand_in
from ..runner.session import Session
from ..sandbox import launcher, watchdog, worker

_SUBMISSION, _SOURCE = "/autograder/submission", "/autograder/source"
_TAKING_A_PATH: list[tuple[object, str]] = [
    (builtins, "open"), (io, "open"), (os, "stat"), (os, "listdir"), (os, "scandir"),
    (os, "access"), (os, "chdir"),
]
if sys.version_info < (3, 11):  # pathlib keeps its own references
    _TAKING_A_PATH += [(getattr(pathlib, "_NormalAccessor"), name)
                       for name in ("open", "stat", "listdir", "scandir")]


class Redirects:
    """Each replacement gets the original function first, and leaves other uses to it."""

    def __init__(self, session: Session) -> None:
        self._session, self._assignment = session, session.submission.assignment
        self._room = str(session.room.path)

    def install(self, patch: pytest.MonkeyPatch) -> None:
        """Replace only what the suite mentions, so that no other suite pays for it."""
        text = b"".join(
            path.read_bytes() for name, path in self._assignment.files.items()
            if name.endswith(".py") and not name.startswith(("starter/", "solution/"))
        )

        def replace(owner: Any, name: str, replacement: Callable[..., Any]) -> None:
            patch.setattr(owner, name, functools.partial(replacement, getattr(owner, name)))

        for word, module, name, replacement in (
            (b"spec_from_file_location", "importlib.util", "spec_from_file_location", self._spec),
            (b"runpy", "runpy", "run_path", self._run_path),
            (b"runpy", "runpy", "run_module", self._run_module),
            (b"doctest", "doctest", "testmod", self._testmod),
            (b"inspect", "inspect", "getsourcelines", self._source_lines),
            (b"inspect", "inspect", "getfile", self._file),
        ):
            if word in text:
                replace(importlib.import_module(module), name, replacement)
        if b"multiprocessing" in text:  # a spawned Python would import the student's file itself
            patch.setattr("multiprocessing.process.BaseProcess.start",
                          lambda process: sys.audit("os.fork"))
        if b"/autograder" in text:
            for owner, name in _TAKING_A_PATH:
                replace(owner, name, self._with_path)
        for own in (launcher, watchdog, worker):  # a check's mock of `open` is not for them
            patch.setattr(own, "open", open, raising=False)

    def _here(self, path: Any) -> Any:
        """Return where a file that a suite knows by its path on Gradescope is."""
        if not isinstance(path, str | os.PathLike) or type(text := os.fspath(path)) is not str:
            return path
        text, folder = os.path.normpath(text), str(self._assignment.folder)
        if f"{text}/".startswith(f"{_SUBMISSION}/"):
            return self._room + text.removeprefix(_SUBMISSION)
        if f"{text}/".startswith(f"{_SOURCE}/") and not text.startswith(folder):
            name = text[len(_SOURCE) + 1:]
            if not name or name in self._assignment.settings.files.uploaded:
                return os.path.join(self._room, name)
            if any(f"{own}/".startswith(f"{name}/") for own in self._assignment.files):
                return os.path.join(folder, name)
        return path

    def _with_path(self, original: Any, /, *args: Any, **options: Any) -> Any:
        return original(*map(self._here, args[:1]), *args[1:], **options)

    def _module_at(self, path: Any) -> str | None:
        """Return the name of the student's module in that file, if it is one."""
        where = os.path.abspath(self._here(path or ""))
        folders = (self._room, str(self._assignment.folder))
        return next((name for name, file in self._session.modules.files.items()
                     if where in (os.path.join(folder, file) for folder in folders)), None)

    def _spec(self, original: Any, name: str, location: Any = None, **options: Any) -> Any:
        if not (module := self._module_at(location)):
            return original(name, self._here(location), **options)
        spec = self._session.modules.find_spec(module)
        assert spec
        spec.loader_state = name
        return spec

    def _run_path(self, original: Any, path_name: Any, *args: Any, **options: Any) -> Any:
        if not (module := self._module_at(path_name)):
            return original(self._here(path_name), *args, **options)
        return self._session.modules.run(module, *args, **options)

    def _run_module(
        self, original: Any, mod_name: str, init_globals: Any = None, run_name: str | None = None,
        alter_sys: bool = False,
    ) -> Any:
        if mod_name not in self._session.modules.files:
            return original(mod_name, init_globals, run_name, alter_sys)
        return self._session.modules.run(mod_name, init_globals, run_name or mod_name)

    def _testmod(self, original: Any, m: Any = None, *args: Any, **options: Any) -> Any:
        if not isinstance(m, RemoteModule):
            return original(m, *args, **options)
        counts = self._session.bridge.request(actions.DOCTESTS, m, *args, **options)
        failed, tried = (max(count, 0) for count in counts)
        return sys.modules["doctest"].TestResults(min(failed, tried), tried)

    def _source_lines(self, original: Any, target: Any) -> Any:
        if not is_stand_in(target):
            return original(target)
        return self._session.bridge.request(actions.SOURCE, target)

    def _file(self, original: Any, target: Any) -> Any:
        if is_stand_in(target) and not isinstance(target, RemoteModule):
            # The student's object could name any file, and the check would read it.
            raise GraderFault("Ask inspect for the file of the student's module, not of an object.")
        return original(target)
