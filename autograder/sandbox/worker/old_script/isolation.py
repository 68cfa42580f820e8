"""Confinement for a script that may start processes: namespaces, a user, Landlock, seccomp."""

import contextlib
import ctypes
import errno
import fcntl
import os
import resource
import socket
import struct
import sys
from typing import Any

_MOST_TASKS = 512  # processes and threads
_FILE_BYTES = 2**30
_NEW_MOUNTS, _NEW_IPC, _NEW_USERS, _NEW_IDS, _NEW_NETWORK = (1 << n for n in (17, 27, 28, 29, 30))
_BIND, _RECURSIVE, _PRIVATE = 1 << 12, 1 << 14, 1 << 18
_DEVICES = ("null", "zero", "full", "random", "urandom", "tty")
_READ_ANYTHING = 2  # CAP_DAC_READ_SEARCH
_DENIED = "unshare setns io_uring_setup open_by_handle_at bpf add_key keyctl".split()
_OUTLIVE_THE_SCRIPT = "shmget msgget semget mq_open".split()
_libc = ctypes.CDLL(None, use_errno=True)


def _call(name: str, *arguments: int | bytes | None) -> int:
    result: int = getattr(_libc, name)(
        *(ctypes.c_long(one) if isinstance(one, int) else one for one in arguments)
    )
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
    return result


def adopt_orphans() -> None:
    """Become the parent of any descendant whose own parent ends."""
    if sys.platform == "linux":
        _call("prctl", 36, 1, 0, 0, 0)  # PR_SET_CHILD_SUBREAPER


def enter_namespaces() -> None:
    """Leave the machine's mounts and network. Only a loopback of our own remains."""
    uid, gid = os.geteuid(), os.getegid()
    _call("unshare", _NEW_MOUNTS | _NEW_IPC | _NEW_NETWORK | (_NEW_USERS if uid else 0))
    maps = {"setgroups": "deny", "uid_map": f"{uid} {uid} 1", "gid_map": f"{gid} {gid} 1"}
    for name, text in maps.items() if uid else ():
        with open(f"/proc/self/{name}", "w") as file:
            file.write(text)
    _call("mount", None, b"/", None, _RECURSIVE | _PRIVATE, None)
    with socket.socket() as line:
        fcntl.ioctl(line, 0x8914, struct.pack("16sH22x", b"lo", 1))  # SIOCSIFFLAGS, IFF_UP
    _call("unshare", _NEW_IDS)


def change_root(base: str, readable: list[str]) -> None:
    """Make `base` the root, with the `readable` folders in their usual places."""
    _call("prctl", 1, 9, 0, 0, 0)  # PR_SET_PDEATHSIG: all in here ends if the supervisor does
    os.umask(0o022)
    for folder in readable:
        os.makedirs(base + folder, exist_ok=True)
        place = os.fsencode(base + folder)
        _call("mount", os.fsencode(folder), place, None, _BIND | _RECURSIVE, None)
        # mount_setattr: read-only and without set-user-id, for all that is mounted below too.
        _call("syscall", 442, -100, place, 0x8000, struct.pack("4Q", 3, 0, 0, 0), 32)
    os.chdir(base)
    for folder in ("proc", "dev/pts", "dev/shm", "var/tmp"):
        os.makedirs(folder, exist_ok=True)
    for folder in ("dev/shm", "var/tmp"):
        with contextlib.suppress(OSError):  # it may be the machine's, and so read-only
            os.chmod(folder, 0o1777)
    for name in _DEVICES:
        open(f"dev/{name}", "w").close()
        _call("mount", f"/dev/{name}".encode(), f"dev/{name}".encode(), None, _BIND, None)
    links = {"fd": "/proc/self/fd", "stdin": "fd/0", "stdout": "fd/1", "stderr": "fd/2",
             "ptmx": "pts/ptmx"}
    for name, target in links.items():
        os.symlink(target, f"dev/{name}")
    _call("mount", b"devpts", b"dev/pts", b"devpts", 0, b"newinstance,ptmxmode=666")
    _call("mount", b"proc", b"proc", b"proc", 0b1111, None)  # read-only, and nothing to run
    os.chroot(".")


