"""A worker's life: confine itself, then answer the grader's requests until it is killed."""

import errno
import functools
import importlib
import io
import itertools
import mmap
import os
import random
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable
from typing import Any, Concatenate, NoReturn

from ...cases import codec
from ...cases.codec import Raw as Raw
from ...source import running
from ..protocol import progress
from ..protocol.action import Action, Arguments
from ..protocol.requests import Answer, Call, Request, Setup
from ..protocol.sharing import MUTABLE, Shared
from . import sleeps, window
from .channel import Line, leave
from .confine import Confinement
from .console import Keyboard, Screen
from .loader import Loader
from .object_table import Objects

_PRIVATE: dict[str, Any] = {} if sys.platform == "win32" else {"flags": mmap.MAP_PRIVATE}
_NO_MEMORY = ("failed to map segment", "cannot map zero-fill", "Cannot allocate memory")
_HANDLERS: dict[str, Callable[..., object]] = {}


def performs(action: Action[Arguments, Any]) -> Callable[
    [Callable[Concatenate["Server", Arguments], object]], None
]:
    """Make a function the one that does `action` in a worker."""
    return functools.partial(_HANDLERS.__setitem__, action.name)


def _lacks_memory(error: BaseException) -> bool:
    """Recognise a lack of memory, also where a library could not be loaded for it."""
    if isinstance(error, ImportError):
        return any(words in str(error.msg) for words in _NO_MEMORY)
    return isinstance(error, MemoryError) or type(error) is OSError and error.errno == errno.ENOMEM


