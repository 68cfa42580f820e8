"""Local proxies for the student's objects and classes. They hold none of the student's code."""

import contextlib
import copy
import operator
import sys
import types
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ...cases.object_kinds import PLAIN_BASES, SPECIAL_METHODS
from ...feedback.problems import Stopped
from ...sandbox.protocol import actions
from ..imitation import CannotImitate
from .handles import Stale

if TYPE_CHECKING:
    from .registry import Proxies

_ORDERINGS = ("__lt__", "__le__", "__gt__", "__ge__")
_OF_CONTAINERS = "__len__ __iter__ __getitem__ __setitem__ __contains__".split()
DRIVERS = ("send", "throw", "close")  # by which an event loop runs a coroutine
# What a student's __eq__ is shown in place of a check's value, which may be the answer.
_DECOYS = {kind: kind() for kind in (*PLAIN_BASES, bool, bytes, complex, frozenset, type(None))}
# Every class has these, so the proxy's own would hide the student's from a check.
_SHADOWED = SPECIAL_METHODS | {
    f"__{name}__" for name in "init str repr eq ne hash dict annotations".split()
}
_OF_SOME_CLASSES = ("__dataclass_fields__", "__members__", "__slots__", "__abstractmethods__")
_NOT_CHECKS = sys.stdlib_module_names | {"_pytest"}


def _is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


class RemoteClass(type):
    """The type of the proxies for classes."""

    _proxies: "Proxies"
    _key: str

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        if "_key" not in namespace:
            raise CannotImitate(
                f"{name} extends a class of the student's, which a check cannot do. Move it to a "
                "file in [files] provided, and import it from there."
            )

    def __call__(cls, /, *args: object, **keywords: object) -> Any:
        return cls._proxies.call(cls, args, keywords)

    def __getattribute__(cls, name: str) -> Any:
        if name in _SHADOWED:
            asker = sys._getframe(1).f_globals.get("__name__", "")
            if asker.partition(".")[0] not in _NOT_CHECKS:
                return cls._proxies.attribute(cls, name)
        return super().__getattribute__(name)

    def __getattr__(cls, name: str) -> Any:
        if name == "__signature__":
            constructor = types.MethodType(cls._proxies.attribute(cls, "__init__"), cls)
            return sys.modules["inspect"].signature(constructor)
        special = _is_dunder(name) and name not in _OF_SOME_CLASSES
        if special or name.startswith(("_pytest", "pytestmark")):
            raise AttributeError(name)
        return cls._proxies.attribute(cls, name)

    def __setattr__(cls, name: str, value: object) -> None:
        cls._proxies.apply(cls, "setattr", name, value)

    def __delattr__(cls, name: str) -> None:
        cls._proxies.apply(cls, "delattr", name)

    def __dir__(cls) -> Any:
        return cls._proxies.apply(cls, "dir")

    # An Enum's class is a container.
    def __iter__(cls) -> Any:
        return cls._proxies.request(actions.SPECIAL, cls, "__iter__")

    def __len__(cls) -> Any:
        return cls._proxies.request(actions.SPECIAL, cls, "__len__")

    def __getitem__(cls, name: object) -> Any:
        return cls._proxies.request(actions.SPECIAL, cls, "__getitem__", name)

    def __bool__(cls) -> bool:
        return True


def proxies_of(remote: object) -> "Proxies":
    kind: Any = type(remote)
    proxies: Proxies = kind._proxies
    return proxies


def is_remote(value: object) -> bool:
    """Say whether `value` stands for an object of the student's."""
    return isinstance(type(value), RemoteClass)


