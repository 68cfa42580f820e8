"""Tells a shortage on the grader's machine from a fault of the student's."""

import contextlib
import errno
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from ...model.errors import GraderFault

_SHORTAGES = {
    errno.ENOSPC: "disk space", errno.EDQUOT: "disk space", errno.ENOMEM: "memory",
    errno.EMFILE: "open files", errno.ENFILE: "open files", errno.EAGAIN: "processes",
}
_LEAST_FREE_BYTES = 100_000


def shortage(error: BaseException) -> GraderFault | None:
    """Return the fault, if `error` in the grader's own process says that something ran out."""
    lacking = _SHORTAGES.get(error.errno or 0) if isinstance(error, OSError) else None
    if isinstance(error, RuntimeError) and "can't start new thread" in str(error):
        lacking = "processes"
    return GraderFault(f"This machine has run out of {lacking}: {error}") if lacking else None


@contextlib.contextmanager
def own_work() -> Iterator[None]:
    """Make any refusal by the system in here the grader's fault, which no check can catch."""
    try:
        yield
    except (OSError, RuntimeError) as error:
        fault = shortage(error) or GraderFault(f"The sandbox could not do its work: {error}")
        raise fault from error


def full_disk(folder: Path) -> GraderFault | None:
    """Return the fault, if student code could not write in `folder` for lack of space."""
    try:
        if sys.platform == "win32":
            full = shutil.disk_usage(folder).free < _LEAST_FREE_BYTES
        else:
            disk = os.statvfs(folder)  # some file systems count nothing, and report zeros
            full = bool(disk.f_blocks and disk.f_bavail * disk.f_frsize < _LEAST_FREE_BYTES
                        or disk.f_files and not disk.f_favail)
    except OSError:
        return None
    return GraderFault(f"This machine has run out of disk space in {folder}.") if full else None
