"""The scratch folder in which student code runs."""

import os
import tempfile
from pathlib import Path

from ..protocol import folders
from ..protocol.libraries import named_in
from .machine import own_work

MOST_BYTES = 30_000_000
MOST_ENTRIES = 1000


class Room:
    """A private folder that the sandbox's user owns."""

    @own_work()
    def __init__(self, base: Path, owner: list[int] | None) -> None:
        self.path = Path(tempfile.mkdtemp(dir=base))
        self.names: list[str] = []
        self.libraries: frozenset[str] = frozenset()
        self._owner = owner
        self._hand_over(self.path)

    @own_work()
    def fill(self, files: dict[str, bytes]) -> None:
        """Make the room hold these files and nothing else."""
        self.path.mkdir(exist_ok=True)  # student code may have removed it
        folders.empty(str(self.path))
        self.names = list(files)
        self.libraries = named_in(files[name] for name in files if name.endswith(".py"))
        for name, data in files.items():
            path = self.path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            for part in [Path(name), *Path(name).parents]:
                self._hand_over(self.path / part)

    def contents(self) -> dict[str, bytes]:
        """Return the ordinary files that are in the room now."""
        return {
            path.relative_to(self.path).as_posix(): path.read_bytes()
            for path in self.path.rglob("*")
            if path.is_file() and not path.is_symlink()
        }

    def is_overfull(self) -> bool:
        """Say whether the room holds more than its limits allow."""
        size, count, pending = 0, 0, [str(self.path)]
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
        """Delete the room."""
        if self.path.exists():
            folders.empty(str(self.path))
            self.path.rmdir()

    def _hand_over(self, path: Path) -> None:
        if self._owner:
            os.chown(path, *self._owner)
