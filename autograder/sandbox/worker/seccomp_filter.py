"""The seccomp layer: no sockets, processes, signals, links or changes to permissions."""

import contextlib
import ctypes
import errno
import os
import struct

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
_SET_SECCOMP, _OPTIMIZE = 22, 8
_SIGNALS_BY_FILE = {"fcntl": (8, 15), "ioctl": (0x8901, 0x8902)}  # F_SETOWN and its relatives


class Filter:
    """The filter, compiled once. libseccomp's own loading would do that in every worker."""

    def __init__(self) -> None:
        program = _compile()
        self._code = ctypes.create_string_buffer(program)
        header = struct.pack("HP", len(program) // 8, ctypes.addressof(self._code))
        self._arguments = _SET_SECCOMP, ctypes.c_ulong(2), header, None, None
        self._prctl = ctypes.CDLL(None).prctl

    def apply(self) -> bool:
        """Say whether the kernel took the filter. Some container runtimes do not."""
        return bool(self._prctl(*self._arguments) == 0)


def _compile() -> bytes:
    import pyseccomp as seccomp

    deny = seccomp.ERRNO(errno.EPERM)
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    with contextlib.suppress(OSError, AttributeError):
        rules.set_attr(_OPTIMIZE, 2)  # as a tree, which the kernel takes in sooner
    for call in (*_DENIED_CALLS, *_DENIED_NUMBERS):
        with contextlib.suppress(OSError):  # not a call on this processor or libseccomp
            rules.add_rule(deny, call)
    for call in ("fsync", "fdatasync"):  # a scratch file need not last, and SQLite would wait long
        rules.add_rule(seccomp.ERRNO(0), call)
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
