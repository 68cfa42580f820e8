"""The files of a solution: those that students write, those that they get, and the rest."""

import ast
from pathlib import Path

from ....model.errors import AssignmentError
from .dependencies import Dependencies, packages_for, read_code
from .outline import Solution


class Project:
    """`provided`, `helpers` and `data` hold files by their paths from the solution's folder.

    `helpers` are the modules that it imports, and that students neither owe nor get.
    """

    def __init__(self, paths: list[Path], to_provide: list[Path]) -> None:
        _refuse_misplaced(paths, to_provide)
        self.solutions = [Solution(path) for path in paths]
        self.files = [one.file for one in self.solutions]
        self.paths = dict(zip(self.files, paths))
        modules = [path for path in to_provide if path.suffix == ".py"]
        of_provided = [Dependencies(path, read_code(path)) for path in modules]
        needs = [*(one.needs for one in self.solutions), *of_provided]
        self.provided = {path.name: path.read_bytes() for path in modules} | {
            name: data for one in of_provided for name, data in one.helpers.items()
            if name not in self.files}
        self.helpers = {name: data for one in needs for name, data in one.helpers.items()
                        if name not in (*self.files, *self.provided)}
        self.data = {name: data for one in needs for name, data in one.data.items()} | {
            path.name: path.read_bytes() for path in to_provide if path not in modules}
        self.imported = {name for one in needs for name in one.imported}
        self.packages = packages_for(self.imported)
        self.has_notebook = any(one.lesson for one in self.solutions)

    def is_provided(self, kind: ast.ClassDef) -> bool:
        """Say whether students have the very code of a class."""
        return any(kind in one.given or one.imported_classes.get(kind) in self.provided
                   for one in self.solutions)


def _refuse_misplaced(paths: list[Path], to_provide: list[Path]) -> None:
    every = [*paths, *to_provide]
    for at, path in enumerate(every):
        if not path.is_file() or not path.parent.samefile(every[0].parent):
            raise AssignmentError(f"{path} must be a file in the same folder as {every[0]}.")
        if any(map(path.samefile, every[:at])):
            raise AssignmentError(f"{path} is named twice. Name it after --from if students write "
                                  "it, or after --provide if they get it.")
