"""Fills a new folder, wholly or not at all."""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

from ...model.errors import AssignmentError
from ...model.writing import write_own_file


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    """Write files by their paths below `folder`, which `all_or_nothing` found empty."""
    for name, data in files.items():
        write_own_file(folder / name, data)


@contextlib.contextmanager
def all_or_nothing(folder: Path) -> Iterator[None]:
    """Give an empty folder, and take back all that was made if filling it fails."""
    folder = folder.resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise AssignmentError(f"{folder} already exists and is not an empty folder.")
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        with contextlib.suppress(OSError):
            for path in folder.iterdir():
                (shutil.rmtree if path.is_dir() and not path.is_symlink() else Path.unlink)(path)
            for path in made:
                path.rmdir()
        raise
