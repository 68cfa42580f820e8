"""Makes the proxies of one submission, finds them again and names them."""

import builtins
import contextlib
import reprlib
import sys
import types
from collections.abc import Callable, Generator, Iterator
from typing import Any

from ...cases.object_kinds import PLAIN_BASES
from ...feedback.problems import Stopped
from ...sandbox.protocol import actions
from ...sandbox.protocol.messages import ClassInfo
from .handles import Handles
from .proxy import DRIVERS, METHODS, Remote, RemoteClass, is_remote, proxies_of

__all__ = ["Proxies", "RemoteClass", "is_remote"]

_PLAIN_TYPES = {
    f"builtins:{kind.__name__}": kind
    for kind in (*PLAIN_BASES, bool, bytes, complex, frozenset, type(None), object)
}
# What a proxy gives as its `__class__`, so that `inspect.isfunction` and the like agree.
_POSES = {
    f"builtins:{kind.__name__}": kind
    for kind in (*PLAIN_BASES, types.FunctionType, types.MethodType, types.GeneratorType,
                 types.CoroutineType, types.AsyncGeneratorType)
}
# Modules whose exceptions are raised here as themselves. Never unittest's or pytest's.
_EXCEPTION_MODULES = "builtins csv decimal json.decoder queue re statistics dataclasses".split()


class _Short(reprlib.Repr):
    def repr1(self, x: Any, level: int) -> str:
        return proxies_of(x).label(x) if is_remote(x) else super().repr1(x, level)

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        """Keep a dictionary's order, which may be what the call is about."""
        items = [f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}"
                 for key, value in list(x.items())[:self.maxlist if level > 0 else 0]]
        return "{" + ", ".join(items + ["..."] * (len(items) < len(x))) + "}"


_SHORT = _Short()
_SHORT.maxstring = _SHORT.maxother = 80
_SHORT.maxlist = _SHORT.maxtuple = 20


class Proxies:
    """All the proxies of one submission. They outlive workers, and so do their keys."""

    def __init__(self, request: Callable[..., Any]) -> None:
        self.request = request
        self.last_call = ""
        self.answered: tuple[str, object, str] = ("", None, "")  # a call, its result, its typing
        self.differences: set[int] = set()  # proxies that came of subtracting a check's number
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
        """Return the proxy for a handle."""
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
        """Return the handle that a proxy came from, or None for any other value."""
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
        if builtin == "str" and not issubclass(type(target), BaseException):
            self.last_call = f"str({self.label(target)})"
        text = self.apply(target, builtin, *args)
        return text if type(text) is str else "<very long text>"

    @contextlib.contextmanager
    def blaming(self, target: object, method: str) -> Iterator[None]:
        """Name an operation as the last call if it goes wrong. The call before it did not."""
        try:
            yield
        except (Exception, Stopped) as error:
            if not isinstance(error, StopIteration | AttributeError):  # these are often expected
                self.last_call = f"{self.label(target)}.{method}"
            raise

    def attribute(self, target: object, name: str) -> Any:
        """Read an attribute of the real object."""
        with self.blaming(target, name):
            return self.named(self.apply(target, "getattr", name), f"{self.label(target)}.{name}")

    def call(self, target: object, args: tuple[object, ...], keywords: dict[str, object]) -> Any:
        """Call the real object, and remember how that would be written."""
        parts = [self.label(arg) for arg in args]
        parts += [f"{name}={self.label(value)}" for name, value in keywords.items()]
        self.last_call = f"{self.label(target)}({', '.join(parts)})"
        written = self.last_call
        result = self.request(actions.CALL, target, *args, **keywords)
        self.answered = written, result, ""
        is_coroutine = is_remote(result) and type(result)._pose is types.CoroutineType
        return self.named(result, f"await {written}") if is_coroutine else result

    def named(self, value: Any, label: str) -> Any:
        """Give a proxy the name by which messages refer to it."""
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
                **{method: METHODS[method] for method in info.special if method in METHODS},
                "__module__": module, "__qualname__": name, "__doc__": info.doc,
                "_proxies": self, "_key": key,
            }
            if "__eq__" in info.special and module != "builtins":
                namespace["_has_eq"] = True
            if _POSES.get(key) is types.CoroutineType:  # abc.Coroutine looks for these names
                namespace.update(dict.fromkeys(DRIVERS, NotImplemented))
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
