"""Recognises code that can leave nothing behind outside its own module."""

import ast
import builtins

from ..feedback.trees import all_nodes

_HARMLESS = (
    "abs all any bool chr dict divmod enumerate filter float frozenset int isinstance len list "
    "map max min ord pow print range reversed round set sorted str sum tuple zip __name__"
).split()
_OTHER_BUILTINS = {name for name in [*vars(builtins), "exit", "quit", "help", "copyright",
                                     "credits", "license"]
                   if name not in _HARMLESS and not name.endswith(("Error", "Exception"))}
# `format` can follow any attribute that its text names.
_METHODS = {name for kind in (dict, list, set, str, tuple) for name in dir(kind)
            if not name.startswith(("_", "format"))}
# The first two reach other modules, the next two any attribute, and the rest can run code later.
_OPEN_ENDED = (ast.Import, ast.ImportFrom, ast.MatchClass, ast.ClassDef, ast.AsyncFunctionDef,
               ast.Yield, ast.YieldFrom)


def is_self_contained(source: bytes) -> bool:
    """Say whether a module uses only plain values, their methods and harmless built-ins."""
    for node in all_nodes(source):
        if isinstance(node, ast.Name):
            if node.id in _OTHER_BUILTINS or node.id.startswith("__") and node.id not in _HARMLESS:
                return False
        elif isinstance(node, _OPEN_ENDED) or getattr(node, "attr", "count") not in _METHODS:
            return False
    return True