class Server:
    """The worker's end of the conversation."""

    def __init__(self, line: Line) -> None:
        """Make what is the same in every worker. A warm process does this before it forks."""
        self._line = line
        self._reserve = mmap.mmap(-1, 4 * 2**20, **_PRIVATE)  # given up when memory runs out
        self._serial = 0
        self._count = itertools.count()
        self._unpatched: dict[str, object] = {}
        self._page = self.progress = memoryview(bytearray(progress.BYTES)).cast("q")
        self.loader = Loader()
        self.objects = Objects(self._new_key, self._call_back)
        self.shared = Shared(lambda value: codec.encode(value, self.objects.export), self._decode)
        self.keyboard = Keyboard(self.halt)
        self.screens = [Screen(self.halt, lambda: self.progress.tobytes()) for _ in range(2)]
        self._nowhere = os.open(os.devnull, os.O_RDWR)
        line.carry_tracebacks()
        sleeps.report_to(lambda: self._page)
        if sys.platform == "linux":  # a stack counts as memory, and the usual one is 8 MB
            threading.stack_size(2 * 2**20)
        sys.breakpointhook = lambda *args, **keywords: None  # nobody is there to debug

    def run(self, confinement: Confinement) -> NoReturn:
        """Become a worker."""
        for standard in (0, 1, 2):
            os.dup2(self._nowhere, standard)
        setup: Setup = self._line.read()
        self._line.open(setup["marker"])
        self.attempt(lambda: self._prepare(setup, confinement))
        self.serve()
        leave(0)

    def _prepare(self, setup: Setup, confinement: Confinement) -> Raw:
        """Set the stage for student code. Return the layers of confinement."""
        page = os.open(setup["progress"], os.O_RDWR)
        self._page = memoryview(mmap.mmap(page, progress.BYTES)).cast("q")
        self.progress = self._page[:progress.INDEX + 1]
        os.lseek(page, progress.BYTES, os.SEEK_SET)  # mmap keeps a copy, which junk may reach
        os.close(page)
        os.chdir(setup["folder"])
        os.environ["HOME"] = tempfile.tempdir = setup["folder"]
        if setup["display"]:
            window.connect(setup["display"])
        layers = confinement.apply(setup["folder"], setup["memory_mb"], setup["cpu_seconds"],
                                   window.start_event_thread if setup["display"] else None)
        sys.stdin, sys.argv = self.keyboard, [""]
        sys.stdout, sys.stderr = self.screens[0].stream, self.screens[1].stream
        sys.dont_write_bytecode = True
        setattr(os, "_exit", lambda status=0: self.halt("exit"))
        random.seed(0)  # the same submission must get the same results
        self.loader.install(setup)
        running.compiled.update(setup["compiled"])
        return Raw(layers)

    def serve(self) -> Answer:
        """Answer requests until the grader answers one of ours. Return that answer."""
        while True:
            message: Request = self._line.read()
            self.progress[progress.STEP] += 1
            self._page[progress.EXCUSED] = 0
            self._serial, self._count = message["serial"], itertools.count()
            self.shared.apply(message["changes"])
            if answer := message["answer"]:
                return answer
            self.attempt(functools.partial(self._perform, message["call"]))

    def attempt(self, work: Callable[[], object]) -> None:
        """Do `work`, and send what it returned or raised."""
        try:
            value = work()
        except BaseException as error:
            described = self.describe(error)
            self._send("raise", self._encode((error, error.args)), described)
        else:
            self.answer(value)

    def answer(self, value: object) -> None:
        """Reply to the pending request."""
        self._send("return", self._encode(value))

    def describe(self, error: BaseException) -> dict[str, Any]:
        """Return an exception as plain data, or halt if there is no memory to go on with."""
        if _lacks_memory(error):
            self._reserve.close()
            self.halt("memory", self.loader.describe(error)["frames"])
        return self.loader.describe(error)

    def halt(self, cause: str, frames: list[Any] | None = None) -> NoReturn:
        """End now, in a way that no `except` can catch, and say why."""
        frames = frames or self.loader.own_frames(traceback.walk_stack(sys._getframe()))[::-1]
        self._write({"kind": "halt", "error": {"kind": cause, "frames": frames[:100]}})
        leave(0)

    def _perform(self, message: Call | None) -> object:
        assert message
        if message["patches"] is not None:
            self._patch(self._decode(message["patches"]))
        action = _HANDLERS[message["action"]]
        keywords = {key: self._decode(value) for key, value in message["keywords"].items()}
        return action(self, *map(self._decode, message["args"]), **keywords)

    def _patch(self, patches: dict[str, Any]) -> None:
        """Replace here what the check replaced on its side, such as `input`."""
        self.keyboard.source = patches.pop("stdin", io.StringIO())
        if "random state" in patches:
            random.setstate(patches.pop("random state"))
        for target, value in {**self._unpatched, **patches}.items():
            module, _, name = target.partition(".")
            self._unpatched.setdefault(target, getattr(importlib.import_module(module), name))
            setattr(sys.modules[module], name, value)

    def _call_back(self, key: str, method: str, args: Any, keywords: dict[str, object]) -> Any:
        named = {name: self._encode(value) for name, value in keywords.items()}
        excused = self._page[progress.EXCUSED]  # a signal's handler may call back during a sleep
        self._send("callback", [key, method, [self._encode(arg) for arg in args], named])
        reply = self.serve()
        self._page[progress.EXCUSED] = excused
        value = self._decode(reply["value"])
        if reply["raised"]:
            raise value[0](*value[1])
        return value

    def _new_key(self) -> str:
        # Keys follow from the request alone, so a replayed request gives the same handles.
        return f"{self._serial}.{next(self._count)}"

    def _encode(self, value: object) -> Any:
        if type(value) is Raw:
            return {"raw": value.value}
        try:
            if type(value) in MUTABLE:
                return self.shared.send(value, self._new_key())
            return codec.encode(value, self.objects.export)
        except codec.TooBig:
            return self.objects.export(value)

    def _decode(self, data: Any) -> Any:
        return codec.decode(data, self._resolve)

    def _resolve(self, tag: str, body: Any) -> object:
        if tag == "raw":
            return body
        return self.shared.receive(*body) if tag == "shared" else self.objects.resolve(tag, body)

    def _send(self, kind: str, value: Any, error: dict[str, Any] | None = None) -> None:
        changes = self.shared.changes()
        self._write({
            "kind": kind,
            "value": value,
            "error": error,
            "changes": changes,
            "classes": self.objects.new_classes,
            "printed": [screen.take() for screen in self.screens],
        })
        self.objects.new_classes.clear()
        if kind != "callback":
            self.shared.trim()

    def _write(self, message: dict[str, Any]) -> None:
        self._page[progress.EXCUSED] = 1  # until the next message has come
        self._line.write(message)
