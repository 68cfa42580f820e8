"""Which proxy is which of a worker's objects, and what is left of it when that worker ends."""

from dataclasses import dataclass
from typing import Any

from ...feedback.problems import Stopped
from ...model.errors import GraderFault


class Stale(GraderFault):
    """A check used an object of a worker that the check itself had ended."""


@dataclass
class Lifetime:
    """How long some objects last. If they are `over`, `stop` may say that it was the student."""

    over: bool = False
    stop: Stopped | None = None


@dataclass
class _Handle:
    key: str
    lifetime: Lifetime
    path: tuple[str, ...] = ()  # a module and attributes that lead to it in any worker


class Handles:
    """The proxies by key. New ones get the `lifetime` of the moment."""

    def __init__(self) -> None:
        self.lifetime = Lifetime()
        self.objects: dict[str, Any] = {}
        self._handles: dict[int, _Handle] = {}

    def add(self, key: str, proxy: object) -> None:
        """Keep a new proxy."""
        self.objects[key] = proxy
        self._handles[id(proxy)] = _Handle(key, self.lifetime)

    def path(self, value: object) -> tuple[str, ...]:
        """Return the names that lead to a proxy's object, if any are known."""
        return self._handles[id(value)].path if id(value) in self._handles else ()

    def found_at(self, value: object, path: tuple[str, ...]) -> None:
        """Note the names that led to `value`, if it is a proxy."""
        if handle := self._handles.get(id(value)):
            handle.path = handle.path or path

    def data(self, value: object) -> Any:
        """Return what names a proxy to the present worker, or None for any other value."""
        if not (handle := self._handles.get(id(value))):
            return None
        if not handle.lifetime.over:
            return {"object": handle.key}
        if handle.path:
            return {"named": [handle.key, *handle.path]}
        if stop := handle.lifetime.stop:
            raise Stopped(stop.cause, stop.frames, seconds=stop.seconds)
        raise Stale(
            f"A check used a {type(value).__name__} object that was made before a restart, a "
            "run_script or an earlier check. Make the object again."
        )
