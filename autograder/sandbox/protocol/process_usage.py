"""What the system says of a process's use of time and memory: through /proc, or psutil."""

import os
import sys
import time
from typing import NamedTuple


class Usage(NamedTuple):
    """One reading. What the system cannot say is 0 or None."""

    seconds: float = 0  # that all its threads have computed
    children_seconds: float = 0  # that its ended children computed
    resident: int = 0  # bytes
    parent: int = 0
    group: int = 0
    is_asleep: bool | None = None  # no thread wants a processor or waits for a disk
    is_ending: bool | None = None
    has_ended: bool = False  # but its parent has not yet collected it


if sys.platform == "linux":
    _TICKS, _PAGE = os.sysconf("SC_CLK_TCK"), os.sysconf("SC_PAGESIZE")
    _EXITING = 4  # PF_EXITING

    def process_ids() -> set[int]:
        """Return the ids of all processes. Without /proc there are none."""
        names = os.listdir("/proc") if os.path.isdir("/proc/self") else []
        return {int(name) for name in names if name.isdigit()}

    def usage_of(pid: int) -> Usage | None:
        """Read a process, or return None if it is gone."""
        fields = _status(f"{pid}")
        try:  # this is exact, and needs no /proc
            seconds = time.clock_gettime(~pid << 3 | 2)  # the id that clock_getcpuclockid gives
        except OSError:
            seconds = None
        if not fields:
            return None if seconds is None else Usage(seconds)
        user, system, childrens_user, childrens_system = map(int, fields[11:15])
        return Usage(
            seconds=(user + system) / _TICKS if seconds is None else seconds,
            children_seconds=(childrens_user + childrens_system) / _TICKS,
            resident=int(fields[21]) * _PAGE, parent=int(fields[1]), group=int(fields[2]),
            is_asleep=_is_asleep(pid, fields), is_ending=bool(int(fields[6]) & _EXITING),
            has_ended=fields[0] == b"Z",
        )

    def waits_at_pipe(pid: int) -> bool:
        """Say whether a process is known to wait to read from a pipe or to write to one."""
        return b"pipe" in _read(f"{pid}/wchan")

    def _is_asleep(pid: int, fields: list[bytes]) -> bool | None:
        if fields[0] != b"S" or fields[17] == b"1":
            return fields[0] == b"S"
        try:
            threads = os.listdir(f"/proc/{pid}/task")
        except OSError:
            return None
        return all(_status(f"{pid}/task/{thread}")[:1] == [b"S"] for thread in threads)

    def _status(entry: str) -> list[bytes]:
        """Return the fields of a `stat` file, from the state onward."""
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
    import psutil

    def process_ids() -> set[int]:
        """Return the ids of all processes."""
        return set(psutil.pids())

    def usage_of(pid: int) -> Usage | None:
        """Read a process, or return None if it is gone."""
        try:
            process, usage = psutil.Process(pid), Usage()
            if sys.platform != "win32":  # it has no groups, and is slow to name a parent
                usage = Usage(parent=process.ppid(), group=os.getpgid(pid),
                              has_ended=process.status() == psutil.STATUS_ZOMBIE)
            try:
                times, memory = process.cpu_times(), process.memory_info()
            except (psutil.AccessDenied, psutil.ZombieProcess):
                return usage
            return usage._replace(seconds=times.user + times.system, resident=memory.rss)
        except (psutil.Error, OSError):
            return None

    def waits_at_pipe(pid: int) -> bool:
        """These systems do not say what a process waits for."""
        return False


class ProcessTree:
    """A process that adopts orphans, and its descendants."""

    def __init__(self, top: int) -> None:
        self._top = top
        self._strangers: set[int] = set()  # they never join, so each is read only once

    def members(self) -> dict[int, Usage]:
        """Read each of them, by its id. On Linux without /proc there are none."""
        alive = process_ids()
        self._strangers &= alive
        rest = {pid: usage for pid in alive - self._strangers if (usage := usage_of(pid))}
        found: dict[int, Usage] = {}
        while joining := [pid for pid in rest if pid == self._top or rest[pid].parent in found]:
            found.update((pid, rest.pop(pid)) for pid in joining)
        # One whose parent ended just now is neither, until the next look.
        while others := [pid for pid in rest
                         if not rest[pid].parent or rest[pid].parent in self._strangers]:
            self._strangers.update(others)
            rest = {pid: rest[pid] for pid in rest.keys() - others}
        return found
