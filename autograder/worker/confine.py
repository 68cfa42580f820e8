"""The layers of confinement that a process puts on itself before student code runs."""

import contextlib
import ctypes
import errno
import functools
import os
import struct
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from ..protocol.folders import open_to_others
from ..protocol.requests import Policy

if sys.platform != "win32":
    import resource

FILE_BYTES = 10_000_000
_SYSTEM_PATHS = (
    "/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share /etc/fonts /etc/ld.so.cache "
    "/etc/localtime /var/cache/fontconfig /dev/urandom /dev/zero"
).split()
_DENIED_CALLS = (
    "socket connect io_uring_setup "
    "fork vfork execve execveat setsid setpgid unshare setns "
    "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_open pidfd_send_signal "
    "ptrace process_vm_readv process_vm_writev setpriority sched_setaffinity "
    "sched_setscheduler sched_setattr ioprio_set setrlimit "
    # Memory that the address-space limit does not count, and that can outlive the process.
    "memfd_create shmget msgget semget mq_open add_key keyctl bpf fallocate "
    # Landlock does not cover these; a link or a pipe could also mislead a trusted reader.
    "chmod fchmod fchmodat chown fchown lchown fchownat truncate utime utimes "
    "futimesat utimensat setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr "
    "link linkat symlink symlinkat mknod mknodat"
).split()
_DENIED_NUMBERS = (452, 463, 466)  # fchmodat2 and the xattr calls, newer than many a libseccomp
_CLONE_THREAD, _AF_UNIX = 0x10000, 1
_SET_SECCOMP, _SET_NO_NEW_PRIVS = 22, 38
_SIGNALS_BY_FILE = {"fcntl": (8, 15), "ioctl": (0x8901, 0x8902)}  # F_SETOWN and its relatives


class Confinement:
    """Prepares the layers once, so that each forked worker only has to switch them on."""

    def __init__(self, policy: Policy) -> None:
        self._user: list[int] | None = policy["user"]
        self._landlock: _Landlock | None = None
        self._filter = b""
        if sys.platform != "linux":
            return
        # Whatever goes wrong here, the layer is missing, and the results say so.
        if "landlock" not in policy["without"]:
            with contextlib.suppress(Exception):
                self._landlock = _Landlock(policy["secret"])
        if "seccomp" not in policy["without"]:
            with contextlib.suppress(Exception):
                self._filter = _seccomp_filter()
        if self._user:
            _keep_libraries_reachable()

    def apply(
        self, room: str, memory_mb: int, cpu_seconds: int,
        start_threads: Callable[[], None] | None = None,
    ) -> list[str]:
        """Confine this process for good, and return the layers that took hold.

        Where threads must be forbidden, `start_threads` runs first, inside the other layers.
        """
        layers = []
        if sys.platform != "win32":
            _limit_resources(memory_mb, cpu_seconds)
            layers.append("limits")
        if self._landlock:
            self._landlock.apply(room)
            layers.append("landlock")
        if self._user:
            os.setgroups([])
            os.setgid(self._user[1])
            os.setuid(self._user[0])
            layers.append("user")
        elif sys.platform == "linux":
            _drop_capabilities()
        if self._filter and _load_filter(self._filter):
            layers.append("seccomp")
        elif sys.platform != "win32":  # only seccomp can tell a process from a thread
            if start_threads:
                start_threads()
            _lower("RLIMIT_NPROC", 0)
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
    with contextlib.suppress(ValueError, OSError):  # already lower, or macOS has no such limit
        resource.setrlimit(getattr(resource, name), (value, value))


def _limit_resources(memory_mb: int, cpu_seconds: int) -> None:
    if sys.platform == "linux":
        in_use = 100 * 2**20  # a generous guess, for a chroot with no /proc
        with contextlib.suppress(OSError), open("/proc/self/statm", "rb", 0) as statm:
            in_use = int(statm.read().split()[0]) * resource.getpagesize()
        _lower("RLIMIT_AS", in_use + memory_mb * 2**20)
    _lower("RLIMIT_CPU", cpu_seconds + round(time.process_time()))  # the start is not charged
    _lower("RLIMIT_FSIZE", FILE_BYTES)
    _lower("RLIMIT_NOFILE", 64)
    _lower("RLIMIT_CORE", 0)


