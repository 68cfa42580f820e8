"""What a notebook takes for granted in Jupyter or Colab, for a run that has neither."""

import ast
import builtins
import importlib.machinery
import os
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from .file import Source
from .notebook import SUFFIX

# These only show things, reach Google's services, or run another grader's checks.
IDLE_PACKAGES = ("IPython", "google.colab", "ipywidgets", "otter")
_ON_COLAB = re.compile(r"(/content|g?drive/My ?Drive)(/|$)")
_ELSEWHERE = re.compile(r"""['"](https?://|~?/\w|[A-Za-z]:[/\\]|\.\./|g?drive/)""")


class _Idle:
    """Has every attribute, and takes every call."""

    def __getattr__(self, name: str) -> "_Idle":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: object, **keywords: object) -> "_Idle":
        return self

    def __enter__(self) -> "_Idle":
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def upload(self, *args: object, **keywords: object) -> dict[str, bytes]:
        """Colab's `files.upload()`: the assignment's data files are here already."""
        return {path.name: path.read_bytes() for path in sorted(Path().iterdir())
                if path.is_file() and path.suffix not in (".py", ".ipynb")}


class _IdlePackages:
    """Finds and loads each of IDLE_PACKAGES, and whatever is imported from it."""

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        is_idle = any(f"{name}.".startswith(f"{package}.") for package in IDLE_PACKAGES)
        if is_idle or name == "google" and not importlib.machinery.PathFinder.find_spec(name):
            loader: Any = self
            return importlib.machinery.ModuleSpec(name, loader, is_package=True)
        return None

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        idle = _Idle()
        # pandas and matplotlib ask a loaded IPython for its shell, and must hear that it has none.
        vars(module).update(__getattr__=idle.__getattr__, __all__=[], get_ipython=lambda: None,
                            version_info=(9, 0, 0), display=_display,
                            files=idle, drive=idle, output=idle)


_FINDER = _IdlePackages()


def _display(*values: object, **keywords: object) -> None:
    for value in values:
        if not isinstance(value, _Idle):
            print(value)


def install() -> None:
    """Ready this process for a notebook."""
    vars(builtins).update(display=_display, get_ipython=_Idle())
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)


def end_cell() -> None:
    """Show the cell's plots, so that the next cell begins a new one."""
    if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_fignums():
        pyplot.show()


def as_in_jupyter(source: Source) -> ast.Module:
    """Return the tree to run. It finds its data files here, and takes itself for the program."""
    is_program = source.title.endswith(SUFFIX) and "__main__" in source.text
    if not is_program and not _ELSEWHERE.search(source.text):
        return source.tree
    tree = source.fresh_tree()
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(text)):
                node.value = local_path(text, Path())
            case ast.Compare(ast.Name("__name__"), _, [ast.Constant("__main__")]) if is_program:
                node.left = ast.copy_location(ast.Constant("__main__"), node.left)
    return tree


def local_path(text: str, folder: Path) -> str:
    """Return the file in `folder` that a path on another computer, or an address, stands for."""
    if len(text) > 300 or "\n" in text or not _ELSEWHERE.match(f"'{text}"):
        return text
    parts = [part for part in re.split(r"[/\\]", text) if part not in ("", ".", "..", "~")]
    ends = ("/".join(parts[at:]) for at in range(len(parts)) if ":" not in parts[at])
    if found := next((end for end in ends if os.path.isfile(folder / end)), ""):
        return found
    if not _ON_COLAB.match(text):
        return text
    return parts[-1] if "." in parts[-1] else "./" if text.endswith("/") else "."
