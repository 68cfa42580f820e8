"""The layer for every system: Python itself refuses what the kernel's layers would refuse.

It stops accidents, not attacks: code that calls the system through ctypes gets past it. Each
refusal is the error that Landlock or seccomp gives, so a grade is the same with either.

This file needs only the standard library of Python 3.7, so an old script's Python can load a copy.
"""

from __future__ import annotations

import errno
import os
import stat
import sys
from os import stat as status_of  # student code may replace what is in `os`
from os.path import lexists, realpath, samestat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_PROCESS_EVENTS = (
    "subprocess.Popen os.exec os.fork os.forkpty os.posix_spawn os.spawn os.startfile os.system "
    "os.kill os.killpg _winapi.CreateProcess _winapi.TerminateProcess"
).split()
_REGISTRY_EVENTS = "winreg.CreateKey winreg.DeleteKey winreg.DeleteValue winreg.SetValue".split()
_LOOK_UP_EVENTS = "socket.getaddrinfo socket.gethostbyname socket.gethostbyaddr".split()
_NO_SHELL = 127 << 8  # what os.system returns under seccomp


def install(
    writable: list[str], allow_processes: bool = False, allow_sockets: bool = False
) -> None:
    """From now on, let this process change only what is in the `writable` folders."""
    judges = _Files(writable).judges()
    if not allow_processes:
        judges.update(dict.fromkeys(_PROCESS_EVENTS, _refuse))
        # Many honest programs clear the screen with this. It fails with no exception.
        setattr(os, "system", lambda command: _NO_SHELL)
        if os.name == "posix":  # multiprocessing starts a process this way, with no event
            setattr(__import__("_posixsubprocess"), "fork_exec", _refuse)
    if not allow_sockets:
        judges.update(dict.fromkeys(_LOOK_UP_EVENTS, _refuse_look_up))
        judges["socket.__new__"] = _refuse_socket

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in judges:
            judges[event](*arguments)

    sys.addaudithook(hook)


def _refuse(*_: object) -> NoReturn:
    raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))


def _refuse_socket(socket: object, family: int, kind: int, protocol: int) -> None:
    if kind != sys.modules["_socket"].SOCK_STREAM or not _is_making_a_pair():
        _refuse()


def _refuse_look_up(*_: object) -> NoReturn:
    raise sys.modules["_socket"].gaierror(-3, "Temporary failure in name resolution")


def _is_making_a_pair() -> bool:
    """asyncio needs two sockets that lead only to each other."""
    frame: Any = sys._getframe()
    while frame and not frame.f_code.co_name.endswith("socketpair"):
        frame = frame.f_back
    return bool(frame) and frame.f_globals.get("__name__") == "socket"


class _Files:
    """Judges each change to a file. A `folder` is the descriptor from which a path starts."""

    def __init__(self, writable: list[str]) -> None:
        self._writable = [status_of(folder) for folder in writable]

    def judges(self) -> dict[str, Callable[..., object]]:
        """Return what to call with the arguments of each event."""
        return {
            "open": self._open,
            "os.truncate": lambda path, length: self._change(path),
            "os.chmod": lambda path, mode, folder: self._change(path, folder),
            "os.chown": lambda path, user, group, folder: self._change(path, folder),
            "os.utime": lambda path, times, nanoseconds, folder: self._change(path, folder),
            "os.chflags": lambda path, flags: self._change(path),
            "os.mkdir": self._make,
            "os.remove": self._remove,
            "os.rmdir": self._remove,
            "os.rename": self._move,
            "os.link": self._move,
            "os.symlink": lambda target, path, folder: self._entry(path, folder),
            "sqlite3.connect": self._open_database,
            "_winapi.CopyFile2": lambda old, new, flags: self._change(new),
            **dict.fromkeys(_REGISTRY_EVENTS, _refuse),
        }

    def _open(self, path: Any, mode: str | None, flags: int) -> None:
        if flags & _WRITING and not _is_stream(path):
            self._change(path)

    def _open_database(self, path: Any) -> None:
        if path not in ("", ":memory:"):
            self._change(path)

    def _make(self, path: Any, mode: int, folder: int) -> None:
        if folder >= 0 or not lexists(path):  # or the system has its own error
            self._entry(path, folder)

    def _remove(self, path: Any, folder: int) -> None:
        if folder >= 0 or lexists(path):
            self._entry(path, folder)

    def _move(self, old: Any, new: Any, old_folder: int, new_folder: int) -> None:
        self._remove(old, old_folder)
        self._entry(new, new_folder)

    def _change(self, path: Any, folder: int = -1) -> None:
        """Judge a change to the file that a path leads to."""
        if not isinstance(path, int):  # a descriptor was judged when it was opened
            real = os.fsdecode(path) if folder >= 0 else realpath(os.fsdecode(path))
            self._require_inside(real if os.path.isdir(real) else _parent(real), folder, path)

    def _entry(self, path: Any, folder: int) -> None:
        """Judge the making or removing of a name, which changes the folder that holds it."""
        self._require_inside(_parent(os.fsdecode(path)), folder, path)

    def _require_inside(self, place: str, folder: int, path: Any) -> None:
        # Folders are compared, not their names, which can be spelt in many ways.
        start = folder if folder >= 0 else None
        place, below = place if folder >= 0 else realpath(place), None
        try:
            here = status_of(place, dir_fd=start)
            while not below or not samestat(here, below):
                if any(samestat(here, allowed) for allowed in self._writable):
                    return
                place = os.path.join(place, os.pardir)
                here, below = status_of(place, dir_fd=start), here
        except (FileNotFoundError, NotADirectoryError):  # the system will say so
            return
        except OSError:
            pass
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))


def _parent(path: str) -> str:
    return os.path.dirname(path.rstrip(os.sep + "/") or path) or os.curdir


def _is_stream(path: Any) -> bool:
    """Recognise the likes of /dev/null and /dev/stdout."""
    try:
        mode = status_of(path).st_mode
    except OSError:
        return False
    return stat.S_ISCHR(mode) or stat.S_ISFIFO(mode)
