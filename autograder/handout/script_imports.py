"""Lets examples and tests import a notebook, and a script's functions without its program."""

import importlib.machinery
import importlib.util
from pathlib import Path
from types import ModuleType

from ..source.file import Source, module_name
from ..source.program import Import, main_program
from ..source.running import run_module
from ..source.scopes import Definition


class Definitions(importlib.machinery.SourceFileLoader):
    """Finds and loads those files."""

    def __init__(self, folder: Path, sources: dict[str, Source], scripts: list[str]) -> None:
        super().__init__("", "")
        self._paths = {module_name(name): folder / name for name, source in sources.items()
                       if name in scripts or source.is_notebook}

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        if name not in self._paths:
            return None
        return importlib.util.spec_from_file_location(name, self._paths[name], loader=self)

    def get_filename(self, name: str | None = None) -> str:
        return str(self._paths[name or ""])

    def exec_module(self, module: ModuleType) -> None:
        path = self._paths[module.__name__]
        if (source := Source.read(path)).is_notebook:
            return run_module(str(path), vars(module))
        tree = source.fresh_tree()
        start = min((part.lineno for part in main_program(tree)), default=float("inf"))
        # A later assignment may need what the program was told, so only definitions are kept.
        tree.body = [part for part in tree.body
                     if part.lineno < start or isinstance(part, Definition | Import)]
        exec(compile(tree, str(path), "exec", dont_inherit=True), vars(module))
