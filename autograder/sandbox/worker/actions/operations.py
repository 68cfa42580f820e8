"""What the grader can ask of the student's objects."""

import copy
import importlib
import operator
from typing import Any

from ....cases.object_kinds import PLAIN_BASES
from ...protocol import actions
from ..server import Server, performs


@performs(actions.ON_MODULE)
def on_module(server: Server, name: str, builtin: str, *args: object) -> object:
    """Apply getattr, setattr, delattr or dir to a module."""
    return _BUILTINS[builtin](importlib.import_module(name), *args)


@performs(actions.ON_OBJECT)
def on_object(server: Server, target: object, builtin: str, *args: object) -> object:
    """Apply one of the built-in functions below to an object."""
    return _BUILTINS[builtin](target, *args)


_BUILTINS: dict[str, Any] = {
    function.__name__: function
    for function in (getattr, setattr, delattr, dir, repr, str, format, hash, copy.copy,
                     copy.deepcopy)
}


@performs(actions.CALL)
def call(server: Server, target: Any, /, *args: object, **keywords: object) -> object:
    """Call a function, a method or a class."""
    return target(*args, **keywords)


@performs(actions.SPECIAL)
def special(server: Server, target: object, name: str, *args: object) -> object:
    """Call a special method, such as `__len__`."""
    return getattr(type(target), name)(target, *args)


@performs(actions.PLAIN)
def plain(server: Server, target: object) -> object:
    """Return the value inside a named tuple, a Counter or the like."""
    return next(read(target) for base, read in PLAIN_BASES.items() if isinstance(target, base))


@performs(actions.COMPARE)
def compare(server: Server, first: object, how: str, second: object) -> bool:
    """Apply == or !=. For an object that equals anything, neither is true."""
    try:
        if first == object() or second == object():
            return False
    except Exception:  # a beginner's __eq__ often assumes that the other is of its class
        pass
    return bool(getattr(operator, how)(first, second))
