"""Lends each run a user of its own, so that gradings share no limit, file or signal."""

import contextlib
import os
import socket
import sys
from collections.abc import Iterator
from pathlib import Path

from ...sandbox.host.scratch import sweep_shared_folders

_USER_IDS = range(60800, 61184)  # between the ids that useradd and systemd give out


@contextlib.contextmanager
def lent_user(without: list[str]) -> Iterator[int | None]:
    """Give an id that no account and no other grading has. Only root has any to give."""
    if sys.platform != "linux" or os.geteuid() != 0 or "user" in without:
        yield None
        return
    with socket.socket(socket.AF_UNIX) as lock:  # its name is free again if we are killed
        user = next((uid for uid in _USER_IDS if _claims(lock, uid)), None)
        try:
            yield user
        finally:
            if user:
                sweep_shared_folders(user)


def _claims(lock: socket.socket, uid: int) -> bool:
    import pwd

    with contextlib.suppress(KeyError):
        return not pwd.getpwuid(uid)
    try:
        # In some containers, root has no other users to become.
        ranges = [line.split() for line in Path("/proc/self/uid_map").read_text().splitlines()]
        if not any(0 <= uid - int(first) < int(count) for first, _, count in ranges):
            return False
    except OSError:
        pass
    try:
        lock.bind(f"\0autograder-user-{uid}")
    except OSError:
        return False
    return True
