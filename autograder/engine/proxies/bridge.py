"""Turns a check's use of the student's objects into requests, and the replies into values."""

import contextlib
import functools
import io
import itertools
import sys
import threading
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from ...cases import codec
from ...cases.codec import Raw as Raw
from ...feedback.problems import Raised, Stopped
from ...sandbox.host.connection import Worker
from ...sandbox.protocol import actions
from ...sandbox.protocol.action import Action, Arguments, Result
from ...sandbox.protocol.messages import Reply, shaped
from ...sandbox.protocol.requests import Answer, Call, Request
from ...sandbox.protocol.sharing import MUTABLE, Shared
from ..imitation import CannotImitate
from .handles import Lifetime
from .patches import Exposed, Patches, is_mock, mock_attribute
from .registry import Proxies, RemoteClass

_FILE_METHODS = tuple(
    "read readline readlines write writelines flush close seek tell getvalue __next__ __enter__ "
    "__exit__".split()
)
_MOCK_METHODS = ("__call__", "__getattr__", "__iter__", "__enter__", "__exit__")
_REFUSALS_IN_A_ROW = 100


class _Recording:
    """Requests that each later worker repeats, and how long their objects last."""

    def __init__(self) -> None:
        self.requests: list[Request] = []
        self.lifetime = Lifetime()


