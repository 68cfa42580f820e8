"""Tells code that only computes from code that could reach the tests around it."""

import ast

from ...source.file import sources_of

_MODULES = set(
    "__main__ _pytest _watcher atexit builtins code ctypes faulthandler gc gradescope_utils "
    "importlib inspect marshal mmap pickle pkgutil pluggy pty pydoc pytest runpy signal subprocess "
    "traceback types unittest weakref zipimport".split())
_NAMES = set("__builtins__ __import__ __loader__ compile delattr eval exec getattr globals "
             "setattr vars".split())
_ATTRIBUTES = set(
    "_exit _getframe addaudithook attrgetter dup dup2 execv execvp f_back fdopen fork gi_frame "
    "meta_path methodcaller modules popen posix_spawn setprofile settrace system tb_frame".split())
_USUAL_DUNDERS = {"__init__", "__name__", "__doc__", "__class__", "__str__", "__repr__"}
_DECIDES_A_COMPARISON = {"__eq__", "__ne__", "__sub__", "__rsub__", "__contains__"}


def unusual_means(files: dict[str, bytes]) -> set[str]:
    """Return the names of what the code uses that could change or read its tests."""
    found: set[str] = set()
    for source in sources_of(files).values():
        modules = {alias.asname or alias.name.partition(".")[0] for node in source.nodes
                   if isinstance(node, ast.Import) for alias in node.names}
        for node in source.nodes:
            match node:
                case ast.Import(names):
                    found |= {alias.name.partition(".")[0] for alias in names} & _MODULES
                case ast.ImportFrom(module, names):
                    found |= {str(module).partition(".")[0]} & _MODULES
                    found |= {alias.name for alias in names} & _ATTRIBUTES
                case ast.Name(name) | ast.Constant(str(name)) if name in _DECIDES_A_COMPARISON:
                    found.add(name)
                case ast.Name(name) if name in _NAMES:
                    found.add(name)
                case ast.ClassDef(owner, body=body):
                    found |= {f"{owner}.{one.name}" for one in body if isinstance(
                        one, ast.FunctionDef) and one.name in _DECIDES_A_COMPARISON}
                case ast.Attribute(ast.Name(owner), name, ast.Store()) if owner in modules:
                    found.add(f"{owner}.{name}")
                case ast.Attribute(attr=name) if name in _ATTRIBUTES or (
                    name.startswith("__") and name.endswith("__") and name not in _USUAL_DUNDERS
                ):
                    found.add(name)
    return found