def confine(plan: dict[str, Any]) -> list[str]:
    """Confine this process and all that it starts, and return the layers that took hold."""
    apart, user = plan["namespaces"], plan["user"]
    layers = ["limits", *(["namespaces"] if apart else [])]
    os.umask(0o022)
    _lower(resource.RLIMIT_FSIZE, _FILE_BYTES)
    _lower(resource.RLIMIT_CORE, 0)
    if sys.platform != "linux":
        return layers
    # The kernel counts all the tasks of a user, who may have many outside.
    _lower(resource.RLIMIT_NPROC, _MOST_TASKS + (0 if user else _tasks_on_machine()))
    with contextlib.suppress(OSError), open("/proc/self/oom_score_adj", "w") as file:
        file.write("1000")  # if memory runs out, the kernel ends the script and not the grader
    _call("prctl", 38, 1, 0, 0, 0)  # PR_SET_NO_NEW_PRIVS
    # Whatever goes wrong in these two, the layer is missing, and the results say so.
    if "seccomp" not in plan["without"]:
        with contextlib.suppress(Exception):
            _seccomp(apart, bool(user))
            layers.append("seccomp")
    if not apart and "landlock" not in plan["without"]:
        with contextlib.suppress(Exception):
            _landlock(plan["base"], plan["readable"])
            layers.append("landlock")
    reads_anything = bool(user and not apart and plan["python_is_closed"])
    if user:
        if reads_anything:
            _call("prctl", 28, 4, 0, 0, 0)  # PR_SET_SECUREBITS: keep capabilities, for now
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
        layers.append("user")
    kept = reads_anything << _READ_ANYTHING
    _call("capset", struct.pack("2I", 0x20080522, 0), struct.pack("6I", *[kept] * 3, 0, 0, 0))
    if reads_anything:
        _call("prctl", 47, 2, _READ_ANYTHING, 0, 0)  # PR_CAP_AMBIENT: programs inherit it
    return layers


def _lower(limit: int, value: int) -> None:
    with contextlib.suppress(ValueError, OSError):  # already lower
        resource.setrlimit(limit, (value, value))


def _tasks_on_machine() -> int:
    with contextlib.suppress(OSError), open("/proc/loadavg") as file:
        return int(file.read().split()[3].partition("/")[2])
    return _MOST_TASKS


def _seccomp(has_own_network: bool, has_own_user: bool) -> None:
    import pyseccomp as seccomp

    deny = seccomp.ERRNO(errno.EPERM)
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    for call in _DENIED + ([] if has_own_network else _OUTLIVE_THE_SCRIPT):
        rules.add_rule(deny, call)
    if not has_own_network:
        # A local socket could reach the instructor's own services, unless the user differs.
        unless_local = [seccomp.Arg(0, seccomp.NE, socket.AF_UNIX)] if has_own_user else []
        rules.add_rule(deny, "socket", *unless_local)
    rules.load()


def _landlock(base: str, readable: list[str]) -> None:
    from landlock import FSAccess, Ruleset

    ctypes.set_errno(0)  # the binding takes any leftover errno for a failure
    rules = Ruleset()
    read = FSAccess.READ_FILE | FSAccess.READ_DIR | FSAccess.EXECUTE
    rules.allow(*readable, "/proc", rules=read)
    devices = [f"/dev/{name}" for name in (*_DEVICES, "ptmx")]
    rules.allow(*filter(os.path.exists, devices), rules=FSAccess.all_file())
    rules.allow(*filter(os.path.exists, [base, "/dev/shm"]))
    rules.apply()
    with contextlib.suppress(OSError):  # from Linux 6.12: no signals to processes outside
        _call("syscall", 446, _call("syscall", 444, struct.pack("3Q", 0, 0, 3), 24, 0), 0)