class Bridge:
    """The conversation with a series of workers, one at a time."""

    def __init__(self, open_worker: Callable[[], Worker], patches: Patches | None = None) -> None:
        self.worker: Worker | None = None
        self.proxies = Proxies(self.request)
        self.printed = self.returned = ""  # the latest text of each kind from student code
        self.received = 0  # the bytes of the latest reply
        self._echo = patches is not None
        self._open_worker, self._patches = open_worker, patches
        self._serials = itertools.count(1)
        self._lock = threading.RLock()
        self._shared = Shared(self._copy, self._decode)
        self._exposed: dict[str, Exposed] = {}
        self._raised: dict[int, tuple[BaseException, Raised]] = {}
        self._journal: dict[object, _Recording] = {}
        self._recording: _Recording | None = None
        self._lifetime = Lifetime()  # of the present worker's objects

    def request(
        self, action: Action[Arguments, Result], /, *args: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Have the worker perform an action, serving its callbacks until it is done."""
        with self._lock:
            worker = self.connect()
            patches = self._patches and self._patches.news()
            reply = self._exchange(worker, call=Call(
                action=action.name,
                args=[self._encode(arg) for arg in args],
                keywords={name: self._encode(value) for name, value in keywords.items()},
                patches=None if patches is None else self._copy(patches),
            ))
            refusals = 0
            while reply.kind == "callback":
                answer = self._call_back(worker, reply)
                refusals = refusals + 1 if answer["raised"] else 0
                if refusals > _REFUSALS_IN_A_ROW:
                    worker.stop(Stopped("asking"))
                reply = self._exchange(worker, answer=answer)
            with self._believing(worker):
                value = self._decode(reply.value)
                error = self._exception(value, reply.error) if reply.error else None
            self._shared.trim()
            if not error and (action is actions.ON_MODULE or action is actions.ON_OBJECT):
                self.proxies.note_path(value, *args)
            if type(value) is str:
                self.returned = value
        if error is not None:
            raise error
        result: Result = value if action.reply is None else shaped(value, action.reply)
        return result

    def connect(self) -> Worker:
        """Return the worker, starting one if there is none."""
        if self.worker is None:
            self.worker = self._open_worker()
            messages = [message for part in self._journal.values() for message in part.requests]
            if self._patches:
                self._patches.forget(fresh=not messages)
            for message in messages:
                self.proxies.learn(self.worker.exchange(message).classes)
        return self.worker

    def disconnect(self) -> float:
        """End the worker, so that the next request finds fresh state. Return its seconds."""
        worker, self.worker = self.worker, None
        self._shared = Shared(self._copy, self._decode)
        if worker is None:
            return 0
        self._lifetime.over = True
        self._lifetime.stop = worker.stopped if isinstance(worker.stopped, Stopped) else None
        self._lifetime = Lifetime()
        worker.close()
        return worker.watchdog.charged

    @contextlib.contextmanager
    def lasting(self, owner: object) -> Iterator[None]:
        """Record requests, and repeat them in each later worker so that their objects last."""
        before, self._recording = self._recording, self._journal.setdefault(owner, _Recording())
        try:
            yield
        finally:
            self._recording = before

    @contextlib.contextmanager
    def quietly(self) -> Iterator[None]:
        """Keep what student code prints off this side's standard output."""
        before, self._echo = self._echo, False
        try:
            yield
        finally:
            self._echo = before

    def recorded(self, owner: object) -> bool:
        """Say whether `owner` made any request."""
        return owner in self._journal and bool(self._journal[owner].requests)

    def forget(self, owner: object) -> None:
        """Stop repeating the requests of `owner`."""
        if recording := self._journal.pop(owner, None):
            recording.lifetime.over = True

    def origin(self, error: BaseException) -> Raised | None:
        """Return where in student code `error` was raised, if it was."""
        return self._raised[id(error)][1] if id(error) in self._raised else None

    def _exchange(
        self, worker: Worker, call: Call | None = None, answer: Answer | None = None
    ) -> Reply:
        message = Request(serial=next(self._serials), changes=self._shared.changes(), call=call,
                          answer=answer)
        reply = worker.exchange(message)
        if self._recording:
            self._recording.requests.append(message)
        self.proxies.handles.lifetime = (
            self._recording.lifetime if self._recording else self._lifetime
        )
        with self._believing(worker):
            self.proxies.learn(reply.classes)
            self._shared.apply(reply.changes)
        self.printed = reply.printed[0] + reply.printed[1]
        self.received = reply.size - len(self.printed)
        if self._echo and self.printed:
            sys.stdout.write(reply.printed[0])
            sys.stderr.write(reply.printed[1])
        return reply

    @contextlib.contextmanager
    def _believing(self, worker: Worker) -> Iterator[None]:
        """Treat any trouble with the worker's data as the worker's fault."""
        try:
            yield
        except Exception:
            worker.stop(Stopped("garbled"))

    def _call_back(self, worker: Worker, reply: Reply) -> Answer:
        with self._believing(worker):
            key, name, args, keywords = reply.value
            exposed = self._exposed[key]
            if name not in exposed.methods:
                raise ValueError(name)
            args = [self._decode(arg) for arg in args]
            keywords = {word: self._decode(value) for word, value in keywords.items()}
        try:
            if name == "__getattr__":
                method = functools.partial(mock_attribute, exposed.target)
            else:
                method = exposed.target if name == "__call__" else getattr(exposed.target, name)
            return {"raised": False, "value": self._encode(method(*args, **keywords))}
        except BaseException as error:
            relayed = isinstance(error, Exception | KeyboardInterrupt | SystemExit)
            if not relayed or isinstance(error, AssertionError):
                # The check has reached its verdict, which student code must not catch.
                self.disconnect()
                raise
            kind = next(base for base in type(error).__mro__
                        if isinstance(base, RemoteClass) or base.__module__ == "builtins")
            return {"raised": True, "value": self._encode((kind, tuple(map(str, error.args))))}

    def _exception(self, value: Any, origin: Raised) -> BaseException:
        error, args = value if type(value) is tuple else (Exception(), (origin.message,))
        if not issubclass(type(error), BaseException):
            raise ValueError("not an exception")
        if not isinstance(type(error), RemoteClass):
            error.args = args
            with contextlib.suppress(Exception):  # sets the likes of `code` and `errno`
                error.__init__(*args)
        self._raised[id(error)] = (error, origin)
        raised: BaseException = error
        return raised

    def _encode(self, value: object) -> Any:
        if type(value) is Raw:
            return {"raw": value.value}
        if type(value) is bytes:
            return {"raw": value}
        if type(value) in MUTABLE:
            return self._shared.send(value, f"ours {next(self._serials)}")
        return self._copy(value)

    def _copy(self, value: object) -> Any:
        return codec.encode(value, self._export, 50 * codec.VALUE_BYTES)

    def _export(self, value: Any) -> Any:
        if handle := self.proxies.handle(value):
            return handle
        if isinstance(value, type) and value.__module__ == "builtins":
            return {"class": f"builtins:{value.__name__}"}
        if isinstance(value, ModuleType) and "_modules" in vars(value):  # the student's
            return {"module": value.__name__}
        key = f"callback {id(value)}"
        if isinstance(value, Exposed):
            self._exposed[key] = value
        elif is_mock(value):
            self._exposed[key] = Exposed(value, _MOCK_METHODS, bare=True)
        elif isinstance(value, io.IOBase):
            self._exposed[key] = Exposed(value, _FILE_METHODS, bare=True)
        elif callable(value):
            self._exposed[key] = Exposed(value, ("__call__",), bare=True)
        elif isinstance(value, Iterator):
            self._exposed[key] = Exposed(value, ("__next__",), bare=True)
        else:
            raise CannotImitate(
                f"A check passed a {type(value).__name__} to student code. Pass plain values, "
                "or name the methods that may be called: expose(value, 'method', ...)."
            )
        return {"callback": [key, list(self._exposed[key].methods)]}

    def _decode(self, data: Any) -> Any:
        return codec.decode(data, self._resolve)

    def _resolve(self, tag: str, body: Any) -> object:
        if tag == "raw":
            return body
        if tag == "shared":
            return self._shared.receive(*body)
        if tag == "callback":
            # Only the wrapper: a check that got the object itself might call more than was named.
            exposed = self._exposed[body]
            return exposed.target if exposed.bare else exposed
        return self.proxies.resolve(tag, body)