def _drop_capabilities() -> None:
    version_3_header = (ctypes.c_uint32 * 2)(0x20080522, 0)
    _libc().capset(version_3_header, (ctypes.c_uint32 * 6)())


class _Landlock:
    """Lets a process read the libraries, apart from `secret` paths, and use its own room."""

    def __init__(self, secret: list[str]) -> None:
        from landlock import FSAccess, Ruleset

        def around_secrets(path: Path) -> Iterator[Path]:
            if not path.exists() or str(path) in secret:
                return
            if any(Path(hidden).is_relative_to(path) for hidden in secret):
                for child in path.iterdir():
                    if not child.is_symlink():
                        yield from around_secrets(child)
            else:
                yield path

        own = [f"{sys.base_prefix}/{name}" for name in ("lib", "share", "fonts", "etc/fonts")]
        found = {os.path.realpath(root) for root in [*_SYSTEM_PATHS, *own, *sys.path]}
        roots = [Path(root) for root in found if found.isdisjoint(map(str, Path(root).parents))]
        readable = [path for root in roots for path in around_secrets(root)]
        ctypes.set_errno(0)  # the binding takes any leftover errno for a failure
        self._all = FSAccess.all()
        self._ruleset = Ruleset
        self._rules = {
            FSAccess.READ_FILE: [str(path) for path in readable if not path.is_dir()],
            FSAccess.READ_FILE | FSAccess.READ_DIR: [str(p) for p in readable if p.is_dir()],
            # Imports list the folders on the path, also one that is only readable in part.
            FSAccess.READ_DIR: list(filter(os.path.isdir, [*sys.path, "/proc/self/fd"])),
            FSAccess.READ_FILE | FSAccess.WRITE_FILE: [os.devnull],
        }
        special = FSAccess.MAKE_SYM | FSAccess.MAKE_FIFO | FSAccess.MAKE_CHAR | FSAccess.MAKE_BLOCK
        self._in_room = self._all & ~special & ~FSAccess.EXECUTE

    def apply(self, room: str) -> None:
        ctypes.set_errno(0)
        ruleset = self._ruleset(self._all)
        for access, paths in {**self._rules, self._in_room: [room]}.items():
            ruleset.allow(*paths, rules=access)
        ruleset.apply()


def _seccomp_filter() -> bytes:
    """Compile the filter. libseccomp's own loading would do that again in every worker."""
    import pyseccomp as seccomp

    deny = seccomp.ERRNO(errno.EPERM)
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    for call in (*_DENIED_CALLS, *_DENIED_NUMBERS):
        with contextlib.suppress(OSError):  # not a call on this processor or libseccomp
            rules.add_rule(deny, call)
    rules.add_rule(deny, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, 0))
    # A filter cannot read clone3's flags. ENOSYS makes libc fall back to clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    rules.add_rule(deny, "prlimit64", seccomp.Arg(2, seccomp.NE, 0))
    # asyncio needs a pair of streams, which lead nowhere else. Datagrams could go to any address.
    rules.add_rule(deny, "socketpair", seccomp.Arg(0, seccomp.NE, _AF_UNIX))
    for bit in (2, 4, 8):  # every type but SOCK_STREAM has one of these
        rules.add_rule(deny, "socketpair", seccomp.Arg(1, seccomp.MASKED_EQ, bit, bit))
    for name, commands in _SIGNALS_BY_FILE.items():
        for command in commands:
            rules.add_rule(deny, name, seccomp.Arg(1, seccomp.MASKED_EQ, 0xFFFFFFFF, command))
    reading, writing = os.pipe()  # a full disk must not cost a layer
    with open(writing, "wb") as pipe:
        rules.export_bpf(pipe)
    with open(reading, "rb") as program:
        return program.read()


def _load_filter(program: bytes) -> bool:
    """Say whether the kernel took the filter. Some container runtimes do not."""
    code = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(code))
    one, two, zero = map(ctypes.c_ulong, (1, 2, 0))
    _libc().prctl(_SET_NO_NEW_PRIVS, one, zero, zero, zero)
    return bool(_libc().prctl(_SET_SECCOMP, two, header, zero, zero) == 0)


@functools.cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None)