class Remote:
    """What the proxy for any object can do. Its class adds the special methods it has."""

    _plain: type | None = None
    _pose: type | None = None
    _has_eq = False

    def __getattribute__(self, name: str) -> Any:
        kind: Any = type(self)
        if name == "__class__":
            return kind._pose or kind  # so that a named tuple is an instance of tuple
        if name.startswith("__array"):  # NumPy would take a memory address from these
            raise AttributeError(name)
        if name in DRIVERS and kind._pose is types.CoroutineType:
            return getattr(proxies_of(self).awaiting(self), name)
        if name == "__deepcopy__":
            return lambda memo: proxies_of(self).apply(self, "deepcopy")
        if issubclass(kind, BaseException) and (_is_dunder(name) or name == "with_traceback"):
            return object.__getattribute__(self, name)  # Python needs these to raise it
        return proxies_of(self).attribute(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        if _is_dunder(name) and issubclass(type(self), BaseException):
            getattr(BaseException, "__setattr__")(self, name, value)
        else:
            proxies_of(self).apply(self, "setattr", name, value)

    def __delattr__(self, name: str) -> None:
        proxies_of(self).apply(self, "delattr", name)

    def __dir__(self) -> Any:
        return proxies_of(self).apply(self, "dir")

    def __copy__(self) -> Any:
        return proxies_of(self).apply(self, "copy")

    def __str__(self) -> str:
        return proxies_of(self).text(self, "str")

    def __format__(self, spec: str) -> str:
        with proxies_of(self).blaming(self, "__str__"):
            return proxies_of(self).text(self, "format", spec)

    def __repr__(self) -> str:
        kind = type(self).__name__
        if kind == "coroutine":
            return "<a coroutine, which was not awaited>"
        if kind in ("function", "method"):
            return proxies_of(self).label(self)
        try:
            return proxies_of(self).text(self, "repr")
        except (Exception, Stopped, Stale):  # a message about a failure must not fail itself
            return f"<{kind} object>"

    def __hash__(self) -> int:
        if issubclass(type(self), BaseException):
            return id(self)
        if type(self)._plain in (int, float, str):
            return hash(_plain_value(self))
        return hash(proxies_of(self).apply(self, "hash"))

    def __eq__(self, other: object) -> Any:
        return _compare(self, "eq", other)

    def __ne__(self, other: object) -> Any:
        return _compare(self, "ne", other)


def _compare(remote: Remote, how: str, other: object) -> Any:
    """Apply == or !=. The student's word is never enough to equal a value of the check's."""
    if (value := _plain_value(remote)) is not None:
        return getattr(operator, how)(value, other)
    if issubclass(type(remote), BaseException):
        return NotImplemented
    request = proxies_of(remote).request
    if is_remote(other):
        return request(actions.COMPARE, remote, how, other) is True
    if type(remote)._has_eq and type(other) in _DECOYS:
        # It still runs, so that a crash shows. These errors may be the decoy's own doing.
        with contextlib.suppress(LookupError, ArithmeticError, ValueError):
            request(actions.SPECIAL, remote, "__eq__", copy.copy(_DECOYS[type(other)]))
        if how == "ne":
            with contextlib.suppress(Exception):
                if request(actions.COMPARE, remote, how, b"\0") is False:
                    return False  # it equals anything
    return NotImplemented


def _plain_value(remote: Any) -> Any:
    if type(remote)._plain is None:
        return None
    value = proxies_of(remote).request(actions.PLAIN, remote)
    return None if is_remote(value) else value


def _special_method(name: str) -> Callable[..., Any]:
    def method(self: Remote, /, *args: object, **keywords: object) -> Any:
        if name == "__call__":
            return proxies_of(self).call(self, args, keywords)
        if name == "__await__":
            return proxies_of(self).awaiting(self)
        # assertAlmostEqual subtracts. The student never gets to judge an expected value.
        judging = name in _ORDERINGS or (
            name in ("__sub__", "__rsub__") and "__unittest" in sys._getframe(1).f_globals
        )
        if judging and not is_remote(args[0]):
            return getattr(_plain_value(self), name, lambda other: NotImplemented)(*args)
        if name in ("__exit__", "__aexit__"):
            args = (None, None, None)
        proxies = proxies_of(self)
        subtracting = name in ("__sub__", "__rsub__") and isinstance(args[0], int | float)
        if subtracting and type(self)._plain and not is_remote(args[0]):
            return getattr(_plain_value(self), name, lambda other: NotImplemented)(*args)
        with proxies.blaming(self, name):
            result = proxies.request(actions.SPECIAL, self, name, *args)
        # Nor in `abs(answer - expected) < tolerance`: such a difference never becomes a number.
        if subtracting and not is_remote(args[0]) or (
            id(self) in proxies.differences and name not in _OF_CONTAINERS
        ):
            if not is_remote(result) or type(result)._plain:
                raise TypeError(f"a number was needed, not a {type(self).__name__}")
            proxies.differences.add(id(result))
        return result

    return method


METHODS = {name: _special_method(name) for name in SPECIAL_METHODS}
