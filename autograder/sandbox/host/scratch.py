"""The scratch folder in which student code runs."""

import contextlib
import io
import os
import shutil
import stat
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from ..protocol import folders
from .machine import own_work

MOST_BYTES = 30_000_000
MOST_ENTRIES = 1000
_SHARED_FOLDERS = ("/tmp", "/var/tmp", "/dev/shm", "/run/lock")


class ScratchFolder:
    """A private folder that the sandbox's user owns."""

    @own_work()
    def __init__(
        self, base: Path, owner: list[int] | None,
        before_emptying: Callable[[Path], object] = lambda path: None,
    ) -> None:
        self._before_emptying = before_emptying
        self.path = Path(tempfile.mkdtemp(dir=base))
        self.names: list[str] = []
        self.sources: list[bytes] = []  # of the Python files
        self._given: dict[str, int] = {}  # the size of each file, which counts against no limit
        self._owner = owner
        self._as_filled: object = None  # until student code has been in the scratch folder
        self._hand_over(self.path)

    @own_work()
    def fill(self, files: dict[str, bytes]) -> None:
        """Make the scratch folder hold these files and nothing else."""
        with contextlib.suppress(OSError):
            if self._as_filled and self._as_filled == (files, self._listing()):
                return
        if not os.path.isdir(path := str(self.path)):  # student code may have removed it
            os.mkdir(path)
        self._before_emptying(self.path)
        folders.empty(path)
        self._hand_over(path)
        self.names, self.sources, self._given = [], [], {}
        self.add(files)
        if not any("/" in name for name in files):
            earlier = time.time_ns() - 3 * 10**9  # so that even a change right now shows
            for name in files:
                os.utime(os.path.join(path, name), ns=(earlier, earlier))
            self._as_filled = dict(files), self._listing()

    def enter(self) -> None:
        """Note that student code is about to run in the scratch folder."""
        self._as_filled = None

    @own_work()
    def add(self, files: dict[str, bytes]) -> None:
        """Write these files beside what is there, or in its place. No worker may be here."""
        self.names = list(dict.fromkeys([*self.names, *files]))
        self.sources += [files[name] for name in files if name.endswith(".py")]
        self._given = {**self._given, **{name: len(data) for name, data in files.items()}}
        for name, data in files.items():
            path = str(self.path)
            *parents, last = name.split("/")
            for parent in parents:
                path = os.path.join(path, parent)
                if os.path.islink(path) or not os.path.isdir(path):
                    _clear(path)
                    os.mkdir(path)
                    self._hand_over(path)
            _clear(path := os.path.join(path, last))  # student code may have left a link there
            with io.BufferedWriter(io.FileIO(path, "x")) as file:  # a check may have mocked `open`
                file.write(data)
            self._hand_over(path)

    def adopt(self) -> None:
        """Give the sandbox's user the files and folders that a check made in the scratch folder."""
        self.enter()
        if not self._owner:
            return
        with contextlib.suppress(OSError, RecursionError):  # student code may be changing it
            top = [entry.stat(follow_symlinks=False) for entry in os.scandir(self.path)]
            if all(found.st_uid and stat.S_ISREG(found.st_mode) for found in top):
                return
            for _, inner, files, folder in os.fwalk(self.path):
                for name in [*inner, *files]:
                    found = os.stat(name, dir_fd=folder, follow_symlinks=False)
                    if found.st_uid == 0 and not stat.S_ISLNK(found.st_mode):
                        _adopt(name, folder, self._owner)

    def contents(self) -> dict[str, bytes]:
        """Return the ordinary files that are in the scratch folder now."""
        return {
            path.relative_to(self.path).as_posix(): path.read_bytes()
            for path in self.path.rglob("*")
            if path.is_file() and not path.is_symlink()
        }

    def is_overfull(self) -> bool:
        """Say whether the scratch folder holds more than its limits allow."""
        size, count, pending = -sum(self._given.values()), -len(self._given), [str(self.path)]
        while pending and count <= MOST_ENTRIES:
            try:
                for entry in os.scandir(pending.pop()):
                    count += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
            except OSError:  # it changed as we looked
                continue
        return size > MOST_BYTES or count > MOST_ENTRIES

    def remove(self) -> None:
        """Delete the scratch folder."""
        if self.path.exists():
            self._before_emptying(self.path)
            folders.empty(str(self.path))
            self.path.rmdir()

    def _listing(self) -> dict[str, tuple[int, ...]]:
        found = {entry.name: entry.stat(follow_symlinks=False) for entry in os.scandir(self.path)}
        return {name: (one.st_ino, one.st_mode, one.st_size, one.st_mtime_ns)
                for name, one in found.items()}

    def _hand_over(self, path: Path | str) -> None:
        if self._owner:
            os.chown(path, *self._owner)


def sweep_shared_folders(uid: int) -> None:
    """Remove what a user of ours left in the folders that every user may write to."""
    for folder in filter(os.path.isdir, _SHARED_FOLDERS):
        for entry in os.scandir(folder):
            with contextlib.suppress(OSError, RecursionError):
                if entry.stat(follow_symlinks=False).st_uid == uid:
                    (shutil.rmtree if entry.is_dir(follow_symlinks=False) else os.unlink)(entry)


def _adopt(name: str, folder: int, owner: list[int]) -> None:
    """Change an owner through a descriptor, so that no link can lead this out of the folder."""
    descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
    try:
        found = os.fstat(descriptor)
        if stat.S_ISDIR(found.st_mode) or stat.S_ISREG(found.st_mode) and found.st_nlink == 1:
            os.fchown(descriptor, *owner)
    finally:
        os.close(descriptor)


def _clear(path: str) -> None:
    if not os.path.lexists(path):
        return
    if os.path.isdir(path) and not os.path.islink(path):
        folders.empty(path)
        os.rmdir(path)
    else:
        os.unlink(path)
