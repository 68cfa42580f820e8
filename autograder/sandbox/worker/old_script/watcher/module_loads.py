"""Watches modules load."""

from __future__ import annotations

import sys
from importlib.machinery import SourceFileLoader

from .authors import absolute
from .reports import Journal
from .stops import Stopped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Imports:
    """Watches the suite's and the student's modules load, and hooks libraries once they have."""

    def __init__(
        self, journal: Journal, root: str, hooks: list[tuple[str, Callable[..., None]]]
    ) -> None:
        self._journal, self._root = journal, root
        self._stopped: dict[str, Stopped] = {}
        load = SourceFileLoader.exec_module

        def exec_module(loader: Any, module: Any) -> None:
            if self._is_ours(absolute(loader.path)):
                self._watch(lambda: load(loader, module), absolute(loader.path))
            else:
                load(loader, module)
                for name, hook in [one for one in hooks if one[0] == loader.name]:
                    hooks.remove((name, hook))
                    hook(module)

        setattr(SourceFileLoader, "exec_module", exec_module)
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        """Report a module that no other finder has."""
        frame: Any = sys._getframe(1)
        while frame and "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        file = absolute(frame.f_code.co_filename) if frame else ""
        if path is None and (self._is_ours(file) or "/ipykernel_" in file):  # a notebook's cell
            self._journal.tell("absent", name, frames=[(file, 0, "")])

    def _is_ours(self, path: str) -> bool:
        return path.startswith(self._root + "/") and "site-packages" not in path

    def _watch(self, load: Callable[[], None], path: str) -> None:
        key, is_step = path[len(self._root) + 1:], not self._journal.in_test
        stop = self._journal.begin("import", key) if is_step else None
        try:
            if stop:
                self._stopped[key] = stop.error
            if key in self._stopped:
                raise self._stopped[key]
            load()
        except BaseException as error:
            self._journal.error(error)
            raise
        finally:
            if is_step:
                self._journal.end()
