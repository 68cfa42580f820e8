"""In a worker on the solution's files: answers calls as the solution, or a known bug, would."""

import contextlib
import importlib
import importlib.machinery
import io
import marshal
import pickle
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from ....cases import codec
from ....cases.codec import Raw
from ...protocol import relay
from ...protocol.progress import INDEX, STEP
from ..server import Server, performs

_NOT_PLAIN = relay.answer("unanswered", "the answer is too large, or is not a plain value")
_calls: dict[int, tuple[str, str, bytes, bytes]] = {}  # module, function, arguments, what came
_versions: dict[bytes, "_Version"] = {}


class _Version:
    """The solution's modules, with the code of one file replaced, if `code` is given."""

    def __init__(self, server: Server, file: str, code: bytes) -> None:
        self._loader, self._file, self._code = server.loader, file, code
        self._modules: dict[str, ModuleType] = {}
        self._functions: dict[tuple[str, str], Callable[..., object]] = {}
        self._screen = io.StringIO()

    def __enter__(self) -> "_Version":
        sys.modules.update(self._modules)
        sys.meta_path.insert(0, self)
        self._stdout, sys.stdout = sys.stdout, self._screen
        return self

    def __exit__(self, *_: object) -> None:
        sys.stdout = self._stdout
        sys.meta_path.remove(self)
        self._modules = {name: sys.modules.pop(name) for name in self._loader.modules
                         if name in sys.modules}

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        spec: Any = self._loader.find_spec(name)
        if spec and self._loader.modules[name] == self._file:
            spec.loader = self
        return spec or None

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        with contextlib.suppress(Exception, SystemExit):  # what it defined above is there
            exec(marshal.loads(self._code), vars(module))

    def outcome(self, module: str, name: str, packed: bytes) -> tuple[Any, ...]:
        """Make a call. Return how it ended, with what, the arguments, and what it printed."""
        args, keywords = arguments = pickle.loads(packed)  # packed in this process
        screen = self._screen
        try:
            if (module, name) not in self._functions:
                self._functions[module, name] = getattr(importlib.import_module(module), name)
            screen.seek(screen.truncate(0))
            ending: tuple[str, Any] = "returned", self._functions[module, name](*args, **keywords)
        except (Exception, SystemExit) as error:
            ending = "raised", ([kind.__name__ for kind in type(error).__mro__], str(error)[:200])
        return *ending, arguments, screen.getvalue()


@performs(relay.ANSWER)
def answer(server: Server, first: int, calls: Any) -> Raw:
    """Answer calls correctly, and remember them."""
    answers = []
    with _version(server, "", b"") as correct:
        for number, (module, name, text) in enumerate(calls, first):
            server.progress[INDEX] = number
            try:
                args, keywords = relay.read(text)
                packed = pickle.dumps((tuple(args), dict(keywords)))
            except Exception:
                answers.append(_NOT_PLAIN)
                continue
            outcome = correct.outcome(module, name, packed)
            _calls[number] = module, name, packed, _digest(outcome)
            answers.append(_written(outcome, packed))
    return Raw(answers)


@performs(relay.CHANGED)
def changed(server: Server, bugs: Any, numbers: Any) -> Raw:
    """Return the answers that each bug changes. The progress counts through bugs, then calls."""
    found: list[list[tuple[int, str]]] = []
    for file, code in bugs:
        server.progress[STEP] += 1
        found.append([])
        with _version(server, file, code) as buggy:
            for at, number in enumerate(numbers, (len(found) - 1) * len(numbers)):
                if number in _calls:
                    server.progress[INDEX] = at
                    module, name, packed, right = _calls[number]
                    outcome = buggy.outcome(module, name, packed)
                    if _digest(outcome) != right:
                        found[-1].append((number, _written(outcome, packed)))
    return Raw(found)


def _version(server: Server, file: str, code: bytes) -> _Version:
    if code not in _versions:
        _versions[code] = _Version(server, file, code)
    return _versions[code]


def _digest(outcome: tuple[Any, ...]) -> bytes:
    """Return bytes that differ whenever outcomes do. A false alarm only costs a run."""
    try:
        return pickle.dumps(outcome)
    except Exception:
        return b""


def _written(outcome: tuple[Any, ...], packed: bytes) -> str:
    how, value, arguments, printed = outcome
    before, after = ({**dict(enumerate(args)), **keywords}
                     for args, keywords in (pickle.loads(packed), arguments))
    if isinstance(value, list | dict | set):
        how, value = next((("argument", at) for at in after if after[at] is value), (how, value))
    changes = tuple((at, now) for at, now in after.items()
                    if _digest((now,)) != _digest((before[at],)))
    try:
        return relay.answer(how, value, changes, printed)
    except codec.TooBig:
        return _NOT_PLAIN
