"""The worker's table of objects that cannot cross by copy."""

import importlib
from collections.abc import Callable
from functools import reduce
from typing import Any

from ...cases.object_kinds import SPECIAL_METHODS


class Callback:
    """Stands for an object of the grader's. Only its named methods exist here."""

    def __init__(self, key: str, methods: list[str], call: Callable[..., Any]) -> None:
        self._key, self._methods, self._call = key, methods, call

    def __call__(self, *args: object, **keywords: object) -> Any:
        return self.__getattr__("__call__")(*args, **keywords)

    def __iter__(self) -> Any:
        return self if "__next__" in self._methods else self._special("__iter__")

    def __next__(self) -> Any:
        return self._special("__next__")

    def __enter__(self) -> Any:
        return self._special("__enter__")

    def __exit__(self, *_: object) -> None:
        self._special("__exit__", None, None, None)

    def _special(self, name: str, *args: object) -> Any:
        if name not in self._methods:
            raise TypeError(f"this object only has the methods {', '.join(self._methods)}")
        return self._call(self._key, name, args, {})

    def __getattr__(self, name: str) -> Any:
        if "__getattr__" in self._methods and not name.startswith("_"):  # a mock
            return self._call(self._key, "__getattr__", (name,), {})
        if name not in self._methods or name.startswith("_") and not name.endswith("__"):
            raise AttributeError(
                f"this object has no {name!r}; its methods are {', '.join(self._methods)}"
            )
        return lambda *args, **keywords: self._call(self._key, name, args, keywords)


class Objects:
    """Gives out handles, and finds the objects again when the grader names them."""

    def __init__(self, new_key: Callable[[], str], call_back: Callable[..., Any]) -> None:
        self._new_key = new_key
        self._call_back = call_back
        self._held: dict[str, object] = {}
        self._keys: dict[int, str] = {}
        self._classes: dict[str, type] = {}
        self.new_classes: list[dict[str, Any]] = []

    def export(self, value: object) -> Any:
        """Return the handle of `value`."""
        if type(value) is Callback:
            return {"callback": value._key}
        if issubclass(type(value), type):
            kind: Any = value
            key = self.introduce(kind)
            self._classes[key] = kind  # a module that ran again has new classes
            return {"class": key}
        if id(value) not in self._keys:
            self._keys[id(value)] = self._new_key()
            self._held[self._keys[id(value)]] = value
        return {"object": [self._keys[id(value)], self.introduce(type(value))]}

    def introduce(self, kind: Any) -> str:
        """Return a class's key. The next message describes the class, if it is new."""
        key = f"{kind.__module__}:{kind.__qualname__}"
        if key not in self._classes:
            self._classes[key] = kind
            bases = [self.introduce(base) for base in kind.__bases__]
            defined = {name for base in kind.__mro__[:-1] for name in vars(base)}
            self.new_classes.append({
                "key": key,
                "bases": bases,
                "special": sorted((SPECIAL_METHODS | {"__eq__"}) & defined),
                "doc": kind.__doc__[:2000] if type(kind.__doc__) is str else None,
            })
        return key

    def resolve(self, tag: str, body: Any) -> object:
        """Return the object that a handle from the grader stands for."""
        if tag == "callback":
            if body[0] not in self._held:
                self._held[body[0]] = Callback(body[0], body[1], self._call_back)
            return self._held[body[0]]
        if tag == "module":
            return importlib.import_module(body)
        if tag == "class":
            module, _, name = body.partition(":")
            return self._classes.get(body) or _at(module, *name.split("."))
        if tag == "named":  # an earlier worker gave out this key
            key, *path = body
            if key not in self._held:
                self._held[key] = _at(*path)
                self._keys.setdefault(id(self._held[key]), key)
            return self._held[key]
        return self._held[body]


def _at(module: str, *attributes: str) -> object:
    return reduce(getattr, attributes, importlib.import_module(module))
