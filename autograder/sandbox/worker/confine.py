"""The layers of confinement that a process puts on itself before student code runs."""

import contextlib
import ctypes
import os
import shutil
import sys
import time
from collections.abc import Callable

from ..protocol.folders import open_to_others
from ..protocol.requests import Policy
from . import audit_layer
from .landlock_rules import Rules
from .seccomp_filter import Filter

if sys.platform != "win32":
    import resource

FILE_BYTES = 10_000_000
_SET_NO_NEW_PRIVS = 38


class Confinement:
    """Prepares the layers once, so that each forked worker only has to switch them on."""

    def __init__(self, policy: Policy) -> None:
        self._user: list[int] | None = policy["user"]
        self._landlock: Rules | None = None
        self._filter: Filter | None = None
        self._audits = "audit" not in policy["without"]
        # seccomp refuses changes to permissions and times, but shutil.copy should still copy.
        for name in ("copymode", "copystat"):
            setattr(shutil, name, lambda *args, **keywords: None)
        if sys.platform != "linux":
            return
        self._prctl = ctypes.CDLL(None).prctl
        self._no_new_privileges = _SET_NO_NEW_PRIVS, ctypes.c_ulong(1), None, None, None
        # Whatever goes wrong here, the layer is missing, and the results say so.
        if "landlock" not in policy["without"]:
            with contextlib.suppress(Exception):
                self._landlock = Rules(policy["secret"])
        if "seccomp" not in policy["without"]:
            with contextlib.suppress(Exception):
                self._filter = Filter()
        if self._user:
            _keep_libraries_reachable()

    def apply(
        self, scratch: str, memory_mb: int, cpu_seconds: int,
        start_threads: Callable[[], None] | None = None,
    ) -> list[str]:
        """Confine this process for good, and return the layers that took hold.

        Where threads must be forbidden, `start_threads` runs first, inside the other layers.
        """
        layers = []
        if sys.platform != "win32":
            _limit_resources(memory_mb, cpu_seconds)
            layers.append("limits")
        if sys.platform == "linux":
            self._prctl(*self._no_new_privileges)
        if self._landlock:
            self._landlock.apply(scratch)
            layers.append("landlock")
        if self._user:
            os.setgroups([])
            os.setgid(self._user[1])
            os.setuid(self._user[0])
            layers.append("user")
        elif sys.platform == "linux":
            _drop_capabilities()
        if self._filter and self._filter.apply():
            layers.append("seccomp")
        elif sys.platform != "win32":  # only seccomp can tell a process from a thread
            if start_threads:
                start_threads()
            _lower("RLIMIT_NPROC", 0)
        if self._audits and not {"landlock", "seccomp"} <= set(layers):
            audit_layer.install([scratch])
            layers.append("audit")
        return layers


def reachable(folder: str) -> str:
    """Return a path to `folder` that works for any user, even if it is under root's home.

    It leads through an open descriptor, so no permission is loosened, and only this process and
    its children can use it.
    """
    if not os.path.isdir(folder) or open_to_others(folder):
        return folder
    return f"/proc/self/fd/{os.open(folder, os.O_PATH)}"


def _keep_libraries_reachable() -> None:
    detours = {entry: reachable(entry) for entry in sorted(sys.path, key=len, reverse=True)}

    def reroute(path: str) -> str:
        start = next((entry for entry in detours if path.startswith(entry)), None)
        return path if start is None else detours[start] + path[len(start):]

    sys.path[:] = map(reroute, sys.path)
    for name, module in list(sys.modules.items()):
        paths = getattr(module, "__path__", None)
        if isinstance(paths, list) and not name.startswith("autograder"):
            paths[:] = map(reroute, paths)


def _lower(name: str, value: int) -> None:
    try:
        resource.setrlimit(getattr(resource, name), (value, value))
    except (ValueError, OSError):  # already lower, or macOS has no such limit
        pass


def _address_space() -> int:
    try:
        statm = os.open("/proc/self/statm", os.O_RDONLY)
    except OSError:  # a generous guess, for a chroot with no /proc
        return (100 + 400 * ("numpy" in sys.modules)) * 2**20
    pages = int(os.read(statm, 100).split()[0])
    os.close(statm)
    return pages * resource.getpagesize()


def _limit_resources(memory_mb: int, cpu_seconds: int) -> None:
    if sys.platform == "linux":
        _lower("RLIMIT_AS", _address_space() + memory_mb * 2**20)
    _lower("RLIMIT_CPU", cpu_seconds + round(time.process_time()))  # the start is not charged
    _lower("RLIMIT_FSIZE", FILE_BYTES)
    _lower("RLIMIT_NOFILE", 64)
    _lower("RLIMIT_CORE", 0)


def _drop_capabilities() -> None:
    version_3_header = (ctypes.c_uint32 * 2)(0x20080522, 0)
    ctypes.CDLL(None).capset(version_3_header, (ctypes.c_uint32 * 6)())
