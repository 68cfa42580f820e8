"""Finds all the processes that one process has started, through /proc or psutil."""

import os
import sys

UNKNOWN = b"?"  # the state of every living process on macOS, which does not say who waits


def status(path: str) -> list[bytes]:
    """Return the fields of a `stat` file from the state onward, or none if it is gone."""
    try:
        with open(f"{path}/stat", "rb", 0) as file:
            return file.read(2000).rpartition(b")")[2].split()
    except OSError:
        return []


if sys.platform == "darwin":
    import psutil

    def _alive() -> set[int]:
        return set(psutil.pids())

    def _status_of(pid: int) -> list[bytes]:
        """Return what psutil knows, each at its place in Linux's `stat` file."""
        try:
            process = psutil.Process(pid)
            known = process.as_dict(["ppid", "status", "cpu_times", "memory_info"])
            times, memory = known["cpu_times"], known["memory_info"]  # None for another user's
            numbers = {
                1: known["ppid"] or 0, 2: os.getpgid(pid),
                11: (times.user + times.system) * os.sysconf("SC_CLK_TCK") if times else 0,
                21: memory.rss // os.sysconf("SC_PAGESIZE") if memory else 0,
            }
        except (psutil.Error, OSError):
            return []
        state = b"Z" if known["status"] == psutil.STATUS_ZOMBIE else UNKNOWN
        return [state, *(b"%d" % numbers.get(place, 0) for place in range(1, 22))]

else:

    def _alive() -> set[int]:
        names = os.listdir("/proc") if os.path.isdir("/proc/self") else []
        return {int(name) for name in names if name.isdigit()}

    def _status_of(pid: int) -> list[bytes]:
        return status(f"/proc/{pid}")


class ProcessTree:
    """A process that adopts orphans, and its descendants."""

    def __init__(self, top: int) -> None:
        self._top = top
        self._strangers: set[int] = set()  # they never join, so each is read only once

    def members(self) -> dict[int, list[bytes]]:
        """Return the status of each by its id. On Linux without /proc there are none."""
        alive = _alive()
        self._strangers &= alive
        rest = {pid: fields for pid in alive - self._strangers if (fields := _status_of(pid))}
        found: dict[int, list[bytes]] = {}
        while joining := [pid for pid in rest if pid == self._top or int(rest[pid][1]) in found]:
            found.update((pid, rest.pop(pid)) for pid in joining)
        # One whose parent ended just now is neither, until the next look.
        while others := [pid for pid in rest
                         if rest[pid][1] == b"0" or int(rest[pid][1]) in self._strangers]:
            self._strangers.update(others)
            rest = {pid: rest[pid] for pid in rest.keys() - others}
        return found
