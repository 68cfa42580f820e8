"""What the system says of another process. Each reading is None where it cannot say."""

import contextlib
import os
import signal
import sys
import time

from ..protocol import windows_event


def ask_where(pid: int) -> None:
    """Have a worker write its stack."""
    if sys.platform == "win32":
        windows_event.signal(pid)
    else:
        with contextlib.suppress(OSError):
            os.kill(pid, signal.SIGUSR1)


def most_resident(pid: int, allowed: int) -> float:
    """Return the memory at which to end a process. Only Linux refuses it more by itself."""
    return float("inf") if sys.platform == "linux" else (resident_bytes(pid) or 0) + allowed


if sys.platform == "linux":

    def processor_seconds(pid: int) -> float | None:
        """Return the time that all threads of a process have computed. It needs no /proc."""
        try:
            return time.clock_gettime(~pid << 3 | 2)  # the id that clock_getcpuclockid gives
        except OSError:
            fields = _status(f"{pid}")
            return sum(map(int, fields[11:13])) / os.sysconf("SC_CLK_TCK") if fields else None

    def resident_bytes(pid: int) -> int | None:
        """Return the memory that a process holds."""
        fields = _status(f"{pid}")
        return int(fields[21]) * os.sysconf("SC_PAGESIZE") if fields else None

    def is_asleep(pid: int) -> bool | None:
        """Say whether every thread waits for something other than a processor or a disk."""
        if not (fields := _status(f"{pid}")):
            return None
        if fields[0] != b"S" or fields[17] == b"1":
            return fields[0] == b"S"
        try:
            threads = os.listdir(f"/proc/{pid}/task")
        except OSError:
            return None
        return all(_status(f"{pid}/task/{thread}")[:1] == [b"S"] for thread in threads)

    def is_ending(pid: int) -> bool | None:
        """Say whether a process has begun to exit."""
        fields = _status(f"{pid}")
        return bool(int(fields[6]) & 4) if fields else None  # PF_EXITING

    def waits_at_pipe(pid: int) -> bool | None:
        """Say whether a process waits to read from a pipe or to write to one."""
        return b"pipe" in _read(f"{pid}/wchan")

    def _status(entry: str) -> list[bytes]:
        return _read(f"{entry}/stat").rpartition(b")")[2].split()

    def _read(name: str) -> bytes:
        try:
            descriptor = os.open(f"/proc/{name}", os.O_RDONLY)  # a check may have mocked `open`
            try:
                return os.read(descriptor, 4096)
            finally:
                os.close(descriptor)
        except OSError:
            return b""

else:
    from typing import Any

    import psutil

    def processor_seconds(pid: int) -> float | None:
        """Return the time that all threads of a process have computed."""
        times = _ask(pid, "cpu_times")
        return times.user + times.system if times else None

    def resident_bytes(pid: int) -> int | None:
        """Return the memory that a process holds."""
        memory = _ask(pid, "memory_info")
        return memory.rss if memory else None

    def is_asleep(pid: int) -> bool | None:
        """These systems do not say what a process is doing."""
        return None

    is_ending = waits_at_pipe = is_asleep

    def _ask(pid: int, what: str) -> Any:
        try:
            return getattr(psutil.Process(pid), what)()
        except (psutil.Error, OSError):
            return None
