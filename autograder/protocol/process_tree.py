"""Finds all the processes that one process has started, through Linux's /proc."""

import os


def status(path: str) -> list[bytes]:
    """Return the fields of a `stat` file from the state onward, or none if it is gone."""
    try:
        with open(f"{path}/stat", "rb", 0) as file:
            return file.read(2000).rpartition(b")")[2].split()
    except OSError:
        return []


class ProcessTree:
    """A process that adopts orphans, and its descendants."""

    def __init__(self, top: int) -> None:
        self._top = top
        self._strangers: set[int] = set()  # they never join, so each is read only once

    def members(self) -> dict[int, list[bytes]]:
        """Return the status of each by its id. Without /proc there are none."""
        names = os.listdir("/proc") if os.path.isdir("/proc/self") else []
        alive = {int(name) for name in names if name.isdigit()}
        self._strangers &= alive
        rest = {pid: fields for pid in alive - self._strangers
                if (fields := status(f"/proc/{pid}"))}
        found: dict[int, list[bytes]] = {}
        while joining := [pid for pid in rest if pid == self._top or int(rest[pid][1]) in found]:
            found.update((pid, rest.pop(pid)) for pid in joining)
        # One whose parent ended just now is neither, until the next look.
        while others := [pid for pid in rest
                         if rest[pid][1] == b"0" or int(rest[pid][1]) in self._strangers]:
            self._strangers.update(others)
            rest = {pid: rest[pid] for pid in rest.keys() - others}
        return found
