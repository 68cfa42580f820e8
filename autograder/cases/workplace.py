"""The scratch folder of a running case: which files a step wrote, and how to undo that."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .binary_files import bytes_of, content_of
from .case import ABSENT

KEPT_BYTES = 2_000_000  # a larger file cannot be put back
_MOST_FILES = 200
_Listing = dict[str, tuple[int, int]]
_WRITING = os.O_WRONLY | os.O_RDWR
_CHANGES = frozenset("os.remove os.rename os.mkdir os.rmdir os.truncate os.link os.system "
                     "os.fork os.posix_spawn subprocess.Popen sqlite3.connect".split())
_writes: list[int] = []  # once it is counted: how often this process may have changed a file


def _count_writes(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _CHANGES or event == "open" and arguments[2] & _WRITING:
        _writes[0] += 1


class Workplace:
    """Whatever is in `folder` at the start is there at the start of each case."""

    def __init__(self, folder: str, ignored: Iterable[str]) -> None:
        self._folder, self._ignored = folder, {"__pycache__", *ignored}
        self._start = self._now = self._list()
        self._original = {name: self._read(name, KEPT_BYTES)
                          for name, (size, _) in self._start.items() if 0 <= size <= KEPT_BYTES}
        # The clock is too coarse to show a second change of these, so their content is compared.
        self._touched: dict[str, bytes | None] = {}
        self._put_back: set[str] = set()
        if not _writes:  # most cases write nothing, and to look would take most of their time
            _writes.append(0)
            sys.addaudithook(_count_writes)
        self._writes = _writes[0]  # as of when the folder held only what it was given
        self._given: tuple[tuple[str, str], ...] = ()

    def replaces(self, files: tuple[tuple[str, str], ...]) -> bool:
        """Say whether a case has its own version of a file that was there at the start."""
        return any(name in self._original for name, _ in files)

    def prepare(self, files: tuple[tuple[str, str], ...]) -> None:
        """Undo what the last case wrote, and write the next one's files."""
        if (files, _writes[0]) == (self._given, self._writes):
            return
        for name, _ in files:  # to put back a long word list for each case would take long
            self._touched.pop(name, None)
        self.restore()
        for name, text in files:
            self._touched[name] = None if text == ABSENT else bytes_of(text)
            self._write(name, self._touched[name] or b"")
            if text == ABSENT:
                Path(self._folder, name).unlink()
        self._now = self._list() if files else self._now
        self._given, self._writes = files, _writes[0]

    def written(self, most: int) -> dict[str, str | None]:
        """Return the start of each file that differs from the last time. None if it went."""
        if self._writes == _writes[0]:
            return {}
        before, self._now = self._now, self._list()
        names = {name for name, _ in before.items() ^ self._now.items()}
        found: dict[str, str | None] = {}
        for name in sorted({*names, *self._touched, *self._put_back})[:_MOST_FILES]:
            is_file = self._now.get(name, (-1, 0))[0] >= 0
            data = self._read(name, KEPT_BYTES) if is_file else None
            if data != self._touched.get(name, self._original.get(name)):
                self._touched[name] = data
                found[name] = None if data is None else content_of(
                    Path(self._folder, name), data)[:most]
        return found

    def restore(self) -> None:
        """Put the folder back as it was at the start."""
        if self._writes == _writes[0] and not self._given:
            return
        for name in self._now.keys() - self._start.keys():
            shutil.rmtree(Path(self._folder, name), ignore_errors=True)
            with contextlib.suppress(OSError):
                Path(self._folder, name).unlink()
        for name in self._touched.keys() & self._original.keys():
            self._put_back.add(name)
            with contextlib.suppress(OSError):
                self._write(name, self._original[name])
        self._touched.clear()
        self._start = self._now = self._list()
        self._given, self._writes = (), _writes[0]

    def _write(self, name: str, data: bytes) -> None:
        path = Path(self._folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    def _read(self, name: str, most: int) -> bytes:
        with contextlib.suppress(OSError), Path(self._folder, name).open("rb") as file:
            return file.read(most)
        return b""

    def _list(self) -> _Listing:
        """Return each file's size and time of change. A folder has the size -1."""
        found, pending = {}, [""]
        for prefix in pending:
            with contextlib.suppress(OSError), os.scandir(f"{self._folder}/{prefix}") as entries:
                for entry in entries:
                    if entry.name in self._ignored or entry.name.startswith("."):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        found[prefix + entry.name] = (-1, 0)
                        pending.append(f"{prefix}{entry.name}/")
                    elif entry.is_file(follow_symlinks=False):
                        state = entry.stat()
                        found[prefix + entry.name] = (state.st_size, state.st_mtime_ns)
        return found
