"""Reads an old autograder or its solution, from a folder, a zip or one file."""

import os
import zipfile
from pathlib import Path, PurePosixPath

from ...existing.script.old import EMPTY_FOLDER
from ...model.errors import AssignmentError

_LITTER = {"__pycache__", "__MACOSX", ".git", ".DS_Store", ".pytest_cache", ".venv"}
_MOST_BYTES = 2**30


def read_files(path: Path, skipped: Path) -> dict[str, bytes]:
    """Return the content of a folder, a zip or one file."""
    if path.is_dir():
        found = {one.relative_to(path).as_posix(): one for one in _files_below(path, skipped)}
    elif path.suffix.lower() == ".zip":
        return _unzipped(path)
    else:
        found = {path.name: path}
    _refuse_large(path, sum(one.stat().st_size for one in found.values() if one.is_file()))
    return _with_empty_folders(
        {name: one.read_bytes() for name, one in found.items() if one.is_file()},
        [name for name, one in found.items() if one.is_dir() and name != "."],
    )


def _with_empty_folders(files: dict[str, bytes], folders: list[str]) -> dict[str, bytes]:
    """A script may count on an empty folder."""
    filled = {str(parent) for name in files for parent in PurePosixPath(name).parents}
    return files | {f"{name}/{EMPTY_FOLDER}": b"" for name in folders if name not in filled}


def _files_below(folder: Path, skipped: Path) -> list[Path]:
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in _LITTER
                      and Path(parent, name).resolve() != skipped.resolve()
                      and not Path(parent, name, "pyvenv.cfg").exists()]
        found += [Path(parent, name) for name in [".", *names] if name not in _LITTER]
        # A linked folder is shared between assignments, and a zip of this one would hold it.
        for link in [Path(parent, name) for name in folders if Path(parent, name).is_symlink()]:
            if not Path(parent).resolve().is_relative_to(link.resolve()):
                found += _files_below(link, skipped)
    return found


def _unzipped(path: Path) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = {PurePosixPath(info.filename.replace("\\", "/")): info
                       for info in archive.infolist()}
            _refuse_large(path, sum(info.file_size for info in members.values()))
            if any(name.is_absolute() or ".." in name.parts for name in members):
                raise AssignmentError(f"{path} holds paths that lead out of the zip.")
            kept = {str(name): info for name, info in members.items()
                    if _LITTER.isdisjoint(name.parts) and name.parts}
            folders = [name for name, info in kept.items() if info.filename[-1] in "/\\"]
            files = {name: archive.read(kept[name]) for name in kept.keys() - folders}
            return _with_empty_folders(files, folders)
    except AssignmentError:
        raise
    except Exception as error:  # zipfile raises many kinds
        raise AssignmentError(f"{path} is damaged, locked or not a zip file: {error}.") from None


def _refuse_large(path: Path, size: int) -> None:
    if size > _MOST_BYTES:
        raise AssignmentError(f"{path} holds {size:,} bytes, and the limit is 1 GB.")
