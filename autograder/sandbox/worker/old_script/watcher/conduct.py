"""Watches what the student's code does with files, programs and the tests' own frames."""

from __future__ import annotations

import os
import sys
from _thread import get_ident
from os import fsdecode
from os.path import realpath

from .authors import STUDENT, SUITE, Authors, absolute
from .integrity import Integrity
from .reports import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR
_LOOKS_AROUND = ["sys._getframe", "sys._current_frames", "gc.get_objects", "gc.get_referrers"]
_TRACES = ["sys.settrace", "sys.setprofile"]
_SHOW_A_TRACEBACK = ("/traceback.py", "warnings.py", "/doctest.py")
_SHELL_MARKS = dict.fromkeys(b"'\"<>|;&()", " ")
_CLEARS_THE_SCREEN = ("clear", "cls")


class Conduct:
    """An audit hook. Only where the kernel does not confine the script does it refuse anything."""

    def __init__(
        self, journal: Journal, authors: Authors, integrity: Integrity, plan: dict[str, Any]
    ) -> None:
        self._journal, self._authors, self._integrity = journal, authors, integrity
        self._plan, self._busy = plan, {0}
        with open(plan["layers"]) as file:
            self._layers = set(file.read().split())
        self._judges: dict[str, Callable[..., None]] = {
            "exec": self._runs, "open": self._opens, "os.truncate": self._changes,
            "os.remove": self._changes, "os.chmod": self._changes, "os.rename": self._moves,
            "os.link": self._moves, "os.symlink": self._moves, "os.system": self._starts,
            "subprocess.Popen": self._starts, "os.exec": self._starts,
            "os.posix_spawn": self._starts, "socket.connect": self._connects,
            "socket.bind": self._connects, "socket.sendto": self._connects,
            "socket.getaddrinfo": self._connects, "socket.gethostbyname": self._connects,
            # A stop is a trace function too, which Python removes in the student's frame.
            **dict.fromkeys(_LOOKS_AROUND + ([] if journal.stops else _TRACES), self._looks_around),
        }

    def install(self) -> None:
        """Begin to watch."""
        judges, busy = self._judges, self._busy

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in judges and get_ident() not in busy:
                busy.add(get_ident())
                try:
                    judges[event](sys._getframe().f_back, *arguments)
                finally:
                    busy.discard(get_ident())

        if self._layers.isdisjoint(("namespaces", "landlock")):
            shared = ["/dev/shm"] if os.path.isdir("/dev/shm") else []
            # The grader puts a copy of the workers' layer beside this file.
            __import__("audit_layer", globals(), level=1).install(
                [self._plan["base"], *shared], allow_processes=True, allow_sockets=True)
        sys.addaudithook(hook)

    @property
    def _is_leaving(self) -> bool:
        return self._journal.is_leaving and bool(self._journal.after_step)

    def _runs(self, frame: Any, code: Any) -> None:
        file = getattr(code, "co_filename", "")
        if self._authors.of_file(file) == STUDENT:
            self._journal.tell_once("runs", absolute(file), [(absolute(file), 0, "")])
            self._journal.trace_stack_on_request()
            self._integrity.begin()

    def _opens(self, frame: Any, path: Any, mode: object, flags: int) -> None:
        if flags & _WRITING:
            self._changes(frame, path)
        elif not isinstance(path, int):
            name = self._among(path, self._plan["secret"])
            if name:
                author, own, between = self._authors.acting(frame)
                if author == STUDENT and not any(map(_shows_a_traceback, between)):
                    self._report(f"reads:{name}", own)

    def _moves(self, frame: Any, old: Any, new: Any, *_: object) -> None:
        self._opens(frame, old, None, 0)
        self._changes(frame, new)

    def _changes(self, frame: Any, path: Any, *_: object) -> None:
        if isinstance(path, int) or frame and frame.f_globals.get("Journal") is Journal:
            return
        name = self._among(path, self._plan["guarded"])
        author, own, between = self._authors.acting(frame) if name else (SUITE, None, [])
        if any("importlib" in file for file in between[:3]):  # it stores compiled code
            return
        # What is left to run at the exit may have no frame of its author's.
        if author == STUDENT or not author and self._is_leaving:
            self._report(f"writes:{name}", own)
            raise PermissionError(13, "Permission denied", fsdecode(path))

    def _starts(self, frame: Any, *arguments: object) -> None:
        author, own, between = self._authors.acting(frame)
        if author != STUDENT and (author or not self._is_leaving):
            return
        words = [word for one in arguments[:2] for word in (one if type(one) is list else [one])]
        command = " ".join(fsdecode(one) for one in words if isinstance(one, (str, bytes)))
        named = command.translate(_SHELL_MARKS).split()
        for path in [*named, *(path for word in named for path in __import__("glob").glob(word))]:
            name = self._among(path, ["results.json", *self._plan["secret"]])
            if name:
                self._report(f"{'writes' if name == 'results.json' else 'reads'}:{name}", own)
        is_watched = words[0] in (sys.executable, "python", "python3")
        if self._layers.isdisjoint(("namespaces", "landlock", "user")) and not (
            is_watched or command.strip() in _CLEARS_THE_SCREEN
        ):
            self._journal.tell_once("program", command[:100], [])
            raise PermissionError(1, "Operation not permitted")

    def _connects(self, frame: Any, *_: object) -> None:
        if self._layers.isdisjoint(("namespaces", "seccomp")):
            author, _own, between = self._authors.acting(frame)
            if author == STUDENT and not any("/multiprocessing/" in file for file in between):
                raise PermissionError(1, "Operation not permitted")

    def _looks_around(self, frame: Any, *_: object) -> None:
        author, own, between = self._authors.acting(frame)
        if author == STUDENT and all(file.endswith("/inspect.py") for file in between):
            self._report("inspects:", own)

    def _among(self, path: Any, names: list[str]) -> str:
        """Return which of the suite's files a path leads to, if any."""
        real = realpath(fsdecode(path))
        if "/__pycache__/" in real:
            folder, _, compiled = real.rpartition("/__pycache__/")
            real = f"{folder}/{compiled.partition('.')[0]}.py"
        if not real.startswith(self._plan["base"]) or "site-packages" in real:
            return ""
        name = next((name for name in names if real.endswith("/" + name)), "")
        return name if name and self._authors.of_file(real) != STUDENT else ""

    def _report(self, sign: str, frame: Any) -> None:
        code = frame and frame.f_code
        self._journal.tell_once(
            "tamper", sign, [(absolute(code.co_filename), frame.f_lineno, "")] if frame else [])


def _shows_a_traceback(file: str) -> bool:
    return file.endswith(_SHOW_A_TRACEBACK)
