"""What both sides do with the folders and files that student code can reach."""

import os
import stat
from pathlib import Path

from ...source.file import module_name as module_name  # noqa: F401


def empty(folder: str) -> None:
    """Remove all that is in `folder`, however deep and whatever its permissions."""
    os.chmod(folder, 0o700)
    while entries := _opened(folder):
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                # Moving the contents up, where shutil would recurse, keeps every path short.
                for child in _opened(entry.path):
                    os.rename(child.path, os.path.join(folder, os.urandom(8).hex()))
                os.rmdir(entry.path)
            else:
                if os.name == "nt" and not entry.is_symlink():  # Windows keeps a read-only file
                    os.chmod(entry.path, 0o600)
                os.unlink(entry.path)


def _opened(folder: str) -> list[os.DirEntry[str]]:
    entries = list(os.scandir(folder))
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            os.chmod(entry.path, 0o700)
    return entries


def open_to_others(path: str) -> bool:
    """Say whether an unprivileged user can get to `path`."""
    real = Path(path).resolve()
    needs = stat.S_IXOTH if real.is_dir() else stat.S_IROTH
    return bool(real.stat().st_mode & needs) and all(
        folder.stat().st_mode & stat.S_IXOTH for folder in real.parents
    )
