"""Local stand-ins for the student's objects and classes. They hold none of the student's code."""

import builtins
import contextlib
import copy
import operator
import reprlib
import sys
import types
from collections.abc import Callable, Generator
from typing import Any

from ..feedback.problems import Stopped
from ..model.errors import GraderFault
from ..protocol import actions
from ..protocol.messages import ClassInfo
from ..protocol.objects import PLAIN_BASES, SPECIAL_METHODS
from .handles import Handles, Stale

_ORDERINGS = ("__lt__", "__le__", "__gt__", "__ge__")
_OF_CONTAINERS = "__len__ __iter__ __getitem__ __setitem__ __contains__".split()
_PLAIN_TYPES = {
    f"builtins:{kind.__name__}": kind
    for kind in (*PLAIN_BASES, bool, bytes, complex, frozenset, type(None), object)
}
# What a stand-in gives as its `__class__`, so that `inspect.isfunction` and the like agree.
_POSES = {
    f"builtins:{kind.__name__}": kind
    for kind in (*PLAIN_BASES, types.FunctionType, types.MethodType, types.GeneratorType,
                 types.CoroutineType, types.AsyncGeneratorType)
}
_DRIVERS = ("send", "throw", "close")  # by which an event loop runs a coroutine
# What a student's __eq__ is shown in place of a check's value, which may be the answer.
_DECOYS = {kind: kind() for kind in (*PLAIN_BASES, bool, bytes, complex, frozenset, type(None))}
# Every class has these, so the stand-in's own would hide the student's from a check.
_SHADOWED = SPECIAL_METHODS | {
    f"__{name}__" for name in "init str repr eq ne hash dict annotations".split()
}
_OF_SOME_CLASSES = ("__dataclass_fields__", "__members__", "__slots__", "__abstractmethods__")
_NOT_CHECKS = sys.stdlib_module_names | {"_pytest"}
# Modules whose exceptions are raised here as themselves. Never unittest's or pytest's.
_EXCEPTION_MODULES = "builtins csv decimal json.decoder queue re statistics dataclasses".split()


class _Short(reprlib.Repr):
    def repr1(self, x: Any, level: int) -> str:
        return _proxies(x).label(x) if is_remote(x) else super().repr1(x, level)


_SHORT = _Short()
_SHORT.maxstring = _SHORT.maxother = 80
_SHORT.maxlist = _SHORT.maxtuple = 20


def _is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


class RemoteClass(type):
    """The type of the stand-ins for classes."""

    _proxies: "Proxies"
    _key: str

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        if "_key" not in namespace:
            raise GraderFault(f"{name} extends a class of the student's, which a check cannot do. "
                              "Move it to a file in [files] provided, and import it from there. "
                              'Or set [suite] mode = "together".')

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


def _proxies(remote: object) -> "Proxies":
    kind: Any = type(remote)
    proxies: Proxies = kind._proxies
    return proxies


def is_remote(value: object) -> bool:
    """Say whether `value` stands for an object of the student's."""
    return isinstance(type(value), RemoteClass)


