"""Measures all the script's processes together.

They are charged for the time that they compute or sleep, and not for the time that they wait
for a processor, so a busy machine costs a student nothing.
"""

import contextlib
import os
import re
import signal
from pathlib import Path

from ...sandbox.protocol.process_usage import ProcessTree, Usage

_CLOCK_SHARE = 0.25  # the share of the clock that is charged where sleep cannot be seen


class GroupMeter:
    """The readings of the latest sample."""

    def __init__(self, top: int) -> None:
        self._top, self._tree = top, ProcessTree(top)
        self._members: dict[int, Usage] = {}
        self._inner: dict[int, int] = {}
        self._cpu = self._idle = 0.0

    @property
    def charged(self) -> float:
        """The seconds used so far."""
        return self._cpu + self._idle

    @property
    def processes(self) -> int:
        """How many there are."""
        return len(self._members)

    def sample(self, elapsed: float) -> None:
        """Take a reading, `elapsed` seconds after the last."""
        self._members = self._tree.members()
        if not self._members:
            self._idle += elapsed * _CLOCK_SHARE
            return
        members = self._members.values()
        cpu = max(self._cpu, sum(one.seconds + one.children_seconds for one in members))
        asleep = [one.is_asleep for one in members if not one.has_ended]
        if None in asleep or all(asleep):
            self._idle += max(0.0, elapsed * (_CLOCK_SHARE if None in asleep else 1)
                              - (cpu - self._cpu))
        self._cpu = cpu

    def memory(self, exact_above: int = 2**62) -> int:
        """Return the bytes in use. Pages that processes share are costly to count only once."""
        theirs = {pid: one.resident for pid, one in self._members.items() if pid != self._top}
        for pid in theirs if sum(theirs.values()) > exact_above else ():
            with contextlib.suppress(OSError):
                pages = Path(f"/proc/{pid}/smaps_rollup").read_text()
                if share := re.search(r"Pss: +(\d+)", pages):
                    theirs[pid] = int(share[1]) * 1024
        return sum(theirs.values())

    def pids(self) -> set[int] | None:
        """Return the living processes by the ids that they see, or None without /proc."""
        self._inner = {pid: self._inner.get(pid) or _inner_pid(pid)
                       for pid, one in self._members.items() if not one.has_ended}
        return set(self._inner.values()) if self._members else None

    def ask_for_stacks(self) -> None:
        """Have each watched Python write where it is. Other programs ignore this signal."""
        for pid in self._members:
            with contextlib.suppress(OSError):
                os.kill(pid, signal.SIGURG)


def _inner_pid(pid: int) -> int:
    with contextlib.suppress(OSError):
        if ids := re.search(rb"NSpid:.*\t(\d+)", Path(f"/proc/{pid}/status").read_bytes()):
            return int(ids[1])
    return pid
