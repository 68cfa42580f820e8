"""The scratch folder of a running case: which files a step wrote, and how to undo that."""

import contextlib
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

BINARY = "\0"  # stands for the content of a file that is no text
_KEPT_BYTES = 2_000_000  # a larger file cannot be put back
_EARLIER = (10**18, 10**18)  # a time of last change, so that any write shows
_Listing = dict[str, tuple[int, int]]


class Workplace:
    """Whatever is in `folder` at the start is there at the start of each case."""

    def __init__(self, folder: str, ignored: Iterable[str]) -> None:
        self._folder, self._ignored = folder, {"__pycache__", *ignored}
        self._original = {name: self._read(name, _KEPT_BYTES)
                          for name, (size, _) in self._list().items() if 0 <= size <= _KEPT_BYTES}
        for name in self._original:
            with contextlib.suppress(OSError):
                os.utime(Path(folder, name), ns=_EARLIER)
        self._start = self._now = self._list()
        self._touched: set[str] = set()

    def add(self, files: Iterable[tuple[str, str]]) -> None:
        """Write a case's files."""
        for name, text in files:
            self._write(name, text.encode())
            self._touched.add(name)
            self._now = self._list()

    def written(self, most: int) -> dict[str, str | None]:
        """Return the start of each file that changed since the last time. None if it went."""
        before, self._now = self._now, self._list()
        if before == self._now:
            return {}
        found: dict[str, str | None] = dict.fromkeys(sorted(before.keys() - self._now.keys()))
        for name, state in sorted(self._now.items())[:200]:
            if state != before.get(name) and state[0] >= 0:
                data = self._read(name, most)
                found[name] = BINARY if b"\0" in data else data.decode(errors="replace")
                with contextlib.suppress(OSError):
                    os.utime(Path(self._folder, name), ns=_EARLIER)
        self._now = self._list()
        self._touched.update(name for name, state in self._now.items() if state != before.get(name))
        self._touched.update(found)
        return found

    def restore(self) -> None:
        """Undo what the last case wrote."""
        if not self._touched:
            return
        for name in self._now.keys() - self._start.keys():
            shutil.rmtree(Path(self._folder, name), ignore_errors=True)
            with contextlib.suppress(OSError):
                Path(self._folder, name).unlink()
        for name in self._touched & self._original.keys():
            with contextlib.suppress(OSError):
                self._write(name, self._original[name])
        self._touched.clear()
        self._start = self._now = self._list()

    def _write(self, name: str, data: bytes) -> None:
        path = Path(self._folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        os.utime(path, ns=_EARLIER)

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