class Remote:
    """What the stand-in for any object can do. Its class adds the special methods it has."""

    _plain: type | None = None
    _pose: type | None = None
    _has_eq = False

    def __getattribute__(self, name: str) -> Any:
        kind: Any = type(self)
        if name == "__class__":
            return kind._pose or kind  # so that a named tuple is an instance of tuple
        if name.startswith("__array"):  # NumPy would take a memory address from these
            raise AttributeError(name)
        if name in _DRIVERS and kind._pose is types.CoroutineType:
            return getattr(_proxies(self).awaiting(self), name)
        if name == "__deepcopy__":
            return lambda memo: _proxies(self).apply(self, "deepcopy")
        if issubclass(kind, BaseException) and (_is_dunder(name) or name == "with_traceback"):
            return object.__getattribute__(self, name)  # Python needs these to raise it
        return _proxies(self).attribute(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        if _is_dunder(name) and issubclass(type(self), BaseException):
            getattr(BaseException, "__setattr__")(self, name, value)
        else:
            _proxies(self).apply(self, "setattr", name, value)

    def __delattr__(self, name: str) -> None:
        _proxies(self).apply(self, "delattr", name)

    def __dir__(self) -> Any:
        return _proxies(self).apply(self, "dir")

    def __copy__(self) -> Any:
        return _proxies(self).apply(self, "copy")

    def __str__(self) -> str:
        return _proxies(self).text(self, "str")

    def __format__(self, spec: str) -> str:
        return _proxies(self).text(self, "format", spec)

    def __repr__(self) -> str:
        kind = type(self).__name__
        if kind == "coroutine":
            return "<a coroutine, which was not awaited>"
        if kind in ("function", "method"):
            return _proxies(self).label(self)
        try:
            return _proxies(self).text(self, "repr")
        except (Exception, Stopped, Stale):  # a message about a failure must not fail itself
            return f"<{kind} object>"

    def __hash__(self) -> int:
        if issubclass(type(self), BaseException):
            return id(self)
        if type(self)._plain in (int, float, str):
            return hash(_plain_value(self))
        return hash(_proxies(self).apply(self, "hash"))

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
    request = _proxies(remote).request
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
    value = _proxies(remote).request(actions.PLAIN, remote)
    return None if is_remote(value) else value


def _special_method(name: str) -> Callable[..., Any]:
    def method(self: Remote, /, *args: object, **keywords: object) -> Any:
        if name == "__call__":
            return _proxies(self).call(self, args, keywords)
        if name == "__await__":
            return _proxies(self).awaiting(self)
        # assertAlmostEqual subtracts. The student never gets to judge an expected value.
        judging = name in _ORDERINGS or (
            name in ("__sub__", "__rsub__") and "__unittest" in sys._getframe(1).f_globals
        )
        if judging and not is_remote(args[0]):
            return getattr(_plain_value(self), name, lambda other: NotImplemented)(*args)
        if name in ("__exit__", "__aexit__"):
            args = (None, None, None)
        proxies = _proxies(self)
        subtracting = name in ("__sub__", "__rsub__") and isinstance(args[0], int | float)
        if subtracting and type(self)._plain and not is_remote(args[0]):
            return getattr(_plain_value(self), name, lambda other: NotImplemented)(*args)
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


_METHODS = {name: _special_method(name) for name in SPECIAL_METHODS}


class Proxies:
    """All the stand-ins of one submission. They outlive workers, and so do their keys."""

    def __init__(self, request: Callable[..., Any]) -> None:
        self.request = request
        self.last_call = ""
        self.differences: set[int] = set()  # stand-ins that came of subtracting a check's number
        self._described: dict[str, ClassInfo] = {}
        self._classes: dict[str, Any] = {}
        self.handles = Handles()
        self._awaiting: dict[int, Generator[None, None, Any]] = {}
        self._labels: dict[int, str] = {}

    def learn(self, classes: list[ClassInfo]) -> None:
        """Take note of the classes that a message describes."""
        for info in classes:
            self._described.setdefault(info.key, info)

    def resolve(self, tag: str, body: Any) -> Any:
        """Return the stand-in for a handle."""
        if tag == "class":
            return _PLAIN_TYPES.get(body) or _own_exception(body) or self._class(body)
        key, class_key = body
        if key not in self.handles.objects:
            kind: Any = _own_exception(class_key) or self._class(class_key)
            maker = next(base for base in kind.__mro__ if base.__module__ == "builtins"
                         and not isinstance(base, RemoteClass))
            self.handles.add(key, maker.__new__(kind))
        return self.handles.objects[key]

    def handle(self, value: object) -> Any:
        """Return the handle that a stand-in came from, or None for any other value."""
        if isinstance(value, RemoteClass):
            return {"class": value._key}
        return self.handles.data(value)

    def note_path(self, value: object, owner: Any, builtin: Any, *args: Any) -> None:
        """If `value` is an attribute of a module or a class, note how any worker can find it."""
        if isinstance(owner, RemoteClass) and "<" not in owner._key:
            module, _, name = owner._key.partition(":")
            path = (module, *name.split("."))
        else:
            path = (owner,) if type(owner) is str else self.handles.path(owner)
        if path and builtin == "getattr":
            self.handles.found_at(value, (*path, args[0]))

    def awaiting(self, awaitable: object) -> Generator[None, None, Any]:
        """Return what the check's event loop runs in place of the student's coroutine."""

        def run() -> Generator[None, None, Any]:
            call = self.label(awaitable)
            try:
                task = self.request(actions.SCHEDULE, awaitable)
                yield  # all that the check gathers is scheduled before any is waited for
                self.last_call = self.last_call if call.startswith("<") else call
                return self.request(actions.WAIT, task)
            finally:
                del self._awaiting[id(awaitable)]

        return self._awaiting.setdefault(id(awaitable), run())

    def apply(self, target: object, builtin: str, *args: object) -> Any:
        """Apply a built-in function to the real object."""
        return self.request(actions.ON_OBJECT, target, builtin, *args)

    def text(self, target: object, builtin: str, *args: object) -> str:
        """Apply a built-in function that gives text."""
        text = self.apply(target, builtin, *args)
        return text if type(text) is str else "<very long text>"

    def attribute(self, target: object, name: str) -> Any:
        """Read an attribute of the real object."""
        return self.named(self.apply(target, "getattr", name), f"{self.label(target)}.{name}")

    def call(self, target: object, args: tuple[object, ...], keywords: dict[str, object]) -> Any:
        """Call the real object, and remember how that would be written."""
        parts = [self.label(arg) for arg in args]
        parts += [f"{name}={self.label(value)}" for name, value in keywords.items()]
        self.last_call = f"{self.label(target)}({', '.join(parts)})"
        written = self.last_call
        result = self.request(actions.CALL, target, *args, **keywords)
        is_coroutine = is_remote(result) and type(result)._pose is types.CoroutineType
        return self.named(result, f"await {written}") if is_coroutine else result

    def named(self, value: Any, label: str) -> Any:
        """Give a stand-in the name by which messages refer to it."""
        if is_remote(value):
            self._labels.setdefault(id(value), label)
        return value

    def label(self, value: Any) -> str:
        """Write a value without asking the worker."""
        if isinstance(value, RemoteClass):
            return value.__name__
        if is_remote(value):
            return self._labels.get(id(value), f"<{type(value).__name__} object>")
        with contextlib.suppress(ValueError):
            return _SHORT.repr(value)
        return "..."

    def _class(self, key: str) -> Any:
        if key not in self._classes:
            info = self._described[key]
            module, _, name = key.partition(":")
            bases = tuple(_own_exception(base) or self._class(base) for base in info.bases)
            if not any(isinstance(base, RemoteClass) for base in bases):
                bases = (Remote, *bases)
            namespace: dict[str, Any] = {
                **{method: _METHODS[method] for method in info.special if method in _METHODS},
                "__module__": module, "__qualname__": name, "__doc__": info.doc,
                "_proxies": self, "_key": key,
            }
            if "__eq__" in info.special and module != "builtins":
                namespace["_has_eq"] = True
            if _POSES.get(key) is types.CoroutineType:  # abc.Coroutine looks for these names
                namespace.update(dict.fromkeys(_DRIVERS, NotImplemented))
            if key in _POSES:
                namespace["_pose"] = _POSES[key]
            if _PLAIN_TYPES.get(key) in PLAIN_BASES:
                namespace["_plain"] = _PLAIN_TYPES[key]
            self._classes[key] = RemoteClass(name.rpartition(".")[2], bases, namespace)
        return self._classes[key]


def _own_exception(key: str) -> type[BaseException] | None:
    """Return this process's class for a standard exception."""
    module, _, name = key.partition(":")
    kind = getattr(sys.modules.get(module), name, None) if module in _EXCEPTION_MODULES else None
    if not isinstance(kind, type) or not issubclass(kind, BaseException):
        return None
    is_group = kind is getattr(builtins, "ExceptionGroup", None)
    # A KeyboardInterrupt would end pytest.
    return kind if issubclass(kind, Exception | SystemExit) and not is_group else Exception
